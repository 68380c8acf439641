"""Copying a library whole, and pointing what a warband has from it at the copies."""

import hashlib
import json
import re
from collections.abc import Sequence
from typing import Any
from uuid import UUID

from common.models import Library
from spells.models import Spell
from warbands.models import ItemType, RulesRevision, SoldierType
from warbands.services.journal import Change
from warbands.services.library import KINDS

_OWN_KEY = re.compile(r"own-[0-9a-f]{12}")
_MODELS: tuple[Any, ...] = tuple(dict.fromkeys(kind.model for kind in KINDS.values()))


def _key_in(library: UUID, key: str) -> str:
    """The key of an entry's copy follows from its own, so the two stay paired whatever is renamed."""
    return f"own-{hashlib.sha256(f'{library}/{key}'.encode()).hexdigest()[:12]}"


def _rekeyed(value: Any, keys: dict[str, str]) -> Any:
    return json.loads(_OWN_KEY.sub(lambda found: keys.get(found[0], found[0]), json.dumps(value)))


def copy_with_library(revision: RulesRevision) -> RulesRevision:
    """Return the same rules on a new campaign library, which has a copy of each entry, retired or not."""
    Library.objects.select_for_update().get(pk=revision.library_id)
    library = Library.objects.create(edition=revision.edition)
    shelves = {model: list(model.objects.filter(library=revision.library_id)) for model in _MODELS}
    keys = {entry.key: _key_in(library.pk, entry.key) for entries in shelves.values() for entry in entries}
    for model, entries in shelves.items():
        for entry in entries:
            entry.pk, entry.library, entry.key = None, library, keys[entry.key]
            entry.traits = _rekeyed(entry.traits, keys)
        model.objects.bulk_create(entries)
    return library.revisions.create(
        edition=revision.edition, rulings=revision.rulings, house_rules=_rekeyed(revision.house_rules, keys)
    )


def follow_copies(change: Change, libraries: Sequence[UUID]) -> None:
    """Move the warband's links from the first library to the last. Each is a copy of the one before.

    What it has keeps its own names and numbers.
    """
    first, *copies = libraries
    keys: dict[str, str] = {}
    ids: dict[tuple[object, int | None], int] = {}
    for model in _MODELS:
        there = dict(model.objects.filter(library=libraries[-1]).values_list("key", "pk"))
        for key, pk in model.objects.filter(library=first).values_list("key", "pk"):
            copied = key
            for library in copies:
                copied = _key_in(library, copied)
            if copied in there:
                keys[key], ids[model, pk] = copied, there[copied]
    if not keys:
        return

    def follow(row: Any, **links: object) -> None:
        fields = {
            name: ids.get((model, getattr(row, name)), getattr(row, name)) for name, model in links.items()
        }
        named = [name for name in ("traits", "source_key") if hasattr(row, name)]
        change.set(row, **fields, **{name: _rekeyed(getattr(row, name), keys) for name in named})
        vars(row).pop("effects", None)  # read from the traits once

    state = change.state
    for figure in (*state.figures, *state.preserved):
        follow(figure, source_id=SoldierType)
    for spell in state.spells:
        follow(spell, source_id=Spell)
    attached = [item for figure in state.everyone for item in state.attached_to(figure)]
    for item in (*state.items, *state.holdings, *attached):
        follow(item, source_id=ItemType, spell_id=Spell)
