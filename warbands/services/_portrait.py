"""A warband's banner and story."""

from uuid import UUID

from django.db import transaction

from common import _portraits
from common.pictures import Prepared
from common.users import User
from warbands.models import Warband, WarbandPortrait
from warbands.services.journal import check_not_archived, locked_warband


def portrait_of(warband: Warband) -> WarbandPortrait | None:
    return WarbandPortrait.objects.defer(*_portraits.PIXELS).filter(warband=warband).first()


def _row(warband: Warband) -> WarbandPortrait:
    return portrait_of(warband) or WarbandPortrait(warband=warband)


@transaction.atomic
def write_story(*, warband: Warband, text: str, replaces: str | None = None, by: User) -> str:
    """Return the story as it is then stored."""
    warband = locked_warband(warband)
    row = _row(warband)
    before = row.story
    _portraits.write_story(row, text, replaces=replaces, by=by)
    if row.story not in (before, ""):  # an archived one's can still be taken away
        check_not_archived(warband)
    return row.story


@transaction.atomic
def set_banner(*, warband: Warband, picture: Prepared, by: User) -> None:
    check_not_archived(locked_warband(warband))
    _portraits.set_picture(_row(warband), picture, by=by)


@transaction.atomic
def remove_banner(*, warband: Warband, seen: UUID | None = None, by: User) -> None:
    is_anothers = locked_warband(warband).owner_id != by.pk
    _portraits.remove_picture(_row(warband), seen=seen, is_anothers=is_anothers)
