"""A side's banner and story, and the campaign's crest. `campaigns.season._portraits` says which is shown."""

from uuid import UUID, uuid4

from django.db import transaction

from campaigns.access import organises
from campaigns.kinds import Member
from campaigns.models import Campaign, Enrolment, Portrait, Status
from campaigns.season._portraits import crest_row, playing_portraits, portrait_shown
from campaigns.services._accounts import require_writer_or_organiser
from campaigns.services.claims import everywhere, lock_everywhere
from campaigns.services.removals import as_it_stands
from campaigns.services.setup import locked
from common import _portraits
from common._portraits import Portrayal
from common.pictures import Prepared
from common.refusals import Refusal
from common.users import User
from warbands.models import Warband, WarbandPortrait
from warbands.services import _portrait as own


def _lock(member: Member, by: User) -> Member:
    locked(member.campaign)
    member = as_it_stands(member)
    require_writer_or_organiser(by, member.campaign, member)
    return member


def playing_warband(member: Member) -> Warband | None:
    """Return the side's warband, if the campaign shows that warband's own banner and story."""
    enrolment = member.campaign.enrolments.active().filter(warband=member.id).first()
    return enrolment.warband if enrolment else None


def _kept_row(member: Member) -> Portrayal:
    if member.campaign.enrolments.filter(warband=member.id, status=Status.LEFT).exists():
        raise Refusal(f"{member.name} has left the campaign, and took its banner and story with it.")
    return portrait_shown(member.campaign, member.id) or Portrait(campaign=member.campaign, member=member.id)


@transaction.atomic
def write_story(*, member: Member, text: str, replaces: str | None = None, by: User) -> str:
    """Return the story as it is then stored."""
    member = _lock(member, by)
    if warband := playing_warband(member):
        return own.write_story(warband=warband, text=text, replaces=replaces, by=by)
    row = _kept_row(member)
    _portraits.write_story(row, text, replaces=replaces, by=by)
    return row.story


@transaction.atomic
def set_banner(*, member: Member, picture: Prepared, by: User) -> None:
    member = _lock(member, by)
    if warband := playing_warband(member):
        own.set_banner(warband=warband, picture=picture, by=by)
    else:
        _portraits.set_picture(_kept_row(member), picture, by=by)


@transaction.atomic
def remove_banner(*, member: Member, seen: UUID | None = None, by: User) -> None:
    member = _lock(lock_everywhere(member), by)
    if (shown := portrait_shown(member.campaign, member.id)) and shown.picture_id:
        _remove_copies(member, shown, by)  # first, so that the one shown is the one changed last
    if warband := playing_warband(member):
        own.remove_banner(warband=warband, seen=seen, by=by)
    else:
        _portraits.remove_picture(_kept_row(member), seen=seen, is_anothers=member.owner != by)


def _remove_copies(member: Member, shown: Portrayal, by: User) -> None:
    """A warband and its ended campaigns each hold the picture. Other organisers' campaigns keep theirs."""
    is_theirs = member.owner == by
    reach = [side.campaign.pk for side in everywhere(member) if is_theirs or organises(by, side.campaign)]
    for row in Portrait.objects.filter(campaign__in=reach, picture_id=shown.picture_id):
        if row != shown:
            _portraits.remove_picture(row, seen=None, is_anothers=not is_theirs)
    original = WarbandPortrait.objects.filter(warband=member.id, picture_id=shown.picture_id).first()
    elsewhere = Enrolment.objects.active().filter(warband=member.id).exclude(campaign__in=reach)
    if original and original != shown and not elsewhere.exists():
        _portraits.remove_picture(original, seen=None, is_anothers=not is_theirs)


def keep_portraits(campaign: Campaign) -> None:
    """Copy its playing warbands' banners and stories, as it ends. Hold the campaign's lock.

    If it had ended before, what was written for it after that stands, unless the warband's own is newer.
    """
    for row in playing_portraits(campaign).iterator(1):
        earlier = campaign.portraits.filter(member=row.pk)
        if not earlier.filter(changed__gte=row.changed).exists():
            earlier.delete()
            campaign.portraits.create(member=row.pk, **_portraits.copy_of(row))


@transaction.atomic
def set_crest(*, campaign: Campaign, picture: Prepared, by: User) -> None:
    campaign = locked(campaign)
    # It is only ever drawn small.
    light = Prepared(picture.jpeg, picture.width, picture.height)
    _portraits.set_picture(crest_row(campaign) or Portrait(campaign=campaign), light, by=by)


@transaction.atomic
def remove_crest(*, campaign: Campaign, seen: UUID | None = None) -> None:
    if row := crest_row(locked(campaign)):
        _portraits.remove_picture(row, seen=seen, is_anothers=False)


def carry_crest_over(*, ended: Campaign, following: Campaign) -> None:
    for row in ended.portraits.filter(member=None).exclude(picture_id=None):
        Portrait.objects.create(campaign_id=following.pk, **_portraits.copy_of(row) | {"picture_id": uuid4()})
