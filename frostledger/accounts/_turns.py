"""Deleting an account takes turns with that account's own writes.

The account's lock comes before any campaign's or warband's. A write that had it first is booked, and then
deleted with the rest. One that comes second books nothing, and is answered with a sentence.
"""

from collections.abc import Callable
from contextlib import nullcontext
from typing import Any

from django.db import InterfaceError, OperationalError, connection, transaction
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from frostledger.accounts.models import User
from frostledger.errors import error_response

_LOCK_SPACE = int.from_bytes(b"acct")
_GONE = "This account has just been deleted or deactivated, so nothing more can be saved to it."
_TEMPORARY_GONE = (
    "Nothing was saved, because this browser's warbands have just been moved to an account or deleted. "
    "Go back, reload the page and try again."
)


class _AccountGone(Exception):
    """Not a refusal, which a view would catch and carry on from."""


def lock_account(user_id: int, *, shared: bool = False) -> None:
    """Held until the transaction ends. SQLite's writers take turns anyway.

    A row lock would deadlock with anyone who holds a campaign and is saving a row that points at the user.
    """
    if connection.vendor == "postgresql":
        function = "pg_advisory_xact_lock_shared" if shared else "pg_advisory_xact_lock"
        with connection.cursor() as cursor:
            cursor.execute(f"SELECT {function}(%s::int, %s::int)", [_LOCK_SPACE, user_id % 2**31])


def _is_gone(user_id: int) -> bool:
    return not User.objects.filter(pk=user_id, is_active=True).exists()


class _Guard:
    """Takes the account's lock before a transaction's first write or row lock."""

    def __init__(self, request: HttpRequest) -> None:
        self._request = request
        self._is_checking = False

    def __call__(self, execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
        needs_lock = sql.startswith(("INSERT", "UPDATE", "DELETE")) or " FOR UPDATE" in sql
        if not needs_lock or self._is_checking or self._has_lock():
            return execute(sql, *rest)
        # SQLite cannot commit a statement whose rows have not been read yet.
        is_unread = connection.vendor == "sqlite" and " RETURNING " in sql
        with nullcontext() if connection.in_atomic_block or is_unread else transaction.atomic():
            self._take_lock()
            return execute(sql, *rest)

    def _mark(self) -> None:
        """Django drops a commit hook exactly when the database lets go of a lock that was taken with it."""

    def _has_lock(self) -> bool:
        return any(hook[1] == self._mark for hook in connection.run_on_commit)

    def _take_lock(self) -> None:
        self._is_checking = True  # finding the user can itself write, to end a stale session
        try:
            if (user_id := self._request.user.pk) is not None:
                lock_account(user_id, shared=True)
                if _is_gone(user_id):
                    raise _AccountGone
                transaction.on_commit(self._mark)
        finally:
            self._is_checking = False


class AccountTurnsMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if request.method in ("GET", "HEAD") or request.path == reverse("accounts:delete"):
            return self.get_response(request)
        with connection.execute_wrapper(_Guard(request)):
            return self.get_response(request)

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        """A request also fails if what it has read is deleted under it, before or after its transaction."""
        if isinstance(exception, OperationalError | InterfaceError) or connection.needs_rollback:
            return None
        if (user_id := request.user.pk) is not None and _is_gone(user_id):
            is_temporary = getattr(request.user, "is_temporary", False)
            return error_response(request.path, 404, _TEMPORARY_GONE if is_temporary else _GONE)
        return None
