from django.http import HttpRequest, HttpResponse

from warbands.models import Warband
from warbands.roster._lost_levels import ADVANCES_OWED, forfeits
from warbands.roster.captain import captain_choices, captain_levels_to_spend
from warbands.roster.levels import LevelChoices, levels_to_spend
from warbands.services._lost_levels import give_up_advance
from warbands.services.captains import advance_captain
from warbands.services.levels import spend_level
from warbands.state import State
from warbands.views.pages import act, editing, page


@editing
def levels(request: HttpRequest, warband: Warband) -> HttpResponse:
    if "captain" in request.POST:
        return act(request, warband, advance_captain, then="levels", choice=request.POST["captain"])
    if "give_up" in request.POST:
        return act(request, warband, give_up_advance, then="levels", advance=request.POST["give_up"])
    if request.method == "POST":
        choice = {key: request.POST.get(key) for key in ("stat", "improve", "learn")}
        return act(request, warband, spend_level, then="levels", **choice)
    state = State(warband)
    return page(
        request,
        "levels",
        warband,
        choices=LevelChoices(state) if state.wizard else None,
        rules=state.rules,
        forfeits=forfeits(state),
        owed=state.counters[ADVANCES_OWED],
        to_spend=levels_to_spend(state),
        captain=state.captain,
        captain_choices=captain_choices(state, state.captain) if state.captain else [],
        captain_to_spend=captain_levels_to_spend(state),
    )
