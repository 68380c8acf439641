from datetime import timedelta

import pytest
from django.utils import timezone

from campaigns.models import Game
from campaigns.season.owed import tasks_for
from campaigns.services.games import Guest, delete_game
from common.refusals import Refusal
from tests.support import Api, found, words
from tests.warbands.test_post_game_pages import Flow


def test_four_players_and_joint_winners(club, ann, bob, owner, api):
    sides = {ann: 3, club.enter(owner, "Ann's child"): 3, bob: 1, club.enter(club.organiser, "Org"): 0}
    path = f"/campaigns/{club.campaign.pk}/games"
    game = api.ok(path, {"warbands": [str(band.id) for band in sides]})["id"]
    for band, treasures in sides.items():
        waiting = api.ok(f"{path}/{game}")
        assert (waiting["status"], waiting["winners"]) == ("open", [])
        assert {row[2:] for row in club.table("wins", "draws", "losses")} == {(0, 0, 0)}
        Api(band.by).ok(
            f"/warbands/{band.id}/games", {"game": game, "tallies": {"treasure_recovered": treasures}}
        )
    result = api.ok(f"{path}/{game}")
    assert (result["status"], result["winners"]) == ("complete", [str(band.id) for band in list(sides)[:2]])
    assert club.table("wins") == [(1, "Ann", 1), (1, "Ann's child", 1), (3, "Bob", 0), (4, "Org", 0)]


def test_a_player_reports_and_levels_without_waiting_and_reports_once(club, ann, bob):
    game = club.game(ann, bob, scenario="The Keep")
    assert ann.play(100, meeting=game.pk).summary == "Played game 1: The Keep"
    ann.level(stat="will")
    with ann.refused("not waiting for a report"):
        ann.play(meeting=game.pk)
    ann.undo()
    ann.undo()
    assert ann.play(meeting=game.pk).game == 1


def test_sides_that_make_no_game_are_refused(club, ann, bob, stranger):
    for bands, details, reason in [
        ((ann, ann), {}, "cannot play against itself"),
        ((), {"guests": [Guest("A")]}, "at least one"),
        ((ann,), {"guests": [Guest(str(number)) for number in range(12)]}, "1 to 12 sides"),
        ((ann, found(stranger)), {}, "not in this campaign"),
        ((ann,), {"winners": [bob.id]}, "did not play"),
    ]:
        with pytest.raises(Refusal, match=reason):
            club.game(*bands, **details)
    assert not Game.objects.exists()


def test_guests_and_a_scenarios_own_result_from_the_page(club, ann, bob, web):
    form = {"warbands": [ann.id, bob.id], "guest-0": "A visitor", "guest-0-treasures": "4", "story": "Close."}
    web.post(club.url("games/new/"), form)
    game = Game.objects.get()
    for band in (ann, bob):
        band.play(meeting=game.pk, treasure_recovered=1)
    assert club.outcomes(game) == ["loss", "loss", "win"]
    web.force_login(club.organiser)
    web.post(club.url(f"games/{game.pk}/edit/"), form | {"declared": "on", "winners": [bob.id]})
    assert club.outcomes(Game.objects.get()) == ["loss", "win", "loss"]
    assert "must stay in it" in words(web.post(club.url(f"games/{game.pk}/edit/"), {"warbands": [ann.id]}))
    with pytest.raises(Refusal, match="can only be voided"):
        delete_game(game=game, by=club.organiser)


def test_a_report_made_alone_counts_and_can_be_linked_later(club, ann, bob, web):
    ann.play(treasure_recovered=3)
    assert club.table("games", "wins")[0] == (1, "Ann", 1, 0)
    assert "no opponent recorded" in words(web.get(club.url("games/")))
    game = club.game(ann, bob)
    bob.play(meeting=game.pk)
    web.post(game.get_absolute_url(), {"link": f"{ann.id}/1"})
    assert club.table("games", "wins")[0] == (1, "Ann", 1, 1)


def test_the_post_game_begins_with_the_game_that_is_due(club, ann, bob, web):
    yesterday = timezone.localdate() - timedelta(days=1)
    game = club.game(ann, bob, scenario="The Keep", played_on=yesterday)
    flow = Flow(web, ann.url("post_game"))
    assert "The Keep" in words(flow.send().send().send().page.client.get(ann.url("game", 1)))
    bob.play(meeting=game.pk)
    assert club.outcomes(game) == ["draw", "draw"]


def test_the_home_page_shows_what_each_player_owes(club, ann, bob, web):
    club.game(ann, bob, played_on=timezone.localdate() + timedelta(days=7))
    bob.play(200, meeting=club.game(ann, bob).pk, treasure=[None])
    assert [task.text for task in tasks_for(ann.by)] == ["Record the post-game", "Play your game"]
    assert [task.text for task in tasks_for(bob.by)] == [
        "2 levels to spend",
        "1 treasure to roll",
        "Play your game",
    ]
    assert "Record the post-game Ann · Against Bob" in words(web.get("/", follow=True))
