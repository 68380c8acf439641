import pytest

from common.editions import EDITIONS
from tests.support import dice
from warbands.catalogue import Catalogue
from warbands.rules.rulebook import load_rules
from warbands.rules.survival import caster_survival, soldier_survival
from warbands.rules.tables import Fate
from warbands.rules.treasure import Find, Haul, roll_treasure

FIRST = load_rules(1)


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
    tables, catalogue = load_rules(edition).tables, Catalogue(edition)
    for rows in (tables.treasure, *tables.finds.values()):
        for row in rows:
            assert not row.table or row.table in tables.finds
            assert not row.item or catalogue.items.shipped(row.item).names_a_spell == row.random_spell
    rolled = sorted(spell for row in tables.spells for spell in row.spells)
    assert len(rolled) == 80
    assert rolled == sorted(spell.name for spell in catalogue.spells)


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
    assert caster_survival(FIRST, dice(roll), injuries=[]).fate is caster


def test_a_third_injury_of_a_kind_is_rolled_again():
    assert caster_survival(FIRST, dice(3, 8, 1), injuries=["Crushed Arm"]).injury.name == "Crushed Arm"
    assert caster_survival(FIRST, dice(3, 8, 1), injuries=["Crushed Arm"] * 2).injury.name == "Lost Toes"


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
    assert roll_treasure(FIRST.tables, thrown) == Haul(gold, tuple(Find(*find) for find in finds))
    assert tuple(roll.value for roll in thrown.rolls) == rolls
