"""Spells and items coming into a warband, and items leaving it."""

from collections.abc import Iterable

from common._names import Names
from common.refusals import Refusal
from common.text import listed, quoted
from spells.models import Spell
from warbands.models import Item, ItemKind, ItemType, KnownSpell
from warbands.services.journal import Change
from warbands.state import State


def add_spell(change: Change, spell: Spell, *, learned_after_game: int | None = None) -> KnownSpell:
    if change.state.known(spell.pk):
        raise Refusal(f"{spell.name} is already known.", field="spell")
    return change.add(
        KnownSpell(
            source=spell,
            name=spell.name,
            base_number=spell.casting_number,
            relation=change.warband.school.relation_to(spell.school),
            traits=spell.traits,
            learned_after_game=learned_after_game,
        )
    )


def find_known_spell(state: State, name: str) -> KnownSpell:
    """By the name on the roster, or any that the catalogue has for it."""
    spellings = [
        (other, spell)
        for spell in reversed(state.spells)
        for other in (spell.name, spell.source.name, spell.source.key, *spell.source.aliases)
    ]
    if found := Names(spellings).get(name):
        return found
    raise Refusal(f"The wizard does not know {quoted(name)}.", field="spell")


def item_name(kind: ItemType, spell: Spell | None) -> str:
    if kind.names_a_spell and spell is None:
        raise Refusal(f"Name the spell for this {kind.name}.", field="spell")
    if spell is None:
        return kind.name
    if not kind.names_a_spell:
        raise Refusal(f"{kind.name} is not for any one spell.", field="spell")
    written = kind.kind in (ItemKind.GRIMOIRE, ItemKind.SCROLL)
    return f"{kind.name} of {spell.name}" if written else f"{kind.name} ({spell.name})"


def add_item(
    change: Change, kind: ItemType, spell: Spell | None = None, *, after_game: int | None = None
) -> Item:
    if kind.kind == ItemKind.BASE and change.state.base:
        raise Refusal(f"The warband already has a base, the {change.state.base.name}.")
    name = item_name(kind, spell)
    if kind.effects.spell and spell is None:
        spell = change.state.catalogue.spells.shipped(kind.effects.spell)
    return change.add(
        Item(
            source=kind,
            source_key=kind.key,
            spell=spell,
            spell_name=spell.name if spell else "",
            name=name,
            kind=kind.kind,
            summary=kind.summary,
            traits=kind.traits,
            sale_price=kind.sale_price,
            charges=kind.effects.charges or None,
            found_in_game=change.about_game or None,
            gained_after_game=change.game if after_game is None else after_game,
        )
    )


def lose_items(change: Change, items: Iterable[Item], how: str) -> str:
    """Returns their names, for the journal."""
    lost = list(items)
    for item in lost:
        change.set(item, gone=how)
    return listed(item.name for item in lost)


def return_to_vault(change: Change, items: Iterable[Item]) -> str:
    returned = list(items)
    for item in returned:
        change.set(item, carrier=None)
    return listed(item.name for item in returned)
