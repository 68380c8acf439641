"""An edition's entries that are in no library. Every request shares them, so never change one."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from django.db.models import QuerySet

from common._stamp import cached_until_restamped
from common.catalogue import Shelf, gated
from spells.models import School, Spell
from warbands.models import INTANGIBLE, Creature, DiceTable, ItemType, RiteType, Scenario, SoldierType

# Each shelf's rows, by the noun that its refusals use. Attachments are too many to cache.
ROWS: dict[str, QuerySet[Any]] = {
    "spell": Spell.objects.prefetch_related("school"),
    "soldier": SoldierType.objects.all(),
    "item": ItemType.objects.exclude(kind__in=INTANGIBLE),
    "scenario": Scenario.objects.all(),
    "creature": Creature.objects.all(),
    "dice table": DiceTable.objects.all(),
    "rite": RiteType.objects.order_by("pk"),
}
_SHELVES_CACHED = 64  # eight choices of books


class Shipped:
    def __init__(self, edition: int) -> None:
        self.entries = {noun: list(rows.filter(edition=edition, library=None)) for noun, rows in ROWS.items()}
        self.entries["school"] = list(School.objects.all())
        # A shelf indexes its names, which is worth caching too.
        self._shelf = lru_cache(_SHELVES_CACHED)(lambda noun, books: gated(self.entries[noun], noun, books))

    def shelf(self, noun: str, books: Iterable[str]) -> Shelf[Any]:
        return self._shelf(noun, frozenset(books))


def shipped_for(edition: int) -> Shipped:
    return cached_until_restamped(edition, Shipped)
