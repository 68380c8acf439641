"""Which provinces a winner may take."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from uuid import UUID

from campaigns.kingdoms.models import Kingdom, Territory


@dataclass(frozen=True)
class Frontier:
    """The board at one moment."""

    lands: Sequence[Territory]
    borders: Mapping[UUID, Collection[UUID]]
    holders: Mapping[UUID | None, UUID | None]

    def touches(self, land: Territory, kingdom: UUID) -> bool:
        return any(self.holders.get(other) == kingdom for other in self.borders.get(land.pk, ()))

    def why_closed(self, land: Territory, kingdom: Kingdom, enemy: Kingdom | None = None) -> str:
        """Say why the kingdom could not take the land by beating `enemy`, or by beating anyone."""
        holder = self.holders.get(land.pk)
        if holder == kingdom.pk:
            return f"{land.name} belongs to {kingdom.name} already."
        if land.is_capital:
            return f"{land.name} is a capital, and capitals are never taken."
        if not self.touches(land, kingdom.pk):
            return f"{land.name} does not touch the land of {kingdom.name}."
        if enemy and holder not in (None, enemy.pk):
            return f"{land.name} belongs to a kingdom that is not in this battle."
        return ""

    def open_to(self, kingdom: Kingdom, enemy: Kingdom | None = None) -> list[Territory]:
        """Return what the kingdom could take: the richest first, and unclaimed land before the enemy's."""
        lands = [land for land in self.lands if not self.why_closed(land, kingdom, enemy)]
        return sorted(
            lands, key=lambda land: (-land.worth, -land.income.parts, bool(self.holders.get(land.pk)))
        )

    def neighbours(self) -> dict[UUID, set[UUID]]:
        """Return the kingdoms whose land each kingdom's touches. One with no land is left out."""
        found: dict[UUID, set[UUID]] = {}
        for land in self.lands:
            if holder := self.holders.get(land.pk):
                others = (self.holders.get(other) for other in self.borders.get(land.pk, ()))
                found.setdefault(holder, set()).update(other for other in others if other and other != holder)
        return found
