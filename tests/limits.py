"""Checks on a refusal's whole wording, and on both sides of a limit."""

import re
from contextlib import contextmanager

import pytest
from django.db import connection, transaction

from common.refusals import Refusal


def _rows():
    with connection.cursor() as cursor:
        found = {}
        for table in connection.introspection.table_names(cursor):
            cursor.execute(f"SELECT * FROM {connection.ops.quote_name(table)}")
            found[table] = sorted(map(repr, cursor.fetchall()))
    return found


@contextmanager
def nothing_stored():
    """Every table is as it was. They are read only if the block writes, since most refusals come first."""
    before = {}

    def watch(execute, sql, *arguments):
        if not before and sql.lstrip().startswith(("INSERT", "UPDATE", "DELETE")):
            before.update(_rows())
        return execute(sql, *arguments)

    with connection.execute_wrapper(watch):
        yield
    changed = [table for table, rows in _rows().items() if rows != before[table]] if before else []
    assert not changed, f"These tables changed: {changed}"


@contextmanager
def refused(words, kind=Refusal):
    """The block is refused with just these words, in which … stands for any, and stores nothing."""
    with nothing_stored(), pytest.raises(kind) as raised:
        yield
    said = " ".join(getattr(raised.value, "messages", [str(raised.value)]))
    pattern = ".*".join(map(re.escape, words.split("…")))
    assert re.fullmatch(pattern, said, re.DOTALL), f"{said!r} is not {words!r}"


@contextmanager
def taken_back():
    """Lets one database test try several things from the same start."""
    if not connection.in_atomic_block:
        yield
        return
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def check_most(attempt, most, words, kind=Refusal, step=1):
    """`attempt` takes a number under the limit and the limit itself, and refuses the next."""
    for allowed in (most - step, most):
        with taken_back():
            attempt(allowed)
    with refused(words, kind):
        attempt(most + step)


def check_least(attempt, least, words, kind=Refusal):
    check_most(attempt, least, words, kind, step=-1)


def check_between(attempt, least, most, words, kind=Refusal):
    check_least(attempt, least, words, kind)
    check_most(attempt, most, words, kind)
