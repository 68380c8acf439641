"""A captain's choices for a level."""

from warbands.models import Figure
from warbands.roster.figures import levelled
from warbands.rules.levels import Choice
from warbands.state import State


def captain_levels_to_spend(state: State) -> int:
    if (captain := state.captain) is None:
        return 0
    rules = state.rules
    return max(0, min(captain.xp // rules.captain_xp_per_level, rules.captain_max_level - captain.level))


def captain_choices(state: State, captain: Figure) -> list[Choice]:
    rules, stats = state.rules, levelled(state, captain)
    closed = ""
    if captain.level >= rules.captain_max_level:
        closed = f"{captain.name} has reached a captain's highest level, {rules.captain_max_level}."
    elif captain.xp < rules.captain_xp_per_level:
        closed = (
            f"A level costs {rules.captain_xp_per_level} experience, and {captain.name} has {captain.xp}."
        )
    bought = [
        advance.stat for advance in state.advances if advance.figure_id == captain.pk and not advance.reason
    ]
    choices = [
        Choice(
            stat.label,
            f"{stat.written(stats[stat])} to {stat.written(stats[stat] + 1)}",
            f"A captain's {stat.label} cannot go any higher." if bought.count(stat) >= most else closed,
        )
        for stat, most in rules.captain.advances.items()
    ]
    return choices + [
        Choice(trick, effect, f"{captain.name} already knows {trick}." if trick in captain.tricks else closed)
        for trick, effect in rules.captain.tricks.items()
    ]
