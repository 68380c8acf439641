"""The schools and spells that a new wizard may choose."""

from collections import Counter

from common.text import fold
from spells.models import School, Spell
from warbands.catalogue import Catalogue
from warbands.roster.spells import cannot_learn
from warbands.rules._needs import Standing, unmet
from warbands.rules._options import options_on
from warbands.rules._schools import starting_rules
from warbands.rules.rulebook import Rules
from warbands.rules.traits import SchoolTraits, read_traits
from warbands.state import State


def rules_at_start(state: State) -> Rules:
    return starting_rules(state.rules, state.warband.school.traits)


def is_playable(school: School) -> bool:
    """Whether a wizard could start in it under some rules. A book's other schools only hold spells."""
    return not school.book or read_traits(SchoolTraits, school.traits).playable is not None


def cannot_start_in(catalogue: Catalogue, school: School) -> str:
    if not school.book:
        return ""
    if (needs := read_traits(SchoolTraits, school.traits).playable) is None:
        return f"No wizard starts in the {school.name} school."
    options = frozenset(fold(option.name) for option in options_on(catalogue.rules))
    newcomer = Standing(options=options, level=0, school=frozenset(), spells=frozenset(), owned=Counter())
    return catalogue.switched_off(school) or unmet(needs, newcomer)


def open_schools(catalogue: Catalogue) -> list[School]:
    return [school for school in catalogue.schools if not cannot_start_in(catalogue, school)]


def _is_for_starting(state: State, spell: Spell) -> bool:
    """A book's spell is found in a grimoire, except by a wizard of a book's own school."""
    return spell.school == state.warband.school if spell.school.book else not spell.book


def starting_spells(state: State) -> list[Spell]:
    """Those to choose among. `cannot_start_with` says which of them are closed."""
    return [spell for spell in state.catalogue.spells if _is_for_starting(state, spell)]


def cannot_start_with(state: State, spell: Spell) -> str:
    if reason := state.catalogue.switched_off(spell):
        return reason
    if not _is_for_starting(state, spell):
        return f"{spell.name} is learned from a grimoire, so it cannot be a starting spell."
    return cannot_learn(state, spell)
