from typing import Any

from django.http import HttpRequest

from common.text import fold


def attempted_username(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    """Spellings that reach one account count as one name, so changing the case buys no more guesses."""
    return fold(str((credentials or request.POST).get("username", "")))[:150]
