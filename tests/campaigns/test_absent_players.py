"""No game waits for ever on someone who has gone."""

import pytest
from django.core.management import call_command

from campaigns.models import Campaign, Enrolment
from campaigns.season._results import settle
from campaigns.season.games import view_of
from campaigns.services import membership
from campaigns.services.audit import wrongly_awaited
from campaigns.transfer import export_campaign, import_campaign
from frostledger.accounts.deletion import delete_account
from frostledger.accounts.models import User
from tests.campaigns.conftest import Club
from tests.support import signed_in
from warbands.services.settings import set_archived


@pytest.fixture
def game(club, ann, bob):
    """Ann has reported it, and Bob has not."""
    game = club.game(ann, bob)
    ann.play(meeting=game.pk, treasure_recovered=1)
    return game


@pytest.fixture(autouse=True)
def every_test_ends_by_the_rule(club):
    yield
    assert [notice for campaign in Campaign.objects.all() for notice in wrongly_awaited(campaign)] == []


def end(club):
    membership.end_campaign(campaign=club.campaign, by=club.organiser)


def reopen(club):
    membership.reopen_campaign(campaign=club.campaign, by=club.organiser)


def status(game):
    return view_of(game).status


def set_active(user, is_active):
    host = User.objects.filter(is_superuser=True).first() or User.objects.create_superuser("host")
    form = {"username": user.username, "date_joined_0": "2026-01-01", "date_joined_1": "12:00"}
    ticked = {"is_active": "on"} if is_active else {}
    assert signed_in(host).post(f"/admin/accounts/user/{user.pk}/change/", form | ticked).status_code == 302


def leave(club, band, by=None):
    membership.leave_campaign(campaign=club.campaign, warband=band.warband, by=by or band.by)


GOING = {
    "removed": lambda club, bob: leave(club, bob, club.organiser),
    "deleted": lambda club, bob: delete_account(user=bob.by),
    "deactivated": lambda club, bob: set_active(bob.by, False),
    "archived": lambda club, bob: bob.do(set_archived, archived=True),
}


@pytest.mark.parametrize("how", GOING)
def test_the_game_is_decided_however_the_opponent_goes(club, bob, game, how):
    assert status(game) == "open"
    GOING[how](club, bob)
    assert club.outcomes(game) == ["win", "loss"]
    assert (1, "Ann", 1) in club.table("wins")


@pytest.mark.parametrize("how", GOING)
def test_so_is_one_that_is_reported_after_they_went(club, ann, bob, how):
    game = club.game(ann, bob, story="In the fog")
    GOING[how](club, bob)
    ann.play(meeting=game.pk, treasure_recovered=1)
    assert club.outcomes(game) == ["win", "loss"]


def test_it_waits_again_once_the_warband_is_restored_and_its_player_is_back(club, bob, game):
    bob.do(set_archived, archived=True)
    set_active(bob.by, False)
    set_active(bob.by, True)
    assert status(game) == "complete"
    bob.do(set_archived, archived=False)
    assert status(game) == "open"
    set_active(bob.by, False)
    set_active(bob.by, True)
    bob.play(meeting=game.pk, treasure_recovered=2)
    assert club.outcomes(game) == ["loss", "win"]


def test_one_that_was_restored_while_away_is_awaited_on_rejoining(club, bob, game):
    bob.do(set_archived, archived=True)
    leave(club, bob)
    bob.do(set_archived, archived=False)
    membership.join_campaign(campaign=club.campaign, warband=bob.warband, by=bob.by)
    assert status(game) == "open"


def test_reopening_does_not_wait_for_one_that_was_archived_since_the_end(club, bob, game):
    membership.end_campaign(campaign=club.campaign, by=club.organiser)
    bob.do(set_archived, archived=True)
    membership.reopen_campaign(campaign=club.campaign, by=club.organiser)
    assert status(game) == "complete"


def test_an_imported_warband_of_a_deactivated_player_is_awaited_once_claimed(
    club, bob, game, stranger, owner
):
    set_active(bob.by, False)
    copy = import_campaign(data=export_campaign(club.campaign), by=stranger)
    assert status(copy.games.get()) == "complete"
    membership.claim_warband(token=copy.enrolments.get(kept_for="clubmate").claim_token, by=owner)
    assert status(copy.games.get()) == "open"


@pytest.mark.parametrize(("how", "stays"), [("deactivated", True), ("archived", True), ("deleted", False)])
def test_after_reopening_only_a_deleted_account_has_lost_its_pairings(club, ann, bob, game, how, stays):
    pairing = club.game(ann, bob)
    end(club)
    GOING[how](club, bob)
    reopen(club)
    assert club.campaign.games.filter(pk=pairing.pk).exists() == stays
    assert club.outcomes(game) == ["win", "loss"]


def test_reopening_does_not_wait_for_one_that_plays_elsewhere(club, bob, game, stranger):
    end(club)
    bob.do(membership.join_campaign, campaign=(elsewhere := Club(stranger)).campaign)
    reopen(club)
    assert club.outcomes(game) == ["win", "loss"]
    leave(elsewhere, bob)
    bob.do(membership.join_campaign, campaign=club.campaign)
    assert status(game) == "open"


def test_restoring_a_warband_does_not_bring_its_player_back(club, bob, game):
    set_active(bob.by, False)
    for archived in (True, False):
        set_archived(warband=bob.warband, archived=archived, by=club.organiser)
    assert status(game) == "complete"


@pytest.mark.parametrize("how", ["deleted", "deactivated", "archived"])
def test_the_audit_notes_a_game_that_the_first_release_left_waiting(club, bob, game, how, capsys):
    GOING[how](club, bob)
    Enrolment.objects.update(retired=False)
    settle(club.campaign)
    call_command("audit")
    assert f"The game Ann v Bob ({game.pk}) waits for Bob, which is out of play." in capsys.readouterr().out
    assert status(game) == "open"
    end(club)
    reopen(club)
    assert club.outcomes(game) == ["win", "loss"]


def test_the_audit_notes_a_warband_that_is_passed_over(club, bob):
    Enrolment.objects.update(retired=True)
    assert wrongly_awaited(club.campaign) == ["No game waits for Bob, though it is in play."]
    end(club)
    reopen(club)
