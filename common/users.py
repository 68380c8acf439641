"""The user model for type annotations. The real one lives in the site package, above everything here."""

import unicodedata
from typing import TYPE_CHECKING, cast

from django.http import HttpRequest

if TYPE_CHECKING:
    from frostledger.accounts.models import User
else:
    from django.contrib.auth.base_user import AbstractBaseUser as User

__all__ = ["User", "name_key", "user_of"]


def user_of(request: HttpRequest) -> User:
    """The user of a request that has passed a sign-in or token check."""
    return cast(User, request.user)


def name_key(username: str) -> str:
    """What usernames are compared by. SQLite knows the case of ASCII letters only, so it is stored."""
    folded = unicodedata.normalize("NFKC", username).strip().upper().casefold()
    # By way of capitals and without the extra dot, so that Turkish's four i's are one letter.
    return unicodedata.normalize("NFKC", folded.replace("i\u0307", "i"))
