import unicodedata
from typing import Any

from django.http import HttpRequest


def attempted_username(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    """Spellings that reach one account count as one name, so changing the case buys no more guesses."""
    typed = str((credentials or request.POST).get("username", ""))[:150].replace("\0", "")
    return unicodedata.normalize("NFKC", typed).strip().lower()
