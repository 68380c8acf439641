from random import Random

from django.http import HttpRequest, HttpResponse

from common.forms import attempt, posted
from common.refusals import Refusal
from common.users import user_of
from warbands.forms.founding import WizardForm
from warbands.models import Warband
from warbands.services import succession
from warbands.services.consumables import uses_between_games
from warbands.services.names import figure_name
from warbands.state import State
from warbands.views.founding import redrawing
from warbands.views.pages import act, booked, editing, page, refused


@editing
def choose(request: HttpRequest, warband: Warband) -> HttpResponse:
    if request.method == "POST":
        return act(request, warband, succession.promote_apprentice)
    state = State(warband)
    if reason := succession.cannot_succeed(state):
        return refused(request, Refusal(reason), warband)
    wizard = state.latest_wizard
    elixirs = (
        item
        for item in state.items
        if any(o.key == f"revive-{wizard.number}" for o in uses_between_games(state, item))
    )
    return page(
        request,
        "succession",
        warband,
        state=state,
        wizard=wizard,
        elixir=next(elixirs, None),
        cannot_promote=succession.cannot_promote(state),
        cannot_inherit=succession.cannot_inherit(state),
        new_level=succession.level_after_promotion(state),
    )


@editing
def new_wizard(request: HttpRequest, warband: Warband, inherit: bool = False) -> HttpResponse:
    state = State(warband)
    initial = redrawing(request)
    suggested = {"wizard": figure_name("casters", Random(), [figure.name for figure in state.everyone])}
    form = WizardForm(
        None if initial else posted(request), initial=initial or suggested, catalogue=state.catalogue
    )
    if entry := attempt(
        form,
        lambda data: succession.replace_wizard(warband=warband, inherit=inherit, by=user_of(request), **data),
    ):
        return booked(request, entry, "roster" if inherit else "hire")
    return page(request, "new_wizard", warband, form=form, inherit=inherit)
