"""The shape of every route that changes a warband."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest

from common.users import user_of
from warbands.access import warband_to_edit
from warbands.api.answers import RosterOut, roster_out
from warbands.services.overruling import overruling


def perform(
    request: HttpRequest, warband_id: str, service: Callable[..., object], **arguments: Any
) -> RosterOut:
    """Call a service on a warband that the caller may edit, and answer with the roster."""
    user = user_of(request)
    warband = warband_to_edit(user, warband_id)
    with overruling(request.GET.get("overrule", ""), warband=warband, by=user):
        service(warband=warband, by=user, **arguments)
    return roster_out(warband)
