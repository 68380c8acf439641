"""Caching the shipped catalogue in memory for just as long as the database's is the same.

Whatever writes a shipped entry gives the stamp a new random value, in the same transaction. So a value names
one state of the catalogue, in every process, and a rollback or a restore brings back the two together.
"""

import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from django.db import transaction

from common.models import CatalogueStamp

T = TypeVar("T")

_ONLY_ROW = 1
_cache: dict[tuple[Callable[[int], Any], int], tuple[uuid.UUID, Any]] = {}


def _current() -> uuid.UUID | None:
    return next(iter(CatalogueStamp.objects.values_list("value", flat=True)), None)


def ensure_stamp() -> None:
    """Nothing is cached until there is one."""
    CatalogueStamp.objects.get_or_create(pk=_ONLY_ROW)


@contextmanager
def restamping() -> Iterator[None]:
    """Run a write to shipped entries in a transaction that makes every process's cache out of date."""
    _cache.clear()  # the row that is being saved may be a cached one, and the write may be rolled back
    with transaction.atomic():
        CatalogueStamp.objects.update_or_create(pk=_ONLY_ROW, defaults={"value": uuid.uuid4()})
        yield


def cached_until_restamped(edition: int, read: Callable[[int], T]) -> T:
    """Return `read(edition)`, which is read again only once the catalogue has changed."""
    stamp = _current()
    found: tuple[uuid.UUID, T] | None = _cache.get((read, edition))
    if found and found[0] == stamp:
        return found[1]
    value = read(edition)
    if stamp and stamp == _current():  # or it changed while it was being read
        _cache[read, edition] = stamp, value
    return value
