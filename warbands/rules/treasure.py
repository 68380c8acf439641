"""Rolling for treasure, down through the sub-tables."""

from bisect import bisect_right
from dataclasses import dataclass

from common.dice import Dice
from common.text import listed
from warbands.rules.rulebook import Rules
from warbands.rules.tables import FindRow, row_for

REROLL = "reroll"
TAKE_SECOND = "take_second"
TREASURE_TABLE = "treasure"


@dataclass(frozen=True)
class Find:
    item: str
    spell: str = ""


@dataclass(frozen=True)
class Haul:
    gold: int = 0
    finds: tuple[Find, ...] = ()
    trap: bool = False

    def __add__(self, other: "Haul") -> "Haul":
        return Haul(self.gold + other.gold, self.finds + other.finds, self.trap or other.trap)


@dataclass(frozen=True, kw_only=True)
class Perks:
    """What makes one token different from the rest."""

    may_reroll: bool = False
    roll_twice: bool = False
    seeks_books: bool = False
    bonus_scroll: bool = False
    captain_share: int = 0


def roll_treasure(rules: Rules, dice: Dice, perks: Perks | None = None) -> Haul:
    perks = perks or Perks()

    def roll(label: str) -> FindRow:
        return row_for(rules.tables.treasure, dice.roll(label))

    row = roll("Treasure")
    if perks.seeks_books and not row.random_spell:
        row = roll("Again, for books")
    if perks.may_reroll and dice.ask(REROLL, f"Give up {_describe(row)}, and keep a new roll"):
        row = roll("Re-roll")
    if perks.roll_twice:
        second = roll("Second roll")
        if second != row and dice.ask(TAKE_SECOND, f"Take {_describe(second)} instead of {_describe(row)}"):
            row = second
    haul = _haul(rules, row, dice)
    return haul + Haul(finds=(Find("Scroll", roll_spell(rules, dice)),)) if perks.bonus_scroll else haul


def roll_on(rules: Rules, table: str, dice: Dice, *, with_gold: bool = True) -> Haul:
    rows = rules.tables.treasure if table == TREASURE_TABLE else rules.tables.finds[table]
    roll = dice.roll(table.capitalize())
    row = row_for(rows, roll)
    return _haul(rules, row, dice, with_gold=with_gold) + Haul(gold=roll if row.roll_as_gold else 0)


def _haul(rules: Rules, row: FindRow, dice: Dice, *, with_gold: bool = True) -> Haul:
    pips = dice.roll(f"Gold × {row.gold_per_pip}") if row.gold_per_pip and with_gold else 0
    haul = Haul((row.gold + row.gold_per_pip * pips) * with_gold, trap=row.trap)
    for _ in range(row.count):
        if row.item:
            haul += Haul(finds=(Find(row.item, roll_spell(rules, dice) if row.random_spell else ""),))
        elif row.table:
            haul += roll_on(rules, row.table, dice)
    return haul


def roll_spell(rules: Rules, dice: Dice) -> str:
    spells = row_for(rules.tables.spells, dice.roll("Spell row")).spells
    return spells[bisect_right(rules.spell_column_starts, dice.roll("Spell column")) - 1]


def _describe(row: FindRow) -> str:
    gold = f"d20 × {row.gold_per_pip} gc" if row.gold_per_pip else f"{row.gold} gc" if row.gold else ""
    things = row.table or (row.item and f"{row.item.lower()}s")
    return listed(part for part in (gold, things and f"{things} × {row.count}") if part)
