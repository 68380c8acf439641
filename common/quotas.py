"""How much one account may add to the site. What it has already is never taken away."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass

from django.conf import settings
from django.http import HttpRequest

from common.once import View
from common.refusals import Busy, Refusal
from common.text import counted
from common.throttle import within_limit
from common.users import User

CHANGES_A_DAY_WHEN_FULL = 2000
TEMPORARY_WARBANDS = 10
TEMPORARY_MB = 20
_MEASURED_EVERY = 2**20  # bytes sent
_LEAST_CHANGE = 2**13
_PACED = "frostledger.paced"
_ASK = "Ask the site's host to raise the limit."

_lifted: ContextVar[bool] = ContextVar("lifted", default=False)
_meters: list[Callable[[User], int]] = []


@dataclass
class _Pace:
    sent_since_measuring: int = 0
    is_full: bool = False


_paces: dict[int, _Pace] = {}


def register_meter(meter: Callable[[User], int]) -> None:
    """A meter returns the bytes that are stored for a user."""
    _meters.append(meter)


def bytes_stored(user: User) -> int:
    return sum(meter(user) for meter in _meters)


@contextmanager
def lifted() -> Iterator[None]:
    """For what the host does on the command line."""
    token = _lifted.set(True)
    try:
        yield
    finally:
        _lifted.reset(token)


def check_warbands(user: User, *, adding: int = 1) -> None:
    if user.is_temporary and user.warbands.count() + adding > TEMPORARY_WARBANDS:
        raise Refusal(f"You can have {TEMPORARY_WARBANDS} warbands without an account. Sign up to make more.")
    _check_count(user.warbands.count(), adding, settings.QUOTA_WARBANDS, "have", "warband", "archived")


def check_campaigns(user: User) -> None:
    _check_count(user.campaigns_started.count(), 1, settings.QUOTA_CAMPAIGNS, "start", "campaign", "ended")


def _check_count(have: int, adding: int, most: int, verb: str, noun: str, also: str) -> None:
    if adding and have + adding > most and not _lifted.get():
        raise Refusal(
            f"One account can {verb} {counted(most, noun)} on this site, and this would make "
            f"{have + adding:,}. {also.capitalize()} ones count too. {_ASK}"
        )


def _most_mb(user: User) -> int:
    return min(TEMPORARY_MB, settings.QUOTA_MB) if user.is_temporary else settings.QUOTA_MB


def check_storage(user: User, *, adding: int, field: str) -> None:
    if user.is_temporary and bytes_stored(user) + adding > _most_mb(user) * 2**20:
        raise Refusal(f"You can store {_most_mb(user)} MB without an account. Sign up for more.", field=field)
    if not _lifted.get() and bytes_stored(user) + adding > settings.QUOTA_MB * 2**20:
        raise Refusal(
            f"One account can store {settings.QUOTA_MB:,} MB on this site, and {user.get_username()} "
            f"has no room left for this. {_ASK}",
            field=field,
        )


def pace(user: User, request: HttpRequest) -> None:
    """Hold an account that is full to a player's pace, so that it plays on but cannot fill the disk."""
    if request.META.get(_PACED):
        return
    request.META[_PACED] = True
    seen = _paces.setdefault(user.pk, _Pace())
    sent = request.headers.get("Content-Length", "")
    seen.sent_since_measuring += max(int(sent) if sent.isdecimal() else 0, _LEAST_CHANGE)
    if seen.sent_since_measuring > _MEASURED_EVERY:
        seen.sent_since_measuring = 0
        seen.is_full = bytes_stored(user) > _most_mb(user) * 2**20
    if seen.is_full and not within_limit(f"changes {user.pk}", CHANGES_A_DAY_WHEN_FULL, minutes=24 * 60):
        raise Busy(
            f"Your account has used its {_most_mb(user):,} MB, so it can make "
            f"{CHANGES_A_DAY_WHEN_FULL:,} changes a day. {_ASK}"
        )


def paces_itself(view: View) -> View:
    """For a view whose posts mostly change nothing. It calls `pace` for those that do."""
    view.paces_itself = True  # type: ignore[attr-defined]
    return view
