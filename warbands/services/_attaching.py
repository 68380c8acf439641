"""Attachments, statuses and counters coming into a warband."""

from common._names import Names
from common.catalogue import key_of
from common.numbers import signed
from spells.models import Spell
from warbands.models import Figure, Item, ItemKind, ItemType
from warbands.roster.spells import casting_aids
from warbands.services.journal import Change
from warbands.services.possessions import add_item
from warbands.state import State


def attach(change: Change, kind: ItemType, figure: Figure) -> Item:
    """With no check: `warbands.roster._tags.cannot_attach` says whether a player may choose it."""
    attachment = add_item(change, kind)
    change.set(attachment, carrier=figure)
    return attachment


def add_unlisted(change: Change, kind: ItemKind, name: str, **fields: object) -> Item:
    """An attachment or counter that the catalogue does not have."""
    found = {"found_in_game": change.about_game or None, "gained_after_game": change.game}
    return change.add(Item(kind=kind, name=name, source_key=key_of(name)[:80], **found, **fields))


def counter_named(state: State, written: str) -> str:
    """The name of the counter that a player means: one that is kept already, a book's, or a new one."""
    known = [row.name for row in state.counter_rows] + [kind.name for kind in state.catalogue.counters]
    return Names((name, name) for name in known).get(written) or written


def count(change: Change, counter: ItemType | str, amount: int) -> str:
    """Add to a counter, or take from it as far as 0. Returns the change in words, if there is one."""
    if isinstance(counter, str):
        counter = next((k for k in change.state.catalogue.counters if k.key == key_of(counter)), counter)
    name = counter if isinstance(counter, str) else counter.name
    if not (amount := max(amount, -change.state.counters[name])):
        return ""
    row = (
        add_unlisted(change, ItemKind.COUNTER, name)
        if isinstance(counter, str)
        else add_item(change, counter)
    )
    change.set(row, amount=amount)
    return f"{name} {signed(amount)}"


def spend_casting_aids(change: Change, spell: Spell, caster: Figure | None) -> None:
    for aid, _ in casting_aids(change.state, spell, caster):
        if aid.kind == ItemKind.COUNTER:
            count(change, aid.source or aid.name, -change.state.counters[aid.name])
        else:
            change.set(aid, gone="used")
