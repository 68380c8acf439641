import re
from functools import cached_property

from common.catalogue import Shelf, available, load_entries
from common.editions import EDITIONS, read_edition
from spells.catalogue import spell_shelf
from spells.models import Spell
from warbands.models import ItemKind, ItemType, Scenario, SoldierType
from warbands.rules.rulebook import Rules


class Catalogue:
    """An edition's content and a library's. Each shelf is read when it is first needed."""

    def __init__(self, rules: Rules, library_id: object = None) -> None:
        self.rules = rules
        self._library_id = library_id
        self._available = available(rules.edition, library_id)

    @cached_property
    def spells(self) -> Shelf[Spell]:
        return spell_shelf(self.rules.edition, self._library_id)

    @cached_property
    def soldiers(self) -> Shelf[SoldierType]:
        return Shelf(SoldierType.objects.filter(self._available), "soldier")

    @cached_property
    def items(self) -> Shelf[ItemType]:
        return Shelf(ItemType.objects.filter(self._available), "item")

    @cached_property
    def scenarios(self) -> Shelf[Scenario]:
        return Shelf(Scenario.objects.filter(self._available), "scenario")

    def switched_off(self, entry: SoldierType | ItemType) -> str:
        if entry.book and entry.book not in self.rules.books:
            return f"{entry.name} is from {entry.book}, which the house rules have not switched on."
        return ""

    @property
    def recruits(self) -> list[SoldierType]:
        return [kind for kind in self.soldiers if kind.for_hire and not self.switched_off(kind)]

    def items_of(self, *kinds: ItemKind) -> list[ItemType]:
        return [kind for kind in self.items if kind.kind in kinds and not self.switched_off(kind)]

    @property
    def books(self) -> list[str]:
        named = {kind.book for kind in self.soldiers} | {kind.book for kind in self.items}
        return sorted(named - {""} | {self.rules.captain.book})

    def find_item(self, name: str, spell: str = "", *, field: str = "item") -> tuple[ItemType, Spell | None]:
        """Also reads "Scroll of Fog" as a scroll and its spell."""
        if not (spell or self.items.get(name)):
            for kind in self.items:
                if kind.names_a_spell and name.strip().lower().startswith(kind.name.lower()):
                    rest = name.strip()[len(kind.name) :].strip(" ()")
                    return kind, self.spells.find(re.sub("(?i)^of ", "", rest), field=field)
        return self.items.find(name, field=field), self.spells.find(spell, field="spell") if spell else None


def load_warband_content() -> None:
    for edition in EDITIONS:
        soldiers = read_edition(edition, "soldiers")["soldier"]
        for row in soldiers:
            row |= row.pop("stats")
        load_entries(SoldierType, soldiers, edition=edition)
        load_entries(ItemType, read_edition(edition, "items")["item"], edition=edition)
        load_entries(Scenario, read_edition(edition, "scenarios")["scenario"], edition=edition)
