"""Taps in the first release's form, and the figures as the companion has them."""

from itertools import count

import pytest

from campaigns.services.games import GameDetails, create_game
from tests.support import words
from warbands.models import Warband
from warbands.roster.fighters import creature, fighter
from warbands.services.play import current_play, start_play

_ids = count(10**8)


def tap(**changes):
    return {"id": str(next(_ids)), "text": "A tap", **changes}


def send(web, band, *taps, have=0, play=None):
    body = {"play": str((play or current_play(band.warband)).pk), "have": have, "taps": taps}
    return web.post(band.url("taps"), body, "application/json")


def fighter_of(band, who):
    return fighter(band.state, band.state.figure(band.card(who).id))


def number_of(band, who):
    return fighter_of(band, who).key


def test_a_tap_that_is_sent_again_is_booked_once(band, web):
    start_play(warband=band.warband)
    first, second = tap(add={"tally/spell_cast": 1}), tap(add={"tally/spell_cast": 1})
    assert send(web, band, first, first).json() == {"taps": [first]}
    assert send(web, band, first, second, have=1).json() == {"taps": [second]}
    shared = web.get(band.url("play")).context["setup"]["taps"]
    assert [each["add"] for each in shared] == [{"side/0/tally/spell_cast": 1}] * 2


def test_the_post_game_is_filled_in(band, web):
    potion, orb = band.give("Potion of Healing", "wizard"), band.give("Orb of Power (8)", "wizard")
    start_play(warband=band.warband, scenario="The Mausoleum")
    mistake = tap(add={"tally/wizard_killed": 1, f"health/{number_of(band, 'Thug')}": -10})
    send(
        web,
        band,
        mistake,
        tap(add={"tally/spell_cast": 3, f"used/{potion.pk}": 1, f"used/{orb.pk}": 5}),
        tap(add={f"health/{number_of(band, 'Tracker')}": -15, f"health/{number_of(band, 'wizard')}": -13}),
        tap(undoes=mistake["id"]),
        tap(add={"tally/treasure_recovered": 1}, set={"claimed": 4}),
        tap(set={"claimed": 2}),
    )
    game = web.get(band.url("post_game")).context["form"].game()
    assert {key: tally for key, tally in game.tallies.items() if tally} == {
        "spell_cast": 3,
        "treasure_recovered": 3,
    }
    assert [casualty.figure for casualty in game.casualties] == [band.card("Tracker").id]
    assert (game.used, game.scenario) == ({str(potion.pk): 1, str(orb.pk): 5}, "the-mausoleum")


def test_a_game_is_over_once_recorded_and_back_when_that_is_undone(band, web):
    play = start_play(warband=band.warband)
    assert start_play(warband=band.warband) == play
    assert "Back to the game" in words(web.get(band.url("roster")))
    band.play()
    assert "recorded or discarded" in send(web, band, tap(), play=play).json()["detail"]
    assert web.get(band.url("play")).url == band.url("before_game")
    band.undo()
    assert send(web, band, tap(), play=play).status_code == 200


def test_an_arranged_game_outlasts_the_report_of_another(band, campaign, organiser, web):
    rivals = Warband.objects.get(name="The Rivals")
    details = GameDetails(warbands=[band.id, rivals.pk], scenario="The Keep")
    tonight, last_week = (create_game(campaign=campaign, details=details, by=organiser) for _ in range(2))
    play = start_play(warband=band.warband, meeting=tonight.pk)
    send(web, band, tap(add={"tally/spell_cast": 2}))
    assert (
        web.get(band.url("post_game"), {"game": last_week.pk}).context["form"].game().tallies["spell_cast"]
        == 0
    )
    band.play(meeting=last_week.pk)
    game = web.get(band.url("post_game")).context["form"].game()
    assert (current_play(band.warband), game.meeting, game.tallies["spell_cast"]) == (play, tonight.pk, 2)


def test_what_it_counted_of_the_enemy_becomes_the_other_sides(band, campaign, web):
    rivals = Warband.objects.get(name="The Rivals")
    start_play(warband=band.warband, rival=rivals.pk)
    send(web, band, tap(add={f"foe/{rivals.pk}/3": -4, "treasure/theirs": 2}, set={"enemy/gone": 1}))
    (shared,) = web.get(band.url("play")).context["setup"]["taps"]
    assert shared["add"] == {"health/1-3": -4, "side/1/tally/treasure_recovered": 2}
    assert shared["set"] == {"side/1/gone": 1}


@pytest.mark.parametrize(
    "bad",
    [
        tap(add={"tally/spell_cast": "many"}),
        tap(add={"a\x00": 1}),
        tap(set={"turn": 10**9}),
        {"id": "x", "text": ""},
        tap(other=1),
    ],
)
def test_a_bad_tap_books_none_of_its_batch(band, web, bad):
    play = start_play(warband=band.warband)
    assert send(web, band, tap(), bad).status_code == 422
    assert not play.taps.exists()


def test_weapons_come_from_gear_items_and_nature(band, second):
    band.give("Gloves of Strength", "Crossbowman")

    def weapons(figure):
        return [(weapon.name, weapon.is_missile, weapon.damage, weapon.guard) for weapon in figure.weapons]

    assert weapons(fighter_of(band, "Crossbowman")) == [("Crossbow", True, 2, 0), ("Dagger", False, 1, 0)]
    assert weapons(fighter_of(band, "Tracker")) == [("Staff", False, -1, 1), ("Bow", True, 0, 0)]
    assert weapons(fighter_of(band, "War Hound")) == [("Its own weapons", False, 0, 0)]
    bear, toad = (
        creature(second.state, second.state.catalogue.soldiers.find(name)) for name in ("Bear", "Ice Toad")
    )
    assert (bear.weapons[0].damage, bear.is_large, bear.carries_treasure, toad.weapons[0].damage_times) == (
        2,
        True,
        False,
        2,
    )


def test_a_magic_weapons_bonus_counts_only_for_that_weapon(band):
    band.give("Dagger (+1 Fight)", "Treasure Hunter")
    hunter = fighter_of(band, "Treasure Hunter")
    assert {weapon.name: hunter.stats["fight"] + weapon.bonus for weapon in hunter.weapons} == {
        "Dagger (+1 Fight)": 5,
        "Hand Weapon": 4,
    }


def test_treasure_hinders_by_the_edition(band, second):
    assert [
        fighter_of(*who).treasure_fight for who in ((band, "Thug"), (second, "Thug"), (second, "Archer"))
    ] == [-1, 0, -1]


def test_the_spells_that_can_be_cast_in_a_game(second):
    second.adjust(add_spell="Brew Potion")
    second.adjust(spell="Bone Dart", spell_by=-4)
    wizard, apprentice = (
        {spell.name: spell for spell in fighter_of(second, who).spells} for who in ("wizard", "apprentice")
    )
    assert "Brew Potion" not in wizard
    darts = [(spells["Bone Dart"].needs, spells["Bone Dart"].earns) for spells in (wizard, apprentice)]
    assert (darts, wizard["Bone Dart"].attack, wizard["Fog"].most) == ([(6, False), (8, True)], 5, 18)
