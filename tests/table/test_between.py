"""A game at the table while its campaign, its game and its warbands change around it."""

import pytest

from campaigns.models import Game
from campaigns.season.games import view_of
from campaigns.services.games import GameDetails, Guest, create_game, delete_game, edit_game, void_game
from campaigns.services.membership import join_campaign
from tests.support import found, signed_in, words
from tests.table.support import Phone, blow, confirm_post_game, post_game, tallies, tap
from warbands.models import Match
from warbands.services.play import current_play, discard_play, join_match, start_play


@pytest.fixture
def third(campaign, stranger):
    band = found(stranger, name="Third")
    band.do(join_campaign, campaign=campaign)
    return band


def sides():
    rows = Game.objects.get().sides.all()
    return {side.warband.name if side.warband else side.guest: side.guest_treasures for side in rows}


def seats(phone):
    return [side["name"] for side in phone.poll()["sides"]]


def set_sides(organiser, *bands, guests=()):
    details = GameDetails(warbands=[each.id for each in bands], guests=guests)
    edit_game(game=Game.objects.get(), details=details, by=organiser)


def story(band, number=1):
    return [turn.events for turn in signed_in(band.by).get(band.url("game", number)).context["turns"]]


@pytest.mark.parametrize("by_code", [False, True])
def test_a_side_that_is_added_to_the_game_gets_a_seat(by_code, phones, band, rivals, third, organiser):
    ours, _ = phones
    set_sides(organiser, band, rivals, third)
    if by_code:
        third.do(join_match, match=ours.match)
    else:
        assert "game has started" in words(signed_in(third.by).get(third.url("before_game")))
        third.do(start_play, meeting=ours.match.meeting)
    assert (Phone(third).match, seats(ours)) == (ours.match, ["The Pale Hand", "The Rivals", "Third"])
    assert post_game(third).meeting == ours.match.meeting


def test_a_stand_in_takes_the_seat_of_a_side_that_never_came(band, rivals, third, organiser):
    band.do(start_play, rival=rivals.id)
    set_sides(organiser, band, third)
    assert "Join your game" not in words(signed_in(rivals.by).get(rivals.url("roster")))
    third.do(start_play, rival=band.id)
    assert (seats(Phone(band)), Match.objects.count()) == (["The Pale Hand", "Third"], 1)


def test_a_side_that_has_been_fought_keeps_its_seat(band, rivals, third, organiser):
    band.do(start_play, rival=rivals.id)
    Phone(band).send(blow("0-1", "1-2", 12))
    set_sides(organiser, band, third)
    third.do(start_play, rival=band.id)
    assert (Phone(third).place, tallies(post_game(band))) == (2, {"apprentice_killed": 1})


def test_joining_and_leaving_change_only_that_side_of_the_game(band, rivals, third, campaign, organiser):
    details = GameDetails(warbands=[band.id], guests=[Guest("Sam"), Guest("Jo")])
    band.do(start_play, meeting=create_game(campaign=campaign, details=details, by=organiser).pk)
    match = Phone(band).match
    set_sides(organiser, band, third, guests=[Guest("Sam"), Guest("Jo", 2)])
    rivals.do(join_match, match=match, place=match.seats.get(guest="Sam").place)
    assert sides() == {"The Pale Hand": 0, "Third": 0, "The Rivals": 0, "Jo": 2}
    rivals.do(discard_play)
    assert sides() == {"The Pale Hand": 0, "Third": 0, "Sam": 0, "Jo": 2}


def test_a_visitor_does_not_edit_the_campaigns_game(band, campaign, organiser, stranger):
    details = GameDetails(warbands=[band.id], guests=[Guest("Sam", 2)])
    band.do(start_play, meeting=create_game(campaign=campaign, details=details, by=organiser).pk)
    found(stranger).do(join_match, match=Phone(band).match)
    assert (sides(), Game.objects.get().changed_by) == ({"The Pale Hand": 0, "Sam": 2}, organiser)


def test_a_late_clubmate_does_not_make_the_host_report_again(band, rivals, stranger):
    match = band.do(start_play, players=3).seat.match
    found(stranger).do(join_match, match=match)
    confirm_post_game(band)
    rivals.do(join_match, match=match)
    assert (current_play(band.warband), Game.objects.count()) == (None, 0)


@pytest.mark.parametrize("typed", [0, 5])
def test_a_guests_treasure_follows_the_table_unless_it_was_typed(typed, band, campaign, organiser):
    details = GameDetails(warbands=[band.id], guests=[Guest("Sam", typed)])
    band.do(start_play, meeting=create_game(campaign=campaign, details=details, by=organiser).pk)
    Phone(band).send(tap(add={"side/0/tally/treasure_recovered": 2, "side/1/tally/treasure_recovered": 1}))
    confirm_post_game(band)
    band.undo()
    Phone(band).send(tap(add={"side/1/tally/treasure_recovered": 2}))
    confirm_post_game(band)
    assert sides()["Sam"] == (typed or 3)
    assert [side.outcome for side in view_of(Game.objects.get()).sides] == ["loss", "win"]


def test_a_kill_outlasts_its_victims_leaving_the_warband(band, rivals):
    band.do(start_play, rival=rivals.id)
    thug = rivals.state.figure(rivals.card("Thug").id)
    Phone(band).send(blow("0-1", f"1-{thug.number}", 10))
    rivals.play(down={"Thug": [1]})  # without saying which game it was
    assert tallies(post_game(band)) == {"soldier_killed": 1}


@pytest.mark.parametrize("upset", ["removed", "void"])
def test_a_game_that_the_campaign_drops(upset, band, rivals, organiser):
    band.do(start_play, rival=rivals.id)
    Phone(band).send(tap("Fog."))
    if upset == "removed":
        delete_game(game=Game.objects.get(), by=organiser)
    else:
        void_game(game=Game.objects.get(), reason="A friendly", by=organiser)
    confirm_post_game(band)
    assert story(band) == [["Fog."]]
    assert "Join your game" not in words(signed_in(rivals.by).get(rivals.url("roster")))


def test_a_report_tells_its_own_game(band, rivals):
    meeting = band.do(start_play, rival=rivals.id).meeting
    Phone(band).send(tap("The duel."))
    rivals.do(start_play, players=1)
    Phone(rivals).send(tap("Alone."))
    rivals.play(meeting=meeting)
    band.play()
    assert (story(rivals), story(band)) == ([["The duel."]], [])


def test_joining_a_game_from_the_first_release(band, rivals, third, campaign, organiser):
    details = GameDetails(warbands=[band.id, rivals.id], guests=[Guest("Sam")])
    game = create_game(campaign=campaign, details=details, by=organiser)
    match = band.do(start_play, meeting=game.pk).seat.match
    # Upgraded, only the `Play` names the campaign's game.
    Match.objects.update(meeting=None)
    rivals.do(join_match, match=match)
    third.do(join_match, match=match)
    assert (Game.objects.count(), post_game(band).meeting, post_game(rivals).meeting) == (1, game.pk, game.pk)
