"""The user model for type annotations. The real one lives in the site package, above everything here."""

from typing import TYPE_CHECKING, cast

from django.http import HttpRequest

if TYPE_CHECKING:
    from frostledger.accounts.models import User
else:
    from django.contrib.auth.base_user import AbstractBaseUser as User

__all__ = ["User", "user_of"]


def user_of(request: HttpRequest) -> User:
    """The user of a request that has passed a sign-in or token check."""
    return cast(User, request.user)
