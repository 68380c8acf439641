"""An edition's dice tables."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import TypeVar

from warbands.rules.stats import Mods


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


@dataclass(frozen=True, kw_only=True)
class FindRow(Row):
    """Gold, and `count` times either an item or a roll on another table."""

    gold: int = 0
    gold_per_pip: int = 0
    roll_as_gold: bool = False
    trap: bool = False
    count: int = 1
    item: str = ""
    random_spell: bool = False
    table: str = ""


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
