"""Ending a campaign of either kind first names the games that have no report."""

import pytest

from campaigns.models import Campaign
from tests.support import Api, confirm, signed_in, words


def has_ended(campaign):
    return bool(Campaign.objects.get(pk=campaign.pk).ended_on)


def arranged(war):
    war.battle(choices=None)


def mustered(war):
    war.battle()


def under_way(war):
    war.engage(war.battle())


def withdrawn(war):
    war.correct(war.report(war.battle()), None)


@pytest.mark.parametrize(
    ("leave_a_battle", "state"),
    [
        (arranged, "is yet to be played"),
        (mustered, "is yet to be played"),
        (under_way, "awaits a report"),
        (withdrawn, "awaits a report"),
    ],
)
def test_ending_warns_of_a_battle_with_no_report(war, organiser, leave_a_battle, state):
    war.report(war.battle("South", "North"))
    leave_a_battle(war)
    web = signed_in(organiser)
    assert "1 battle still needs a report" in words(web.get(war.url("settings/")))
    asked = web.post(war.url("end/"), {"ask": 1})
    assert f"North v South, which {state}" in words(asked)
    assert "South v North" not in words(asked)
    assert not has_ended(war.campaign)
    confirm(web, asked)
    assert has_ended(war.campaign)


def test_a_battle_arranged_while_the_warning_was_read_is_named_too(war, organiser):
    war.battle()
    asked = (web := signed_in(organiser)).post(war.url("end/"), {"ask": 1})
    war.round()
    assert "in round 1, which is yet to be played" in words(confirm(web, asked))
    assert not has_ended(war.campaign)


def test_with_everything_reported_it_ends_at_once(war, organiser):
    war.report(war.battle())
    assert "a report" not in words(signed_in(organiser).get(war.url("settings/")))
    signed_in(organiser).post(war.url("end/"), {"ask": 1})
    assert has_ended(war.campaign)


def test_the_api_says_what_ending_would_leave_until_it_has_ended(war, organiser):
    war.battle()
    api, route = Api(organiser), f"/campaigns/{war.campaign.pk}/end"
    assert api.ok(route)["going"] == ["The chance to report North v South, which is yet to be played"]
    api.ok(route, {})
    assert "has ended" in api.refusal(route)


def test_frostgrave_warns_of_an_arranged_game_too(club, ann, bob):
    club.game(ann, bob)
    asked = signed_in(club.organiser).post(club.url("end/"), {"ask": 1})
    assert "Ann v Bob, which" in words(asked)
    assert not has_ended(club.campaign)
