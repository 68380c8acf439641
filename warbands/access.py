"""Who may do what to a warband. Views and API routes fetch warbands here, never by bare id.

Owners hold their rights directly. Anyone else's come from an authentication backend, which is how a
campaign lets clubmates read and organisers write without this package knowing about campaigns.
"""

from collections.abc import Iterable
from datetime import timedelta
from uuid import UUID

from django.core.exceptions import PermissionDenied, ValidationError
from django.db.models import Exists, OuterRef, Q
from django.db.models.functions import Now
from django.http import Http404
from django.shortcuts import get_object_or_404

from common.catalogue import EditionEntry
from common.models import Library
from common.users import User
from warbands.models import Entry, Match, Photo, Play, Report, Seat, Warband, WarbandPortrait

READ = "warbands.view_warband"
EDIT = "warbands.change_warband"
ADJUST = "warbands.adjust_warband"
KEEP_LIBRARY = "common.change_library"

# Asked here, so that the roster needs no query of its own for it.
_PLAYING = Exists(Play.objects.filter(warband=OuterRef("pk"), number=OuterRef("games_played") + 1))
_REPORTED = Exists(Report.objects.filter(warband=OuterRef("warband"), meeting=OuterRef("match__meeting")))
_RECENT = Q(match__meeting__isnull=False, match__started__gt=Now() - timedelta(hours=12))
_SEATED = Exists(Seat.objects.filter(_RECENT, ~_REPORTED, warband=OuterRef("pk"), play=None))
_POSITION = Entry.objects.filter(warband=OuterRef("pk")).order_by("-position").values("position")[:1]
_WARBANDS = Warband.objects.select_related("revision", "school", "owner").annotate(
    is_playing=_PLAYING, has_an_empty_seat=_SEATED, journal_position=_POSITION
)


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


def match_to_watch(user: User, match_id: object) -> Match:
    """For anyone who may read one of its warbands."""
    match = get_object_or_404(Match, pk=match_id)
    warbands = Warband.objects.filter(pk__in=match.seats.values("warband"))
    if not any(may(user, READ, each) for each in sorted(warbands, key=lambda each: each.owner_id != user.pk)):
        raise Http404
    return match


def library_to_edit(user: User, library_id: object) -> Library:
    try:
        library = Library.objects.get(pk=str(library_id))
    except (Library.DoesNotExist, ValidationError):
        raise Http404 from None
    if not may_keep(user, library):
        raise Http404
    return library


def entry_in(entries: Iterable[EditionEntry], key: str) -> EditionEntry:
    if (entry := next((entry for entry in entries if entry.key == key), None)) is None:
        raise Http404
    return entry


def photo_of(warband: Warband, photo_id: object) -> Photo:
    return get_object_or_404(Photo.objects.defer("large"), pk=photo_id, figures__warband=warband)


def picture_of(warband: Warband, picture_id: UUID) -> Photo | WarbandPortrait:
    """Its banner, or a figure's photo."""
    banner = WarbandPortrait.objects.defer("large").filter(warband=warband, picture_id=picture_id).first()
    return banner or photo_of(warband, picture_id)


def may_keep(user: User, library: Library) -> bool:
    return library.owner_id == user.pk or user.has_perm(KEEP_LIBRARY, library)


def warband_with_own_rules(user: User, warband_id: object) -> Warband:
    warband = warband_to_edit(user, warband_id)
    if not warband.has_own_rules:
        raise PermissionDenied(
            "This warband plays by its campaign's rules, which an organiser changes there."
        )
    return warband


def shared_warband(token: str) -> Warband:
    if not token or not (warband := _WARBANDS.filter(share_token=token).first()):
        raise Http404
    return warband
