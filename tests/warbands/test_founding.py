from random import Random

import pytest

from common.editions import EDITIONS
from common.refusals import Refusal
from tests.support import EXAMPLE, Band, found, words
from warbands.models import Warband
from warbands.rules.rulebook import load_rules
from warbands.services.founding import example_plan, found_warband, random_plan, take_free_spell

SPELLS = EXAMPLE.spells
FORM = {
    "name": "The Pale Hand",
    "wizard": "Morwen",
    "school": "necromancer",
    "spells": ["bone-dart", "bones-of-the-earth", "raise-zombie", "fog", "fleet-feet", "leap", "teleport"],
    "has_apprentice": "on",
    "hire-thug": " 2 ",
}


def test_the_example_warband(band):
    assert band.warband.gold == 0
    assert band.stats("wizard") == (6, 2, 0, 10, 4, 14)
    assert band.stats("apprentice") == (6, 0, -2, 10, 2, 10)
    assert band.spells == dict(zip(SPELLS, (8, 10, 8, 10, 12, 10, 14), strict=True))
    assert {spell.apprentice.needs - spell.wizard.needs for spell in band.roster.spells} == {2}
    assert len({card.name for card in band.roster.figures}) == 10


def test_the_one_tap_example_is_that_warband():
    plan = example_plan(load_rules(1), Random())
    assert (plan.school, list(plan.spells), list(plan.soldiers)) == (EXAMPLE.school, SPELLS, EXAMPLE.soldiers)


@pytest.mark.parametrize("edition", EDITIONS)
@pytest.mark.slow
def test_random_warbands_are_legal_and_full(owner, edition):
    for seed in range(20):
        band = Band(found_warband(plan=random_plan(load_rules(edition), Random(seed)), by=owner), owner)
        assert (len(band.roster.figures), len(band.spells)) == (10, 8)


def test_names_are_taken_as_players_spell_them(owner):
    band = found(
        owner, school="necromancy", spells=[*SPELLS[:4], "FLEET FOOT", *SPELLS[5:]], soldiers=[" warhound"]
    )
    assert "Fleet Feet" in band.spells
    assert band.roster.soldiers[0].type_name == "War Hound"


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"spells": [*SPELLS, "Heal"]}, "opposed school"),
        ({"spells": [*SPELLS, "Glow"]}, "only one Illusionist spell"),
        ({"spells": [*SPELLS, "Wall", "Push"]}, "1 or 2 from the neutral schools; you have 3"),
        ({"spells": SPELLS[:-1]}, "1 or 2 from the neutral schools; you have 0"),
        ({"spells": [*SPELLS, "Steal Health"]}, "3 Necromancer spells; you have 4"),
        ({"spells": ["Bone Dart", "Bone Dart", *SPELLS[2:]]}, "chosen twice"),
        ({"spells": [spell for spell in SPELLS if spell != "Fog"]}, "none from Witch"),
        ({"spells": [*SPELLS, "Elemental Blot"]}, "Did you mean Elemental Bolt"),
        ({"soldiers": ["Knight"] * 4}, "costs 600 gc, and you have 500"),
        ({"soldiers": ["Thug"] * 9}, "may have 8 soldiers"),
        ({"soldiers": ["Thug"] * 10, "apprentice": None}, "may have 9 soldiers"),
        ({"name": "   "}, "cannot be blank"),
        ({"edition": 9}, "edition must be"),
    ],
)
def test_an_illegal_warband_is_refused_whole(owner, change, reason):
    with pytest.raises(Refusal, match=reason):
        found(owner, **change)
    assert not Warband.objects.exists()


def test_a_second_neutral_spell_is_free_once(band, web):
    assert "Another neutral spell is free" in words(web.get(band.url("roster")))
    with band.refused("Teleport is already your pick"):
        band.do(take_free_spell, spell="Glow")
    with band.refused("must be from a neutral school"):
        band.do(take_free_spell, spell="Mud")
    web.post(band.url("free_spell"), {"spell": "elemental-bolt"})
    assert band.spells["Elemental Bolt"] == 16
    with band.refused("no free spell"):
        band.do(take_free_spell, spell="Push")


def test_the_free_spell_lapses_with_the_first_game(band):
    band.play()
    with band.refused("no free spell"):
        band.do(take_free_spell, spell="Push")


def test_the_page_founds_once_on_a_double_tap(web):
    landings = {
        web.post("/warbands/new/", FORM | {"csrfmiddlewaretoken": "one drawing"}).url for _ in range(2)
    }
    warband = Warband.objects.get()
    assert landings == {warband.get_absolute_url()}
    assert warband.gold == 260


def test_a_refusal_on_the_page_keeps_every_choice(web):
    response = web.post("/warbands/new/", FORM | {"hire-knight": "4"})
    form = response.context["form"]
    assert form.errors == {"soldiers": ["This warband costs 640 gc, and you have 500."]}
    assert response.content.count(b" checked") == 7 + 2  # spells, school and apprentice
    assert form["hire-knight"].value() == "4"


def test_choosing_a_school_redraws_its_numbers_and_founds_nothing(web):
    assert "Fleet Feet +2 Move all game; does not stack. 12 45%" in words(
        web.post("/warbands/new/", FORM | {"refresh": ""})
    )
    assert not Warband.objects.exists()
