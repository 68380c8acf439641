from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from common.forms import attempt, next_url, posted
from common.users import user_of
from warbands.forms.figures import LabelForm
from warbands.models import Warband
from warbands.services import settings
from warbands.views.pages import act, booked, editing, page


@editing
def manage(request: HttpRequest, warband: Warband) -> HttpResponse:
    form = LabelForm(posted(request), initial={"name": warband.name, "notes": warband.notes})
    if entry := attempt(
        form, lambda data: settings.edit_warband(warband=warband, by=user_of(request), **data)
    ):
        return booked(request, entry)
    return page(
        request, "manage", warband, form=form, share_url=request.build_absolute_uri(warband.share_url)
    )


@editing
@require_POST
def share(request: HttpRequest, warband: Warband) -> HttpResponse:
    if "stop" in request.POST:
        settings.stop_sharing(warband=warband)
        messages.success(request, "The link no longer works.")
    else:
        settings.share(warband=warband)
        messages.success(request, "The share link is ready.")
    return redirect(then) if (then := next_url(request)) else redirect("warbands:manage", warband.pk)


@editing
@require_POST
def archive(request: HttpRequest, warband: Warband) -> HttpResponse:
    return act(request, warband, settings.set_archived, archived="restore" not in request.POST)
