"""One log of taps, and what it gives each side's post-game."""

from urllib.parse import parse_qsl, urlsplit

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.models import Game
from common.text import fold
from tests.support import words
from tests.table.support import Phone, arrival, blow, confirm_post_game, post_game, tallies, tap
from warbands.roster.careers import careers_of
from warbands.rules.taps import WITH_A_TREASURE
from warbands.services.play import start_play


def test_each_phone_gets_the_others_taps_and_who_sent_them(phones):
    ours, theirs = phones
    first = tap()
    undoing = tap("", undoes=first["id"])
    ours.send(first, first)
    assert theirs.post(undoing, have=0).json()["taps"] == [first | {"by": 0}, undoing | {"by": 1}]
    assert ours.post(first, have=1).json()["taps"] == [undoing | {"by": 1}]


def test_a_poll_with_no_news_is_small_and_writes_nothing(phones):
    ours, _ = phones
    ours.send(*(tap() for _ in range(50)))
    version = ours.poll()["version"]
    with CaptureQueriesContext(connection) as queries:
        assert ours.poll(have=50, version=version) == {"version": version, "taps": [], "over": False}
    assert len(queries) <= 9
    assert all(query["sql"].startswith("SELECT") for query in queries)


def test_a_poll_is_checked(phones):
    assert phones[0].poll(have="many")["detail"]


def test_a_change_to_a_warband_reaches_the_other_phone_until_it_has_reported(phones, rivals):
    ours, _ = phones
    version = ours.poll()["version"]
    rivals.give("Potion of Healing", "wizard")
    figures = ours.poll(version=version)["sides"][1]["figures"]
    assert [item["name"] for item in figures[0]["items"]] == ["Potion of Healing"]
    rivals.play(down={"Thug": [1]}, meeting=ours.match.meeting)
    assert ours.poll()["sides"][1]["figures"] == figures


def test_one_blow_is_in_both_post_games_and_in_no_warband(phones, band, rivals):
    ours, theirs = phones
    before = band.json, rivals.json
    ours.send(blow(ours.key("wizard"), theirs.key("Thug"), 10))
    assert tallies(post_game(band)) == {"soldier_killed": 1}
    assert [casualty.figure for casualty in post_game(rivals).casualties] == [rivals.card("Thug").id]
    assert (band.json, rivals.json) == before


def test_a_figures_kills_and_treasure_go_into_its_career(phones, band, rivals):
    ours, theirs = phones
    tracker = ours.key("Tracker")
    ours.send(blow(tracker, theirs.key("Thug"), 10), tap(set={f"left/{tracker}": WITH_A_TREASURE}))
    theirs.send(blow(theirs.key("wizard"), ours.key("War Hound"), 10))
    for side, who, summary in ((band, "Tracker", "1 kill, 1 treasure"), (rivals, "wizard", "1 kill")):
        confirm_post_game(side)
        assert careers_of(side.warband)[side.card(who).id].summary == f"1 game, {summary}"


def test_a_bounty_is_paid_for_a_creature_that_was_killed(second, web):
    assert (
        "Boars killed"
        not in words(web.get(second.url("post_game"), {"step": "Experience"})).split("Creatures")[0]
    )
    second.do(start_play, players=1)
    phone = Phone(second)
    phone.send(arrival("w-s1", "Boar"), blow(phone.key("Archer"), "w-s1", 8))
    assert web.get(second.url("experience")).json() == {"xp": 45}
    entry = confirm_post_game(second)
    assert (entry.gold, entry.xp) == (10, 45)
    assert "recorded or discarded" in web.get(second.url("experience")).json()["detail"]


def test_the_experience_so_far_stops_at_the_cap(second, web):
    second.do(start_play)
    Phone(second).tally(spell_cast=40)
    assert web.get(second.url("experience")).json() == {"xp": 300}


def draft_of(page):
    """What the first step's form would send."""
    form = page.context["form"]
    return dict(form.data.lists()) | {"step": "Casualties"}


def test_a_draft_follows_the_game_and_keeps_what_was_typed(band, web):
    band.do(start_play)
    phone = Phone(band)
    phone.tally(spell_cast=2)
    page = web.get(band.url("post_game"))
    draft = draft_of(page) | {"tally-spell_cast": "5"}
    phone.send(blow("1-s1", phone.key("Thug"), 10))
    resumed = web.get(band.url("post_game"), draft, follow=True)
    game = resumed.context["form"].game()
    assert "has newer counts for this game" in words(resumed)
    assert (tallies(game), [each.figure for each in game.casualties]) == (
        {"spell_cast": 5},
        [band.card("Thug").id],
    )
    assert dict(parse_qsl(urlsplit(resumed.redirect_chain[0][0]).query))["step"] == "Casualties"


def test_a_stale_preview_is_not_booked(band, web):
    band.do(start_play)
    draft = draft_of(web.get(band.url("post_game"))) | {"step": "Preview", "go": "confirm"}
    Phone(band).tally(spell_cast=2)
    web.post(band.url("post_game"), draft)
    assert band.warband.games_played == 0


def test_a_draft_is_not_offered_for_another_game(band, web):
    band.do(start_play)
    first = web.get(band.url("post_game")).context["draft"]
    web.post(band.url("discard_play"))
    band.do(start_play)
    assert web.get(band.url("post_game")).context["draft"] != first


def test_the_games_page_tells_it_turn_by_turn(phones, band, web):
    ours, theirs = phones
    mistake = tap("A slip.")
    ours.send(
        tap("A zombie rose."), tap("Turn 1.", set={"turn": 1}), mistake, tap("Tam activated.", routine=True)
    )
    theirs.send(*(tap(f"Tam is on {left}.", add={"health/0-2": -1}) for left in (11, 10)))
    theirs.send(tap("", undoes=mistake["id"]), tap("Turn 2.", set={"turn": 2}), tap("<b>Fog</b>."))
    confirm_post_game(band)
    for url in (band.url("game", 1), Game.objects.get().get_absolute_url()):
        assert [(turn.number, turn.events) for turn in web.get(url).context["turns"]] == [
            (0, ["A zombie rose."]),
            (1, ["Tam is on 10."]),
            (2, ["<b>Fog</b>."]),
        ]
        assert "<b>Fog</b>" in words(web.get(url))


@pytest.mark.parametrize("bad", [tap(hits={"a": "0-1"}), tap(clock=-1), tap(routine="yes")])
def test_a_bad_tap_books_none_of_its_batch(phones, bad):
    ours, _ = phones
    assert ours.post(tap(), bad).status_code == 422
    assert not ours.match.taps.exists()


def test_an_award_whose_name_has_no_letters_can_be_counted(phones):
    phones[0].send(tap(add={f"side/0/claim/{fold('★')}": 1}))
