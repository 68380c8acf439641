"""A lock between the processes that share a data folder. It ends with its process."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager

from django.conf import settings

_PATIENCE = 3600  # seconds


@contextmanager
def file_lock(name: str, *, shared: bool = False, patience: float = _PATIENCE) -> Iterator[None]:
    """An empty database serves as a file lock that works on every system."""
    path = settings.DATA_DIR / f"{name}.lock"
    with closing(sqlite3.connect(path, timeout=patience, isolation_level=None)) as lock:
        lock.execute("PRAGMA journal_mode=OFF")  # or taking it would fail on a full disk
        lock.execute("BEGIN" if shared else "BEGIN EXCLUSIVE")
        lock.execute("SELECT * FROM sqlite_master").fetchall()
        yield


def is_locked(name: str) -> bool:
    try:
        with file_lock(name, patience=0):
            return False
    except sqlite3.OperationalError as error:
        return error.sqlite_errorcode == sqlite3.SQLITE_BUSY
