"""How many soldiers a warband may keep, and how many it may field."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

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
    most: int | None = None  # whatever else would be allowed

    @property
    def _extra(self) -> int:
        return sum(
            held.extra_places for held in self.holdings if not (self.on_the_table and held.reserve_only)
        )

    @property
    def limit(self) -> int:
        kennelled = any(held.kennel for held in self.holdings) and any(m.fits_kennel for m in self.members)
        limit = self.rules.soldier_limit(has_apprentice=self.has_apprentice) + self._extra + kennelled
        return limit if self.most is None else min(limit, self.most)

    @property
    def specialist_limit(self) -> int | None:
        return None if self.rules.max_specialists is None else self.rules.max_specialists + self._extra

    @property
    def taken(self) -> int:
        return len(self.members)

    @property
    def specialists(self) -> int:
        return sum(map(self._is_specialist, self.members))

    def _is_specialist(self, member: SoldierTraits) -> bool:
        return (
            member.specialist
            or (member.big_companion and self.rules.big_companions_are_specialists)
            or (member.captain and self.rules.captain_is_specialist)
        )

    def excess_with(self, newcomer: SoldierTraits) -> str:
        """The limit that one more would break. Too many specialists is no bar to a plain soldier."""
        after = replace(self, members=[*self.members, newcomer])
        return after.excess if self._is_specialist(newcomer) or after.taken > after.limit else ""

    @property
    def excess(self) -> str:
        """The limit that is broken, if any, such as "8 soldiers"."""
        if self.taken > self.limit:
            return counted(self.limit, "soldier")
        if self.specialist_limit is not None and self.specialists > self.specialist_limit:
            return counted(self.specialist_limit, "specialist")
        return ""
