"""How many soldiers a warband may keep, and how many it may field."""

from collections.abc import Sequence
from dataclasses import dataclass

from common.text import counted
from warbands.rules.rulebook import Rules
from warbands.rules.traits import ItemTraits, SoldierTraits


@dataclass(frozen=True, kw_only=True)
class Places:
    rules: Rules
    members: Sequence[SoldierTraits]
    has_apprentice: bool
    holdings: Sequence[ItemTraits] = ()
    on_the_table: bool = False

    @property
    def _extra(self) -> int:
        return sum(
            held.extra_places for held in self.holdings if not (self.on_the_table and held.reserve_only)
        )

    @property
    def limit(self) -> int:
        kennelled = any(held.kennel for held in self.holdings) and any(m.fits_kennel for m in self.members)
        return self.rules.soldier_limit(has_apprentice=self.has_apprentice) + self._extra + kennelled

    @property
    def specialist_limit(self) -> int | None:
        return None if self.rules.max_specialists is None else self.rules.max_specialists + self._extra

    @property
    def taken(self) -> int:
        return len(self.members)

    @property
    def specialists(self) -> int:
        big = self.rules.big_companions_are_specialists
        return sum(member.specialist or (big and member.big_companion) for member in self.members)

    @property
    def excess(self) -> str:
        """The limit that is broken, if any, such as "8 soldiers"."""
        if self.taken > self.limit:
            return counted(self.limit, "soldier")
        if self.specialist_limit is not None and self.specialists > self.specialist_limit:
            return counted(self.specialist_limit, "specialist")
        return ""
