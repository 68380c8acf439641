"""The game that "Record a game" starts on."""

from datetime import timedelta

import pytest
from django.utils import timezone

from campaigns.services.rounds import plan_round
from tests.support import words
from tests.table.support import Phone, post_game, tallies
from tests.warbands.test_post_game_pages import Flow
from warbands.services.play import start_play


def day(from_today):
    return timezone.localdate() + timedelta(days=from_today)


@pytest.mark.slow
def test_it_is_the_likeliest_of_those_that_wait(club, ann, bob):
    assert post_game(ann).meeting is None
    club.game(ann, bob, played_on=day(14))
    coming = plan_round(campaign=club.campaign, starts_on=day(10), by=club.organiser)
    assert post_game(ann).meeting == coming.games.get().pk
    for played_on in (day(7), day(0), day(-3)):
        game = club.game(ann, bob, played_on=played_on)
        assert post_game(ann).meeting == game.pk
    early = club.game(ann, bob, played_on=day(21))
    bob.do(start_play, meeting=early.pk)
    assert post_game(ann).meeting == early.pk
    ann.do(start_play, players=1)
    assert post_game(ann).meeting is None


def test_the_companion_starts_on_the_game_that_the_post_game_would(club, ann, bob, web):
    def offered():
        return web.get(ann.url("before_game")).context["start"]["against"].value()

    assert offered() == ""
    for played_on in (day(7), day(0)):
        game = club.game(ann, bob, played_on=played_on)
        assert offered() == f"meeting {game.pk}"


def test_a_game_played_early_says_so_and_is_dated_today(club, ann, bob, web):
    club.game(ann, bob, played_on=day(7))
    assert "This game is arranged for" in words(web.get(ann.url("post_game")))
    assert post_game(ann).played_on == day(0)


def test_another_game_stays_chosen_and_takes_nothing_from_the_one_that_waits(club, ann, bob, web):
    club.game(ann, bob, scenario="The Keep", played_on=day(-1))
    assert post_game(ann, game="").meeting is None
    flow = Flow(web, ann.url("post_game")).send({"game": ""}, go="stay").send().send()
    game = flow.page.context["form"].game()
    assert (flow.step, game.meeting, game.scenario, game.played_on) == ("Preview", None, "", day(0))


def test_choosing_a_different_game_brings_its_details_but_keeps_what_was_typed(club, ann, bob, web):
    club.game(ann, bob, scenario="The Keep", played_on=day(-2))
    other = club.game(ann, bob, scenario="Our own", played_on=day(-1))
    flow = Flow(web, ann.url("post_game")).send({"game": other.pk, "played_on": day(-5)})
    game = flow.page.context["form"].game()
    assert (game.meeting, game.scenario, game.played_on) == (other.pk, "Our own", day(-5))


def test_choosing_a_game_from_the_companion_brings_its_counts(club, ann, bob, web):
    due, played = club.game(ann, bob, played_on=day(-1)), club.game(ann, bob)
    ann.do(start_play, meeting=played.pk)
    Phone(ann).tally(spell_cast=3)
    flow = Flow(web, f"{ann.url('post_game')}?game={due.pk}")
    assert tallies(flow.page.context["form"].game()) == {}
    flow.url = ann.url("post_game")
    page = web.get(flow.send({"game": played.pk}).page.url)
    assert tallies(page.context["form"].game()) == {"spell_cast": 3}


def test_an_old_link_says_that_its_game_is_reported_and_picks_no_other(club, ann, bob, web):
    reported = club.play({ann: 0, bob: 0})
    club.game(ann, bob, played_on=day(0))
    page = web.get(ann.url("post_game"), {"game": reported.pk})
    assert page.context["form"].meeting is None
    assert "not waiting for your report" in words(page)
