from functools import cached_property

from common.catalogue import Shelf, load_entries
from common.editions import EDITIONS, read_edition
from spells.catalogue import spell_shelf
from spells.models import Spell
from warbands.models import ItemType, SoldierType


class Catalogue:
    """One edition's content. Each shelf is read when it is first needed."""

    def __init__(self, edition: int) -> None:
        self.edition = edition

    @cached_property
    def spells(self) -> Shelf[Spell]:
        return spell_shelf(self.edition)

    @cached_property
    def soldiers(self) -> Shelf[SoldierType]:
        return Shelf(SoldierType.objects.filter(edition=self.edition), "soldier")

    @cached_property
    def items(self) -> Shelf[ItemType]:
        return Shelf(ItemType.objects.filter(edition=self.edition), "item")


def load_soldiers_and_items() -> None:
    for edition in EDITIONS:
        soldiers = read_edition(edition, "soldiers")["soldier"]
        for row in soldiers:
            row |= row.pop("stats")
        load_entries(SoldierType, soldiers, edition=edition)
        load_entries(ItemType, read_edition(edition, "items")["item"], edition=edition)
