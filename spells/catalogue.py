from collections.abc import Collection, Iterable
from typing import Any

from common.assets import read_fixture
from common.books import Book
from common.catalogue import Shelf, available, gated, key_of, load_entries
from common.editions import EDITIONS, read_edition
from spells.models import School, Spell


def school_shelf(books: Collection[str] = ()) -> Shelf[School]:
    return gated(School.objects.all(), "school", books)


def spell_shelf(edition: int, library_id: object = None, books: Collection[str] = ()) -> Shelf[Spell]:
    return gated(
        Spell.objects.filter(available(edition, library_id)).prefetch_related("school"), "spell", books
    )


def load_spells() -> None:
    """The core's. `load_spells_of` loads a book's."""
    _load_schools(read_fixture("schools.toml")["school"])
    for edition in EDITIONS:
        _load_spells(read_edition(edition, "spells")["spell"], edition)


def load_schools_of(book: Book) -> None:
    _load_schools(book.rows("schools", book.edition))


def load_spells_of(book: Book) -> None:
    for edition in EDITIONS:
        _load_spells(book.rows("spells", edition), edition)


def _load_schools(rows: Iterable[dict[str, Any]]) -> None:
    load_entries(
        School,
        (
            row
            | {"aligned": [*map(key_of, row.get("aligned", ()))], "opposed": key_of(row.get("opposed", ""))}
            for row in rows
        ),
    )


def _load_spells(rows: Iterable[dict[str, Any]], edition: int) -> None:
    schools = school_shelf()
    load_entries(Spell, (row | {"school": schools.shipped(row["school"])} for row in rows), edition=edition)
