from datetime import date, timedelta

import pytest
from django.utils import timezone

from campaigns.models import Enrolment
from campaigns.rules import _titles
from campaigns.rules.scoring import Played, Scoring, read_scoring, why_uncounted
from campaigns.season import history, owed, standings
from campaigns.services import games, rounds, setup
from tests.limits import check_between, check_least, check_most

DAY = date(2026, 1, 5)


@pytest.mark.parametrize(("rule", "least", "most"), [("per_win", -1000, 1000), ("most_games", 1, 100_000)])
def test_a_scoring_rule_stays_in_its_range(rule, least, most):
    words = f"The field “{rule}” is wrong: it should be …"
    check_between(lambda n: read_scoring({rule: n}), least, most, words)


@pytest.mark.parametrize(
    ("scoring", "uncounted"),
    [
        ({"games_a_month": 2}, {3: "only 2 a month count"}),
        ({"most_games": 3}, {4: "only the first 3 count"}),
        ({"needs_a_member": True}, {1: "no other member played"}),
    ],
)
def test_games_count_up_to_the_limit(scoring, uncounted):
    days = (DAY, DAY, date(2026, 1, 31), date(2026, 2, 1))
    played = [Played(number, day, met_a_member=number > 1) for number, day in enumerate(days, start=1)]
    assert why_uncounted(Scoring(**scoring), played) == uncounted


def test_a_game_has_up_to_twelve_sides(club, ann):
    check_most(
        lambda n: club.game(ann, guests=[games.Guest(f"Guest {guest}") for guest in range(n - 1)]),
        12,
        "A game has 1 to 12 sides, and at least one of the campaign's warbands.",
    )
    check_between(
        lambda n: club.game(ann, guests=[games.Guest("Gus", n)]),
        0,
        999,
        "A guest's treasures must be from 0 to 999.",
    )


def test_an_organisers_settings_stay_within_their_limits(club, ann, organiser):
    def plan(days):
        rounds.plan_round(campaign=club.campaign, starts_on=DAY, ends_on=DAY + timedelta(days), by=organiser)

    check_least(plan, 0, "A round cannot end before it starts.")
    check_most(
        lambda n: club.configure(rules_text="x" * n),
        20_000,
        "The text can be 20,000 characters at most, and has 20,001.",
    )
    check_between(
        lambda n: setup.give_honour(enrolment=club.campaign.enrolments.get(), reason="Painting", points=n),
        -100_000,
        100_000,
        "The points must be from −100,000 to 100,000.",
    )


def test_charts_and_titles_leave_out_what_is_past_their_limits(club, ann, bob, monkeypatch):
    for days, band in enumerate((ann, bob)):
        band.play(played_on=DAY + timedelta(days), spell_cast=1)
    seen = []
    for limit in (3, 2, 1):
        for module, name in ((history, "MOST_LINES"), (history, "MOST_DAYS"), (_titles, "_MOST_HOLDERS")):
            monkeypatch.setattr(module, name, limit)
        league = standings.League(club.campaign)
        chart = history.season_charts(league)[0]
        seen.append((len(chart.series), len(chart.labels), [title.name for title in league.titles()]))
    assert seen == [(2, 2, ["Spellslinger"]), (2, 2, ["Spellslinger"]), (1, 1, [])]


def test_a_game_is_due_from_its_own_day_or_its_rounds_first(club, ann, bob, organiser, monkeypatch):
    in_round = rounds.plan_round(campaign=club.campaign, starts_on=DAY, by=organiser).games.get()
    dated = club.game(ann, bob, played_on=DAY)
    for days, is_due in ((-1, False), (0, True), (1, True)):
        monkeypatch.setattr(timezone, "localdate", lambda days=days: DAY + timedelta(days))
        meetings = {meeting.id: meeting.is_due for meeting in owed.open_meetings(ann.warband)}
        assert meetings == {in_round.pk: is_due, dated.pk: is_due}


def test_an_honour_counts_from_the_day_that_it_is_given(club, ann):
    honour = setup.give_honour(enrolment=club.campaign.enrolments.get(), reason="Painting", points=7)
    league = standings.League(club.campaign)
    tables = [league.standings_on(honour.given_on + timedelta(days), Enrolment.totals) for days in (-1, 0, 1)]
    assert [table[0].tally.score for table in tables] == [0, 7, 7]
