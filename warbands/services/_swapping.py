"""Swapping a library's entry for the one that a book ships under its name."""

import json
from typing import Any

from django.db import transaction
from django.db.models import Q

from common.catalogue import EditionEntry, Shelf
from common.confirming import Loss
from common.models import Library
from common.refusals import Refusal
from common.users import User
from spells.models import Spell
from warbands.models import (
    HOLDINGS,
    INTANGIBLE,
    Action,
    DiceTable,
    Figure,
    Item,
    ItemType,
    KnownSpell,
    SoldierType,
    Warband,
)
from warbands.roster._tags import is_duplicate
from warbands.rules.lines import LineKind
from warbands.services._attaching import attach
from warbands.services._naming import catalogue_of
from warbands.services._taking_up import Update, renew, updates_for
from warbands.services.journal import Change, changing
from warbands.services.library import ContentKind, set_retired
from warbands.services.possessions import item_name
from warbands.state import State

_REASON = "swapped for the book's"
_COPIES: dict[type[EditionEntry], Any] = {
    ItemType: Item.objects.filter(gone=""),
    SoldierType: Figure.objects.filter(departure=""),
    Spell: KnownSpell.objects.filter(forgotten=False),
}


def namesakes(library: Library, kind: ContentKind, entries: list[EditionEntry]) -> dict[str, EditionEntry]:
    """Return the book's entry that each could be swapped for, by the key of the library's."""
    if not entries:
        return {}
    rows = ItemType.objects.exclude(kind__in=INTANGIBLE) if kind.model is ItemType else kind.model.objects
    shipped = rows.filter(edition=library.edition, library=None).exclude(book="")
    shelf = Shelf(filter(kind.holds, shipped), kind.noun)
    return {
        entry.key: match.thing
        for entry in entries
        if (match := shelf.match(entry.name))
        and _can_become(entry, match.thing)
        and (not entry.retired or _holders(library, entry))
    }


def _can_become(own: EditionEntry, theirs: EditionEntry) -> bool:
    """A copy has no spell to give one that names a spell, and a base cannot turn into a resource."""
    if not (isinstance(own, ItemType) and isinstance(theirs, ItemType)):
        return True
    return not theirs.names_a_spell and (own.kind not in HOLDINGS or own.kind == theirs.kind)


def _holders(library: Library, entry: EditionEntry) -> list[Warband]:
    """Of those that play from this library. One that is archived or away can swap when it is back."""
    if (copies := _COPIES.get(type(entry))) is None:
        return []
    has_it = Q(pk__in=copies.filter(source=entry).values("warband"))
    if isinstance(entry, Spell):
        has_it |= Q(pk__in=Item.objects.filter(gone="", spell=entry).values("warband"))
    return list(Warband.objects.filter(has_it, revision__library=library, archived=False).order_by("pk"))


def _namesake(library: Library, kind: ContentKind, entry: EditionEntry) -> EditionEntry:
    if theirs := namesakes(library, kind, [entry]).get(entry.key):
        return theirs
    raise Refusal(f"{entry.name} has already been swapped, or no book has one with that name.")


def _updates(state: State, own: EditionEntry, theirs: EditionEntry) -> list[Update]:
    if isinstance(theirs, Spell) and state.known(theirs.pk):
        return []
    updates = updates_for(state, instead={own: state.catalogue.amended(theirs)})
    return [update for update in updates if update.entry == theirs]


def preview_swap(*, library: Library, kind: ContentKind, entry: EditionEntry) -> Loss:
    theirs = _namesake(library, kind, entry)
    going = [] if entry.retired else [f"Your {entry.name}, which will be retired"]
    for warband in _holders(library, entry):
        updates = _updates(State(warband), entry, theirs)
        going += [
            f"{warband.name} has {each.was.rstrip('.')}. It becomes {each.now.rstrip('.')}"
            for each in updates
        ]
    staying = ["All gold already paid, and every game already played"]
    if theirs.book not in catalogue_of(library).rules.books:
        staying.append(
            f"Your choice of books. {theirs.book} is off, so switch it on to choose its {theirs.name}"
        )
    return Loss(
        question=f"Swap your {entry.name} for the one in {theirs.book}?",
        action="Swap",
        going=going,
        staying=staying,
    )


@transaction.atomic
def swap(*, library: Library, kind: ContentKind, entry: EditionEntry, by: User) -> EditionEntry:
    """Retire it, and give each warband that has it the book's instead. Returns the book's."""
    theirs = _namesake(library, kind, entry)
    for warband in _holders(library, entry):
        with changing(warband, Action.ADJUSTMENT, by=by) as change:
            if change.warband.revision.library_id == library.pk:  # it may have moved before it was locked
                _swap_copies(change, entry, theirs)
    Library.objects.select_for_update().get(pk=library.pk)
    set_retired(library=library, kind=kind, entry=entry, retired=True)
    for model in (ItemType, DiceTable):
        for other in model.objects.filter(library=library):
            if (traits := _renamed(other.traits, entry, theirs)) != other.traits:
                model.objects.filter(pk=other.pk).update(traits=traits)
    return theirs


def _renamed(traits: dict[str, Any], own: EditionEntry, theirs: EditionEntry) -> dict[str, Any]:
    renamed: dict[str, Any] = json.loads(json.dumps(traits).replace(own.key, theirs.key))
    return renamed


def _swap_copies(change: Change, own: EditionEntry, theirs: EditionEntry) -> None:
    for update in _updates(change.state, own, theirs):
        renew(change, update, reason=_REASON)
        for row, _ in update.rows:
            if isinstance(row, Figure):
                _complete_soldier(change, row)
            elif isinstance(row, Item):
                _complete_item(change, row)
    if isinstance(theirs, Spell):
        _swap_spell_in_items(change, own, theirs)
    if change.lines:
        change.entry.summary = f"Swapped the library's {own.name} for the one in {theirs.book}"


def _complete_soldier(change: Change, soldier: Figure) -> None:
    for kind in map(change.state.catalogue.attachment, soldier.effects.comes_with):
        if not is_duplicate(change.state, kind, soldier):
            attach(change, kind, soldier)


def _complete_item(change: Change, item: Item) -> None:
    if item.is_locked:  # the warband has been using it
        change.set(item, unlocked=True)
    if item.effects.spell:
        spell = change.state.catalogue.spells.shipped(item.effects.spell)
        change.set(item, spell=spell, spell_name=spell.name)


def _swap_spell_in_items(change: Change, own: EditionEntry, theirs: Spell) -> None:
    for item in (*change.state.items, *change.state.holdings):
        change.set(item, traits=_renamed(item.traits, own, theirs))
        if item.spell_id == own.pk and item.source:
            change.set(item, spell=theirs, spell_name=theirs.name, name=item_name(item.source, theirs))
            text = f"{item.name} now holds the spell from {theirs.book}"
            change.note(text, LineKind.ADJUSTED, part="item", amount=0, item=item.name, reason=_REASON)
