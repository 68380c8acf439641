"""Transactions that keep nothing, or that go on while another holds SQLite's one write lock."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from django.db import OperationalError, connections, transaction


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


@contextmanager
def unless_busy() -> Iterator[None]:
    """For a write on the side of a read. It is given up if it would have to wait, or the disk is full."""
    site: Any = connections["default"]
    if site.vendor != "sqlite":
        yield
        return
    site.ensure_connection()
    (usual,) = site.connection.execute("PRAGMA busy_timeout").fetchone()
    site.connection.execute("PRAGMA busy_timeout = 250")
    try:
        with suppress(OperationalError):
            yield
    finally:
        site.connection.execute(f"PRAGMA busy_timeout = {usual:d}")


@contextmanager
def rolled_back() -> Iterator[None]:
    """Take back all that the block writes, so that a preview can be the action itself."""
    with transaction.atomic():
        yield
        transaction.set_rollback(True)
