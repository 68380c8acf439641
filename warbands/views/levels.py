from django.http import HttpRequest, HttpResponse

from common.refusals import Refusal
from common.users import user_of
from warbands.models import Warband
from warbands.roster.levels import LevelChoices, levels_to_spend
from warbands.services.levels import spend_level
from warbands.state import State
from warbands.views.pages import act, editing, page, refused


@editing
def levels(request: HttpRequest, warband: Warband) -> HttpResponse:
    if request.method == "POST":
        choice = {key: request.POST.get(key) for key in ("stat", "improve", "learn")}
        return act(
            request, warband, lambda: spend_level(warband=warband, by=user_of(request), **choice), "levels"
        )
    state = State(warband)
    try:
        choices = LevelChoices(state)
    except Refusal as refusal:
        return refused(request, refusal, warband)
    return page(request, "levels", warband, choices=choices, to_spend=levels_to_spend(state))
