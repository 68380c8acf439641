"""Filling the catalogue from the fixtures."""

from collections.abc import Iterable
from typing import Any

from common.books import Book, all_books
from common.catalogue import EditionEntry, key_of, load_entries
from common.editions import EDITIONS, has_topic, read_edition
from common.models import LoadedBook
from spells.catalogue import load_schools_of, load_spells_of
from warbands.models import ATTACHED, Creature, DiceTable, ItemKind, ItemType, RiteType, Scenario, SoldierType

TOPICS: dict[str, type[EditionEntry]] = {
    "soldiers": SoldierType,
    "items": ItemType,
    "attachments": ItemType,
    "scenarios": Scenario,
    "creatures": Creature,
    "dice-tables": DiceTable,
    "rites": RiteType,
}


def load_core() -> None:
    for edition in EDITIONS:
        for topic in (topic for topic in TOPICS if has_topic(edition, topic)):
            _load(topic, (row for rows in read_edition(edition, topic).values() for row in rows), edition)


def load_books() -> None:
    """Only those whose files or entries have changed since they were last loaded."""
    loaded = dict(LoadedBook.objects.values_list("name", "digest"))
    changed = [book for book in all_books() if loaded.get(book.name) != book.digest]
    for book in changed:  # first, since a spell may be of another book's school
        load_schools_of(book)
    for book in changed:
        _load_book(book)


def _load_book(book: Book) -> None:
    load_spells_of(book)
    for edition in EDITIONS:
        for topic in TOPICS:
            _load(topic, book.rows(topic, edition), edition)
    LoadedBook.objects.update_or_create(name=book.name, defaults={"digest": book.digest})


def _load(topic: str, rows: Iterable[dict[str, Any]], edition: int) -> None:
    load_entries(TOPICS[topic], (columns_of(topic, row) for row in rows), edition=edition)


def columns_of(topic: str, row: dict[str, Any]) -> dict[str, Any]:
    columns = {name: value for name, value in row.items() if name != "stats"}
    columns.update(row.get("stats", {}))
    if topic == "attachments":
        columns.setdefault("kind", ItemKind.ATTACHMENT)
    if columns.get("kind") in ATTACHED:  # "Horns" may be both a mutation and a demon's attribute
        columns["key"] = key_of(f"{row.get('traits', {}).get('group', '')} {row['name']}")
    return columns
