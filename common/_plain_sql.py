"""Small queries that most requests make. The ORM takes longer to write them than the database to run them."""

from collections.abc import Sequence
from typing import Any, TypeVar
from uuid import UUID

from django.db import connection
from django.db.models import Model

from common.rows import stored_id

M = TypeVar("M", bound=Model)


def rows_by_sql(model: type[M], column: str, keys: Sequence[UUID], condition: str = "TRUE") -> list[M]:
    """Return the rows whose `column` is one of `keys`, in the model's order. `condition` is our own SQL."""
    if not keys:
        return []
    quote, places = connection.ops.quote_name, ", ".join(["%s"] * len(keys))
    sql = f"SELECT * FROM {quote(model._meta.db_table)} WHERE {quote(column)} IN ({places}) AND {condition}"
    if model._meta.ordering:
        sql += f" ORDER BY {', '.join(quote(str(name)) for name in model._meta.ordering)}"
    return list(model._default_manager.raw(sql, [stored_id(key) for key in keys]))


def has_rows(model: type[Model], column: str, key: object) -> bool:
    quote = connection.ops.quote_name
    with connection.cursor() as cursor:
        sql = f"SELECT 1 FROM {quote(model._meta.db_table)} WHERE {quote(column)} = %s LIMIT 1"
        keys: list[Any] = [stored_id(UUID(str(key)))]
        cursor.execute(sql, keys)
        return cursor.fetchone() is not None
