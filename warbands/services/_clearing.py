"""Deleting a player's own content and house rules, unless a warband that stays has used them."""

import json
from collections.abc import Iterable
from contextlib import suppress

from django.db import transaction
from django.db.models import Model, ProtectedError

from common.models import Library
from common.users import User
from warbands.models import Entry
from warbands.services.library import KINDS
from warbands.services.snapshots import Snapshot, model_of


class _Mentions:
    """What journals name inside their JSON, where no foreign key protects it."""

    def __init__(self, snapshots: list[Snapshot]) -> None:
        self._text = json.dumps(snapshots)
        self._rows = {
            (field.related_model, str(values[field.attname]))
            for taken in snapshots
            for values in (taken["before"] or {}, taken["after"] or {})
            for field in model_of(taken)._meta.fields
            if field.is_relation and field.attname in values
        }

    def __contains__(self, row: Model) -> bool:
        key = getattr(row, "key", None)
        return (type(row), str(row.pk)) in self._rows or (key is not None and key in self._text)


def _mentions_of(user: User) -> _Mentions:
    # Any warband that was ever the player's has an entry of theirs, even if another has claimed it since.
    journals = Entry.objects.filter(warband__in=Entry.objects.filter(by=user).values("warband"))
    return _Mentions([taken for changes in journals.values_list("changes", flat=True) for taken in changes])


def _content_of(library: Library) -> list[Model]:
    return [row for kind in KINDS.values() for row in kind.entries(library)]


def clear_libraries(libraries: Iterable[Library], user: User) -> None:
    mentions = _mentions_of(user)
    for library in libraries:
        for revision in library.revisions.all():
            _delete_unless_used([revision], mentions)
        # All or none, since one definition may name another.
        _delete_unless_used(_content_of(library), mentions)
        _delete_unless_used([library], mentions)


def clear_if_unused(library: Library, user: User) -> None:
    """Delete all of a library, or none of it if any warband has a use for any part."""
    _delete_unless_used([*library.revisions.all(), *_content_of(library), library], _mentions_of(user))


def _delete_unless_used(rows: list[Model], mentions: _Mentions) -> None:
    if not any(row in mentions for row in rows):
        with suppress(ProtectedError), transaction.atomic():
            for row in rows:
                row.delete()
