"""Locks that tell servers and commands of each other. Each ends with its process."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager

from django.db import connection

from common.locks import file_lock, is_locked

_ADVISORY_KEY = int.from_bytes(b"frostldg")


@contextmanager
def one_at_a_time() -> Iterator[None]:
    if connection.vendor == "sqlite":
        with file_lock("startup"):
            yield
    else:
        with closing(connection.copy()) as holder, holder.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_lock(%s)", [_ADVISORY_KEY])
            yield


def serving() -> AbstractContextManager[None]:
    return file_lock("serving", shared=True)


def is_being_served() -> bool:
    """From this data folder."""
    return is_locked("serving")
