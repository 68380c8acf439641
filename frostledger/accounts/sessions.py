"""A visit renews its session, so that only a player who stays away is signed out."""

from contextlib import suppress
from typing import Any

from django.contrib.auth import SESSION_KEY
from django.contrib.auth.signals import user_logged_in
from django.contrib.sessions.backends.base import UpdateError
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.deprecation import MiddlewareMixin

from common._temporary_accounts import TEMPORARY_KEY
from common.transactions import unless_busy
from frostledger.accounts._temporary import note_visit

_RENEWED = "renewed_on"


class RenewalMiddleware(MiddlewareMixin):
    """Once a day. SESSION_SAVE_EVERY_REQUEST would make every page wait for the database's write lock."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        session = request.session
        is_in_use = response.status_code < 500 and session.accessed
        has_an_account = is_in_use and (SESSION_KEY in session or TEMPORARY_KEY in session)
        if has_an_account and session.get(_RENEWED) != _today():
            was_modified = session.modified
            session[_RENEWED] = _today()
            session.modified = was_modified
            with unless_busy(), suppress(UpdateError):  # the next visit tries again
                if TEMPORARY_KEY in session:
                    note_visit(session[TEMPORARY_KEY])
                session.save()
                session.modified = True  # which sends the cookie again
        return response


@receiver(user_logged_in)
def _start_renewed(request: HttpRequest, **signal: Any) -> None:
    request.session[_RENEWED] = _today()


def _today() -> str:
    return timezone.localdate().isoformat()
