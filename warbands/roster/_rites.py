"""What a rite would cost a warband as it stands, and why it cannot be done."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import permutations

from common.numbers import plain
from common.text import counted, fold
from warbands.models import Departure, Figure, Item, ItemKind, ItemType, Role
from warbands.roster._lost_levels import owes_advances
from warbands.roster._tags import (
    cannot_attach,
    cannot_have,
    figure_tags,
    has_tag,
    item_tags,
    lacking,
    soldier_tags,
    traits_of,
)
from warbands.roster.figures import figure_card
from warbands.roster.kit import no_slot_for
from warbands.roster.places import no_place_for, roster_places
from warbands.roster.prices import price_unknown
from warbands.rules._needs import Needs, unfit
from warbands.rules._rites import Rite
from warbands.rules.traits import SoldierTraits
from warbands.state import State


@dataclass(frozen=True, kw_only=True)
class Undertaking:
    """One way of doing a rite."""

    rite: Rite
    subject: Figure | None
    item: Item | None = None
    chosen: tuple[ItemType, ...] = ()
    times: int = 1


def subjects_of(state: State, rite: Rite, *, last_game: int, bearer: Figure | None = None) -> list[Figure]:
    if rite.subject == "fallen":
        since = state.latest_wizard.joined_after_game
        dead = (f for f in state.everyone if f.departure == Departure.DIED and last_game > since)
        return [f for f in dead if f.left_after_game == last_game and f.role != Role.SUMMONED]
    if rite.subject == "departed":
        left = (figure for figure in state.everyone if figure.departure == Departure.LEFT)
        return [figure for figure in left if not lacking(state, rite.needs, figure)]
    if rite.subject == "figure":
        return [figure for figure in state.figures if figure.role != Role.SUMMONED]
    one = bearer if rite.subject == "bearer" and bearer else state.wizard
    return [one] if one else []


def suited(state: State, rite: Rite, figures: list[Figure]) -> list[Figure]:
    """Those that meet its requirements. Failing that, the nearest, whose reason says most."""
    if able := [figure for figure in figures if not lacking(state, rite.needs, figure)]:
        return able
    of_the_kind = Needs(figure=rite.needs.figure)
    return sorted(figures, key=lambda figure: bool(lacking(state, of_the_kind, figure)))[:1]


def _shares(state: State, plan: Undertaking) -> int:
    if not (cost := plan.rite.cost).per_member:
        return plan.times
    members = (figure for figure in state.figures if figure.role != Role.SUMMONED)
    return plan.times * sum(not has_tag(figure_tags(state, figure), cost.exempt) for figure in members)


def gold_for(state: State, plan: Undertaking) -> int:
    return plan.rite.cost.gold * _shares(state, plan) + sum(kind.price or 0 for kind in plan.chosen)


def counters_for(state: State, plan: Undertaking) -> dict[ItemType, int]:
    costs = plan.rite.cost.counters.items()
    return {state.catalogue.attachment(name): each * _shares(state, plan) for name, each in costs}


def items_for(state: State, plan: Undertaking) -> Iterator[tuple[str, Item | None]]:
    """What it uses up, each with the one that the warband would give: from the vault if it can."""
    cost = plan.rite.cost
    owned = sorted(
        (item for item in state.items if item.charges != 0), key=lambda item: bool(item.carrier_id)
    )
    if cost.itself and plan.item:
        yield plan.item.name, plan.item if plan.item.charges != 0 else None
    if cost.item:
        yield cost.item, next((item for item in owned if has_tag(item_tags(item), [cost.item])), None)
    for name in (kind.effects.spell for kind in plan.chosen if cost.grimoire and kind.effects.spell):
        spell = state.catalogue.spells.shipped(name)
        grimoires = (item for item in owned if item.kind == ItemKind.GRIMOIRE and item.spell_id == spell.pk)
        yield f"Grimoire of {spell.name}", next(grimoires, None)


def roll_needed(state: State, rite: Rite) -> int | None:
    """For a rite with a roll of its own."""
    if (roll := rite.roll) is None:
        return None
    stat = figure_card(state, state.wizard).stat(roll.stat).effective if roll.stat and state.wizard else 0
    held = {fold(name): amount for name, amount in state.counters.items()}
    added = sum(held.get(fold(name), 0) * factor for name, factor in roll.counters.items())
    return roll.needs - int(stat) - added - rite.modifier


def cannot_pay(state: State, plan: Undertaking) -> str:
    """In anything but gold."""
    cost, banked = plan.rite.cost, max(0, state.warband.xp_banked)
    if cost.level and (owed := owes_advances(state)):
        return owed
    if (xp := cost.xp * plan.times + cost.level * state.rules.xp_per_level) > banked:
        return (
            f"That costs {'a level, at ' * cost.level}{plain(xp)} experience, and {plain(banked)} is banked."
        )
    for kind, amount in counters_for(state, plan).items():
        if amount > (held := state.counters[kind.name]):
            return f"That costs {kind.name}: {plain(amount)}, and the warband has {plain(held)}."
    return next((f"The warband needs: {name}." for name, item in items_for(state, plan) if item is None), "")


def cannot_undergo(state: State, rite: Rite, subject: Figure | None) -> str:
    """Whatever is chosen."""
    if reason := lacking(state, rite.needs, subject):
        return reason
    success, catalogue = rite.success, state.catalogue
    if rite.needs_a_place and (reason := no_place_for(state, Role.SOLDIER, SoldierTraits())):
        return reason
    if success.figure:
        traits = catalogue.soldiers.shipped(success.figure).effects
        return cannot_have(state, traits) or no_place_for(state, Role.SOLDIER, traits)
    if subject is None:
        return ""
    if subject.departure and success.fate == "revived":
        return no_place_for(state, subject.role, subject.effects)
    # What it takes away first may be what would stand in the way.
    kinds = [] if success.loses else [catalogue.attachment(name) for name in success.attach]
    return cannot_receive(state, kinds, subject)


def cannot_receive(state: State, kinds: Sequence[ItemType], subject: Figure) -> str:
    reasons = (cannot_attach(state, kind, subject) or no_slot_for(state, subject, kind) for kind in kinds)
    return next(filter(None, reasons), "")


def cannot_choose(state: State, rite: Rite, kind: ItemType, subject: Figure | None) -> str:
    if reason := price_unknown(kind):
        return reason
    if rite.success.figure:
        newcomer = Counter(soldier_tags(state.catalogue.soldiers.shipped(rite.success.figure)))
        return cannot_have(state, kind.effects) or unfit(kind.effects.needs or Needs(), newcomer)
    reason = cannot_receive(state, [kind], subject) if subject else cannot_have(state, kind.effects)
    if not reason and rite.cost.grimoire:
        return cannot_pay(state, Undertaking(rite=rite, subject=subject, chosen=(kind,)))
    return reason


def _mismatch(chosen: Sequence[ItemType]) -> str:
    for kind, other in permutations(chosen, 2):
        needs, tags = kind.effects.needs or Needs(), item_tags(other)
        if has_tag(tags, needs.not_alongside) or (needs.alongside and not has_tag(tags, needs.alongside)):
            return f"“{kind.name}” cannot be combined with “{other.name}”."
    return ""


def _no_rank_for(state: State, plan: Undertaking) -> str:
    """Where what is attached would make one specialist too many."""
    success, subject = plan.rite.success, plan.subject
    kinds = (*map(state.catalogue.attachment, success.attach), *plan.chosen)
    if not any(kind.effects.rank == "specialist" for kind in kinds):
        return ""
    if not success.figure and (
        subject is None or subject.role != Role.SOLDIER or traits_of(state, subject).specialist
    ):
        return ""
    places = roster_places(state)
    if (limit := places.specialist_limit) is None or places.specialists < limit:
        return ""
    return f"That makes a specialist, and the warband may have {counted(limit, 'specialist')}."


def _overfills(state: State, plan: Undertaking) -> str:
    """Return the limit of a counter's own that success would break."""
    for name, amount in plan.rite.success.counters.items():
        kind = state.catalogue.attachment(name)
        for most in (limit.at(state.level) for limit in kind.effects.limits if amount > 0):
            if state.counters[kind.name] + amount * plan.times > most:
                return f"{kind.name} can go no higher than {most} at level {state.level}."
    return ""


def cannot_undertake(state: State, plan: Undertaking) -> str:
    """For any reason but gold."""
    choices = (cannot_choose(state, plan.rite, kind, plan.subject) for kind in plan.chosen)
    return (
        cannot_undergo(state, plan.rite, plan.subject)
        or next(filter(None, choices), "")
        or _mismatch(plan.chosen)
        or _no_rank_for(state, plan)
        or _overfills(state, plan)
        or cannot_pay(state, plan)
    )
