"""The edition that a page takes when none is asked for. The API's is always `DEFAULT_EDITION`."""

from functools import wraps

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from common.editions import EDITIONS, parse_edition
from common.once import View

_COOKIE = "edition"
_A_YEAR = 365 * 24 * 60 * 60
_BY_DIGIT = {str(edition): edition for edition in EDITIONS}


def usual_edition(request: HttpRequest) -> int:
    """Return the last one chosen in this browser, or else the player's newest warband's, or the host's."""
    if chosen := _BY_DIGIT.get(request.COOKIES.get(_COOKIE, "")):
        return chosen
    if request.user.is_authenticated:
        editions = request.user.warbands.order_by("-created").values_list("revision__edition", flat=True)
        return editions.first() or settings.EDITION
    return settings.EDITION


def _asked_for(request: HttpRequest) -> str:
    return request.POST.get("edition") or request.GET.get("edition", "")


def chosen_edition(request: HttpRequest) -> int:
    return parse_edition(asked) if (asked := _asked_for(request)) else usual_edition(request)


def remembers_edition(view: View) -> View:
    """For a page on which an edition is chosen for something new."""

    @wraps(view)
    def remembering(request: HttpRequest) -> HttpResponse:
        response = view(request)
        if (asked := _asked_for(request)) in _BY_DIGIT:
            is_secure = settings.SESSION_COOKIE_SECURE
            response.set_cookie(_COOKIE, asked, _A_YEAR, httponly=True, samesite="Lax", secure=is_secure)
        return response

    return remembering
