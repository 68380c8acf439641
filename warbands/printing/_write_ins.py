"""The sheet's boxes for rolls, levels and shopping, in the order in which they are typed in."""

from typing import Any

from warbands.models import Role
from warbands.roster.build import Roster
from warbands.rules.rulebook import Rules
from warbands.services._sheets import SPENDING, TREASURE_LINES

_MOST_ABREAST = 6


def write_ins(rules: Rules, roster: Roster | None = None) -> dict[str, Any]:
    """`boxes` has each group's labels, and how many go abreast. A blank sheet has no `roster`."""
    base = roster.base if roster else None
    income = [f"The {base.name}"] if base and base.effects.table else []
    income += [f"Black market, stall {number}" for number in range(1, rules.black_market_rolls + 1)]
    spells = _spells(roster) if roster else []
    groups = [
        (spells, min(len(spells), _MOST_ABREAST)),
        ([f"Treasure {token}" for token in range(1, TREASURE_LINES + 1)], 3),
        (income, min(len(income), _MOST_ABREAST)),
        (list(SPENDING.values()), 3),
    ]
    what = "rolls in order" if rules.dice_required else "rolls in order, or what they gave"
    return {
        "hint": f"For survival and treasure, write the {what}.",
        "boxes": [(labels, across) for labels, across in groups if labels],
    }


def _spells(roster: Roster) -> list[str]:
    return [
        f"{spell.name}, {caster.role}"
        for spell in roster.spells
        if spell.name in roster.after_game_spells and not spell.closed
        for caster in roster.casters
        if not caster.absent and (caster.role == Role.WIZARD or not spell.wizard_only)
    ]
