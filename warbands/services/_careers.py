"""Crediting a game's kills and treasure to the figures whose they were."""

from collections.abc import Mapping

from common.numbers import check_range
from common.refusals import Refusal
from common.text import counted
from warbands.models import Figure, Role
from warbands.roster.careers import feats_in_words
from warbands.rules.experience import MAX_TALLY
from warbands.rules.lines import LineKind
from warbands.services.journal import Change
from warbands.state import State


def with_careers(state: State) -> list[Figure]:
    """Return those who can be credited in the next game."""
    return [figure for figure in state.fielded if figure.role != Role.SUMMONED]


def too_much_carried(carried: int, recovered: int) -> str:
    if carried <= recovered:
        return ""
    return f"Your figures carried off {counted(carried, 'treasure')}, but the warband recovered {recovered}."


def within_recovered(carried: Mapping[str, int], recovered: int) -> dict[str, int]:
    """Take any surplus from the last carriers."""
    kept: dict[str, int] = {}
    for key, count in carried.items():
        kept[key] = max(0, min(count, recovered - sum(kept.values())))
    return kept


def credit_figures(
    change: Change, *, kills: Mapping[str, int], carried: Mapping[str, int], recovered: int
) -> tuple[dict[str, int], dict[str, int]]:
    """Write a line for each figure that did anything, and return both counts by the figures' numbers."""
    slain = _by_number(change.state, kills, what="A figure's kills")
    taken = _by_number(change.state, carried, what="A figure's treasure")
    if problem := too_much_carried(sum(taken.values()), recovered):
        raise Refusal(problem)
    for figure in change.state.figures:
        own_kills, treasures = (counts.get(str(figure.number), 0) for counts in (slain, taken))
        if words := feats_in_words(own_kills, treasures):
            change.note(
                f"{figure}: {words}",
                LineKind.CAREER,
                figure=figure.number,
                kills=own_kills,
                treasures=treasures,
            )
    return slain, taken


def _by_number(state: State, counts: Mapping[str, int], *, what: str) -> dict[str, int]:
    found = {}
    for key, count in counts.items():
        figure = state.figure(key)
        if not check_range(count, 0, MAX_TALLY, what=what):
            continue
        if figure.role == Role.SUMMONED:
            raise Refusal(f"{figure.name} was summoned for one game, so has no career.")
        if figure not in state.fielded:
            raise Refusal(f"{figure.name} missed this game, so has no kills or treasure from it.")
        found[str(figure.number)] = count
    return found
