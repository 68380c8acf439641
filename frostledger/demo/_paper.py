"""A made-up paper sheet, as an organiser types it in."""

from uuid import UUID

from common.dice import Throw
from frostledger.accounts.models import User
from warbands.models import Role, Warband
from warbands.rules.rulebook import TREASURE
from warbands.services._sheets import Sheet, enter_sheet
from warbands.services.casualties import results_for
from warbands.services.games import Casualty, PostGame
from warbands.state import State


def type_in_a_sheet(warband: Warband, game: UUID, *, by: User) -> None:
    """Report the game with outcomes in place of dice: a wounded soldier, two treasures and a purchase."""
    state = State(warband)
    soldiers = (figure for figure in state.fielded if figure.role == Role.SOLDIER)
    wounded = [figure for figure in soldiers if "Badly Wounded" in results_for(state, figure, ())][:1]
    report = PostGame(
        meeting=game,
        casualties=[Casualty(figure.pk, Throw(outcome="badly wounded")) for figure in wounded],
        tallies={"spell_cast": 4, TREASURE: 2},
        treasure=[Throw(outcome="190 gc and a Potion of Healing"), Throw(outcome="60 gc, Scroll of Fog")],
    )
    bought = "Potion of Strength" if warband.gold >= 0 else ""
    enter_sheet(warband=warband, sheet=Sheet(game=report, bought=bought, site_may_roll=True), by=by)
