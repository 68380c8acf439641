from functools import partial
from urllib.parse import urlencode, urlsplit

from django.conf import settings
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import Resolver404, resolve
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from common._temporary_accounts import visitors_may_found
from common.forms import next_url
from frostledger.environment import folder_trouble
from spells.catalogue import school_shelf
from spells.models import School

# Invitations that send a visitor to sign in first. Their link previews may say no more than this.
_INVITATIONS = {
    "campaigns:found": "Join a Frostgrave campaign",
    "kingdoms:found": "Join a Kingdoms campaign",
    "campaigns:season_invitation": "You are invited to the next season",
    "campaigns:appointment": "You are invited to help run a campaign",
    "table:join": "Join a game of Frostgrave",
}


def site_context(request: HttpRequest) -> dict[str, object]:
    return {
        "is_demo": settings.DEMO,
        "after_sign_in": partial(_after_sign_in, request),
        "visitors_may_found": visitors_may_found(),
        "invitation_ahead": partial(_invitation_ahead, request),
    }


def _invitation_ahead(request: HttpRequest) -> str:
    """The title of the invitation that this page leads on to, if it leads to one."""
    if not (then := next_url(request)):
        return ""
    try:
        return _INVITATIONS.get(resolve(urlsplit(then).path).view_name, "")
    except Resolver404:
        return ""


def _after_sign_in(request: HttpRequest) -> str:
    """The query that brings a visitor back to this page, or on to where it was leading."""
    route = request.resolver_match
    is_a_destination = route is not None and route.namespace not in ("", "accounts")
    then = next_url(request) or (request.path if is_a_destination else "")
    return f"?{urlencode({'next': then})}" if then else ""


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    if request.user.is_authenticated:
        has_only_kingdoms = request.user.kingdoms.exists() and not request.user.warbands.exists()
        return redirect("campaigns:list" if has_only_kingdoms else "warbands:list")
    return render(request, "home.html", {"schools": school_shelf()})


@never_cache
@require_safe
def healthz(request: HttpRequest) -> HttpResponse:
    trouble = _database_trouble() or folder_trouble(settings.DATA_DIR)
    return HttpResponse(
        f"not ready: {trouble}" if trouble else "ok",
        content_type="text/plain",
        status=503 if trouble else 200,
    )


def _database_trouble() -> str:
    try:
        return "" if School.objects.exists() else "the catalogue is not loaded"
    except DatabaseError:
        return "the database cannot be reached"
