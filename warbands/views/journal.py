from typing import NamedTuple

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_POST, require_safe

from common.forms import attempt, next_url, posted
from common.numbers import parse_whole_number
from common.users import user_of
from warbands.access import ADJUST, may
from warbands.forms.adjustments import ADJUSTMENT_FORMS
from warbands.models import Action, Entry, Line, Report, Warband
from warbands.services import adjustments, undo
from warbands.services.games import summary_of
from warbands.services.past_games import amended_reports, as_corrected
from warbands.state import State
from warbands.views.pages import act, adjusting, booked, editing, page, reading

ENTRIES_A_PAGE = 50


class _Step(NamedTuple):
    entry: Entry
    summary: str
    lines: list[Line]
    mark: str = ""

    @property
    def was_booked_otherwise(self) -> bool:
        amounts = sum(line.gold for line in self.lines), sum(line.xp for line in self.lines)
        return bool(self.mark) and amounts != (self.entry.gold, self.entry.xp)


def _step(entry: Entry, amended: Report | None) -> _Step:
    """A game is shown as it now stands."""
    if not amended or entry.action != Action.GAME or hasattr(entry, "undone_by"):
        return _Step(entry, entry.summary, entry.further_lines)
    lines = as_corrected(entry, amended) or entry.further_lines
    return _Step(entry, summary_of(amended), lines, "void" if amended.voided else "corrected")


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
    shown, amended = (
        Paginator(entries, ENTRIES_A_PAGE).get_page(request.GET.get("page")),
        amended_reports(warband),
    )
    return page(
        request,
        "journal",
        warband,
        entries=shown,
        steps=[_step(entry, amended.get(entry.game)) for entry in shown],
        last=last,
        cannot_undo=last and undo.cannot_undo(last, warband, user),
        may_adjust=may(user, ADJUST, warband),
    )


@editing
@require_POST
def take_back(request: HttpRequest, warband: Warband) -> HttpResponse:
    position = parse_whole_number(request.POST.get("position", ""))
    return act(request, warband, undo.undo, then=next_url(request) or "journal", position=position)


@adjusting
def adjust(request: HttpRequest, warband: Warband, kind: str = "totals") -> HttpResponse:
    if kind not in ADJUSTMENT_FORMS:
        raise Http404
    form = ADJUSTMENT_FORMS[kind](
        posted(request), state=State(warband), initial={"figure": request.GET.get("figure")}
    )
    if entry := attempt(
        form,
        lambda data: adjustments.adjust(
            warband=warband, adjustment=adjustments.Adjustment(**data), by=user_of(request)
        ),
    ):
        return booked(request, entry)
    kinds = {name: other.title for name, other in ADJUSTMENT_FORMS.items()}
    return page(request, "adjust", warband, form=form, kind=kind, kinds=kinds)
