"""API tokens. Only a hash is stored; a token is random enough that a fast hash will do."""

import hashlib
import secrets

from common.text import clean_line
from frostledger.accounts.models import ApiToken, User


def _digest(token: str) -> str:
    return hashlib.sha256(token.strip().encode(errors="replace")).hexdigest()


def issue_token(*, user: User, label: str) -> str:
    token = f"fl_{secrets.token_urlsafe(32)}"
    ApiToken.objects.create(
        user=user, label=clean_line(label, what="label", field="label"), digest=_digest(token)
    )
    return token


def user_with_token(token: str) -> User | None:
    return User.objects.filter(tokens__digest=_digest(token), is_active=True).first()
