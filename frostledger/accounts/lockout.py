from typing import Any

from axes.utils import reset
from django.http import HttpRequest

from common.text import printable
from common.users import name_key


def _counted_as(username: str) -> str:
    """Spellings that reach one account count as one name, so changing the case buys no more guesses."""
    return name_key(printable(username[:150]))[:255]


def attempted_username(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    return _counted_as(str((credentials or request.POST).get("username", "")))


def lift_lockouts(username: str) -> None:
    reset(username=_counted_as(username))
