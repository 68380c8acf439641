"""An organiser's word against the rules."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from django.core.exceptions import PermissionDenied

from common.text import REASON_LENGTH, clean_line
from common.users import User
from warbands.access import ADJUST, may
from warbands.models import Warband

_reason: ContextVar[str] = ContextVar("overruling", default="")


@contextmanager
def overruling(reason: str, *, warband: Warband, by: User) -> Iterator[None]:
    """Given a reason, changes within this go ahead despite the rules that `Change.require` checks."""
    if reason and not may(by, ADJUST, warband):
        raise PermissionDenied("Only an organiser can overrule the rules.")
    token = _reason.set(clean_line(reason, what="reason", limit=REASON_LENGTH) if reason else "")
    try:
        yield
    finally:
        _reason.reset(token)


def reason_to_overrule() -> str:
    return _reason.get()
