"""Spells and items coming into a warband."""

from common.refusals import Refusal
from common.text import fold, quoted
from spells.models import Spell
from warbands.models import Item, ItemKind, ItemType, KnownSpell
from warbands.rules.treasure import Find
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
            learned_after_game=learned_after_game,
        )
    )


def find_known_spell(state: State, name: str) -> KnownSpell:
    """By the name on the roster, or any that the catalogue has for it."""
    wanted = fold(name)
    for spell in state.spells:
        if wanted in map(fold, (spell.name, spell.source.name, *spell.source.aliases)):
            return spell
    raise Refusal(f"The wizard does not know {quoted(name)}.", field="spell")


def add_item(
    change: Change, kind: ItemType, spell: Spell | None = None, *, after_game: int | None = None
) -> Item:
    if kind.names_a_spell and spell is None:
        raise Refusal(f"Name the spell for this {kind.name}.", field="spell")
    if spell and not kind.names_a_spell:
        raise Refusal(f"{kind.name} is not for any one spell.", field="spell")
    name = kind.name
    if spell:
        written = kind.kind in (ItemKind.GRIMOIRE, ItemKind.SCROLL)
        name = f"{kind.name} of {spell.name}" if written else f"{kind.name} ({spell.name})"
    return change.add(
        Item(
            source=kind,
            spell=spell,
            spell_name=spell.name if spell else "",
            name=name,
            kind=kind.kind,
            summary=kind.summary,
            gained_after_game=change.game if after_game is None else after_game,
        )
    )


def add_find(change: Change, find: Find, *, after_game: int | None = None) -> Item:
    catalogue = change.state.catalogue
    kind = catalogue.items.shipped(find.item)
    spell = catalogue.spells.shipped(find.spell) if find.spell else None
    return add_item(change, kind, spell, after_game=after_game)
