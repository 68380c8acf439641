import pytest

from common.editions import EDITIONS
from tests.support import dice
from warbands.catalogue import Catalogue
from warbands.rules.rulebook import load_rules
from warbands.rules.survival import caster_survival, soldier_survival
from warbands.rules.tables import Fate
from warbands.rules.treasure import Find, Haul, Perks, roll_treasure

FIRST, SECOND = load_rules(1), load_rules(2)


def every_table(tables):
    named = {name: rows for name, rows in vars(tables).items() if name != "finds"}
    return named | dict(tables.finds)


@pytest.mark.parametrize("edition", EDITIONS)
def test_every_table_covers_each_roll_exactly_once(edition):
    for name, rows in every_table(load_rules(edition).tables).items():
        assert [roll for row in rows for roll in range(row.roll[0], row.roll[1] + 1)] == list(range(1, 21)), (
            name
        )


@pytest.mark.parametrize("edition", EDITIONS)
def test_the_tables_name_only_what_the_catalogue_has(site, edition):
    tables, catalogue = load_rules(edition).tables, Catalogue(load_rules(edition))
    for rows in (tables.treasure, *tables.finds.values()):
        for row in rows:
            assert not row.table or row.table in ("treasure", *tables.finds)
            assert not row.item or catalogue.items.shipped(row.item).names_a_spell == row.random_spell
    rolled = sorted(spell for row in tables.spells for spell in row.spells)
    assert len(rolled) == 80
    assert rolled == sorted(spell.name for spell in catalogue.spells)


@pytest.mark.parametrize("edition", EDITIONS)
def test_rituals_and_traits_name_only_what_the_catalogue_has(site, edition):
    rules = load_rules(edition)
    catalogue = Catalogue(rules)
    spells, soldiers, items = list(rules.rituals), [], []
    for ritual in rules.rituals.values():
        spells.append(ritual.then_cast)
        soldiers += [*ritual.creatures, *ritual.except_soldiers]
        items.append(ritual.needs_resource)
    for item in catalogue.items:
        item.full_clean()
        spells += item.effects.casting
        assert item.effects.gear in ("", *rules.gear)
    for soldier in catalogue.soldiers:
        items += [soldier.effects.needs_resource, *(extra.resource for extra in soldier.effects.surcharges)]
        spells += [spell for extra in soldier.effects.surcharges for spell in extra.spells]
    for shelf, names in (
        (catalogue.spells, spells),
        (catalogue.soldiers, soldiers),
        (catalogue.items, items),
    ):
        assert [shelf.shipped(name).name for name in names if name] == [name for name in names if name]
    assert all(scenario.effects for scenario in catalogue.scenarios)
    out_of_game = {spell.name for spell in catalogue.spells if "game" in spell.category}
    assert out_of_game <= set(rules.rituals)


@pytest.mark.parametrize(
    ("roll", "soldier", "caster"),
    [
        (2, Fate.DEAD, Fate.DEAD),
        (3, Fate.DEAD, Fate.INJURED),
        (4, Fate.DEAD, Fate.INJURED),
        (5, Fate.BADLY_WOUNDED, Fate.BADLY_WOUNDED),
        (6, Fate.BADLY_WOUNDED, Fate.BADLY_WOUNDED),
        (7, Fate.BADLY_WOUNDED, Fate.CLOSE_CALL),
        (8, Fate.BADLY_WOUNDED, Fate.CLOSE_CALL),
        (9, Fate.RECOVERED, Fate.RECOVERED),
    ],
)
def test_survival(roll, soldier, caster):
    assert soldier_survival(FIRST, dice(roll)).fate is soldier
    assert caster_survival(FIRST, dice(roll)).fate is caster


def test_a_third_injury_of_a_kind_is_rolled_again():
    assert caster_survival(FIRST, dice(3, 8, 1)).injury.name == "Crushed Arm"
    assert caster_survival(FIRST, dice(3, 8, 1), spent=["Crushed Arm"]).injury.name == "Lost Toes"


def test_the_editions_differ_on_an_injury_roll_of_six():
    assert (FIRST.injury_for(6).name, SECOND.injury_for(6).name) == ("Crushed Arm", "Smashed Leg")


@pytest.mark.parametrize(
    ("thrown", "is_wizard", "fate"),
    [
        ((2, "add_bonus"), True, Fate.INJURED),
        ((2,), True, Fate.DEAD),
        ((2, "add_bonus"), False, Fate.DEAD),
        ((6,), True, Fate.BADLY_WOUNDED),
        ((6, "add_bonus"), True, Fate.CLOSE_CALL),
        ((20, "add_bonus"), True, Fate.RECOVERED),
    ],
)
def test_a_second_edition_wizard_chooses_whether_to_add_one(thrown, is_wizard, fate):
    assert caster_survival(SECOND, dice(*thrown), is_wizard=is_wizard).fate is fate


@pytest.mark.parametrize(
    ("thrown", "perks", "haul"),
    [
        ((5, 1, 19, 20), {}, Haul(40, (Find("Potion of Healing"), Find("Elixir of Life")))),
        ((1, 2, 3), {"may_reroll": True}, Haul(50)),
        ((1, 2, 3, "reroll"), {"may_reroll": True}, Haul(30)),
        ((1, 3, 4), {"roll_twice": True}, Haul(50)),
        ((1, 3, 4, "take_second"), {"roll_twice": True}, Haul(80)),
        ((3, 1), {"seeks_books": True}, Haul(50)),
        ((1, 4, 7), {"bonus_scroll": True}, Haul(50, (Find("Scroll", "Imp"),))),
    ],
)
def test_second_edition_treasure(thrown, perks, haul):
    assert roll_treasure(SECOND, dice(*thrown), Perks(**perks)) == haul


@pytest.mark.parametrize(
    ("rolls", "gold", "finds"),
    [
        ((1, 7), 70, []),
        ((3, 20), 500, []),
        ((4, 1, 19, 20), 30, [("Potion of Healing",), ("Demon in a Bottle",), ("Elixir of Life",)]),
        ((7, 1, 5, 1, 6), 50, [("Scroll", "Reveal Death"), ("Scroll", "Bones of the Earth")]),
        ((9, 1), 40, [("Hand Weapon (+1 Fight)",)]),
        ((10, 6, 20, 16), 20, [("Staff of Casting", "Restore Life")]),
        ((20, 4, 15), 200, [("Grimoire", "Plane Walk")]),
    ],
)
def test_treasure(rolls, gold, finds):
    thrown = dice(*rolls)
    assert roll_treasure(FIRST, thrown) == Haul(gold, tuple(Find(*find) for find in finds))
    assert tuple(roll.value for roll in thrown.rolls) == rolls
