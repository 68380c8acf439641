"""A copy of a warband to try things on. It goes through the warband's file, so it gets dice of its own."""

import re
from functools import partial
from itertools import count
from typing import Any

from django.core.exceptions import PermissionDenied
from django.db.models import OuterRef, Subquery

from common import quotas
from common.drafts import importing
from common.models import Library
from common.text import NAME_LENGTH
from common.users import User
from warbands.models import Warband
from warbands.rules.lines import LineKind
from warbands.services.journal import Change
from warbands.transfer._importing import warband_from
from warbands.transfer.own import export_warband
from warbands.transfer.uploads import receiving

_SAYS_COPY = re.compile(r" \(copy(?: \d+)?\)$")


def copy_warband(*, warband: Warband, by: User) -> Warband:
    """Return a new warband in no campaign, with this one's history, rules and pictures."""
    if warband.owner_id != by.pk:
        raise PermissionDenied("Only its owner can copy a warband.")
    quotas.check_warbands(by)  # before waiting for a turn
    with receiving(partial(export_warband, warband), by=by) as upload:
        written = upload.document["warband"].fields
        note = partial(_note_the_copy, original=written["name"])
        _rename(written, _name_for_a_copy(written["name"], by))
        library = warband.revision.library
        with importing(by):
            if library.owner_id != by.pk:  # among the player's own, an entry of the same name would win
                library = Library.objects.create(owner=by, edition=library.edition, is_for_a_copy=True)
            copy = warband_from(document=upload.document, by=by, note=note, library=library)
    _restore_authors(copy, warband)
    return copy


def _name_for_a_copy(name: str, owner: User) -> str:
    taken, stem = set(owner.warbands.values_list("name", flat=True)), _SAYS_COPY.sub("", name)
    endings = (" (copy)" if number == 1 else f" (copy {number})" for number in count(1))
    names = (stem[: NAME_LENGTH - len(ending)].rstrip() + ending for ending in endings)
    return next(name for name in names if name not in taken)


def _rename(written: dict[str, Any], name: str) -> None:
    """Throughout its journal, so that no undo gives the copy the original's name."""
    changes = (change for entry in written["journal"] for change in entry["changes"])
    sides = (each[side] for each in changes if each["table"] == "warband" for side in ("before", "after"))
    for fields in (written, *sides):
        if "name" in fields:
            fields["name"] = name


def _note_the_copy(change: Change, *, original: str) -> None:
    change.note(f"Copied from {original}", LineKind.COPIED, name=original)
    change.set(change.warband, archived=False)


def _restore_authors(copy: Warband, original: Warband) -> None:
    """A file has only an organiser's name, which would outlast the deletion of their account."""
    authored = original.entries.exclude(by=None)
    author = Subquery(authored.filter(position=OuterRef("position")).values("by"))
    copy.entries.filter(by=None, position__in=authored.values("position")).update(by=author, by_name="")
