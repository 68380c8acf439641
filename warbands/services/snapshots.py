"""Rows as the journal keeps them.

A snapshot holds one row's `model` and `id`, and the `before` and `after` of the fields that changed.
`before` is None for a row that the entry made, and `after` for one that an undo removed.
"""

import json
from typing import Any, TypedDict

from django.apps import apps
from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import Model

Fields = dict[str, Any]


class Snapshot(TypedDict):
    model: str
    id: str
    before: Fields | None
    after: Fields | None


def fields_of(row: Model) -> Fields:
    values = {field.attname: getattr(row, field.attname) for field in row._meta.fields}
    del values["id"]
    values.pop("warband_id", None)
    plain: Fields = json.loads(json.dumps(values, cls=DjangoJSONEncoder))
    return plain


def snapshot(row: Model, before: Fields | None) -> Snapshot:
    after = fields_of(row)
    if before is not None:
        after = {name: value for name, value in after.items() if value != before[name]}
        before = {name: before[name] for name in after}
    return Snapshot(model=row._meta.model_name or "", id=str(row.pk), before=before, after=after)


def model_of(taken: Snapshot) -> type[Model]:
    return apps.get_model("warbands", taken["model"])


def restore(taken: Snapshot) -> Snapshot:
    """Put the row back as it was before, and return the snapshot of doing so."""
    row = model_of(taken)._default_manager.filter(pk=taken["id"])
    if taken["before"] is None:
        row.delete()
    else:
        row.update(**taken["before"])
    return Snapshot(model=taken["model"], id=taken["id"], before=taken["after"], after=taken["before"])
