from collections.abc import Callable
from typing import Any


def totals_from(column: Callable[[str], Any]) -> dict[str, Any]:
    """Return a warband's totals in terms of its journal's columns, which may be numbers or expressions."""
    return {
        "gold": column("gold"),
        "xp_earned": column("xp"),
        "xp_banked": column("xp") - column("xp_spent"),
        "level": column("levels"),
        "games_played": column("games"),
    }
