"""A figure's kit and the warband's places, read off its rows."""

from warbands.models import Figure, Item, ItemKind, ItemType, Role
from warbands.roster._tags import figure_tags, item_tags, lacking, standing
from warbands.rules._needs import over_limit
from warbands.rules.kit import Carried, Kit
from warbands.rules.traits import ItemTraits
from warbands.state import State

_INERT = ItemTraits()


def as_carried(item: Item) -> Carried:
    # A potion or scroll does nothing until it is used, nor an artefact until it is unlocked.
    traits = item.effects
    if item.is_consumable:
        traits = _INERT
    elif item.is_locked:
        traits = ItemTraits(
            gear=traits.gear, group=traits.group, slots=traits.slots, carried_by=traits.carried_by
        )
    return Carried(item.name, traits, item_tags(item))


def kit_of(state: State, figure: Figure) -> Kit:
    rules = state.rules
    slots = {Role.WIZARD: rules.wizard_slots, Role.APPRENTICE: rules.apprentice_slots}
    kit = Kit(
        rules=rules,
        owner=figure.name,
        slots=slots.get(Role(figure.role), figure.item_slots),
        is_caster=figure.is_caster,
        outfitted=figure.is_leader,
        traits=figure.effects,
        gear=figure.gear_list,
    )
    for attachment in state.attached_to(figure):
        kit = kit.with_attachment(Carried(attachment.name, attachment.effects))
    for item in state.carried_by(figure):
        kit = kit.with_item(as_carried(item))
    return kit


def no_slot_for(state: State, figure: Figure, attachment: ItemType) -> str:
    if not attachment.effects.slots:
        return ""
    kit = kit_of(state, figure)
    return kit.new_problem_in(kit.with_attachment(Carried(attachment.name, attachment.effects)))


def cannot_carry(state: State, figure: Figure, item: Item) -> str:
    if item.kind == ItemKind.GRIMOIRE:
        return "A grimoire stays in the vault."
    if item.carrier_id == figure.pk:
        return f"{figure.name} already carries this."
    if figure.role == Role.SUMMONED:
        return f"{figure.name} cannot carry items."
    limits = [limit for limit in item.effects.limits if limit.per == "figure"]
    return (
        lacking(state, item.effects.needs, figure)
        or (over_limit(limits, standing(state), figure_tags(state, figure)) if limits else "")
        or kit_of(state, figure).cannot_take(as_carried(item))
    )
