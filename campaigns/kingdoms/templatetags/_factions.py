from django import template

from campaigns.kingdoms.models import Faction
from campaigns.kingdoms.rules.elements import element_types
from common.text import listed

register = template.Library()


@register.filter
def few_allowed(faction: Faction) -> list[str]:
    """Return the types that a faction allows, if that is a shorter list than those it bars."""
    allowed = [key for key in element_types() if key not in faction.barred]
    return allowed if len(allowed) < len(faction.barred) else []


@register.filter
def types_fielded(faction: Faction) -> str:
    """Say in a line which types a faction can field, by the shorter of its allowed and barred lists."""
    types = element_types()
    if allowed := few_allowed(faction):
        return listed(types[key].name for key in allowed)
    barred = [kind.name for key, kind in types.items() if key in faction.barred]
    return f"Any type except {listed(barred)}" if barred else "Any type"


@register.filter
def units_by_type(faction: Faction) -> list[tuple[str, list[str]]]:
    """Return each allowed type's name and units in the table's order, which PostgreSQL does not keep."""
    return [
        (kind.name, faction.units[key])
        for key, kind in element_types().items()
        if key in faction.units and key not in faction.barred
    ]
