from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from common.forms import attempt, posted
from common.refusals import Refusal
from common.users import user_of
from warbands.forms.labels import LabelForm, RecruitForm
from warbands.models import Entry, Warband
from warbands.roster.figures import figure_card
from warbands.services import figures
from warbands.services.journal import cannot_afford
from warbands.state import State
from warbands.views.pages import act, booked, editing, page


@editing
def hire(request: HttpRequest, warband: Warband) -> HttpResponse:
    def recruit(name: str) -> Entry:
        if "apprentice" in request.POST:
            return figures.hire_apprentice(warband=warband, name=name, by=user_of(request))
        return figures.hire_soldier(
            warband=warband, kind=request.POST.get("type", ""), name=name, by=user_of(request)
        )

    form = RecruitForm(posted(request))
    if entry := attempt(form, lambda data: recruit(data["name"])):
        return booked(request, entry)
    state = State(warband)
    full = figures.no_place_for_soldier(state)
    price = state.rules.apprentice_price_at(warband.level)
    return page(
        request,
        "hire",
        warband,
        form=form,
        full=full,
        offers=[(kind, full or cannot_afford(kind.price, warband.gold)) for kind in state.catalogue.soldiers],
        apprentice=None
        if state.apprentice
        else {
            "price": price,
            "closed": figures.no_place_for_apprentice(state) or cannot_afford(price, warband.gold),
        },
    )


@editing
def figure(request: HttpRequest, warband: Warband, figure_id: UUID) -> HttpResponse:
    state = State(warband)
    try:
        row = state.figure(figure_id)
    except Refusal:
        raise Http404 from None
    form = LabelForm(posted(request), initial={"name": row.name, "notes": row.notes})
    if entry := attempt(
        form, lambda data: figures.edit_figure(warband=warband, figure=figure_id, by=user_of(request), **data)
    ):
        return booked(request, entry)
    return page(request, "figure", warband, form=form, card=figure_card(state, row))


@editing
@require_POST
def dismiss(request: HttpRequest, warband: Warband, figure_id: UUID) -> HttpResponse:
    return act(
        request, warband, lambda: figures.dismiss(warband=warband, figure=figure_id, by=user_of(request))
    )


@editing
def reorder(request: HttpRequest, warband: Warband) -> HttpResponse:
    order = request.POST.getlist("order")
    if "save" in request.POST:
        return act(
            request,
            warband,
            lambda: figures.reorder_soldiers(warband=warband, order=order, by=user_of(request)),
        )
    # Moves only redraw the list, so that the whole new order is one step in the journal.
    for direction, step in (("up", -1), ("down", 1)):
        if (moved := request.POST.get(direction, "")) in order:
            place = order.index(moved)
            order.insert(max(0, place + step), order.pop(place))
    places = {figure_id: place for place, figure_id in enumerate(order)}
    soldiers = sorted(State(warband).soldiers, key=lambda soldier: places.get(str(soldier.pk), len(order)))
    return page(request, "reorder", warband, soldiers=soldiers)
