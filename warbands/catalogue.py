import re
from functools import cached_property
from typing import Any

from common._plain_sql import has_rows
from common._stamp import ensure_stamp
from common.books import book_named, books_for
from common.catalogue import CatalogueEntry, EntryT, Shelf, available, gated, key_of
from common.refusals import Refusal
from common.text import quoted
from spells.models import School, Spell
from warbands._amendments import amended
from warbands._loading import load_books, load_core
from warbands._shipped import ROWS, Shipped, shipped_for
from warbands.models import (
    INTANGIBLE,
    Creature,
    DiceTable,
    ItemKind,
    ItemType,
    RiteType,
    Scenario,
    SoldierType,
)
from warbands.rules.rulebook import Rules


class Catalogue:
    """What is on offer under these rules: the edition's content, its books' and a library's.

    Each shelf is read when it is first needed. It lists only what is on offer but finds anything by name, so
    ask `switched_off` before a warband acquires what a player named. Other requests share its shipped
    entries, so never change one.
    """

    def __init__(self, rules: Rules, library_id: object = None) -> None:
        self.rules = rules
        self._library_id = library_id
        self._available = available(rules.edition, library_id)
        self._intangibles: dict[str, ItemType] = {}
        self._groups: dict[str, list[ItemType]] = {}

    @cached_property
    def _shipped(self) -> Shipped:
        return shipped_for(self.rules.edition)

    def _shelf(self, noun: str) -> Shelf[Any]:
        rows = ROWS[noun]
        if self._library_id and has_rows(rows.model, "library_id", self._library_id):
            own = rows.filter(library=self._library_id)
            by_id = {entry.pk: entry for entry in (*self._shipped.entries[noun], *own)}
            in_order = rows.filter(self._available).values_list("pk", flat=True)
            shelf = gated([by_id[pk] for pk in in_order if pk in by_id], noun, self.rules.books)
        else:
            shelf = self._shipped.shelf(noun, self.rules.books)
        return shelf.mapped(self.amended) if self.rules.amendments else shelf

    def amended(self, entry: EntryT) -> EntryT:
        """With the club's numbers. Whatever comes from a shelf has them already."""
        return amended(entry, self.rules) if self.rules.amendments else entry

    @cached_property
    def schools(self) -> Shelf[School]:
        return self._shipped.shelf("school", self.rules.books)

    @cached_property
    def spells(self) -> Shelf[Spell]:
        return self._shelf("spell")

    @cached_property
    def soldiers(self) -> Shelf[SoldierType]:
        return self._shelf("soldier")

    @cached_property
    def items(self) -> Shelf[ItemType]:
        return self._shelf("item")

    @cached_property
    def attachments(self) -> Shelf[ItemType]:
        """Statuses and counters too. A book may have a thousand, so prefer `attachment` and `group`."""
        entries = ItemType.objects.filter(self._available, kind__in=INTANGIBLE)
        return gated(entries, "attachment", self.rules.books).mapped(self.amended)

    @cached_property
    def scenarios(self) -> Shelf[Scenario]:
        return self._shelf("scenario")

    @cached_property
    def creatures(self) -> Shelf[Creature]:
        return self._shelf("creature")

    @cached_property
    def tables(self) -> Shelf[DiceTable]:
        return self._shelf("dice table")

    @cached_property
    def rites(self) -> Shelf[RiteType]:
        return self._shelf("rite")

    @cached_property
    def counters(self) -> list[ItemType]:
        """Of every book, since what a warband owns may change one whose book is off."""
        return list(ItemType.objects.filter(self._available, kind=ItemKind.COUNTER))

    def attachment(self, name: str) -> ItemType:
        """The attachment, status or counter that a rule names: "Lich", or "Boon: Pentaculum"."""
        if (key := key_of(name)) not in self._intangibles:
            found = ItemType.objects.filter(self._available, kind__in=INTANGIBLE, key=key).first()
            if found is None:
                raise Refusal(f"The catalogue has no attachment called {quoted(name)}.")
            self._intangibles[key] = self.amended(found)
        return self._intangibles[key]

    def group(self, name: str) -> list[ItemType]:
        """The attachments of a group. A rite that is on offer or owned names it, so its book may be off."""
        if name not in self._groups:
            entries = ItemType.objects.filter(self._available, kind__in=INTANGIBLE, retired=False)
            self._groups[name] = [self.amended(entry) for entry in entries.filter(traits__group=name)]
        return self._groups[name]

    def switched_off(self, entry: CatalogueEntry) -> str:
        if entry.book and entry.book not in self.rules.books:
            return f"{entry.name} is from {entry.book}, which the house rules have not switched on."
        return ""

    @property
    def recruits(self) -> list[SoldierType]:
        return [kind for kind in self.soldiers if kind.for_hire]

    def items_of(self, *kinds: ItemKind) -> list[ItemType]:
        return [kind for kind in self.items if kind.kind in kinds]

    @property
    def books(self) -> list[str]:
        """Those that could be switched on."""
        return [book.name for book in books_for(self.rules.edition)]

    @property
    def treasure_tables(self) -> list[DiceTable]:
        """Those that may be rolled on in place of the core's."""
        tables = [table for table in self.tables if table.traits.get("use") == "treasure"]
        return sorted(tables, key=lambda table: table.pk)

    @property
    def encounter_tables(self) -> list[DiceTable]:
        return [table for table in self.tables if table.traits.get("use") == "encounters"]

    def treasure_table(self, name: str) -> DiceTable:
        """By its own name, or its book's."""
        if (own := self.tables.on_offer(name)) and own.library_id:
            return own
        if (book := book_named(name)) and book.name not in self.rules.books:
            raise Refusal(f"The house rules have not switched on {book.name}.", field="table")
        tables = self.treasure_tables
        table = next((t for t in tables if book and t.book == book.name), None) or self.tables.get(name)
        if table is None or table not in tables:
            reason = self.switched_off(table) if table else ""
            raise Refusal(reason or f"There is no treasure table called {quoted(name)}.", field="table")
        return table

    def find_item(self, name: str, spell: str = "", *, field: str = "item") -> tuple[ItemType, Spell | None]:
        """Also reads "Scroll of Fog" as a scroll and its spell."""
        if not (spell or self.items.on_offer(name)):
            for kind in self.items:
                if kind.names_a_spell and name.strip().lower().startswith(kind.name.lower()):
                    rest = re.sub("(?i)^of ", "", name.strip()[len(kind.name) :].strip(" ()"))
                    other = self.items.match(name)
                    if self.spells.get(rest) or other is None or other.thing.names_a_spell:
                        return kind, self.spells.find(rest, field=field)
        return self.items.find(name, field=field), self.spells.find(spell, field="spell") if spell else None


def load_warband_content() -> None:
    load_core()
    load_books()
    ensure_stamp()
