"""Rows as the database gives them, for code that reads thousands."""

from typing import Any, TypeVar
from uuid import UUID

from django.db import connection
from django.db.models import Model, QuerySet, UUIDField

M = TypeVar("M", bound=Model)

_ID: "UUIDField[UUID, UUID]" = UUIDField()


def plain_rows(values: QuerySet[Any, Any]) -> list[tuple[Any, ...]]:
    """A `values_list` as the database gives it, so that its ids match `stored_id` and not a model's.

    For thousands of rows, most of the ORM's time goes on making and hashing UUIDs.
    """
    with connection.cursor() as cursor:
        cursor.execute(*values.query.sql_with_params())
        return list(cursor.fetchall())


def stored_id(key: UUID) -> object:
    return _ID.get_db_prep_value(key, connection)


def rows_where(rows: QuerySet[M], field: str, key: UUID, **filters: int) -> list[M]:
    """A released name, which the site no longer uses."""
    return list(rows.filter(**{field: key}, **filters))
