"""An edition's dice tables."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Annotated, Literal, TypeVar

from pydantic import BeforeValidator, Field

from warbands.rules._bounds import Amount, Bonus, Count, Gain, Name, Points, Sentence, strict
from warbands.rules.stats import Mods

# TOML has no way to write None.
_CountOrAny = Annotated[Count | None, BeforeValidator(lambda value: None if value == "any" else value)]


class Fate(StrEnum):
    DEAD = "dead"
    INJURED = "injured"
    BADLY_WOUNDED = "badly_wounded"
    CLOSE_CALL = "close_call"
    RECOVERED = "recovered"


@dataclass(frozen=True, kw_only=True)
class Row:
    roll: tuple[int, int]


@dataclass(frozen=True, kw_only=True)
class SurvivalRow(Row):
    fate: Fate


@dataclass(frozen=True, kw_only=True)
class Harm:
    """What an injury does."""

    mods: Mods = field(default_factory=dict)
    casting: int = 0
    fee: int = 0
    unpaid_health: int = 0
    fatal: bool = False
    note: str = ""


@dataclass(frozen=True, kw_only=True)
class InjuryRow(Row):
    name: str
    once: Harm
    twice: Harm


@strict
@dataclass(frozen=True, kw_only=True)
class FindRow(Row):
    """Gold, and `count` times either an item or a roll on another table."""

    gold: Amount = 0
    gold_per_pip: Points = 0
    roll_as_gold: bool = False
    trap: bool = False
    count: Annotated[int, Field(ge=1, le=10)] = 1
    item: Name = ""
    random_spell: bool = False
    table: Name = ""
    spell: Name = ""  # the item's
    modifier: Bonus = 0  # to the roll on `table`
    text: Sentence = ""
    counters: Mapping[Name, Gain] = field(default_factory=dict)
    counters_per_pip: Mapping[Name, Count] = field(default_factory=dict)
    creatures: Mapping[Name, Count] = field(default_factory=dict)
    # Only where a rite rolls on it.
    figure: Name = ""
    attach: Name = ""
    injuries: Annotated[int, Field(ge=0, le=5)] = 0


@strict
@dataclass(frozen=True, kw_only=True)
class TableTraits:
    """A book's or club's dice table. One that is rolled in two stages is a table of tables."""

    rows: Annotated[tuple[FindRow, ...], Field(min_length=1, max_length=1000)]
    die: Annotated[int, Field(ge=2, le=20)] | Literal[100, 1000] = 20
    use: Literal["", "treasure", "encounters"] = ""
    also: Name = ""  # another table that each roll on this one brings

    # For treasure, in place of a core roll.
    per_game: _CountOrAny = 1  # None, written "any": for every treasure
    black_market: bool = False
    central_bonus: Count = 0  # the central treasure may add this to its second die
    unique: bool = False  # an item that the warband has had is rolled again

    def __post_init__(self) -> None:
        """The last row may go above the die, for a roll that has a modifier."""
        expected = 1
        for low, high in (row.roll for row in self.rows):
            if low != expected or high < low:
                raise ValueError(f"rows must cover each roll once, so the next should start at {expected}")
            expected = high + 1
        if expected <= self.die:
            raise ValueError(f"no row covers a roll of {expected}")


@dataclass(frozen=True, kw_only=True)
class SpellRow(Row):
    spells: tuple[str, str, str, str]


@dataclass(frozen=True, kw_only=True)
class Tables:
    soldier_survival: tuple[SurvivalRow, ...]
    caster_survival: tuple[SurvivalRow, ...]
    injuries: tuple[InjuryRow, ...]
    treasure: tuple[FindRow, ...]
    spells: tuple[SpellRow, ...]
    finds: Mapping[str, tuple[FindRow, ...]]


RowT = TypeVar("RowT", bound=Row)


def row_for(rows: Sequence[RowT], roll: int) -> RowT:
    return next(row for row in rows if row.roll[0] <= roll <= row.roll[1])
