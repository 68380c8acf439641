from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.deprecation import MiddlewareMixin

from common import heavy, quotas
from common.refusals import Busy, Refusal
from common.throttle import address_of
from common.users import user_of
from frostledger.errors import error_response
from warbands.models import Warband


def _refused(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    return render(request, "400.html", {"reason": refusal.message}, status=refusal.status)


class RefusalMiddleware(MiddlewareMixin):
    """A refusal with no form to land on, such as one about a link's query, still reads as a sentence."""

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if isinstance(exception, Refusal):
            return _refused(request, exception)
        if isinstance(exception, Warband.DoesNotExist):  # it went between being fetched and being locked
            return error_response(request.path, 404, "That warband has just been deleted.")
        return None


def _asker(request: HttpRequest) -> object:
    """Anyone can have a new temporary account at each request, so those count by address, as visitors do."""
    has_an_account = request.user.is_authenticated and not user_of(request).is_temporary
    return request.user.pk if has_an_account else address_of(request)


class FairShareMiddleware:
    """Keeps one account from taking all of the site's disk, or every place in its queues."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        token = heavy.asker.set(lambda: _asker(request))
        try:
            return self.get_response(request)
        finally:
            heavy.asker.reset(token)

    def process_view(self, request: HttpRequest, view: Any, *arguments: Any) -> HttpResponse | None:
        """Not what keeps an account safe, or closes it. The API paces itself, once it has read the token."""
        is_safety = request.path.startswith("/accounts/") and request.path != reverse("accounts:account")
        is_exempt = is_safety or request.path.startswith("/api/") or getattr(view, "paces_itself", False)
        if request.method != "POST" or is_exempt or not request.user.is_authenticated:
            return None
        try:
            quotas.pace(user_of(request), request)
        except Busy as busy:
            return _refused(request, busy)
        return None
