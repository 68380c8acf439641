"""Long reads that leave SQLite's one write lock free."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import connections, transaction


@contextmanager
def at_one_instant() -> Iterator[None]:
    """A transaction that only reads."""
    site: Any = connections["default"]
    if site.vendor != "sqlite":
        with transaction.atomic():
            yield
        return
    site.ensure_connection()
    usual, site.transaction_mode = site.transaction_mode, "DEFERRED"
    try:
        with transaction.atomic():
            yield
    finally:
        site.transaction_mode = usual
