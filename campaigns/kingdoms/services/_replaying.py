"""Playing a battle's taps through its armies."""

from collections.abc import Iterable

from campaigns.kingdoms.models import Battle, Tap
from campaigns.kingdoms.rules import taps
from campaigns.kingdoms.rules.table import Table
from common.refusals import Refusal


def has_a_sealed_bid(battle: Battle, standing: Iterable[Tap]) -> bool:
    """For a caller that has read its standing taps already."""
    combat = table_after(battle, (tap.action for tap in standing)).combat
    return bool(combat and combat.sealed)


def table_after(battle: Battle, actions: Iterable[object]) -> Table:
    armies = {}
    for role, force in battle.sides.items():
        if (army := force.army) is None:
            raise Refusal(f"{force.kingdom.name} has not mustered its army yet.")
        armies[role] = (force.kingdom.name, army)
    table = Table(armies, needs_greater_losses=battle.campaign.rules.defeat_needs_greater_losses)
    for action in actions:
        table.apply(taps.ACTIONS.validate_python(action))
    return table
