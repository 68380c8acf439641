"""The club's build tree."""

from collections.abc import Sequence
from graphlib import CycleError, TopologicalSorter

from django.db import transaction

from campaigns.kingdoms.models import Building
from campaigns.kingdoms.rules.amounts import NOTHING, Points
from campaigns.kingdoms.rules.elements import type_ids
from campaigns.kingdoms.services._locks import check_still_there, lock_campaign
from campaigns.kingdoms.services.names import check_room, find, unused_name
from common.refusals import Refusal
from common.text import REASON_LENGTH, clean_line, listed

MAX_BUILDINGS = 200


@transaction.atomic
def save_building(
    *,
    building: Building,
    name: str,
    cost: Points = NOTHING,
    income: Points = NOTHING,
    budget: Points = NOTHING,
    unlocks: Sequence[str] = (),
    requires: Sequence[object] = (),
    note: str = "",
) -> Building:
    """A change applies from now on to every kingdom that has it. What they paid stays as it was."""
    lock_campaign(building.campaign)
    check_still_there(building)
    others = building.campaign.buildings.exclude(pk=building.pk).prefetch_related("requires")
    check_room(len(others), MAX_BUILDINGS, what="buildings")
    building.name = unused_name(name, building, others, what="building")
    needed = [
        find([*others, building], wanted, what="building", field="requires") for wanted in set(requires)
    ]
    try:
        TopologicalSorter({building: needed, **{other: other.requires.all() for other in others}}).prepare()
    except CycleError as cycle:
        circle = listed(sorted({member.name for member in cycle.args[1]}))
        raise Refusal(
            f"Nobody could ever build {circle}: the prerequisites go in a circle.", field="requires"
        ) from None
    building.cost, building.income, building.budget = cost, income, budget
    building.unlocks = type_ids(unlocks, field="unlocks")
    building.note = clean_line(note, what="note", field="note", limit=REASON_LENGTH, required=False)
    building.save()
    building.requires.set(needed)
    return building


@transaction.atomic
def delete_building(*, building: Building) -> None:
    lock_campaign(building.campaign)
    if owners := [entry.kingdom.name for entry in building.entries.standing()]:
        raise Refusal(f"{building.name} has been built by {listed(owners)}, so it cannot be removed.")
    if later := [other.name for other in building.leads_to.all()]:
        raise Refusal(f"{building.name} is a prerequisite of {listed(later)}. Change that first.")
    building.delete()
