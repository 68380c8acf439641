"""Room in the warband. Every route into the ranks asks here, so all meet the same limits."""

from collections.abc import Iterable
from dataclasses import replace

from warbands.models import Figure, Role
from warbands.rules.places import Places
from warbands.rules.rulebook import Rules
from warbands.rules.traits import SoldierTraits
from warbands.state import State


def takes_a_place(rules: Rules, role: str, traits: SoldierTraits) -> bool:
    if role == Role.CAPTAIN:
        return rules.captain_takes_a_place
    return role == Role.SOLDIER or (traits.phantom and rules.phantom_takes_a_place)


def _places(state: State, figures: Iterable[Figure], *, on_the_table: bool) -> Places:
    return Places(
        rules=state.rules,
        members=[
            figure.effects for figure in figures if takes_a_place(state.rules, figure.role, figure.effects)
        ],
        has_apprentice=state.apprentice is not None,
        holdings=[held.effects for held in state.holdings],
        on_the_table=on_the_table,
    )


def roster_places(state: State) -> Places:
    keep = state.rules.wounded_keep_their_place
    return _places(
        state, (f for f in state.figures if keep or f.misses_game != state.next_game), on_the_table=False
    )


def table_places(state: State, figures: Iterable[Figure] | None = None) -> Places:
    return _places(state, state.fielded if figures is None else figures, on_the_table=True)


def no_place_for(state: State, role: str, traits: SoldierTraits) -> str:
    places = roster_places(state)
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
