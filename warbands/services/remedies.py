"""Cures and revival, whether by spell, scroll or potion."""

from collections.abc import Iterator, Sequence
from functools import partial

from common.text import listed
from warbands.models import Departure, Figure, Role
from warbands.roster._tags import is_beyond_revival, traits_of
from warbands.roster.figures import injury_lines
from warbands.roster.places import most_companions, no_place_for
from warbands.services.journal import Change
from warbands.services.options import Option, Outcome
from warbands.state import State

PRESERVED_FOR = 5  # games


def _dead(state: State) -> list[Figure]:
    """Leaving out those who died before the present wizard arrived."""
    since = state.latest_wizard.joined_after_game
    return [f for f in state.everyone if f.departure == Departure.DIED and (f.left_after_game or 0) > since]


def _fatal(state: State, figure: Figure) -> list[str]:
    return [line.name for line in injury_lines(state, figure) if line.harm.fatal]


def _curable(state: State, last_game: int) -> list[Figure]:
    """The injured, and anyone whom an injury has only just killed."""
    blinded = [f for f in _dead(state) if f.left_after_game == last_game and _fatal(state, f)]
    return [figure for figure in state.figures + blinded if state.injuries_of(figure)]


def _cannot_return(state: State, figure: Figure) -> str:
    if not figure.departure:
        return ""
    if is_beyond_revival(state, figure):
        return f"Nothing can bring {figure.name} back."
    if figure.called_by_id and figure.effects.nature == "animal":
        called = (figure.called_by_id, figure.called_with)
        others = [other for other in state.soldiers if (other.called_by_id, other.called_with) == called]
        if len(others) >= most_companions(state):
            return f"{others[-1].name} is that caster's companion now."
    return no_place_for(state, figure.role, traits_of(state, figure))


def clear_injuries(change: Change, figure: Figure, names: Sequence[str]) -> None:
    for injury in change.state.injuries_of(figure):
        if injury.name in names:
            change.set(injury, cured=True)


def bring_back(change: Change, figure: Figure) -> None:
    for name in _fatal(change.state, figure):
        change.set(
            next(injury for injury in change.state.injuries_of(figure) if injury.name == name), cured=True
        )
    change.set(figure, departure="", left_after_game=None, preserved_until=None, misses_game=None)


def _cure(figure: Figure, names: Sequence[str], change: Change, margin: int) -> Outcome:
    clear_injuries(change, figure, names)
    effect = "revived" if figure.departure else "cured"
    if figure.departure:
        bring_back(change, figure)
    text = f"{figure.name} is cured of {listed(names)}"
    return Outcome(text, effect=effect, target=figure.number, injuries=list(names))


def single_cures(state: State, last_game: int) -> Iterator[Option]:
    for figure in _curable(state, last_game):
        for name in _fatal(state, figure) or [line.name for line in injury_lines(state, figure)]:
            then, key = partial(_cure, figure, [name]), f"cure-{figure.number}-{name}"
            yield Option(f"Cure {figure.name}'s {name}", then, key, _cannot_return(state, figure))


def full_cures(state: State, last_game: int) -> Iterator[Option]:
    for figure in _curable(state, last_game):
        then = partial(_cure, figure, [line.name for line in injury_lines(state, figure)])
        yield Option(
            f"Cure {figure.name}'s injuries", then, f"cure-{figure.number}", _cannot_return(state, figure)
        )


def mendings(state: State, last_game: int) -> Iterator[Option]:
    def mend(figure: Figure, change: Change, margin: int) -> Outcome:
        change.set(figure, misses_game=None)
        return Outcome(f"{figure.name} is fit for the next game", effect="mended", target=figure.number)

    for figure in state.figures:
        if figure.misses_game == last_game + 1:
            yield Option(f"Mend {figure.name}'s wounds", partial(mend, figure), f"mend-{figure.number}")


def revivals(state: State, last_game: int, *, modifier: int = 0) -> Iterator[Option]:
    def revive(figure: Figure, change: Change, margin: int) -> Outcome:
        bring_back(change, figure)
        return Outcome(f"{figure} lives again", effect="revived", target=figure.number)

    for figure in _dead(state):
        if figure.left_after_game == last_game or (figure.preserved_until or -1) >= last_game:
            closed = _cannot_return(state, figure)
            yield Option(
                f"Revive {figure.name}", partial(revive, figure), f"revive-{figure.number}", closed, modifier
            )


def preservations(state: State, last_game: int) -> Iterator[Option]:
    def preserve(figure: Figure, change: Change, margin: int) -> Outcome:
        change.set(figure, preserved_until=last_game + PRESERVED_FOR)
        text = f"{figure} can be revived until game {last_game + PRESERVED_FOR + 1} is played"
        return Outcome(text, effect="preserved", target=figure.number)

    for figure in _dead(state):
        if figure.left_after_game == last_game and figure.role != Role.WIZARD and not figure.preserved_until:
            closed = f"Nothing can bring {figure.name} back." * is_beyond_revival(state, figure)
            yield Option(
                f"Preserve {figure.name}", partial(preserve, figure), f"preserve-{figure.number}", closed
            )
