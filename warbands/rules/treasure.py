"""Rolling for treasure, down through the sub-tables."""

from dataclasses import dataclass

from common.dice import SIDES, Dice
from warbands.rules.tables import FindRow, Tables, row_for


@dataclass(frozen=True)
class Find:
    item: str
    spell: str = ""


@dataclass(frozen=True)
class Haul:
    gold: int
    finds: tuple[Find, ...]


def roll_treasure(tables: Tables, dice: Dice) -> Haul:
    return haul_of(tables, row_for(tables.treasure, dice.roll("Treasure")), dice)


def haul_of(tables: Tables, row: FindRow, dice: Dice) -> Haul:
    gold = row.gold + (row.gold_per_pip * dice.roll(f"Gold × {row.gold_per_pip}") if row.gold_per_pip else 0)
    finds: list[Find] = []
    for _ in range(row.count):
        if row.item:
            finds.append(Find(row.item, roll_spell(tables, dice) if row.random_spell else ""))
        elif row.table:
            further = haul_of(
                tables, row_for(tables.finds[row.table], dice.roll(row.table.capitalize())), dice
            )
            gold += further.gold
            finds += further.finds
    return Haul(gold, tuple(finds))


def roll_spell(tables: Tables, dice: Dice) -> str:
    spells = row_for(tables.spells, dice.roll("Spell row")).spells
    return spells[(dice.roll("Spell column") - 1) * len(spells) // SIDES]
