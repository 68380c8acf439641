"""Before a game: fees, who stays behind, and spells."""

from common.refusals import Refusal
from common.users import User
from warbands.models import Action, Entry, Figure, Mark, Marker, Role, Warband
from warbands.roster.figures import unpaid_niggle
from warbands.roster.prices import niggling_fee
from warbands.rules.lines import Facts, LineKind
from warbands.services.journal import changing
from warbands.services.spellcraft import Attempt, cast_before_game
from warbands.state import State

_NIGGLE = "Niggling Injury"


def fees_due(state: State) -> list[tuple[Figure, int, int]]:
    """Each figure with a fee to pay, the fee, and the Health at stake."""
    unpaid = ((figure, unpaid_niggle(state, figure)) for figure in state.fielded)
    return [
        (figure, niggling_fee(state, figure, line.harm), line.harm.unpaid_health)
        for figure, line in unpaid
        if line
    ]


def pay_injury_fee(*, warband: Warband, figure: object, by: User) -> Entry:
    with changing(warband, Action.PREPARATION, by=by) as change:
        state, patient = change.state, change.state.figure(figure)
        fee = next((fee for owing, fee, _ in fees_due(state) if owing == patient), None)
        if fee is None:
            raise Refusal(f"{patient.name} has no fee to pay before this game.")
        change.pay(
            fee,
            f"Treated {patient.name}'s {_NIGGLE} for game {state.next_game}",
            LineKind.TREATED,
            figure=patient.number,
            injuries=[_NIGGLE],
            for_game=state.next_game,
        )
        change.add(Marker(game=state.next_game, figure=patient, mark=Mark.FEE_PAID))
    return change.entry


def leave_behind(*, warband: Warband, figure: object, stays: bool = True, by: User) -> Entry:
    with changing(warband, Action.PREPARATION, by=by) as change:
        state, chosen = change.state, change.state.figure(figure)
        if chosen.role not in (Role.SOLDIER, Role.CAPTAIN):
            raise Refusal("Only a soldier or captain can be left behind.")
        facts = Facts(figure=chosen.number, for_game=state.next_game)
        if stays and chosen in state.fielded:
            change.add(Marker(game=state.next_game, figure=chosen, mark=Mark.STAYS_BEHIND))
            change.note(f"{chosen} stays behind for game {state.next_game}", LineKind.STAYS_BEHIND, **facts)
        for marker in [] if stays else state.marked(Mark.STAYS_BEHIND, chosen):
            change.set(marker, lifted=True)
            change.note(f"{chosen} comes to game {state.next_game} after all", LineKind.COMES_ALONG, **facts)
    return change.entry


def cast_spell(*, warband: Warband, attempt: Attempt, by: User) -> Entry:
    with changing(warband, Action.PREPARATION, by=by) as change:
        change.state.living_wizard()
        cast_before_game(change, attempt)
    return change.entry
