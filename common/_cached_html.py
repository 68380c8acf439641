"""HTML that is cached between requests for as long as the database still gives what it was drawn from.

Drawing notes each query that it makes, with a digest of the answer. Before the HTML is used again those
queries are asked again, which is cheap because no SQL is written and no model is made. So nothing is ever
invalidated, and it does not matter who changed a row, or whether a restore or a rollback did. Each process
has its own, which goes with the code that drew it.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache, partial
from hashlib import blake2b
from itertools import islice
from typing import Any
from uuid import UUID

from django.db import connection
from django.db.models import Model
from django.utils.safestring import SafeString

MOST_CACHED = 64
MOST_BYTES = 128_000  # in each, so 8 MB at the very most, and under 3 MB of ordinary rosters


@dataclass(frozen=True)
class _Reading:
    sql: str
    params: Any
    digest: bytes


@dataclass(frozen=True)
class _Drawing:
    readings: list[_Reading]
    parts: dict[str, bytes]

    @property
    def size(self) -> int:
        return sum(map(len, self.parts.values())) + sum(len(reading.sql) for reading in self.readings)


@dataclass
class _Slot:
    drawing: _Drawing | None = None


@lru_cache(maxsize=MOST_CACHED)
def _slot(key: bytes) -> _Slot:
    return _Slot()


def cached_html(
    draw: Callable[..., Mapping[str, str]], **given: Model | UUID | str | int | None
) -> dict[str, SafeString]:
    """Return the parts of a page that `draw(**given)` makes, without calling it if they would be the same.

    `draw` may read nothing but its arguments and the database: not the request, and not the clock.
    """
    slot = _slot(_digest([draw, {name: _contents(value) for name, value in given.items()}]))
    drawing = slot.drawing
    if drawing is None or not _still_holds(drawing):
        readings: list[_Reading] = []
        with connection.execute_wrapper(partial(_note, readings)):
            drawing = _Drawing(readings, {name: html.encode() for name, html in draw(**given).items()})
        slot.drawing = drawing if drawing.size <= MOST_BYTES else None
    return {name: SafeString(html.decode()) for name, html in drawing.parts.items()}


def _digest(values: object) -> bytes:
    return blake2b(repr(values).encode()).digest()


def _contents(value: object) -> object:
    """Return what can be read from a value with no query: of a model, its fields and its loaded relations."""
    if not isinstance(value, Model):
        return value
    fields = [vars(value).get(field.attname) for field in value._meta.fields]
    return fields, {name: _contents(related) for name, related in value._state.fields_cache.items()}


def _still_holds(drawing: _Drawing) -> bool:
    with connection.cursor() as cursor:
        for reading in drawing.readings:
            cursor.execute(reading.sql, reading.params)
            if _digest(cursor.fetchall()) != reading.digest:
                return False
    return True


def _note(
    readings: list[_Reading],
    execute: Callable[..., Any],
    sql: str,
    params: Any,
    many: bool,
    context: dict[str, Any],
) -> Any:
    """Run a query and digest the very rows that the drawing gets. A second query might see others."""
    wrapper = context["cursor"]
    if isinstance(wrapper.cursor, _Fetched):  # it is being used for another query
        wrapper.cursor = wrapper.cursor.original
    result = execute(sql, params, many, context)
    rows = wrapper.fetchall()
    readings.append(_Reading(sql, params, _digest(rows)))
    wrapper.cursor = _Fetched(wrapper.cursor, iter(rows))
    return result


@dataclass
class _Fetched:
    """A cursor whose rows have been fetched already, and which hands them on."""

    original: Any
    rows: Iterator[Any]

    def __getattr__(self, name: str) -> Any:
        return getattr(self.original, name)

    def __iter__(self) -> Iterator[Any]:
        return self.rows

    def fetchone(self) -> Any:
        return next(self.rows, None)

    def fetchmany(self, size: int) -> list[Any]:
        return list(islice(self.rows, size))

    def fetchall(self) -> list[Any]:
        return list(self.rows)
