"""What the warband pages share: fetching with the right access, and landing after a change."""

from collections.abc import Callable
from functools import partial, wraps
from typing import Any, TypeVar
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from common.numbers import signed
from common.once import RefusedRedirect, View, once
from common.refusals import Refusal
from common.users import User, user_of
from warbands.access import ADJUST, EDIT, may, warband_to_adjust, warband_to_edit, warband_to_read
from warbands.models import Action, Entry, Warband
from warbands.services.overruling import overruling, reason_to_overrule
from warbands.services.undo import can_be_undone
from warbands.templatetags._undo import undo_tags

T = TypeVar("T")


def _fetching(fetch: Callable[[User, object], Warband], *, book_once: bool = False) -> Callable[[View], View]:
    def decorate(view: View) -> View:
        inner = once(view) if book_once else view

        @login_required
        @wraps(view)
        def with_warband(request: HttpRequest, warband_id: UUID, **kwargs: Any) -> HttpResponse:
            warband = fetch(user_of(request), warband_id)
            with overruling(request.GET.get("overrule", "").strip(), warband=warband, by=user_of(request)):
                return inner(request, warband, **kwargs)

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
    # Left uncalled, so that only a page that offers overruling pays for the check.
    context |= {
        "overruling": reason_to_overrule(),
        "may_overrule": partial(may, user_of(request), ADJUST, warband),
    }
    return render(request, f"warbands/{template}.html", context)


def _landing(warband_id: object, then: str) -> str:
    """`then` is the name of one of the warband's pages, or a path."""
    return then if then.startswith("/") else reverse(f"warbands:{then}", args=[warband_id])


def booked(request: HttpRequest, entry: Entry, then: str = "roster", *, saying: str = "") -> HttpResponse:
    """Say what happened on the next page, with an Undo button if it can be undone."""
    gold = f" ({signed(entry.gold)} gc)" if entry.gold and entry.action != Action.ADJUSTMENT else ""
    tags = undo_tags(entry) if can_be_undone(entry, user_of(request)) else ""
    messages.success(request, saying or f"{entry.summary.rstrip('.')}{gold}.", extra_tags=tags)
    return redirect(_landing(entry.warband_id, then))


def refused(request: HttpRequest, refusal: Refusal, warband: Warband, then: str = "roster") -> HttpResponse:
    messages.error(request, refusal.message)
    return RefusedRedirect(_landing(warband.pk, then))


def act(
    request: HttpRequest,
    warband: Warband,
    service: Callable[..., Entry],
    *,
    then: str = "roster",
    **arguments: Any,
) -> HttpResponse:
    """For a button with nothing typed beside it: call the service, and say what happened on the next page."""
    try:
        return booked(request, service(warband=warband, by=user_of(request), **arguments), then)
    except Refusal as refusal:
        return refused(request, refusal, warband, then)


def or_404(find: Callable[[Any], T], wanted: object) -> T:
    """For something named in the page's address."""
    try:
        return find(wanted)
    except Refusal:
        raise Http404 from None
