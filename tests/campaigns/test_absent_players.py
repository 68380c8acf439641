"""No game waits for ever on someone who has gone."""

import pytest

from campaigns.season.games import view_of
from campaigns.services import membership
from campaigns.transfer import export_campaign, import_campaign
from frostledger.accounts.deletion import delete_account
from frostledger.accounts.models import User
from tests.support import signed_in
from warbands.services.settings import set_archived


@pytest.fixture
def game(club, ann, bob):
    """Ann has reported it, and Bob has not."""
    game = club.game(ann, bob)
    ann.play(meeting=game.pk, treasure_recovered=1)
    return game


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
