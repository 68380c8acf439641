"""The names in a library: which are taken, and what a definition means by one."""

from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property
from typing import Any

from common._names import respelt
from common.catalogue import EditionEntry, EntryT, Shelf, available, key_of
from common.models import Library
from common.refusals import Refusal
from common.text import fold, listed, quoted
from spells.models import Spell
from warbands.catalogue import Catalogue
from warbands.models import HOLDINGS, ItemType
from warbands.rules.rulebook import load_rules
from warbands.services.possessions import item_name


def catalogue_of(library: Library) -> Catalogue:
    """With the books that its campaign, or any of its owner's lone warbands, has on."""
    revisions = library.revisions.order_by("-pk")
    in_use = revisions.filter(warbands__archived=False) if library.owner_id else revisions[:1]
    books = sorted(
        {book for rules in in_use.values_list("house_rules", flat=True) for book in rules.get("books", ())}
    )
    return Catalogue(load_rules(library.edition, {"books": books}), library.pk)


class Naming:
    """Reads each kind once, so that a large pack is quick. Tell it of each entry that is `saved`."""

    def __init__(self, library: Library) -> None:
        self.library = library
        self.catalogue = Catalogue(load_rules(library.edition), library.pk)
        self._taken: dict[type[EditionEntry], dict[str, EditionEntry]] = {}

    def holder(self, model: type[EditionEntry], name: str) -> EditionEntry | None:
        """Return the core's or the library's entry of this name. A book takes no name from a club."""
        if model not in self._taken:
            self._taken[model] = {}
            wanted = available(self.library.edition, self.library.pk)
            for entry in model._default_manager.filter(wanted, book="", retired=False):
                self._take(entry)
        return self._taken[model].get(fold(name))

    def _take(self, entry: EditionEntry) -> None:
        self._taken[type(entry)] |= dict.fromkeys(map(fold, (entry.key, *entry.aliases, entry.name)), entry)

    def saved(self, entry: EditionEntry) -> None:
        if type(entry) in self._taken and not entry.retired:
            self._take(entry)
        if shelf := {Spell: "spells", ItemType: "items"}.get(type(entry)):
            vars(self.catalogue).pop(shelf, None)
            vars(self).pop(f"_retired_{shelf}", None)

    @cached_property
    def _retired_spells(self) -> list[Spell]:
        return list(Spell.objects.filter(library=self.library, retired=True))

    @cached_property
    def _retired_items(self) -> list[ItemType]:
        return list(ItemType.objects.filter(library=self.library, retired=True))

    def spell(self, name: str) -> Spell:
        spells = self.catalogue.spells
        return _even_if_retired(spells, self._retired_spells, name) or spells.find(name, field="spell")

    def gear(self, name: str) -> str:
        table = self.catalogue.rules.gear
        if (found := respelt(name, table)) in table:
            return found
        raise Refusal(f"{quoted(name)} is not ordinary gear. Choose from {listed(table)}.", field="gear")

    def find(self, name: str) -> dict[str, Any]:
        """Return the fields of a table's row that give this item."""
        kind, spell = _even_if_retired(self.catalogue.items, self._retired_items, name), None
        if kind is None:
            kind, spell = self.catalogue.find_item(name, field="rows")
        if kind.kind in HOLDINGS:
            raise Refusal(f"{kind.name} belongs to a base, and cannot be treasure.", field="rows")
        found = {
            "item": _lasting_name(kind),
            "spell": _lasting_name(spell) if spell else "",
            "random_spell": kind.names_a_spell and spell is None,
        }
        return {name: value for name, value in found.items() if value}

    def present_definition(self, entry: EditionEntry) -> dict[str, Any]:
        """Return it with what it names as that is called today."""
        definition, spells = dict(entry.definition or {}), self.catalogue.spells
        with suppress(Refusal):  # one from a file may name what this site lacks
            if definition.get("spell") and (casting := entry.traits.get("casting")):
                definition["spell"] = spells.shipped(next(iter(casting))).name
            if rows := definition.get("rows"):
                pairs = zip(rows, entry.traits["rows"], strict=False)
                definition["rows"] = [row | {"item": self.name_of(stored)} for row, stored in pairs]
        return definition

    def name_of(self, row: dict[str, Any]) -> str:
        """Return the name of the item that a table's row gives."""
        if not row.get("item"):
            return ""
        kind = self.catalogue.items.shipped(row["item"])
        return item_name(kind, self.catalogue.spells.shipped(row["spell"])) if row.get("spell") else kind.name


def _even_if_retired(shelf: Shelf[EntryT], retired: Iterable[EntryT], name: str) -> EntryT | None:
    """Retiring an entry must not stop another that names it from being edited."""
    return shelf.get(name) or next((entry for entry in retired if fold(entry.name) == fold(name)), None)


def _lasting_name(entry: EditionEntry) -> str:
    """What `Shelf.shipped` finds it by, whatever it is called later."""
    return entry.name if key_of(entry.name) == entry.key else entry.key
