"""A figure's kit and the warband's places, read off its rows."""

from warbands.models import Figure, Item, ItemKind, Role
from warbands.rules.kit import Carried, Kit
from warbands.rules.traits import ItemTraits
from warbands.state import State


def as_carried(item: Item) -> Carried:
    # A potion or scroll does nothing until it is used.
    return Carried(item.name, ItemTraits() if item.is_consumable else item.effects)


def kit_of(state: State, figure: Figure) -> Kit:
    rules = state.rules
    slots = {Role.WIZARD: rules.wizard_slots, Role.APPRENTICE: rules.apprentice_slots}
    return Kit(
        rules=rules,
        owner=figure.name,
        slots=slots.get(Role(figure.role), figure.item_slots),
        is_caster=figure.is_caster,
        outfitted=figure.is_leader,
        traits=figure.effects,
        gear=figure.gear_list,
        items=tuple(map(as_carried, state.carried_by(figure))),
    )


def cannot_carry(state: State, figure: Figure, item: Item) -> str:
    if item.kind == ItemKind.GRIMOIRE:
        return "A grimoire stays in the vault."
    if item.carrier_id == figure.pk:
        return f"{figure.name} has it."
    if figure.role == Role.SUMMONED:
        return f"{figure.name} cannot carry items."
    return kit_of(state, figure).cannot_take(as_carried(item))
