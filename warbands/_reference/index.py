"""A line for everything in an edition, to list and to search."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from django.db.models import Q, QuerySet, TextField
from django.db.models.functions import Cast
from django.urls import reverse

from common import _names
from common.assets import read_fixture
from common.books import books_for
from common.catalogue import CatalogueEntry, available, key_of
from common.numbers import plain
from spells.models import School, Spell
from warbands._amendments import SHELVES
from warbands.models import (
    HOLDINGS,
    INTANGIBLE,
    Creature,
    DiceTable,
    ItemKind,
    ItemType,
    RiteType,
    Scenario,
    SoldierType,
)
from warbands.rules._options import options_for
from warbands.rules.rulebook import ShelfName, load_rules
from warbands.rules.tables import Row
from warbands.rules.treasure import TREASURE_TABLE


@dataclass(frozen=True)
class Section:
    key: str
    title: str
    emblem: str
    model: type[CatalogueEntry] | None = None
    only: Q | None = None


SECTIONS = {
    section.key: section
    for section in (
        Section("spells", "Spells", "grimoire", Spell),
        Section("schools", "Schools", "sigilist", School),
        Section("soldiers", "Soldiers", "weapon", SoldierType),
        Section("items", "Items", "magic_item", ItemType, ~Q(kind__in=(*HOLDINGS, *INTANGIBLE))),
        Section("bases", "Bases and resources", "base", ItemType, Q(kind__in=HOLDINGS)),
        Section("creatures", "Creatures", "necromancer", Creature),
        Section("scenarios", "Scenarios", "battle", Scenario),
        Section("tables", "Dice tables", "die", DiceTable),
        Section("rites", "Between games", "potion", RiteType),
        Section("options", "Optional rules", "scroll"),
        Section("tricks", "Captains' tricks", "banner"),
        Section("keywords", "Special rules", "armour"),
        Section("attachments", "Statuses and lasting effects", "crown", ItemType, Q(kind__in=INTANGIBLE)),
    )
}


@dataclass(frozen=True, kw_only=True)
class Listing:
    edition: int
    section: Section
    key: str
    name: str
    summary: str = ""
    book: str = ""
    kind: str = ""  # such as a spell's school, or an item's kind
    number: str = ""  # its price or casting number
    aliases: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()  # more words to be found by
    shelf: ShelfName | None = None  # if a club can change its numbers

    @property
    def caption(self) -> str:
        return " · ".join(filter(None, [self.kind, self.book]))

    @property
    def url(self) -> str:
        return reverse("reference:entry", args=[self.edition, self.section.key, self.key])


def listings(edition: int, *, section: str = "", book: str | None = None) -> list[Listing]:
    """`book` is a book's name, or "" for the core rules."""
    found: list[Listing] = []
    for each in [SECTIONS[section]] if section else SECTIONS.values():
        found += unstored(edition, each)
        found += _stored_listings(edition, each) if each.model else ()
    return [line for line in found if book in (None, line.book)]


# By edition and section: the bare rows as last read, and their listings.
_last_listed: dict[tuple[int, str], tuple[list[Any], list[Listing]]] = {}


def _stored_listings(edition: int, section: Section) -> list[Listing]:
    """Reading bare rows is far quicker than building entries, and still shows a host's edit at once."""
    entries = stored(edition, section)
    columns = [Cast(field.attname, TextField()) for field in entries.model._meta.concrete_fields]
    rows = list(entries.values_list(*columns, *["school__name"] * (section.model is Spell)))
    last_rows, lines = _last_listed.get((edition, section.key), ([], []))
    if rows != last_rows:
        lines = [listing_of(edition, section, entry) for entry in entries]
        _last_listed[edition, section.key] = rows, lines
    return lines


def search(query: str, among: Iterable[Listing]) -> list[Listing]:
    return _names.search(
        query,
        among,
        names=lambda line: (line.name, *line.aliases),
        about=lambda line: " ".join([line.kind, line.summary, *line.tags]),
    )


def stored(edition: int, section: Section) -> QuerySet[Any]:
    assert section.model
    entries: QuerySet[Any] = section.model._default_manager.filter(section.only or Q(), retired=False)
    if section.model is School:
        return entries.filter(book__in=["", *(book.name for book in books_for(edition))])
    entries = entries.filter(available(edition))
    if section.model is Scenario:  # in the order that they are played
        return entries.order_by("book", "traits__number", "name")
    return entries.select_related("school") if section.model is Spell else entries.order_by("name")


def listing_of(edition: int, section: Section, entry: CatalogueEntry) -> Listing:
    kind, number = _kind_and_number(entry)
    return Listing(
        edition=edition,
        section=section,
        key=entry.key,
        name=entry.name,
        summary=entry.summary,
        book=entry.book,
        kind=kind,
        number=number,
        aliases=tuple(entry.aliases),
        shelf=SHELVES.get(type(entry)),
        tags=(*entry.traits.get("keywords", ()), entry.traits.get("nature", ""), getattr(entry, "gear", "")),
    )


def _kind_and_number(entry: CatalogueEntry) -> tuple[str, str]:
    """From the stored traits, since validating a thousand would be slow."""
    traits = entry.traits
    match entry:
        case Spell():
            return f"{entry.school.name} spell", f"Cast on {entry.casting_number}"
        case SoldierType() if not entry.for_hire:
            return "Soldier, not for hire", ""
        case SoldierType():
            return "Specialist soldier" if traits.get("specialist") else "Soldier", _price(entry)
        case ItemType():
            group = traits.get("group") if entry.kind == ItemKind.ATTACHMENT else ""
            return group or _ITEM_KINDS[entry.kind], _price(entry)
        case Scenario() if "number" in traits:
            return f"Scenario {traits['number']}", ""
        case RiteType():
            return "Between games", ""
    return str(entry._meta.verbose_name).capitalize(), ""


_ITEM_KINDS = dict(ItemKind.choices)


def _price(entry: SoldierType | ItemType) -> str:
    if "price" in entry.traits.get("unknown", ()):
        return "Price unknown"
    return "" if entry.price is None else f"{plain(entry.price)} gc"


@cache
def keywords() -> dict[str, str]:
    return {row["name"]: row["summary"] for row in read_fixture("keywords.toml")["keyword"]}


def core_tables(edition: int) -> Mapping[str, tuple[Row, ...]]:
    tables = load_rules(edition).tables
    return {
        TREASURE_TABLE.capitalize(): tables.treasure,
        **{name.capitalize(): rows for name, rows in tables.finds.items()},
        "Random spell": tables.spells,
        "Soldier survival": tables.soldier_survival,
        "Spellcaster survival": tables.caster_survival,
        "Permanent injury": tables.injuries,
    }


def unstored(edition: int, section: Section) -> Iterator[Listing]:
    """Yield what is in the rules' own files, and has no row in the catalogue."""

    def line(name: str, kind: str, summary: str = "", book: str = "") -> Listing:
        said: dict[str, Any] = {"name": name, "summary": summary, "book": book, "kind": kind}
        return Listing(edition=edition, section=section, key=key_of(name), **said)

    match section.key:
        case "tables":
            yield from (line(name, "Dice table") for name in core_tables(edition))
        case "options":
            for option in options_for(edition):
                listing = line(option.name, "Optional rule", option.summary, option.book)
                yield replace(listing, key=option.key, shelf="options")
        case "tricks":
            captain = load_rules(edition).captain
            yield from (
                line(name, "Captain's trick", text, captain.book) for name, text in captain.tricks.items()
            )
        case "keywords":
            yield from (line(name, "Special rule", text) for name, text in keywords().items())
