"""A visitor's first warband makes a temporary account, which only their browser's session holds.

It is not signed in to Django. `frostledger.accounts._temporary` lends it to the warband pages.
"""

from functools import wraps

from django.conf import settings
from django.contrib.auth import SESSION_KEY, get_user_model
from django.contrib.auth.decorators import login_required
from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.crypto import salted_hmac

from common.once import View
from common.refusals import Busy
from common.throttle import address_of, throttled, within_limit
from common.unguessable import new_secret
from common.users import User

TEMPORARY_KEY = "temporary_account"  # in the session
ACCOUNTS_A_DAY = 100  # from one address
# A double tap sends two posts before either has a session. This cookie leads both to one account.
_TICKET = "temporary_account_ticket"


def visitors_may_found() -> bool:
    return settings.SIGN_UP == "open"


def open_to_visitors(view: View) -> View:
    """In place of `login_required`, for a form that makes a warband and then redirects.

    A visitor's post runs as a new temporary account, and leaves nothing behind unless it succeeds.
    """

    def post(request: HttpRequest) -> HttpResponse:
        visitor = request.user
        try:
            with transaction.atomic():
                request.user = temporary = _account_for(request)
                response = view(request)
                if response.status_code != 302:
                    transaction.set_rollback(True)
                    return response
        finally:
            request.user = visitor
        _hold(request, temporary)
        return response

    return _admitting(view, post)


def open_to_visitors_files(view: View) -> View:
    """As `open_to_visitors`, for an import, which is too slow to hold a transaction for.

    Only a post with "confirm" can keep anything. Any other is a preview, whose account goes with the request.
    """

    def post(request: HttpRequest) -> HttpResponse:
        visitor, is_preview = request.user, "confirm" not in request.POST
        request.user = temporary = _account_named(new_secret())[0] if is_preview else _account_for(request)
        try:
            response = view(request)
        finally:
            request.user = visitor
            if is_preview:
                temporary.delete()
        if response.status_code == 302:
            _hold(request, temporary)
        return response

    return _admitting(view, post)


def _admitting(view: View, post: View) -> View:
    @wraps(view)
    @throttled("page")
    def admit(request: HttpRequest) -> HttpResponse:
        if request.user.is_authenticated or not visitors_may_found():
            return login_required(view)(request)
        response = (post if request.method == "POST" else view)(request)
        if TEMPORARY_KEY in request.session:
            response.delete_cookie(_TICKET, samesite="Lax")
        elif _TICKET not in request.COOKIES:
            is_secure = settings.SESSION_COOKIE_SECURE
            response.set_cookie(_TICKET, new_secret(), httponly=True, samesite="Lax", secure=is_secure)
        return response

    return admit


def _account_named(ticket: str) -> tuple[User, bool]:
    """Return the ticket's account, and whether it is new."""
    return get_user_model().objects.get_or_create(
        # Nobody can sign up under a name with a colon.
        username=f"temporary:{salted_hmac(_TICKET, ticket, algorithm='sha256').hexdigest()}",
        is_temporary=True,
        defaults={"password": make_password(None), "last_login": timezone.now()},
    )


@transaction.atomic
def _account_for(request: HttpRequest) -> User:
    temporary, is_new = _account_named(request.COOKIES.get(_TICKET) or new_secret())
    if is_new and not within_limit(f"temporary {address_of(request)}", ACCOUNTS_A_DAY, minutes=24 * 60):
        raise Busy("Too many people on this network have started without an account today. Sign up first.")
    return temporary


def _hold(request: HttpRequest, temporary: User) -> None:
    request.session.cycle_key()
    # A closed account may have left its id, and signing in would then empty the session.
    request.session.pop(SESSION_KEY, None)
    request.session[TEMPORARY_KEY] = temporary.pk
