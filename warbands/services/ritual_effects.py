"""What each out-of-game spell could do for a warband as it stands."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, TypeVar

from common.catalogue import key_of
from common.text import fold, listed
from spells.models import NO_SCHOOL, Spell
from warbands.models import Departure, Figure, ItemKind, ItemType, Mark, Marker, Role, SoldierType
from warbands.roster._tags import cannot_have, lacking, traits_on_joining
from warbands.roster.places import most_companions, no_place_for
from warbands.roster.prices import cannot_afford, cannot_hire, ingredients_price, price_unknown
from warbands.roster.spells import ritual_of
from warbands.rules.rituals import Effect, Ritual
from warbands.rules.traits import stored_traits
from warbands.services import remedies
from warbands.services._attaching import attach
from warbands.services._rites import spell_options
from warbands.services.figures import add_soldier, strike_off
from warbands.services.journal import Change
from warbands.services.options import Option, Outcome
from warbands.services.possessions import add_item
from warbands.state import State

_T = TypeVar("_T")


@dataclass(frozen=True, kw_only=True)
class Occasion:
    state: State
    caster: Figure
    spell: Spell
    ritual: Ritual
    # The game just played, and whether the caster went down in it.
    last_game: int
    fell: bool = False

    def own(self, by_spell: Mapping[str, _T]) -> list[_T]:
        """What a status has for this spell."""
        return [value for name, value in by_spell.items() if key_of(name) == self.spell.key]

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
    for _, status in change.state.statuses:
        for name in occasion.own(status.creatures_get):
            attach(change, change.state.catalogue.attachment(name), figure)
    if role == Role.SUMMONED:
        return Outcome(f"{figure} joins the warband for this game", effect="summoned", target=figure.number)
    return Outcome(f"{figure} joins the warband", effect="joined", target=figure.number)


def _join_at_a_price(
    occasion: Occasion, kind: SoldierType, role: Role, price: int, change: Change, margin: int
) -> Outcome:
    """Unlike an option's price, it is paid only if the spell works."""
    outcome = _join(occasion, kind, role, change, margin)
    outcome.gold = -price
    return outcome


def _creatures(occasion: Occasion, role: Role, closed: str = "") -> Iterator[Option]:
    state, creatures = occasion.state, dict(occasion.ritual.creatures)
    for _, status in state.statuses:
        for more in occasion.own(status.creatures):
            creatures |= more
    for name, modifier in creatures.items():
        kind = state.catalogue.soldiers.shipped(name)
        rank = Role.SOLDIER if kind.effects.takes_no_place else role  # so there is room for it to stay
        price = kind.price if kind.book and not kind.for_hire else 0
        reason = (
            closed
            or cannot_have(state, kind.effects)
            or no_place_for(state, rank, traits_on_joining(state, kind))
        )
        yield Option(
            f"{kind.name}, for {price} gc" if price else kind.name,
            partial(_join_at_a_price, occasion, kind, rank, price),
            fold(kind.name),
            reason or cannot_afford(price, state.warband.gold),
            modifier,
        )


def _one_for_the_warband(occasion: Occasion) -> str:
    present = occasion.called(by_anyone=True)
    return f"The warband already has {present}." if present else ""


def _companion(occasion: Occasion) -> Iterator[Option]:
    state, caster = occasion.state, occasion.caster
    has = [
        str(f) for f in state.figures if (f.called_with, f.called_by_id) == (occasion.spell.key, caster.pk)
    ]
    closed = f"{caster.name} already has {'companions' if has[1:] else 'a companion'}, {listed(has)}."
    return _creatures(occasion, Role.SOLDIER, closed if len(has) >= most_companions(state) else "")


def _recruit(occasion: Occasion) -> Iterator[Option]:
    """Any soldier who could be hired, for nothing."""
    for kind in occasion.state.catalogue.recruits:
        closed = cannot_hire(occasion.state, kind)
        yield Option(kind.name, partial(_join, occasion, kind, Role.SOLDIER), closed=closed)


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
    rules = occasion.state.rules
    unempowered = 0 if rules.greater_potions_empowered else rules.out_of_game_empowering
    for kind in occasion.state.catalogue.items_of(ItemKind.POTION):
        greater = bool(kind.effects.ingredients)
        if kind.effects.brewable and (occasion.caster.role == Role.WIZARD or not greater):
            yield Option(
                kind.name,
                partial(_make, kind, None),
                modifier=(occasion.ritual.hard_modifier - unempowered) * greater,
                closed=lacking(occasion.state, kind.effects.needs) or price_unknown(kind, "ingredients"),
                price=ingredients_price(occasion.state, kind),
            )


def _scrolls(occasion: Occasion, spells: Iterable[Spell]) -> Iterator[Option]:
    scroll = occasion.state.catalogue.items.shipped("Scroll")
    for spell in sorted(spells, key=lambda spell: spell.name):
        ritual = ritual_of(occasion.state, spell, spell.traits)
        if spell.school.key != NO_SCHOOL and (ritual is None or ritual.from_a_scroll):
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


def _rite(occasion: Occasion) -> Iterable[Option]:
    rite, spell = occasion.ritual.rite, occasion.spell.name
    return spell_options(occasion.state, rite, spell, occasion.caster, occasion.last_game) if rite else ()


_EFFECTS: dict[Effect, Callable[[Occasion], Iterable[Option]]] = {
    "summon": lambda occasion: _creatures(occasion, Role.SUMMONED, _one_for_the_warband(occasion)),
    "companion": _companion,
    "construct": lambda occasion: _creatures(occasion, Role.SOLDIER),
    "recruit": _recruit,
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
    "rite": _rite,
}
