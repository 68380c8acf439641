"""Copying every row from one database to another with the same tables.

dumpdata will not do: it cuts times to the millisecond, which can reorder games, and holds the site in memory.
"""

from itertools import islice

from django.apps.registry import Apps
from django.core.management.color import no_style
from django.db import transaction
from django.db.backends.base.base import BaseDatabaseWrapper as Database
from django.db.models import Model

_BATCH = 50  # rows, which may be photos


def replace_rows(apps: Apps, *, source: Database, target: Database) -> None:
    """All or nothing. Both databases check foreign keys on commit, so the tables may go in any order."""
    models = [model for model in apps.get_models(include_auto_created=True) if not model._meta.proxy]
    tables = [model._meta.db_table for model in models]
    with transaction.atomic(using=target.alias), target.cursor() as cursor:
        for statement in target.ops.sql_flush(no_style(), tables):
            cursor.execute(statement)
        for model in models:
            _copy_table(model, source, target)
        for statement in target.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)


def _copy_table(model: type[Model], source: Database, target: Database) -> None:
    """In plain SQL, since saving would renew `auto_now` times and write a parent's table twice."""
    fields, quote = [field for field in model._meta.local_fields if field.column], target.ops.quote_name
    columns = ", ".join(quote(str(field.column)) for field in fields)
    marks = ", ".join(["%s"] * len(fields))
    insert = f"INSERT INTO {quote(model._meta.db_table)} ({columns}) VALUES ({marks})"
    table = model._base_manager.using(source.alias).order_by()
    rows = table.values_list(*(field.attname for field in fields)).iterator(_BATCH)
    with target.cursor() as cursor:
        while batch := list(islice(rows, _BATCH)):
            cursor.executemany(
                insert,
                [
                    [field.get_db_prep_save(value, target) for field, value in zip(fields, row, strict=True)]
                    for row in batch
                ],
            )
