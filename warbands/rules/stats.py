"""The six stats, and numbers that can show their working."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from common.numbers import plain, signed
from common.refusals import Refusal
from common.text import fold, listed, quoted


class Stat(StrEnum):
    """In rulebook order."""

    MOVE = "move"
    FIGHT = "fight"
    SHOOT = "shoot"
    ARMOUR = "armour"
    WILL = "will"
    HEALTH = "health"

    @property
    def label(self) -> str:
        return self.value.capitalize()

    @property
    def letter(self) -> str:
        return self.label[0]

    def written(self, value: float) -> str:
        """Stats that are added to a roll carry a sign."""
        return signed(value) if self in (Stat.FIGHT, Stat.SHOOT, Stat.WILL) else plain(value)

    @classmethod
    def named(cls, name: str) -> "Stat":
        wanted = fold(name).replace("armor", "armour")
        for stat in cls:
            if wanted in (stat, fold(stat.letter)):
                return stat
        options = listed((stat.label for stat in cls), "or")
        raise Refusal(f"{quoted(name)} is not a stat. Choose {options}.", field="stat")


Mods = Mapping[Stat, int | float]


def describe_mods(mods: Mods) -> str:
    """In rulebook order, since PostgreSQL does not keep the stored one."""
    return ", ".join(f"{signed(mods[stat])} {stat.label}" for stat in Stat if stat in mods)


@dataclass(frozen=True)
class Part:
    label: str
    amount: float


def total(parts: Iterable[Part]) -> float:
    """Whole totals are ints, so that only a half-inch of Move is ever written with a point."""
    amount = sum(part.amount for part in parts)
    return int(amount) if amount == int(amount) else amount


@dataclass(frozen=True)
class StatValue:
    """`own` makes the levelled stat, which caps and the apprentice use. `extras` are items and injuries."""

    stat: Stat
    own: tuple[Part, ...]
    extras: tuple[Part, ...] = ()

    @cached_property
    def levelled(self) -> float:
        return total(self.own)

    @cached_property
    def effective(self) -> float:
        return total(self.parts)

    @property
    def parts(self) -> tuple[Part, ...]:
        return self.own + self.extras

    @property
    def written(self) -> str:
        return self.stat.written(self.effective)

    @property
    def written_levelled(self) -> str:
        return self.stat.written(self.levelled)

    @property
    def working(self) -> str:
        return describe_parts(self.parts, first=self.stat.written(self.own[0].amount))


def describe_parts(parts: tuple[Part, ...], *, first: str = "") -> str:
    start, *rest = parts
    return ", ".join(
        [
            f"{first or plain(start.amount)} {start.label}",
            *(f"{signed(part.amount)} {part.label}" for part in rest),
        ]
    )
