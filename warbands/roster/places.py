"""Room in the warband. Every route into the ranks asks here, so all meet the same limits."""

from collections.abc import Iterable
from dataclasses import replace

from warbands.models import Figure, Role
from warbands.roster._tags import traits_of
from warbands.rules._options import with_statuses
from warbands.rules.places import Places
from warbands.rules.rulebook import Rules
from warbands.rules.traits import SoldierTraits
from warbands.state import State


def takes_a_place(rules: Rules, role: str, traits: SoldierTraits) -> bool:
    if role == Role.CAPTAIN:
        return rules.captain_takes_a_place
    return (role == Role.SOLDIER and not traits.takes_no_place) or (
        traits.phantom and rules.phantom_takes_a_place
    )


def _places(state: State, figures: Iterable[Figure], *, on_the_table: bool) -> Places:
    return Places(
        rules=state.rules,
        members=[
            traits_of(state, figure)
            for figure in figures
            if takes_a_place(state.rules, figure.role, figure.effects)
        ],
        has_apprentice=state.apprentice is not None,
        holdings=[held.effects for held in state.working_at_home],
        on_the_table=on_the_table,
        most=_most_fielded(state) if on_the_table else None,
    )


def _most_fielded(state: State) -> int | None:
    """Where a status keeps some at home, of those who are fit."""
    if (extra := sum(status.extra_fielded for _, status in state.statuses)) >= 0:
        return None
    fit = (f for f in state.figures if f.misses_game != state.next_game)
    return max(0, sum(takes_a_place(state.rules, f.role, f.effects) for f in fit) + extra)


def most_companions(state: State) -> int:
    return 1 + sum(status.extra_companions for _, status in state.statuses)


def roster_places(state: State) -> Places:
    keep = state.rules.wounded_keep_their_place
    return _places(
        state, (f for f in state.figures if keep or f.misses_game != state.next_game), on_the_table=False
    )


def table_places(state: State, figures: Iterable[Figure] | None = None) -> Places:
    return _places(state, state.fielded if figures is None else figures, on_the_table=True)


def no_place_for(state: State, role: str, traits: SoldierTraits) -> str:
    places = roster_places(state)
    if traits.status and traits.status.max_specialists is not None:  # the newcomer's own limit counts too
        places = replace(places, rules=with_statuses(places.rules, [traits.status], state.level))
        if excess := places.excess:
            return f"With that figure the warband may have only {excess}."
    if role in (Role.WIZARD, Role.APPRENTICE, Role.CAPTAIN) and (holder := state.in_role(role)):
        return f"The warband already has {'an' if role == Role.APPRENTICE else 'a'} {role}, {holder.name}."
    if (
        role == Role.APPRENTICE
        and not places.excess
        and (excess := replace(places, has_apprentice=True).excess)
    ):
        return f"With an apprentice the warband may have only {excess}. Dismiss one first."
    if takes_a_place(state.rules, role, traits) and (excess := places.excess_with(traits)):
        return f"The warband is full: it may have {excess}."
    return ""
