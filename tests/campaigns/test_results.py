"""Stored results: what changes them, and what the audit finds."""

from datetime import date

import pytest
from django.core.management import CommandError, call_command
from django.db import transaction

from campaigns.models import Campaign, Game, SeasonSums, Side
from campaigns.season import _outlook, history, played
from campaigns.season.standings import League
from campaigns.services import games, membership, rounds
from campaigns.services.audit import audit_results
from campaigns.transfer import export_campaign, import_campaign
from frostledger.accounts.deletion import delete_account
from tests.support import Api, confirm, signed_in, words
from warbands.meetings import club as seam
from warbands.services.corrections import Correction, correct_game
from warbands.services.games import link_report
from warbands.services.settings import set_archived


def test_undoing_a_report_or_a_link_opens_the_game_again(club, ann, bob):
    game = club.play({ann: 2, bob: 1})
    bob.undo()
    assert (club.outcomes(game), club.table("wins", "games")) == (
        [None, None],
        [(1, "Ann", 0, 1), (2, "Bob", 0, 0)],
    )
    bob.play(treasure_recovered=3)
    bob.do(link_report, number=1, meeting=game.pk)
    assert club.outcomes(game) == ["loss", "win"]
    bob.undo()
    assert (club.outcomes(game), club.table("losses", "games")) == (
        [None, None],
        [(1, "Bob", 0, 1), (2, "Ann", 0, 1)],
    )


def test_changing_the_tie_rule_decides_every_game_again(club, ann, bob):
    game = club.play({ann: 1, bob: 1})
    for rule, outcome, wins in ((True, "win", 1), (False, "draw", 0)):
        club.configure(scoring={"tie_is_a_win": rule})
        assert (club.outcomes(game), club.table("wins")) == (
            [outcome] * 2,
            [(1, "Ann", wins), (1, "Bob", wins)],
        )


def test_a_game_waits_again_for_a_warband_that_rejoins(club, ann, bob):
    ann.play(meeting=(game := club.game(ann, bob)).pk, treasure_recovered=1)
    bob.do(membership.leave_campaign, campaign=club.campaign)
    assert club.outcomes(game) == ["win", "loss"]
    bob.do(membership.join_campaign, campaign=club.campaign)
    assert club.outcomes(game) == [None, None]


def test_a_game_does_not_wait_for_a_deleted_account(club, ann, bob, stranger):
    ann.play(meeting=(game := club.game(ann, bob)).pk, treasure_recovered=1)
    delete_account(user=bob.by)
    assert (club.outcomes(game), club.table("wins")) == (["win", "loss"], [(1, "Ann", 1), (2, "Bob", 0)])
    copy = import_campaign(data=export_campaign(club.campaign), by=stranger)
    assert club.outcomes(copy.games.get()) == ["win", "loss"]
    bob.do(set_archived, archived=False, by=club.organiser)
    assert club.outcomes(game) == ["win", "loss"]
    bob.by = club.organiser  # who can still report for it
    bob.play(meeting=game.pk, treasure_recovered=2)
    assert club.outcomes(game) == ["loss", "win"]


def test_nor_for_one_deleted_before_the_campaign_was_reopened(club, ann, bob):
    ann.play(meeting=(game := club.game(ann, bob)).pk, treasure_recovered=1)
    membership.end_campaign(campaign=club.campaign, by=club.organiser)
    delete_account(user=bob.by)
    assert club.outcomes(game) == [None, None]
    membership.reopen_campaign(campaign=club.campaign, by=club.organiser)
    assert club.outcomes(game) == ["win", "loss"]


def test_twelve_warbands_at_one_table(club, owner):
    bands = [club.enter(owner, f"Band {number}") for number in range(12)]
    game = club.play({band: number // 2 for number, band in enumerate(bands)})
    assert club.outcomes(game) == ["loss"] * 10 + ["win"] * 2


def test_the_chart_counts_each_game_from_its_own_day(club, ann):
    for day in (date(2025, 10, 1), date(2025, 11, 5), date(2025, 10, 8)):
        ann.play(50, played_on=day)
    chart = history.season_charts(League(club.campaign))[0]
    assert (chart.labels, chart.series[0].values) == (["1 Oct", "8 Oct", "5 Nov"], [50, 100, 150])


def test_the_first_releases_reader_still_answers(club, ann, bob):
    club.play({ann: 2, bob: 1})
    (game,) = played.histories(club.campaign, club.campaign.enrolments.all())[ann.id].games
    assert (game.treasures, game.outcome, game.met_a_member) == (2, "win", True)


def test_the_outlook_of_a_correction_names_winner_and_ranks_and_keeps_nothing(club, ann, bob, monkeypatch):
    game, warband = club.play({ann: 2, bob: 1}), ann.warband

    def outlook(treasures):
        correction = Correction(reason="A slip", tallies={"treasure_recovered": treasures})
        return seam().outlook(
            warband, lambda: correct_game(warband=warband, number=1, correction=correction, by=club.organiser)
        )

    assert outlook(0) == [
        "Ann v Bob: Bob wins. Before, Ann won.",
        "Bob goes from 2nd to 1st in the standings.",
        "Ann goes from 1st to 2nd in the standings.",
    ]
    assert outlook(3) == []
    monkeypatch.setattr(_outlook, "_MOST_OTHERS", 0)
    assert outlook(1) == [
        "Ann v Bob: it is a draw. Before, Ann won.",
        "The rank of 1 other warband changes too.",
    ]
    assert (club.outcomes(game), warband.xp_earned, ann.warband.xp_earned) == (["win", "loss"], 100, 100)


def test_a_lone_warband_has_no_outlook(band):
    assert seam().outlook(band.warband, lambda: band.play(100)) == []
    assert band.warband.games_played == 0


SPOILED = {
    "The side of Ann .* has outcome 'loss', and the reports say 'win'": lambda ann: Side.objects.filter(
        warband=ann.id
    ).update(outcome="loss"),
    "The record of Ann has wins 5, and the reports say 1": lambda ann: SeasonSums.objects.update(wins=5),
    "has day None": lambda ann: Game.objects.update(day=None),
    "Game 1 of Ann reports game .*, which is gone": lambda ann: Game.objects.all().delete(),
    "Game 1 of Ann reports game .*, which does not have it as a side": lambda ann: Side.objects.filter(
        warband=ann.id
    ).delete(),
    "Game 1 of Ann stands, but game .* is void": lambda ann: Game.objects.update(void_reason="Disputed"),
    "has ended, but has no final table": lambda ann: Campaign.objects.update(ended_on=date(2026, 1, 5)),
}


@pytest.mark.parametrize("fault", SPOILED)
def test_the_audit_finds(club, ann, bob, fault):
    club.play({ann: 2, bob: 1})
    with transaction.atomic():
        SPOILED[fault](ann)
        with pytest.raises(CommandError, match=f"Winter League .*{fault}"):
            call_command("audit")
        transaction.set_rollback(True)


def test_the_audit_lets_a_warband_keep_a_game_voided_while_it_was_away(club, ann, bob):
    game = club.play({ann: 2, bob: 1})
    ann.do(membership.leave_campaign, campaign=club.campaign)
    games.void_game(game=game, reason="Disputed", by=club.organiser)
    ann.do(membership.join_campaign, campaign=club.campaign)
    assert audit_results(club.campaign) == []
    assert (ann.warband.xp_earned, club.table("score")) == (100, [(1, "Ann", 0), (1, "Bob", 0)])


def test_removing_a_round_or_a_game_first_says_what_will_go(club, ann, bob, owner):
    cy, tables = club.enter(owner, "Cy"), [[ann.id, bob.id]]
    round_ = rounds.plan_round(
        campaign=club.campaign, starts_on=date(2026, 1, 5), tables=[*tables, [cy.id]], by=club.organiser
    )
    organiser, url = signed_in(club.organiser), club.url("rounds/1/")
    assert b'href="?delete="' in organiser.get(url).content
    page = organiser.get(url, {"delete": ""})
    assert "The unreported game Ann v Bob" in words(page)
    ann.play(meeting=round_.games.get(sides__warband=ann.id).pk)
    page = confirm(organiser, page)
    assert "Something changed" in words(page)
    assert "The unreported game Cy What stays The reported game Ann v Bob, outside any round" in words(page)
    loss = Api(club.organiser).ok(f"/campaigns/{club.campaign.pk}/rounds/1/removal")
    assert loss["going"][1:] == ["The unreported game Cy"]
    assert "Round 1 is removed" in words(confirm(organiser, page))

    page = organiser.get(club.url(f"games/{club.game(cy, story='Snow.').pk}/edit/"), {"delete": ""})
    assert "What will go The game Cy The notes on the game" in words(page)
    confirm(organiser, page)
    assert Game.objects.get().round is None
