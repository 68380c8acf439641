"""Installing the site on a phone, and the copies of a player's rosters that offline.js saves there."""

from typing import Any

from django.contrib.auth.decorators import login_required
from django.db.models import OuterRef, QuerySet, Subquery
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.urls import path, reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from common.pdf import INK
from common.users import user_of
from warbands.access import warbands_of
from warbands.models import Entry, Warband
from warbands.roster.build import roster_of

MOST_SAVED = 20
# These pages are fetched in the background, so they must leave any message for the next page.
_QUIETLY: dict[str, Any] = {"messages": ()}
_LATEST_ENTRY = Entry.objects.filter(warband=OuterRef("pk")).order_by("-position")[:1]


@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {
            "src": static(f"frostledger/icon-{side}.png"),
            "sizes": f"{side}x{side}",
            "type": "image/png",
            "purpose": "any maskable",
        }
        for side in (192, 512)
    ]
    described = {
        "name": "Frostledger",
        "description": "Your warbands and your club's campaigns.",
        "start_url": reverse("home"),
        "display": "standalone",
        "theme_color": INK,
        "background_color": INK,
        "icons": icons,
    }
    return JsonResponse(described, content_type="application/manifest+json")


@require_safe
def worker(request: HttpRequest) -> HttpResponse:
    """A service worker looks after only the addresses below its own, so this is not a static file."""
    return render(request, "worker.js", content_type="text/javascript")


def _warbands_to_save(request: HttpRequest) -> QuerySet[Warband]:
    warbands = warbands_of(user_of(request)).filter(archived=False)
    return warbands.order_by(Subquery(_LATEST_ENTRY.values("created")).desc())


def _version_of(warband: Any) -> str:
    """The day brings in what no journal records, such as a changed catalogue or a new release."""
    parts = warband.journal_position, warband.is_playing, warband.owner.is_temporary, timezone.localdate()
    return " ".join(map(str, parts))


@never_cache
@login_required
@require_safe
def saved_rosters(request: HttpRequest) -> HttpResponse:
    saved = [(warband, _version_of(warband)) for warband in _warbands_to_save(request)[:MOST_SAVED]]
    return render(request, "offline/list.html", _QUIETLY | {"saved": saved})


@never_cache
@login_required
@require_safe
def saved_roster(request: HttpRequest, warband_id: object) -> HttpResponse:
    if not (warband := _warbands_to_save(request).filter(pk=str(warband_id)).first()):
        raise Http404
    context = {"warband": warband, "roster": roster_of(warband), "version": _version_of(warband)}
    return render(request, "offline/roster.html", _QUIETLY | context)


urlpatterns = [
    path("manifest.json", manifest, name="manifest"),
    path("worker.js", worker, name="worker"),
    path("offline/", saved_rosters, name="list"),
    path("offline/<uuid:warband_id>/", saved_roster, name="roster"),
]
