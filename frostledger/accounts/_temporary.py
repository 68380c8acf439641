"""Where a temporary account works, and how it ends. `common._temporary_accounts` makes it.

On every other page its holder is a visitor. Signing up or in moves all that it has to that account,
unless the player says that it is someone else's. It then waits in the session until they sign out.
"""

from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.signals import user_logged_in, user_logged_out
from django.contrib.auth.views import redirect_to_login
from django.db import transaction
from django.db.models import ProtectedError
from django.dispatch import receiver
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone

from common._temporary_accounts import TEMPORARY_KEY
from common.models import Library, Receipt
from common.text import listed
from common.transactions import unless_busy
from frostledger.accounts._turns import lock_account
from frostledger.accounts.deletion import delete_account
from frostledger.accounts.models import User
from warbands.models import Match, Warband
from warbands.services._naming import Naming
from warbands.services.library import KINDS

_OPEN_NAMESPACES = ("warbands", "library", "table", "reference", "offline")
_OPEN_ROUTES = ("home", "campaigns:whose_numbers")
# A session is renewed only once a day, and its temporary account must outlast it.
_GRACE = timedelta(days=2)
_SWEPT_FOR_EACH_NEW_ACCOUNT = 3
_NOT_MINE = "not_mine"  # the tick box on the sign-in and sign-up forms
_SET_ASIDE = "temporary_account_set_aside"
# What an address may name, and the way from that to its owner.
_OWNED: dict[str, tuple[Any, str]] = {
    "warband_id": (Warband, "owner"),
    "library_id": (Library, "owner"),
    "match_id": (Match, "seats__warband__owner"),
}


def temporary_account_of(request: HttpRequest) -> User | None:
    if TEMPORARY_KEY not in request.session:
        return None
    temporary = User.objects.filter(
        pk=request.session[TEMPORARY_KEY], is_temporary=True, is_active=True
    ).first()
    if temporary is None:
        # Not saved: another tab may have just signed up, and saving the session that it ended is an error.
        was_modified = request.session.modified
        del request.session[TEMPORARY_KEY]
        request.session.modified = was_modified
    return temporary


class TemporaryAccountMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        session_key = request.session.session_key
        response = self.get_response(request)
        if account_id := request.META.get(_SET_ASIDE):
            request.session[TEMPORARY_KEY] = account_id
        if request.session.session_key != session_key and TEMPORARY_KEY in request.session:
            with unless_busy():  # so that they cannot pile up on a server that is never restarted
                delete_expired_accounts(most=_SWEPT_FOR_EACH_NEW_ACCOUNT)
        if response.status_code == 302 and TEMPORARY_KEY in request.session and not _is_lent(request):
            path, _, query = response["Location"].partition("?")
            if query and path == reverse("accounts:sign_in"):
                response["Location"] = f"{reverse('accounts:sign_up')}?{query}"
        return response

    def process_view(self, request: HttpRequest, *view: Any) -> HttpResponse | None:
        route = request.resolver_match
        assert route
        if route.view_name == "accounts:sign_out" and temporary_account_of(request):
            return redirect("accounts:delete_warbands")  # there would be no way back in
        is_open = route.namespace in _OPEN_NAMESPACES or route.view_name in _OPEN_ROUTES
        if is_open and (temporary := temporary_account_of(request)):
            request.user = temporary
        return None

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        """A player's link to their own warband leads to signing in, even past a temporary account."""
        if isinstance(exception, Http404) and _is_lent(request) and _names_anothers(request):
            return redirect_to_login(request.get_full_path())
        return None


def _is_lent(request: HttpRequest) -> bool:
    return getattr(request.user, "is_temporary", False)


def _names_anothers(request: HttpRequest) -> bool:
    named = request.resolver_match.kwargs if request.resolver_match else {}
    return any(
        model.objects.filter(pk=named[name]).exclude(**{owner: request.user}).exists()
        for name, (model, owner) in _OWNED.items()
        if name in named
    )


@receiver(user_logged_out)
def _hand_back(request: HttpRequest, **signal: Any) -> None:
    """The session is about to be emptied. The middleware puts the temporary account into the next."""
    request.META[_SET_ASIDE] = request.session.get(_SET_ASIDE)


@receiver(user_logged_in)
@transaction.atomic
def _bring_warbands_along(request: HttpRequest, user: User, **signal: Any) -> None:
    if TEMPORARY_KEY not in request.session:
        return
    if _NOT_MINE in request.POST:
        request.session[_SET_ASIDE] = request.session.pop(TEMPORARY_KEY)
        return
    lock_account(request.session[TEMPORARY_KEY])
    if temporary := temporary_account_of(request):
        del request.session[TEMPORARY_KEY]
        names = [warband.name for warband in temporary.warbands.all()]
        retired = _move_everything(temporary, to=user)
        if names:
            messages.success(request, f"{listed(names)} {'are' if names[1:] else 'is'} now in your account.")
        if retired:
            messages.info(
                request, f"Your account already had a custom {listed(retired)}, so the new one is retired."
            )


def _move_everything(temporary: User, *, to: User) -> list[str]:
    """Return the names of the temporary account's own content that had to be retired."""
    retired = []
    theirs = Library.objects.select_for_update().filter(owner=to, is_for_a_copy=False)
    for library in Library.objects.filter(owner=temporary):
        if kept := theirs.filter(edition=library.edition).first():
            retired += _retire_namesakes(library, kept)
            _repoint(library, kept)
    Receipt.objects.filter(user=temporary).delete()
    _repoint(temporary, to)
    return retired


def _retire_namesakes(library: Library, kept: Library) -> list[str]:
    naming = Naming(kept)
    entries = [entry for kind in KINDS.values() for entry in kind.entries(library) if not entry.retired]
    namesakes = [entry for entry in entries if naming.holder(type(entry), entry.name)]
    for entry in namesakes:
        entry.retired = True
        entry.save(update_fields=["retired"])
    return [entry.name for entry in namesakes]


def _repoint(old: User | Library, new: User | Library) -> None:
    """Point every row that points at `old` at `new`, and delete `old`."""
    for link in old._meta.get_fields(include_hidden=True):
        if link.one_to_many and link.related_model:
            name = link.remote_field.name  # type: ignore[union-attr]
            link.related_model._base_manager.filter(**{name: old}).update(**{name: new})
    old.delete()


@transaction.atomic
def delete_temporary_account(temporary: User) -> None:
    """No campaign has heard of a temporary account, so not even an empty row need stay."""
    lock_account(temporary.pk)
    if User.objects.filter(pk=temporary.pk).exists():
        delete_account(user=temporary)
        with suppress(ProtectedError):  # it stays, emptied, like any other deleted account
            User.objects.filter(pk=temporary.pk).delete()


def note_visit(account_id: int) -> None:
    User.objects.filter(pk=account_id, is_temporary=True).update(last_login=timezone.now())


def delete_expired_accounts(*, most: int | None = None) -> None:
    cutoff = timezone.now() - timedelta(seconds=settings.SESSION_COOKIE_AGE) - _GRACE
    for temporary in User.objects.filter(is_temporary=True, last_login__lt=cutoff).order_by("last_login")[
        :most
    ]:
        delete_temporary_account(temporary)
