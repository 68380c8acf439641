"""What the warband pages share: fetching with the right access, and landing after a change."""

from collections.abc import Callable
from functools import wraps
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from common.once import RefusedRedirect, View, once
from common.refusals import Refusal
from common.users import User, user_of
from warbands.access import EDIT, may, warband_to_adjust, warband_to_edit, warband_to_read
from warbands.models import Entry, Warband


def _fetching(fetch: Callable[[User, object], Warband], *, book_once: bool = False) -> Callable[[View], View]:
    def decorate(view: View) -> View:
        inner = once(view) if book_once else view

        @login_required
        @wraps(view)
        def with_warband(request: HttpRequest, warband_id: UUID, **kwargs: Any) -> HttpResponse:
            return inner(request, fetch(user_of(request), warband_id), **kwargs)

        return with_warband

    return decorate


reading = _fetching(warband_to_read)
editing = _fetching(warband_to_edit, book_once=True)
# The post-game is booked once by its game number, which also covers two tabs and a try after an undo.
reporting = _fetching(warband_to_edit)
adjusting = _fetching(warband_to_adjust, book_once=True)


def page(request: HttpRequest, template: str, warband: Warband, **context: Any) -> HttpResponse:
    may_manage = may(user_of(request), EDIT, warband)
    context |= {"warband": warband, "may_manage": may_manage, "may_edit": may_manage and not warband.archived}
    return render(request, f"warbands/{template}.html", context)


def booked(request: HttpRequest, entry: Entry, then: str = "roster") -> HttpResponse:
    messages.success(request, f"{entry.summary.rstrip('.')}.")
    return redirect(f"warbands:{then}", entry.warband_id)


def refused(request: HttpRequest, refusal: Refusal, warband: Warband, then: str = "roster") -> HttpResponse:
    messages.error(request, refusal.message)
    return RefusedRedirect(reverse(f"warbands:{then}", args=[warband.pk]))


def act(
    request: HttpRequest, warband: Warband, action: Callable[[], Entry], then: str = "roster"
) -> HttpResponse:
    """For a button with nothing typed beside it: say what happened, or why not, on the next page."""
    try:
        return booked(request, action(), then)
    except Refusal as refusal:
        return refused(request, refusal, warband, then)
