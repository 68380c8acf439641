"""A warband that leaves and comes back."""

import pytest

from campaigns.services import membership
from tests.support import found, words
from warbands.services.settings import edit_warband, set_archived


@pytest.fixture
def away(club, ann):
    membership.leave_campaign(campaign=club.campaign, warband=ann.warband, by=ann.by)
    return ann


def flags_on_rejoining(club, band):
    return membership.join_campaign(campaign=club.campaign, warband=band.warband, by=band.by).flags


@pytest.mark.parametrize(
    ("change", "named"),
    [({"stat": "fight", "stat_by": 2}, "Fight"), ({"add_item": "Potion of Healing"}, "Potion of Healing")],
)
def test_a_change_that_moves_no_total_is_flagged_by_name(club, away, change, named):
    away.adjust(**change)
    first = flags_on_rejoining(club, away)[0]
    assert first.startswith("Since it left: Adjusted")
    assert named in first


def test_a_game_is_flagged_with_its_gains(club, away):
    away.play(50)
    assert "+50 experience" in flags_on_rejoining(club, away)[0]


def test_what_is_undone_or_changes_nothing_at_the_table_is_not_flagged(club, away):
    away.adjust(stat="fight", stat_by=2)
    away.undo()
    away.do(edit_warband, name="Anna", notes="Repainted")
    for archived in (True, False):
        away.do(set_archived, archived=archived)
    assert flags_on_rejoining(club, away) == []


@pytest.mark.parametrize(
    ("changes", "rest"), [(20, []), (21, ["Its journal has 1 more change since it left."])]
)
def test_a_long_absence_is_cut_short(club, away, changes, rest):
    for _ in range(changes):
        away.adjust(gold=1)
    flags = [flag for flag in flags_on_rejoining(club, away) if "since it left" in flag.lower()]
    assert flags == ["Since it left: Adjusted gold by +1: Agreed."] * 20 + rest


def test_a_change_between_ending_and_reopening_is_flagged(club, ann):
    membership.end_campaign(campaign=club.campaign, by=club.organiser)
    ann.adjust(stat="will", stat_by=1)
    membership.reopen_campaign(campaign=club.campaign, by=club.organiser)
    assert "Will" in club.campaign.enrolments.get().flags[0]


def test_only_a_newcomer_is_promised_catch_up(club, away, bob, owner, web):
    club.configure(catch_up=True)
    bob.play(100)
    bob.level(stat="fight")
    found(owner, name="Newcomer")
    text = words(web.get(f"/campaigns/join/{club.campaign.join_code}/"))
    assert "catch up" not in text
    assert "Rejoin with Ann Level 0 Necromancer. It comes back as it is" in text
    assert "Newcomer Level 0 Necromancer. It is new here, so it gets the experience for level 1" in text
