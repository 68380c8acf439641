from django.http import HttpRequest, HttpResponse

from warbands.models import Warband
from warbands.services._taking_up import take_up, updates_for
from warbands.state import State
from warbands.views.pages import act, adjusting, page


@adjusting
def updates(request: HttpRequest, warband: Warband) -> HttpResponse:
    if request.method == "POST":
        return act(request, warband, take_up, then="updates", key=request.POST.get("key", ""))
    return page(request, "updates", warband, updates=updates_for(State(warband)))
