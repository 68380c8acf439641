"""Ways to a better rank that must not work."""

from datetime import date

import pytest

from campaigns.rules.scoring import Scoring, Tally
from campaigns.season.owed import tasks_for
from campaigns.services import games, membership, rounds
from common.refusals import Refusal
from tests.support import found, signed_in
from warbands.rules.stats import Part
from warbands.services.corrections import Correction, correct_game


def leave(club, band):
    membership.leave_campaign(campaign=club.campaign, warband=band.warband, by=band.by)


def join(club, band):
    return membership.join_campaign(campaign=club.campaign, warband=band.warband, by=band.by)


def edit(game, by, *bands, **details):
    games.edit_game(game=game, details=games.GameDetails(warbands=[b.id for b in bands], **details), by=by)


def test_a_loser_can_tell_the_story_but_not_change_the_result(club, ann, bob):
    game = club.play({ann: 3, bob: 1})
    for change in ({"winners": [bob.id]}, {"cooperative": True}, {"guests": [games.Guest("Cat", 9)]}):
        with pytest.raises(Refusal, match="only an organiser"):
            edit(game, bob.by, ann, bob, **change)
    edit(game, bob.by, ann, bob, story="It was close.")
    assert club.outcomes(game) == ["win", "loss"]
    edit(game, club.organiser, ann, bob, winners=[bob.id])
    assert club.outcomes(game) == ["loss", "win"]


def test_a_player_cannot_dodge_a_pairing(club, ann, bob):
    game = rounds.plan_round(
        campaign=club.campaign, starts_on=date(2026, 1, 1), by=club.organiser
    ).games.get()
    with pytest.raises(Refusal, match="Only an organiser"):
        games.delete_game(game=game, by=bob.by)
    with pytest.raises(Refusal, match="Only an organiser"):
        edit(game, bob.by, bob)
    assert game.sides.count() == 2


def test_catching_up_comes_once_and_ranks_as_outside_experience(club, ann, bob, stranger):
    club.configure(catch_up=True, scoring={"counts_brought_xp": False})
    bob.play(200)
    bob.level(improve="Fog")
    bob.level(improve="Leap")
    late = club.enter(stranger, "Late")
    leave(club, ann)
    join(club, ann)
    assert (late.warband.xp_earned, ann.warband.xp_earned) == (100, 0)
    assert club.table("score") == [(1, "Bob", 200), (2, "Ann", 0), (2, "Late", 0)]


def test_a_game_played_while_away_is_flagged_until_accepted(club, ann):
    leave(club, ann)
    ann.play()
    flags = join(club, ann).flags
    assert "It has played 1 game outside the campaign." in flags
    assert [task.text for task in tasks_for(club.organiser)] == ["Check a new warband"]
    leave(club, ann)
    enrolment = join(club, ann)
    assert enrolment.flags == flags
    membership.accept_warband(enrolment=enrolment)
    membership.end_campaign(campaign=club.campaign, by=club.organiser)
    membership.reopen_campaign(campaign=club.campaign, by=club.organiser)
    assert membership.active_enrolment(ann.warband).flags == []


def test_being_away_for_a_voiding_does_not_keep_its_score(club, ann, bob):
    game = club.play({ann: 2, bob: 1})
    leave(club, ann)
    games.void_game(game=game, reason="Replayed", by=club.organiser)
    join(club, ann)
    assert club.table("score") == [(1, "Ann", 0), (1, "Bob", 0)]


def test_leaving_costs_an_opponent_neither_the_game_nor_its_score(club, ann, bob):
    club.configure(scoring={"needs_a_member": True})
    game = club.game(ann, bob, winners=[ann.id])
    leave(club, bob)
    ann.play(100, meeting=game.pk)
    assert club.table("score", "wins") == [(1, "Ann", 100, 1)]
    for url in (
        game.get_absolute_url(),
        club.url("season/"),
        bob.warband.enrolments.get().get_absolute_url(),
    ):
        assert signed_in(ann.by).get(url).status_code == 200


def test_a_game_from_outside_is_not_the_campaigns_to_correct(club, owner):
    band = found(owner)
    band.play(300)
    join(club, band)
    with pytest.raises(Refusal, match="outside this campaign"):
        band.do(correct_game, number=1, correction=Correction(reason="No", void=True), by=club.organiser)


def test_co_operating_with_nobody_is_no_win(club, ann):
    assert club.outcomes(club.play({ann: 3}, cooperative=True)) == [None]


def test_no_bonus_outranks_transcendence_in_a_race_to_it():
    race = Scoring(rank_by="transcendence")
    first, second = (Tally(race, [], transcended_on=date(2026, 1, day)) for day in (1, 2))
    assert first.sort_key > second.sort_key > Tally(race, [], bonuses=[Part("Painted", 9)]).sort_key
