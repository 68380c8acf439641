"""A base, and what it brings in after each game."""

from collections.abc import Mapping
from dataclasses import replace

from common.confirming import Loss
from common.dice import Dice, Throw
from common.numbers import plain
from common.refusals import Refusal
from common.users import User
from warbands.models import Action, Entry, Item, ItemKind, ItemType, Mark, Role, Warband
from warbands.roster.offers import ForSale, for_sale
from warbands.roster.places import roster_places
from warbands.rules.lines import Facts, LineKind
from warbands.services._further_dice import dice_called, further_dice
from warbands.services._loot import roller
from warbands.services.journal import Change, changing
from warbands.services.possessions import add_item, lose_items
from warbands.services.treasure import describe_haul, store_finds, store_the_rest
from warbands.state import State

BASE_DICE = "base"
ROLL_FOR_BASE = "roll"
VICTIM = "victim"


def left_behind(state: State) -> list[Item]:
    """What a move would lose."""
    keep = state.rules.new_base_keeps_resources or state.base is None
    return [held for held in state.holdings if held.kind == ItemKind.BASE or not keep]


def cannot_move_to(state: State, kind: ItemType) -> str:
    base = state.base
    if not base and state.warband.games_played == state.latest_wizard.joined_after_game:
        return "You can choose a base after your first game."
    if base and base.source_id == kind.pk:
        return "This is your base."
    if base and not state.rules.may_change_base:
        return "These rules do not let a warband change its base."
    kept = [held.effects for held in state.holdings if held not in left_behind(state)]
    now = roster_places(state)
    if not now.excess and (excess := replace(now, holdings=[*kept, kind.effects]).excess):
        return f"With that base the warband could have only {excess}. Dismiss one first."
    return state.catalogue.switched_off(kind) or state.suspended("base")


def base_offers(state: State) -> list[ForSale[ItemType]]:
    kinds = state.catalogue.items_of(ItemKind.BASE)
    return [for_sale(state, kind, kind.price or 0, cannot_move_to(state, kind)) for kind in kinds]


def preview_move(*, warband: Warband, location: str) -> Loss:
    state = State(warband)
    kind = _base_called(state, location)
    lost = left_behind(state)
    resources = [held for held in lost if held.kind != ItemKind.BASE]
    going = [f"Your {held.name}, with no refund" for held in resources]
    # One base for another is no loss in itself.
    if state.base and (resources or kind.price):
        going.append(f"The {state.base.name}")
        going += [f"{plain(kind.price)} gc, for the {kind.name}"] if kind.price else []
    staying = [f"Your {held.name}" for held in state.holdings if held not in lost]
    return Loss(
        question=f"Move to the {kind.name}?",
        action="Move",
        going=going,
        staying=[*staying, "The vault, and everything your figures carry"],
    )


def _base_called(state: State, location: str) -> ItemType:
    kind = state.catalogue.items.find(location, field="location")
    if kind.kind != ItemKind.BASE:
        raise Refusal(f"{kind.name} is not a base.", field="location")
    return kind


def move_to_base(*, warband: Warband, location: str, by: User) -> Entry:
    with changing(warband, Action.ITEMS, by=by) as change:
        kind = _base_called(change.state, location)
        change.require(cannot_move_to(change.state, kind), field="location")
        change.pay(kind.price or 0, f"Moved into the {kind.name}", LineKind.MOVED, item=kind.name)
        if left := left_behind(change.state):
            lost = lose_items(change, left, "left behind")
            change.note(f"Left behind: {lost}", LineKind.LOST, items=[held.name for held in left])
        add_item(change, kind)
    return change.entry


def collect_income(change: Change, throw: Throw, further: Mapping[str, Throw] | None = None) -> None:
    """`throw` is the base's. A carried item pays only if its bearer played."""
    state, further = change.state, further or {}
    absent = {figure.pk for figure in state.figures if figure.misses_game == state.next_game}
    absent |= {marker.figure_id for marker in state.marked(Mark.STAYS_BEHIND)}
    for held in state.working:
        traits = held.effects
        is_new = held in change.added
        if is_new or (held.carrier_id in absent and not traits.in_vault):
            continue
        if traits.gold_per_game or traits.xp_per_game:
            change.note(
                f"From the {held.name}",
                LineKind.INCOME,
                gold=traits.gold_per_game,
                xp=traits.xp_per_game,
                item=held.name,
            )
        if traits.table and held.kind == ItemKind.BASE:
            _roll(change, held, change.dice(BASE_DICE, throw))
        elif traits.table and held.source_key in change.throws:  # another of the same
            _roll(change, held, further_dice(change, further, held.name, held.name))
        elif traits.table:
            _roll(change, held, dice_called(change, further, held.name, held.source_key))


def _roll(change: Change, held: Item, dice: Dice) -> None:
    if held.effects.optional_roll and not dice.ask(ROLL_FOR_BASE, f"Search the {held.name}, risking a trap"):
        change.note(
            f"The {held.name} is left alone", LineKind.INCOME, dice=dice, item=held.name, declined=True
        )
        return
    haul = roller(change, dice).on(held.effects.table)
    items = store_finds(change, haul, dice)
    found = "; ".join(filter(None, [describe_haul(haul, items), store_the_rest(change, haul, dice)]))
    facts = Facts(item=held.name, items=items)
    members = {str(f.pk): f for f in reversed(change.state.figures) if f.role != Role.SUMMONED}
    if haul.trap and members:
        victim = members[
            dice.select(VICTIM, "Who springs the trap?", {key: str(f) for key, f in members.items()})
        ]
        change.set(victim, misses_game=change.game + 1)
        found = f"a trap, and {victim} misses game {change.game + 1}"
        facts |= Facts(figure=victim.number, misses_game=change.game + 1)
    text = f"The {held.name} yields {found or 'nothing'}"
    change.note(text, LineKind.INCOME, gold=haul.gold, dice=dice, **facts)
