"""Scoring that counts what a warband's items would sell for."""

import json
from datetime import date

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.models import Campaign
from campaigns.season import history
from campaigns.season._worth import valuations, worth_of_active
from campaigns.season.standings import League
from campaigns.services import membership, setup
from campaigns.transfer import export_campaign, import_campaign
from frostledger.accounts.models import User
from tests.campaigns.conftest import Club
from tests.support import signed_in, words
from warbands.services import figures, items

WEALTH = {"rank_by": "gold", "counts_items": True}
STAFF = "Staff of Power (2)"  # which sells for 175 gc


@pytest.fixture
def rich(club, ann):
    ann.adjust(by=club.organiser, gold=130 - ann.warband.gold, add_item=STAFF)
    return ann


def entrant_page(campaign, band_id, reader):
    return words(signed_in(reader).get(f"/campaigns/{campaign.pk}/warbands/{band_id}/"))


@pytest.mark.parametrize(
    ("scoring", "score", "working"),
    [
        ({"rank_by": "gold"}, 130, "Gold 130"),
        (WEALTH, 305, "Gold 130 Items at sale price +175"),
        (
            {"rank_by": "points", "gold_per_point": 100, "counts_items": True},
            3,
            "305 gc (gold 130, items at sale price 175), 1 for each 100",
        ),
        ({"tie_break": "gold", "counts_items": True}, 0, "Tie-break on gold and items: 305."),
    ],
)
def test_items_count_wherever_gold_does(club, rich, scoring, score, working):
    club.configure(scoring=scoring)
    assert club.table("score") == [(1, "Ann", score)]
    assert working in entrant_page(club.campaign, rich.id, rich.by)


def test_selling_everything_pays_just_what_was_counted(club, rich):
    house_rules = {"books": ["Spellcaster Magazine"], "sell_only_known_grimoires": True}
    setup.set_campaign_rules(campaign=club.campaign, house_rules=house_rules, by=club.organiser)
    club.configure(scoring=WEALTH)
    for name in ("Grimoire of Leap", "Grimoire of Imp", "Potion of Healing"):
        rich.adjust(by=club.organiser, add_item=name)
    plain = worth_of_active(club.campaign)[rich.id]
    rich.adjust(by=club.organiser, gold=500)
    rich.do(figures.dismiss, figure=rich.card("Thug").id)
    rich.do(figures.hire_soldier, kind="Bookhound")
    assert worth_of_active(club.campaign)[rich.id] == plain + 20
    assert "can be sold only once the wizard knows its spell. 0" in entrant_page(
        club.campaign, rich.id, rich.by
    )
    ((_, _, counted),) = club.table("score")
    for each in valuations(rich.state):
        if each.gold:
            rich.do(items.sell, item=rich.item(each.item).pk)
    assert (rich.warband.gold, rich.vault) == (counted, ["Grimoire of Imp"])


def test_the_worth_is_frozen_at_the_end_and_travels_in_files(club, rich):
    club.configure(scoring=WEALTH)
    membership.end_campaign(campaign=club.campaign, by=club.organiser)
    rich.do(items.discard, item=rich.item(STAFF).pk)
    rich.do(membership.join_campaign, campaign=Club(club.organiser).campaign)
    for _ in ("ended", "reopened"):
        copy = import_campaign(data=export_campaign(club.campaign), by=club.organiser)
        for campaign in (club.campaign, copy):
            page = entrant_page(campaign, campaign.enrolments.get().warband_id, club.organiser)
            assert "Score: 305" in page
            assert f"{STAFF} 175" in page
        membership.reopen_campaign(campaign=club.campaign, by=club.organiser)


def test_a_warband_that_finished_unvalued_says_so(club, rich):
    membership.end_campaign(campaign=club.campaign, by=club.organiser)
    document = json.loads(export_campaign(club.campaign))
    del document["enrolments"][0]["final"]["items"], document["enrolments"][0]["head_start"]
    del document["final_table"]["withheld"], document["final_table"]["leavers"]
    copy = import_campaign(data=json.dumps(document).encode(), by=club.organiser)
    warband = copy.enrolments.get().warband
    membership.join_campaign(campaign=Club(club.organiser).campaign, warband=warband, by=club.organiser)
    membership.reopen_campaign(campaign=copy, by=club.organiser)
    setup.edit_campaign(campaign=copy, scoring=WEALTH)
    page = entrant_page(copy, warband.pk, club.organiser)
    assert "Score: 130" in page
    assert "were not valued when this warband finished" in page


def test_past_tables_and_the_rank_chart_leave_items_out(club, rich, bob):
    club.configure(scoring=WEALTH)
    for day in (1, 8):
        club.play({rich: 1, bob: 1}, played_on=date(2026, 1, day))
    league = League(club.campaign)
    tables = [league.table_on(date(2026, 1, day), lambda one: one.totals) for day in (7, 8)]
    assert [table[0].tally.worth for table in tables] == [None, 175]
    assert [chart.title for chart in history.season_charts(league)] == ["Experience"]
    assert "There is no chart of ranks" in words(signed_in(rich.by).get(club.url("season/")))


def test_it_costs_four_queries_when_on_however_many_warbands(club, rich):
    def queries():
        league = League(Campaign.objects.select_related("revision").get(pk=club.campaign.pk))
        with CaptureQueriesContext(connection) as captured:
            assert league.table
        return [query["sql"] for query in captured]

    off = queries()
    assert not any("warbands_item" in sql for sql in off)
    club.configure(scoring=WEALTH)
    assert len(queries()) == len(off) + 4
    for number in range(2):
        club.enter(User.objects.create_user(f"player-{number}")).adjust(by=club.organiser, add_item=STAFF)
    assert len(queries()) == len(off) + 4
