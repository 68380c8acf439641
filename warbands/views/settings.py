from functools import partial
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from common.confirming import ask_first
from common.forms import attempt, next_url, posted
from common.once import once
from common.refusals import Refusal
from common.users import user_of
from warbands.access import warband_to_edit
from warbands.forms.figures import LabelForm
from warbands.models import Warband
from warbands.services import settings
from warbands.services._deleting import cannot_delete, delete_warband, preview_deletion
from warbands.transfer._copying import copy_warband
from warbands.views.pages import act, booked, editing, page, refused


@editing
def manage(request: HttpRequest, warband: Warband) -> HttpResponse:
    form = LabelForm(posted(request), initial={"name": warband.name, "notes": warband.notes})
    if entry := attempt(
        form, lambda data: settings.edit_warband(warband=warband, by=user_of(request), **data)
    ):
        return booked(request, entry)
    is_owner = warband.owner_id == request.user.pk
    return page(
        request,
        "manage",
        warband,
        form=form,
        share_url=request.build_absolute_uri(warband.share_url),
        is_owner=is_owner,
        cannot_delete=is_owner and cannot_delete(warband),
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


@editing
@require_POST
def copy(request: HttpRequest, warband: Warband) -> HttpResponse:
    try:
        made = copy_warband(warband=warband, by=user_of(request))
    except Refusal as refusal:
        return refused(request, refusal, warband, "manage")
    messages.success(request, f"This is your copy. Nothing you do to it changes {warband.name}.")
    return redirect(made)


@login_required
@once  # before the warband is fetched, since a second tap would not find it
def delete(request: HttpRequest, warband_id: UUID) -> HttpResponse:
    user = user_of(request)
    warband = warband_to_edit(user, warband_id)
    preview = partial(preview_deletion, warband=warband, by=user)
    if asking := ask_first(request, preview, back=reverse("warbands:manage", args=[warband.pk])):
        return asking
    try:
        delete_warband(warband=warband, by=user)
    except Refusal as refusal:
        return refused(request, refusal, warband, "manage")
    messages.success(request, f"Deleted {warband.name}.")
    return redirect("warbands:list")
