"""Ways round the ORM's overheads, for the pages whose speed is measured."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeVar
from uuid import UUID

from django.db import connection
from django.db.models import Model, QuerySet, UUIDField

M = TypeVar("M", bound=Model)

_ID: "UUIDField[UUID, UUID]" = UUIDField()
_STAND_IN = UUID(int=0)


def plain_rows(values: QuerySet[Any, Any]) -> list[tuple[Any, ...]]:
    """A `values_list` as the database gives it, so that its ids match `stored_id` and not a model's.

    For thousands of rows, most of the ORM's time goes on making and hashing UUIDs.
    """
    return _fetch(*values.query.sql_with_params())


def rows_of_kept_query(build: Callable[[M], QuerySet[Any, Any]], row: M) -> list[tuple[Any, ...]]:
    """`plain_rows(build(row))`, where `build` reads only what never changes in `row`. Its SQL is kept."""
    return _fetch(*_sql_built(build, row))


@lru_cache(maxsize=256)
def _sql_built(build: Callable[[M], QuerySet[Any, Any]], row: M) -> tuple[str, tuple[Any, ...]]:
    return build(row).query.sql_with_params()


def _fetch(sql: str, values: tuple[Any, ...]) -> list[tuple[Any, ...]]:
    with connection.cursor() as cursor:
        cursor.execute(sql, values)
        return list(cursor.fetchall())


def stored_id(key: UUID) -> object:
    return _ID.get_db_prep_value(key, connection)


def read_id(stored: UUID | str) -> UUID:
    """The reverse of `stored_id`."""
    return stored if isinstance(stored, UUID) else UUID(stored)


def rows_where(rows: QuerySet[M], field: str, key: UUID, **filters: int) -> list[M]:
    """`rows.filter(field=key, **filters)`, for a queryset that is a constant.

    Its SQL is kept, since for a few rows that takes longer to write than to run.
    """
    if rows.query.select_related:  # which a raw query cannot fill in
        return list(rows.filter(**{field: key}, **filters))
    sql, values = _sql_of(rows, field, **filters)
    stand_in, wanted = stored_id(_STAND_IN), stored_id(key)
    return list(rows.model._default_manager.raw(sql, [wanted if one == stand_in else one for one in values]))


@lru_cache(maxsize=512)
def _sql_of(rows: QuerySet[Any], field: str, **filters: int) -> tuple[str, tuple[Any, ...]]:
    return rows.filter(**{field: _STAND_IN}, **filters).query.sql_with_params()
