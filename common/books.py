"""The supplements that ship with the site. Each is a folder in fixtures/books; see docs/writing-a-book.md."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any

from pydantic import ConfigDict, TypeAdapter, with_config

from common._names import Names
from common.assets import FIXTURES, read_fixture

_FOLDER = "books"


@with_config(ConfigDict(extra="forbid"))
@dataclass(frozen=True, kw_only=True)
class Book:
    folder: str
    name: str
    aliases: tuple[str, ...] = ()
    year: int
    edition: int
    summary: str
    # Whether its scenarios make a campaign that is played in order.
    linked: bool = False
    # For its page: what the site works out, what it only shows, what it lacks, and what is in doubt.
    applies: tuple[str, ...] = ()
    reminds: tuple[str, ...] = ()
    missing: tuple[str, ...] = ()
    check: tuple[str, ...] = ()
    options: tuple[Mapping[str, Any], ...] = ()

    def suits(self, edition: int) -> bool:
        return self.edition <= edition

    def has(self, topic: str) -> bool:
        return (FIXTURES / _FOLDER / self.folder / f"{topic}.toml").is_file()

    def rows(self, topic: str, edition: int) -> list[dict[str, Any]]:
        """Return the entries of one file, as they are in that edition."""
        found = _read(self.folder, topic) if self.has(topic) and self.suits(edition) else {}
        return [
            in_edition(row, edition) | {"book": self.name}
            for rows in found.values()
            for row in rows
            if edition in row.get("editions", [edition])
        ]

    def values(self, topic: str, edition: int) -> dict[str, Any]:
        """Return a file that is not a list of entries, as it is in that edition."""
        return in_edition(_read(self.folder, topic), edition) | {"book": self.name}

    @cached_property
    def digest(self) -> str:
        files = sorted((FIXTURES / _FOLDER / self.folder).glob("*.toml"))
        return hashlib.sha256(b"".join(path.name.encode() + path.read_bytes() for path in files)).hexdigest()


def in_edition(row: Mapping[str, Any], edition: int) -> dict[str, Any]:
    """What is under `edition.2` replaces the row's own values, or adds to its own tables, in that edition."""
    values = {name: value for name, value in row.items() if name not in ("edition", "editions")}
    for name, value in row.get("edition", {}).get(str(edition), {}).items():
        values[name] = values.get(name, {}) | value if isinstance(value, dict) else value
    return values


@cache
def _read(folder: str, topic: str) -> dict[str, Any]:
    return read_fixture(f"{_FOLDER}/{folder}/{topic}.toml")


@cache
def all_books() -> tuple[Book, ...]:
    """Oldest first."""
    folders = [manifest.parent.name for manifest in (FIXTURES / _FOLDER).glob("*/book.toml")]
    books = TypeAdapter(list[Book]).validate_python(
        [_read(name, "book") | {"folder": name} for name in folders]
    )
    return tuple(sorted(books, key=lambda book: (book.year, book.name)))


def books_for(edition: int) -> list[Book]:
    return [book for book in all_books() if book.suits(edition)]


def book_named(name: str) -> Book | None:
    return _by_name().get(name)


@cache
def _by_name() -> Names[Book]:
    return Names((name, book) for book in all_books() for name in (book.folder, *book.aliases, book.name))
