from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_POST, require_safe

from common.forms import attempt, posted
from common.numbers import parse_whole_number
from common.users import user_of
from warbands.access import ADJUST, may
from warbands.forms.adjustments import ADJUSTMENT_FORMS
from warbands.models import Action, Warband
from warbands.services import adjustments, undo
from warbands.state import State
from warbands.views.pages import act, adjusting, booked, editing, page, reading

ENTRIES_A_PAGE = 50


@reading
@require_safe
def journal(request: HttpRequest, warband: Warband) -> HttpResponse:
    # An undo is shown on the entry that it took back.
    entries = (
        warband.entries.exclude(action=Action.UNDO)
        .select_related("by", "undone_by__by")
        .defer("changes", "undone_by__changes")
        .order_by("-game", "-position")
    )
    user, last = user_of(request), undo.next_to_undo(warband)
    return page(
        request,
        "journal",
        warband,
        entries=Paginator(entries, ENTRIES_A_PAGE).get_page(request.GET.get("page")),
        last=last,
        cannot_undo=last and undo.cannot_undo(last, warband, user),
        may_adjust=may(user, ADJUST, warband),
    )


@editing
@require_POST
def take_back(request: HttpRequest, warband: Warband) -> HttpResponse:
    position = parse_whole_number(request.POST.get("position", ""))
    return act(request, warband, undo.undo, then="journal", position=position)


@adjusting
def adjust(request: HttpRequest, warband: Warband, kind: str = "totals") -> HttpResponse:
    if kind not in ADJUSTMENT_FORMS:
        raise Http404
    form = ADJUSTMENT_FORMS[kind](posted(request), state=State(warband))
    if entry := attempt(
        form,
        lambda data: adjustments.adjust(
            warband=warband, adjustment=adjustments.Adjustment(**data), by=user_of(request)
        ),
    ):
        return booked(request, entry)
    kinds = {name: other.title for name, other in ADJUSTMENT_FORMS.items()}
    return page(request, "adjust", warband, form=form, kind=kind, kinds=kinds)
