"""What each out-of-game spell could do for a warband as it stands."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from spells.models import NO_SCHOOL, Spell
from warbands.models import Departure, Figure, ItemKind, ItemType, Mark, Marker, Role, SoldierType
from warbands.roster.places import no_place_for
from warbands.rules.rituals import Effect, Ritual
from warbands.rules.traits import stored_traits
from warbands.services import remedies
from warbands.services.figures import add_soldier, strike_off
from warbands.services.journal import Change
from warbands.services.options import Option, Outcome
from warbands.services.possessions import add_item
from warbands.state import State


@dataclass(frozen=True, kw_only=True)
class Occasion:
    state: State
    caster: Figure
    spell: Spell
    ritual: Ritual
    # The game just played, and whether the caster went down in it.
    last_game: int
    fell: bool = False

    def called(self, *, by_anyone: bool) -> Figure | None:
        """A figure still with the warband that this spell added."""
        mine = (f for f in self.state.figures if f.called_with == self.spell.key)
        return next((figure for figure in mine if by_anyone or figure.called_by_id == self.caster.pk), None)


def options_for(occasion: Occasion) -> list[Option]:
    return [option for effect in occasion.ritual.effects for option in _EFFECTS[effect](occasion)]


def _join(
    occasion: Occasion, kind: SoldierType, role: Role, change: Change, margin: int, **fields: object
) -> Outcome:
    called = {"called_by": occasion.caster, "called_with": occasion.spell.key}
    figure = add_soldier(change, kind, role=role, **called, **fields)
    if role == Role.SUMMONED:
        return Outcome(f"{figure} joins the warband for this game", effect="summoned", target=figure.number)
    return Outcome(f"{figure} joins the warband", effect="joined", target=figure.number)


def _creatures(occasion: Occasion, role: Role, closed: str = "") -> Iterator[Option]:
    for name, modifier in occasion.ritual.creatures.items():
        kind = occasion.state.catalogue.soldiers.shipped(name)
        reason = closed or no_place_for(occasion.state, role, kind.effects)
        yield Option(kind.name, partial(_join, occasion, kind, role), closed=reason, modifier=modifier)


def _one_for_the_warband(occasion: Occasion) -> str:
    present = occasion.called(by_anyone=True)
    return f"The warband already has {present}." if present else ""


def _companion(occasion: Occasion) -> Iterator[Option]:
    has = occasion.called(by_anyone=False)
    return _creatures(
        occasion, Role.SOLDIER, f"{occasion.caster.name} already has a companion, {has}." if has else ""
    )


def _phantom(occasion: Occasion) -> Iterator[Option]:
    for kind in occasion.state.catalogue.recruits:
        if not (kind.book or kind.library_id or kind.name in occasion.ritual.except_soldiers):
            traits = replace(kind.effects, phantom=True, apothecary=False)
            fields: dict[str, Any] = {
                "type_name": f"Illusionary {kind.name}"[:60],
                "summary": "Deals no damage, carries no treasure, and vanishes when hurt.",
                "traits": stored_traits(traits),
                "item_slots": 0,
            }
            closed = _one_for_the_warband(occasion) or no_place_for(occasion.state, Role.SUMMONED, traits)
            yield Option(kind.name, partial(_join, occasion, kind, Role.SUMMONED, **fields), closed=closed)


def _demon(occasion: Occasion) -> Iterator[Option]:
    state, ritual = occasion.state, occasion.ritual

    def call(change: Change, margin: int) -> Outcome:
        name = [name for name, needed in ritual.creatures.items() if margin >= needed][-1]
        return _join(occasion, state.catalogue.soldiers.shipped(name), Role.SUMMONED, change, margin)

    binding = state.known_as(ritual.then_cast)
    closed = _one_for_the_warband(occasion) if binding else f"The wizard must also know {ritual.then_cast}."
    yield Option("A bound demon", call, closed=closed, then_cast=binding)


def _boon(occasion: Occasion) -> Iterator[Option]:
    state, caster, ritual = occasion.state, occasion.caster, occasion.ritual
    marker = Marker(
        game=occasion.last_game + 1,
        figure=caster,
        mark=Mark.BOON,
        name=occasion.spell.name,
        traits=stored_traits(ritual.boon),
    )

    def grant(change: Change, margin: int) -> Outcome:
        change.add(marker)
        return Outcome(marker.description, effect="boon", target=caster.number, for_game=marker.game)

    # Only the next game's markers are in the state, and during a post-game that is the one just played.
    running = (
        state.marked(Mark.BOON, None if ritual.once_a_warband else caster)
        if marker.game == state.next_game
        else []
    )
    is_running = any(other.name == marker.name for other in running)
    yield Option(
        marker.description, grant, closed=f"{marker.name} is already in effect." if is_running else ""
    )


def _make(kind: ItemType, spell: Spell | None, change: Change, margin: int) -> Outcome:
    made = add_item(change, kind, spell)
    return Outcome(f"{made.name} is in the vault", effect="made", items=[made.name])


def _brew(occasion: Occasion) -> Iterator[Option]:
    for kind in occasion.state.catalogue.items_of(ItemKind.POTION):
        greater = bool(price := kind.effects.ingredients)
        if kind.effects.brewable and (occasion.caster.role == Role.WIZARD or not greater):
            yield Option(
                kind.name,
                partial(_make, kind, None),
                modifier=occasion.ritual.hard_modifier * greater,
                price=price,
            )


def _scrolls(occasion: Occasion, spells: Iterable[Spell]) -> Iterator[Option]:
    scroll = occasion.state.catalogue.items.shipped("Scroll")
    for spell in sorted(spells, key=lambda spell: spell.name):
        if spell.school.key != NO_SCHOOL:
            yield Option(spell.name, partial(_make, scroll, spell))


def _scroll_from_grimoire(occasion: Occasion) -> Iterator[Option]:
    state = occasion.state
    owned = {item.spell for item in state.items if item.kind == ItemKind.GRIMOIRE and item.spell}
    return _scrolls(occasion, (spell for spell in owned if not state.known(spell.pk)))


def _grimoire(occasion: Occasion) -> Iterator[Option]:
    grimoire = occasion.state.catalogue.items.shipped("Grimoire")
    for known in sorted(occasion.state.spells, key=lambda known: known.name):
        if known.source.school.key != NO_SCHOOL:
            yield Option(known.name, partial(_make, grimoire, known.source), then_cast=known)


def _embed(occasion: Occasion, *, cast_now: bool = False) -> Iterator[Option]:
    state = occasion.state
    for kind in state.catalogue.items_of(ItemKind.WEAPON, ItemKind.ARMOUR):
        enchantment = state.known_as("Enchant Weapon" if kind.kind == ItemKind.WEAPON else "Enchant Armour")
        if kind.effects.embeddable and not cast_now:
            yield Option(f"{kind.name}, enchanted in the game", partial(_make, kind, None))
        elif kind.effects.embeddable and enchantment:
            yield Option(f"{kind.name}, enchanted now", partial(_make, kind, None), then_cast=enchantment)


def _knowledge(occasion: Occasion) -> Iterator[Option]:
    closed = f"{occasion.caster.name} went down in this game." if occasion.fell else ""
    text = f"{occasion.ritual.xp} experience"
    outcome = Outcome(text, effect="experience")
    yield Option(text, lambda change, margin: outcome, closed=closed, xp=occasion.ritual.xp)


def _transcend(occasion: Occasion) -> Iterator[Option]:
    def transcend(change: Change, margin: int) -> Outcome:
        strike_off(change, occasion.caster, Departure.TRANSCENDED)
        text = f"{occasion.caster.name} leaves this world, and wins the campaign"
        return Outcome(text, effect="transcended", target=occasion.caster.number)

    yield Option("Leave this world", transcend)


_EFFECTS: dict[Effect, Callable[[Occasion], Iterable[Option]]] = {
    "summon": lambda occasion: _creatures(occasion, Role.SUMMONED, _one_for_the_warband(occasion)),
    "companion": _companion,
    "construct": lambda occasion: _creatures(occasion, Role.SOLDIER),
    "phantom": _phantom,
    "demon": _demon,
    "boon": _boon,
    "brew": _brew,
    "knowledge": _knowledge,
    "scroll": lambda occasion: _scrolls(occasion, (known.source for known in occasion.state.spells)),
    "scroll_from_grimoire": _scroll_from_grimoire,
    "grimoire": _grimoire,
    "embed": _embed,
    "enchant_and_embed": partial(_embed, cast_now=True),
    "cure_one": lambda occasion: remedies.single_cures(occasion.state, occasion.last_game),
    "cure_all": lambda occasion: remedies.full_cures(occasion.state, occasion.last_game),
    "mend": lambda occasion: remedies.mendings(occasion.state, occasion.last_game),
    "revive": lambda occasion: remedies.revivals(
        occasion.state, occasion.last_game, modifier=occasion.ritual.hard_modifier
    ),
    "transcend": _transcend,
}
