from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from common.pictures import picture_response
from common.throttle import throttled
from common.users import user_of
from warbands.access import EDIT, may, picture_of, shared_warband
from warbands.meetings import open_meetings
from warbands.models import Departure, Warband
from warbands.roster.build import departed_from
from warbands.roster.careers import careers_of
from warbands.services.play import waiting_seat
from warbands.state import State
from warbands.views._drawn import drawn_for_a_member, drawn_for_a_visitor
from warbands.views.pages import page, reading


@login_required
@require_safe
def my_warbands(request: HttpRequest) -> HttpResponse:
    warbands = list(user_of(request).warbands.select_related("school", "revision"))
    context = {
        "warbands": [warband for warband in warbands if not warband.archived],
        "archived": [warband for warband in warbands if warband.archived],
    }
    return render(request, "warbands/list.html", context)


@reading
@require_safe
def roster(request: HttpRequest, warband: Warband) -> HttpResponse:
    # The seat's game may have been removed or voided since, or given other sides.
    meetings = open_meetings(warband) if getattr(warband, "has_an_empty_seat", False) else []
    is_awaited = any(waiting_seat(warband, meeting.id) for meeting in meetings)
    may_edit = may(user_of(request), EDIT, warband) and not warband.archived
    wants_link = "share" in request.GET and warband.share_token
    return page(
        request,
        "roster",
        warband,
        drawn=drawn_for_a_member(warband, may_edit=may_edit, is_awaited=is_awaited),
        share_link=request.build_absolute_uri(warband.share_url) if wants_link else "",
    )


@reading
@require_safe
def fallen(request: HttpRequest, warband: Warband) -> HttpResponse:
    careers = careers_of(warband)
    gone = [(figure, careers.get(figure.pk)) for figure in departed_from(State(warband))]
    return page(
        request,
        "fallen",
        warband,
        dead=[(figure, career) for figure, career in gone if figure.departure == Departure.DIED],
        others=[(figure, career) for figure, career in gone if figure.departure != Departure.DIED],
    )


@require_safe
@throttled("page")
def shared_roster(request: HttpRequest, token: str) -> HttpResponse:
    warband = shared_warband(token)
    drawn = drawn_for_a_visitor(warband)
    return render(request, "warbands/shared.html", {"warband": warband, "drawn": drawn})


@reading
@require_safe
def photo(request: HttpRequest, warband: Warband, photo_id: UUID) -> HttpResponse:
    return picture_response(request, picture_of(warband, photo_id))


@require_safe
@throttled("page")
def shared_photo(request: HttpRequest, token: str, photo_id: UUID) -> HttpResponse:
    return picture_response(request, picture_of(shared_warband(token), photo_id))
