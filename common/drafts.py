"""Long imports that leave SQLite's one write lock free."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import time
from typing import Any

from django.apps import apps
from django.contrib.auth import get_user_model
from django.db import IntegrityError, connections, models, transaction
from django.db.backends.sqlite3.base import DatabaseWrapper as SQLite

from common._booking import resume_the_booking
from common.catalogue import CatalogueEntry, EditionEntry
from common.heavy import FILES
from common.models import CatalogueStamp, Library
from common.refusals import Busy, Refusal
from common.transactions import at_one_instant
from common.users import User

_IDS_FOR_A_DRAFT = 10**7


class _Draft(SQLite):
    pass


# Django reads a time column as a `time`, and leaves the way back to its own queries.
sqlite3.register_adapter(time, time.isoformat)


@contextmanager
def importing(user: User, *, keep: bool = True) -> Iterator[None]:
    """A transaction that may take minutes. It only adds rows, and reads only the user and their catalogue.

    On SQLite it runs on a draft database, whose new rows are then copied in one short write.
    """
    with FILES.turn():
        site = connections["default"]
        if isinstance(site, SQLite) and not isinstance(site, _Draft):
            with _drafting(site, user, keep=keep):
                yield
            return
        if not isinstance(site, _Draft):
            resume_the_booking()
        with transaction.atomic():
            yield
            _check_still_here(user)
            if not keep:
                transaction.set_rollback(True)


def _check_still_here(user: User) -> None:
    """The account may have been deleted while its import waited or ran."""
    if not get_user_model().objects.select_for_update(no_key=True).filter(pk=user.pk, is_active=True):
        raise Refusal("The account has been closed, so nothing was imported.")


@contextmanager
def _drafting(site: SQLite, user: User, *, keep: bool) -> Iterator[None]:
    # With no name, SQLite makes a temporary file that goes with its connection.
    with closing(_Draft({**site.settings_dict, "NAME": "file:", "OPTIONS": {}}, site.alias)) as draft:
        site.ensure_connection()
        draft.ensure_connection()
        with site.wrap_database_errors:
            seeded = _seed(draft.connection, site.connection, user)
            if keep:
                _set_ids_aside(draft.connection, site.connection)
        connections["default"] = draft
        try:
            with transaction.atomic():
                yield
        finally:
            connections["default"] = site
        if keep:
            resume_the_booking()
            _publish(draft.connection, site, seeded, user)


def _seed(draft: sqlite3.Connection, site: sqlite3.Connection, user: User) -> dict[str, int]:
    """Return each table's last row before the import."""
    libraries = Library.objects.filter(owner=user)
    wanted: list[models.QuerySet[Any]] = [get_user_model().objects.filter(pk=user.pk), libraries]
    wanted.append(CatalogueStamp.objects.all())
    is_available = models.Q(library=None) | models.Q(library__in=libraries)
    for model in apps.get_models():
        if issubclass(model, EditionEntry):
            wanted.append(model._default_manager.filter(is_available))
        elif issubclass(model, CatalogueEntry):
            wanted.append(model._default_manager.all())
    draft.execute("BEGIN")
    for (statement,) in site.execute(
        "SELECT sql FROM sqlite_master WHERE name NOT LIKE 'sqlite%'"
    ).fetchall():
        draft.execute(statement)
    with at_one_instant(), connections["default"].cursor() as cursor:
        for rows in wanted:
            _copy(cursor.execute(*rows.query.sql_with_params()), draft, rows.model._meta.db_table)
    draft.execute("COMMIT")
    tables = draft.execute("SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'")
    return {
        table: draft.execute(f'SELECT COALESCE(MAX(rowid), 0) FROM "{table}"').fetchone()[0]
        for (table,) in tables.fetchall()
    }


def _set_ids_aside(draft: sqlite3.Connection, site: sqlite3.Connection) -> None:
    """Journals hold ids inside JSON, so a draft's rows must be made with ids that the site will not use."""
    tables = [
        model._meta.db_table
        for model in apps.get_models(include_auto_created=True)
        # An import makes no accounts.
        if isinstance(model._meta.pk, models.BigAutoField) and model._meta.app_label != "accounts"
    ]
    with transaction.atomic():
        last_ids = dict(site.execute("SELECT name, seq FROM sqlite_sequence").fetchall())
        for database, skipped in ((draft, 0), (site, _IDS_FOR_A_DRAFT)):
            for table in tables:
                database.execute("DELETE FROM sqlite_sequence WHERE name = ?", [table])
                database.execute(
                    "INSERT INTO sqlite_sequence VALUES (?, ?)", [table, last_ids.get(table, 0) + skipped]
                )


def _publish(draft: sqlite3.Connection, site: SQLite, seeded: dict[str, int], user: User) -> None:
    try:
        with transaction.atomic(), site.wrap_database_errors:
            _check_still_here(user)
            for table, last in seeded.items():
                _copy(
                    draft.execute(f'SELECT * FROM "{table}" WHERE rowid > ?', [last]), site.connection, table
                )
    except IntegrityError:
        raise Busy("Your custom content changed during the import. Nothing was saved: try again.") from None


def _copy(rows: sqlite3.Cursor, target: sqlite3.Connection, table: str) -> None:
    columns = [f'"{column[0]}"' for column in rows.description]
    marks = ", ".join("?" * len(columns))
    target.executemany(f'INSERT INTO "{table}" ({", ".join(columns)}) VALUES ({marks})', rows)
