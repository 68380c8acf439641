from django import template

from campaigns.kingdoms.models import Faction
from campaigns.kingdoms.rules.elements import element_types

register = template.Library()


@register.filter
def few_allowed(faction: Faction) -> list[str]:
    """Return the types that a faction allows, if that is a shorter list than those it bars."""
    allowed = [key for key in element_types() if key not in faction.barred]
    return allowed if len(allowed) < len(faction.barred) else []


@register.filter
def units_by_type(faction: Faction) -> list[tuple[str, list[str]]]:
    """Return each allowed type's name and units in the table's order, which PostgreSQL does not keep."""
    return [
        (kind.name, faction.units[key])
        for key, kind in element_types().items()
        if key in faction.units and key not in faction.barred
    ]
