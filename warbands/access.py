"""Who may do what to a warband. Views and API routes fetch warbands here, never by bare id.

Owners hold their rights directly. Anyone else's come from an authentication backend, which is how a
campaign lets clubmates read and organisers write without this package knowing about campaigns.
"""

from django.core.exceptions import PermissionDenied, ValidationError
from django.http import Http404

from common.users import User
from warbands.models import Warband

READ = "warbands.view_warband"
EDIT = "warbands.change_warband"
ADJUST = "warbands.adjust_warband"

_WARBANDS = Warband.objects.select_related("revision", "school", "owner")


def may(user: User, right: str, warband: Warband) -> bool:
    if warband.owner_id == user.pk and (right != ADJUST or warband.rules.players_may_adjust):
        return True
    return user.has_perm(right, warband)


def warband_to_read(user: User, warband_id: object) -> Warband:
    try:
        warband = _WARBANDS.get(pk=str(warband_id))
    except (Warband.DoesNotExist, ValidationError):
        raise Http404 from None
    if not may(user, READ, warband):
        raise Http404
    return warband


def warband_to_edit(user: User, warband_id: object) -> Warband:
    warband = warband_to_read(user, warband_id)
    if not may(user, EDIT, warband):
        raise PermissionDenied("Only its owner and their organisers can change this warband.")
    return warband


def warband_to_adjust(user: User, warband_id: object) -> Warband:
    warband = warband_to_edit(user, warband_id)
    if not may(user, ADJUST, warband):
        raise PermissionDenied("In this campaign, only an organiser can make adjustments.")
    return warband


def shared_warband(token: str) -> Warband:
    if not token or not (warband := _WARBANDS.filter(share_token=token).first()):
        raise Http404
    return warband
