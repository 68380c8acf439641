"""Rolling for treasure, down through the sub-tables."""

from bisect import bisect_right
from collections.abc import Callable
from dataclasses import dataclass

from common.dice import SIDES, Dice
from common.refusals import Refusal
from common.text import listed
from warbands.rules.rulebook import Rules
from warbands.rules.tables import FindRow, TableTraits, row_for

REROLL = "reroll"
TAKE_SECOND = "take_second"
TREASURE_TABLE = "treasure"
# A club's tables could lead to each other without end.
_MOST_DICE = 100

# Gives the title and the traits of a table that is not the edition's own.
TableFinder = Callable[[str], tuple[str, TableTraits]]


@dataclass(frozen=True)
class Find:
    item: str
    spell: str = ""


@dataclass(frozen=True)
class Haul:
    gold: int = 0
    finds: tuple[Find, ...] = ()
    trap: bool = False
    counters: tuple[tuple[str, int], ...] = ()
    # Those of the rows rolled that give more than gold, items and counters.
    rows: tuple[FindRow, ...] = ()

    def __add__(self, other: "Haul") -> "Haul":
        return Haul(
            self.gold + other.gold,
            self.finds + other.finds,
            self.trap or other.trap,
            self.counters + other.counters,
            self.rows + other.rows,
        )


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


def roll_on(
    rules: Rules,
    table: str,
    dice: Dice,
    *,
    with_gold: bool = True,
    tables: TableFinder | None = None,
    modifier: int = 0,
) -> Haul:
    if len(dice.rolls) > _MOST_DICE:
        raise Refusal(f"That table leads to more than {_MOST_DICE} rolls. Check the tables that it names.")
    if tables and table != TREASURE_TABLE and table not in rules.tables.finds:
        title, traits = tables(table)
        rows, also, roll = traits.rows, traits.also, roll_die(dice, title, traits.die)
    else:
        rows = rules.tables.treasure if table == TREASURE_TABLE else rules.tables.finds[table]
        also, roll = "", dice.roll(table.capitalize())
    row = row_for(rows, max(1, min(roll + modifier, rows[-1].roll[1])))
    haul = _haul(rules, row, dice, with_gold=with_gold, tables=tables)
    haul += Haul(gold=roll if row.roll_as_gold else 0)
    return haul + roll_on(rules, also, dice, tables=tables) if also else haul


def roll_die(dice: Dice, title: str, sides: int) -> int:
    """A d100 or d1000 is a d10 for each digit. A 10 is read as 0, and all zeros as the top number."""
    if sides <= SIDES:
        return dice.roll(title, sides)
    places = {"Hundreds": 100, "Tens": 10, "Units": 1}
    return sum(dice.roll(name, 10) % 10 * worth for name, worth in places.items() if worth < sides) or sides


def _haul(
    rules: Rules, row: FindRow, dice: Dice, *, with_gold: bool = True, tables: TableFinder | None = None
) -> Haul:
    pips = dice.roll(f"Gold × {row.gold_per_pip}") if row.gold_per_pip and with_gold else 0
    haul = Haul((row.gold + row.gold_per_pip * pips) * with_gold, trap=row.trap)
    if with_gold:
        rolled = [(name, each * dice.roll(f"{name} × {each}")) for name, each in row.counters_per_pip.items()]
        haul += Haul(counters=(*row.counters.items(), *rolled))
    if row.text or row.creatures or row.figure or row.attach or row.injuries:
        haul += Haul(rows=(row,))
    for _ in range(row.count):
        if row.item:
            haul += Haul(finds=(Find(row.item, roll_spell(rules, dice) if row.random_spell else row.spell),))
        if row.table:
            haul += roll_on(rules, row.table, dice, tables=tables, modifier=row.modifier)
    return haul


def roll_spell(rules: Rules, dice: Dice) -> str:
    spells = row_for(rules.tables.spells, dice.roll("Spell row")).spells
    return spells[bisect_right(rules.spell_column_starts, dice.roll("Spell column")) - 1]


def _describe(row: FindRow) -> str:
    gold = f"d20 × {row.gold_per_pip} gc" if row.gold_per_pip else f"{row.gold} gc" if row.gold else ""
    things = row.table or (row.item and f"{row.item.lower()}s")
    return listed(part for part in (gold, things and f"{things} × {row.count}") if part)
