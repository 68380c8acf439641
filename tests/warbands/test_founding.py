from random import Random

import pytest

from common.editions import EDITIONS
from common.refusals import Refusal
from tests.support import EXAMPLE, Band, found, found_second, signed_in, words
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
        ({"wizard_gear": ["Staff", "Bow"]}, "costs 505 gc, and you have 500"),
        ({"wizard_gear": ["Lance"]}, "“Lance” is not ordinary gear"),
        ({"wizard_gear": ["Staff", "Shield"], "soldiers": []}, "cannot use armour or a shield"),
        (
            {"apprentice_gear": ["Staff", "Two-Handed Weapon", "Bow", "Dagger"], "soldiers": []},
            "4 item slots",
        ),
        ({"apprentice_gear": ["Staff"], "apprentice": None}, "but no apprentice"),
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
    assert response.content.count(b" checked") == 7 + 4  # spells, school, apprentice and two staffs
    assert form["hire-knight"].value() == "4"


def test_choosing_a_school_redraws_its_numbers_and_founds_nothing(web):
    assert "Fleet Feet +2 Move all game; does not stack. 12 45%" in words(
        web.post("/warbands/new/", FORM | {"refresh": ""})
    )
    assert not Warband.objects.exists()


def gear(band):
    return [figure.gear for figure in (band.state.wizard, band.state.apprentice)]


def test_the_casters_weapons_are_chosen_on_the_page(web, owner):
    web.post(
        "/warbands/new/", FORM | {"wizard_gear": ["Dagger", "Hand Weapon"], "apprentice_gear": "Hand Weapon"}
    )
    band = Band(Warband.objects.get(), owner)
    assert (gear(band), band.warband.gold) == (["Hand Weapon, Dagger", "Hand Weapon"], 255)
    assert (band.stats("wizard")[1], band.warband.entries.count()) == (3, 1)


def test_weapons_are_free_in_the_second_edition_and_a_staff_is_the_default(owner):
    band = found_second(owner, wizard_gear=["staff", "bow"])
    assert (gear(band), band.warband.gold) == (["Staff, Bow", "Staff"], 225)


def test_the_api_takes_the_weapons(api, owner):
    body = {"name": "A", "wizard": "B", "apprentice": "C", "school": "Necromancer", "spells": SPELLS}
    api.send("/warbands", body | {"apprentice_gear": ["Staff", "Crossbow"]}, "POST")
    band = Band(Warband.objects.get(), owner)
    assert (gear(band), band.warband.gold) == (["Staff", "Staff, Crossbow"], 295)


def editions_offered(client):
    return {
        client.get("/warbands/new/").context["rules"].edition,
        client.get("/warbands/import/paper/").context["form"].rules.edition,
        client.get("/campaigns/new/").context["form"]["edition"].value(),
    }


@pytest.mark.slow
def test_the_last_edition_chosen_is_offered_next_and_the_host_sets_the_first(web, owner, settings):
    assert editions_offered(web) == {1}
    web.post("/campaigns/new/", {"name": "Ours", "edition": 2})
    assert editions_offered(web) == {2}
    settings.EDITION = 2
    assert editions_offered(signed_in(owner)) == {2}
    web.post("/warbands/new/", FORM | {"edition": 1})
    assert editions_offered(web) == editions_offered(signed_in(owner)) == {1}
