"""Rolling for treasure, down through the sub-tables."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import TypeVar

from common.dice import SIDES, Dice
from common.numbers import plain, signed
from common.refusals import Refusal
from common.text import listed
from warbands.rules._bounds import Count, Name
from warbands.rules.rulebook import Rules
from warbands.rules.tables import FindRow, TableTraits, row_for

REROLL = "reroll"
EXTRA_REROLL = "extra_reroll"
TAKE_SECOND = "take_second"
ADD_BONUS = "add_bonus"
TREASURE_TABLE = "treasure"
# A club's tables could lead to each other without end.
_MOST_DICE = 100
_MOST_REPEATS = 10

# Gives the title and the traits of a table that is not the edition's own.
TableFinder = Callable[[str], tuple[str, TableTraits]]
_T = TypeVar("_T")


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
    # From the scenario and the warband's statuses.
    only_table: Name = ""
    usual_table: Name = ""
    book: Name = ""  # whose table may be rolled on `book_rolls` times
    book_rolls: Count = 0
    rerolls: Count = 0  # between all of the game's tokens


def roll_treasure(rules: Rules, dice: Dice, perks: Perks | None = None) -> Haul:
    return Roller(rules, dice).treasure(TREASURE_TABLE, perks or Perks())


def roll_on(
    rules: Rules,
    table: str,
    dice: Dice,
    *,
    with_gold: bool = True,
    tables: TableFinder | None = None,
    modifier: int = 0,
) -> Haul:
    return Roller(rules, dice, tables).on(table, with_gold=with_gold, modifier=modifier)


@dataclass
class Roller:
    """One run through the tables.

    It rolls again for a unique item that the warband `has_had`, and for a figure whose book `is_off`.
    """

    rules: Rules
    dice: Dice
    tables: TableFinder | None = None
    has_had: Callable[[str], bool] = lambda item: False
    is_off: Callable[[str], bool] = lambda figure: False
    name_of: Callable[[Find], Find] = lambda find: find  # a club's table names its own entries by key
    _drawn: set[str] = field(default_factory=set)

    def treasure(self, table: str, perks: Perks, *, is_central: bool = False, spare_rerolls: int = 0) -> Haul:
        dice = self.dice

        def core_row(label: str) -> FindRow:
            return row_for(self.rules.tables.treasure, dice.roll(label))

        def keep(first: _T, again: Callable[[str], _T], describe: Callable[[_T], str]) -> _T:
            key, left = (REROLL, "") if perks.may_reroll else (EXTRA_REROLL, f" ({spare_rerolls} left)")
            question = f"Give up {describe(first)}, and keep a new roll{left}"
            if (perks.may_reroll or spare_rerolls > 0) and dice.ask(key, question):
                first = again("Re-roll")
            if perks.roll_twice and (second := again("Second roll")) != first:
                question = f"Take {describe(second)} instead of {describe(first)}"
                return second if dice.ask(TAKE_SECOND, question) else first
            return first

        if table == TREASURE_TABLE:
            row = core_row("Treasure")
            if perks.seeks_books and not row.random_spell:
                row = core_row("Again, for books")
            haul = self._haul(keep(row, core_row, _describe))
        else:  # its first die may only lead to another table, so the choice is between whole finds

            def whole(label: str = "") -> Haul:
                return self.on(table, is_central=is_central)

            haul = keep(
                whole(),
                whole,
                lambda it: _describe_haul(replace(it, finds=tuple(map(self.name_of, it.finds)))),
            )
        if perks.bonus_scroll:
            haul += Haul(finds=(Find("Scroll", roll_spell(self.rules, dice)),))
        return haul

    def on(
        self,
        table: str,
        *,
        with_gold: bool = True,
        modifier: int = 0,
        is_central: bool = False,
        may_add: int = 0,
    ) -> Haul:
        if len(self.dice.rolls) > _MOST_DICE:
            raise Refusal(
                f"That table leads to more than {_MOST_DICE} rolls. Check the tables that it names.",
                field=self.dice.name,
            )
        title, traits = self._table(table)
        rows = traits.rows
        roll = roll_die(self.dice, title, traits.die)
        row, raised = _row_at(rows, roll + modifier), _row_at(rows, roll + modifier + may_add)
        question = f"Add the central treasure's {signed(may_add)}: {_name(raised)} instead of {_name(row)}"
        if raised != row and self.dice.ask(ADD_BONUS, question):
            row = raised
        if traits.unique or row.figure:
            row = self._allowed(row, title, traits)
        haul = self._haul(row, with_gold=with_gold, may_add=traits.central_bonus * is_central)
        haul += Haul(gold=roll if row.roll_as_gold else 0)
        return haul + self.on(traits.also) if traits.also else haul

    def _table(self, name: str) -> tuple[str, TableTraits]:
        core = self.rules.tables
        if self.tables and name != TREASURE_TABLE and name not in core.finds:
            return self.tables(name)
        return name.capitalize(), TableTraits(
            rows=core.treasure if name == TREASURE_TABLE else core.finds[name]
        )

    def _allowed(self, row: FindRow, title: str, traits: TableTraits) -> FindRow:
        def is_new(each: FindRow) -> bool:
            if each.figure:
                return not self.is_off(each.figure)
            return not (traits.unique and each.item and (each.item in self._drawn or self.has_had(each.item)))

        if not is_new(row) and (left := list(filter(is_new, traits.rows))):
            again = (roll_die(self.dice, f"{title}, again", traits.die) for _ in range(_MOST_REPEATS))
            row = next((each for roll in again if (each := _row_at(traits.rows, roll)) in left), left[0])
        self._drawn.add(row.item)
        return row

    def _haul(self, row: FindRow, *, with_gold: bool = True, may_add: int = 0) -> Haul:
        dice = self.dice
        pips = dice.roll(f"Gold × {row.gold_per_pip}") if row.gold_per_pip and with_gold else 0
        haul = Haul((row.gold + row.gold_per_pip * pips) * with_gold, trap=row.trap)
        if with_gold:
            per_pip = sorted(row.counters_per_pip.items())  # the same dice on any database
            rolled = [(name, n * dice.roll(f"{name} × {n}")) for name, n in per_pip]
            haul += Haul(counters=(*row.counters.items(), *rolled))
        if row.text or row.creatures or row.figure or row.attach or row.injuries:
            haul += Haul(rows=(row,))
        for _ in range(row.count):
            if row.item:
                spell = roll_spell(self.rules, dice) if row.random_spell else row.spell
                haul += Haul(finds=(Find(row.item, spell),))
            if row.table:
                haul += self.on(row.table, modifier=row.modifier, may_add=may_add)
        return haul


def _row_at(rows: Sequence[FindRow], roll: int) -> FindRow:
    return row_for(rows, max(1, min(roll, rows[-1].roll[1])))


def roll_die(dice: Dice, title: str, sides: int) -> int:
    """A d100 or d1000 is a d10 for each digit. A 10 is read as 0, and all zeros as the top number."""
    if sides <= SIDES:
        return dice.roll(title, sides)
    places = {"Hundreds": 100, "Tens": 10, "Units": 1}
    return sum(dice.roll(name, 10) % 10 * worth for name, worth in places.items() if worth < sides) or sides


def roll_spell(rules: Rules, dice: Dice) -> str:
    spells = row_for(rules.tables.spells, dice.roll("Spell row")).spells
    return spells[bisect_right(rules.spell_column_starts, dice.roll("Spell column")) - 1]


def _describe(row: FindRow) -> str:
    gold = f"d20 × {row.gold_per_pip} gc" if row.gold_per_pip else f"{row.gold} gc" if row.gold else ""
    things = row.table or (row.item and f"{row.item.lower()}s")
    return listed(part for part in (gold, things and f"{things} × {row.count}") if part)


def _name(row: FindRow) -> str:
    return row.item or (row.table and f"a roll on {row.table}") or _describe(row) or "nothing"


def _describe_haul(haul: Haul) -> str:
    finds = (f"{find.item} of {find.spell}" if find.spell else find.item for find in haul.finds)
    counters = (f"{name} {signed(amount)}" for name, amount in haul.counters)
    return listed([*[f"{plain(haul.gold)} gc"] * bool(haul.gold), *finds, *counters]) or "this"
