"""How a wizard of a book's school starts."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from warbands.rules.rulebook import Rules
from warbands.rules.traits import SchoolTraits, read_traits


def starting_rules(rules: Rules, school_traits: Mapping[str, Any]) -> Rules:
    """Return the rules with the school's own stats, gold and picks, where it has any."""
    if not school_traits:
        return rules
    school = read_traits(SchoolTraits, school_traits)
    own: dict[str, Any] = {
        "wizard_stats": {**rules.wizard_stats, **school.stats},
        "starting_gold": school.starting_gold,
        "own_school_spells": school.own_school_spells,
        "min_neutral_spells": school.neutral_spells,
        "max_neutral_spells": school.neutral_spells,
    }
    return replace(rules, **{name: value for name, value in own.items() if value is not None})
