import pytest

from warbands.rules.kit import Carried, Kit
from warbands.rules.rulebook import load_rules
from warbands.rules.stats import Stat
from warbands.rules.traits import ItemTraits, SoldierTraits

SWORD = Carried("Sword", ItemTraits(gear="Hand Weapon", mods={Stat.FIGHT: 1}))
GREAT_SWORD = Carried("Great sword", ItemTraits(gear="Two-Handed Weapon", mods={Stat.FIGHT: 2}))
KNIFE = Carried("Knife", ItemTraits(gear="Dagger"))
RING = Carried("Ring", ItemTraits(group="Ring", mods={Stat.WILL: 1}))
SHIELD = Carried("Magic shield", ItemTraits(gear="Shield", mods={Stat.ARMOUR: 1}))
HAMMER = Carried("Hammer", ItemTraits(carried_by="big_constructs"))


def caster(edition, gear=("Staff",), items=(), **house_rules):
    rules = load_rules(edition, house_rules)
    return Kit(rules=rules, owner="Tam", slots=4, is_caster=True, outfitted=True, gear=gear, items=items)


def soldier(edition, gear=("Hand Weapon",), items=(), slots=1, **traits):
    return Kit(
        rules=load_rules(edition),
        owner="Hob",
        slots=slots,
        gear=gear,
        items=items,
        traits=SoldierTraits(**traits),
    )


@pytest.mark.parametrize(
    ("kit", "used"),
    [
        (caster(1, ("Staff", "Dagger", "Bow")), 3),
        (caster(2, ("Staff", "Dagger", "Bow")), 3),
        (caster(2, ("Staff", "Dagger")), 1),
        (caster(1, ("Two-Handed Weapon",)), 2),
        (caster(1, ("Two-Handed Weapon",), two_handed_slots=1), 1),
        (caster(1, ("Hand Weapon",), (SWORD, RING)), 2),
        (soldier(2, ("Two-Handed Weapon",), (GREAT_SWORD,)), 1),
        (soldier(2, ("Dagger",), (KNIFE, RING)), 1),
    ],
)
def test_slots(kit, used):
    assert kit.slots_used == used


@pytest.mark.parametrize(
    ("kit", "item", "reason"),
    [
        (soldier(1), SWORD, ""),
        (soldier(1), GREAT_SWORD, "no ordinary Two-Handed Weapon"),
        (soldier(1, items=(RING,)), SWORD, "1 item slot"),
        (soldier(1, slots=0), RING, "cannot carry items"),
        (caster(1), SHIELD, "cannot use armour"),
        (caster(1, casters_may_wear_armour=True), SHIELD, ""),
        (caster(2, casters_may_wear_armour=True), SHIELD, "cannot be carried with a Staff"),
        (caster(1, items=(RING,)), RING, ""),
        (caster(2, items=(RING,)), RING, "one of each type"),
        (caster(1, items=(RING, RING)), GREAT_SWORD, "would take 5"),
        (soldier(2), HAMMER, "only a medium or large construct"),
        (soldier(2, slots=0, big_construct=True), HAMMER, ""),
    ],
)
def test_who_may_carry_what(kit, item, reason):
    refusal = kit.cannot_take(item)
    assert reason in refusal
    assert bool(refusal) == bool(reason)


@pytest.mark.parametrize(
    ("kit", "fight"),
    [
        (caster(1), 0),
        (caster(1, ("Bow",)), -2),
        (caster(1, ("Hand Weapon", "Dagger")), 1),
        (caster(2, ("Hand Weapon", "Dagger")), 0),
        (caster(1, (), (SWORD, GREAT_SWORD)), 2),
        (soldier(1, ("Hand Weapon", "Dagger"), (SWORD,)), 1),
        (soldier(1, ()), 0),
    ],
)
def test_what_the_kit_does_to_fight(kit, fight):
    assert sum(mods.get(Stat.FIGHT, 0) for _, mods in kit.effects()) == fight


@pytest.mark.parametrize(
    ("edition", "wanted", "price"),
    [
        (1, ("Hand Weapon",), 0),
        (1, ("Staff", "Hand Weapon"), 5),
        (1, ("Dagger", "Bow"), 10),
        (2, ("Dagger", "Bow"), 0),
    ],
)
def test_the_price_of_ordinary_gear(edition, wanted, price):
    assert caster(edition).price_of(wanted) == price
