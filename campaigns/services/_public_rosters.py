"""Which rosters a campaign's public page may show. Only a side's owner decides."""

from django.core.exceptions import PermissionDenied
from django.db import transaction

from campaigns.kinds import Member
from campaigns.models import Campaign
from campaigns.services.removals import as_it_stands
from campaigns.services.setup import locked
from common.refusals import Refusal
from common.users import User


@transaction.atomic
def show_roster(*, member: Member, shown: bool, by: User) -> None:
    campaign, member = locked(member.campaign), as_it_stands(member)
    if member.owner != by:
        raise PermissionDenied("Only its owner can put a roster on the public page, or take it off.")
    if shown and not member.is_in_play:
        raise Refusal(f"{member.name} is not playing in {campaign.name} now, so its roster cannot be shown.")
    campaign.public_rosters.filter(member=member.id).delete()
    if shown:
        campaign.public_rosters.create(member=member.id, user=by)


def public_rosters(campaign: Campaign) -> list[Member]:
    """A warband that has finished or left goes on elsewhere, which is none of this campaign's business."""
    agreed = dict(campaign.public_rosters.values_list("member", "user"))
    members = campaign.its_kind.members(campaign=campaign.pk) if agreed else []
    return [member for member in members if member.is_in_play and agreed.get(member.id) == member.owner.pk]
