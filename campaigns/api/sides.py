"""The players' sides in a campaign of any kind. `member_id` is the id of a warband or a kingdom."""

from datetime import date
from uuid import UUID

from django.http import HttpRequest
from ninja import Router
from pydantic import BaseModel, Field

from campaigns.access import (
    campaign_to_organise,
    campaign_to_read,
    member_in,
    member_to_remove,
    one_of,
    organises,
)
from campaigns.kinds import Member
from campaigns.models import Campaign
from campaigns.services import claims, removals
from campaigns.services._public_rosters import show_roster
from common.api import Body
from common.confirming import Loss
from common.users import user_of

router = Router(tags=["Members of either kind of campaign"])

_ONE = "/{campaign_id}/members/{member_id}"


class KeepingIn(Body):
    player: str | None = None
    new_link: bool = False


class RemovalIn(Body):
    whole_player: bool = Field(False, description="Take out its player's other sides too.")
    bar: bool = Field(False, description="Bar its player from joining again.")
    reason: str = Field("", description="Shown to its player.")


class PublicRosterIn(Body):
    shown: bool


class MemberOut(BaseModel):
    id: UUID
    name: str
    player: str
    has_left: bool
    claim_token: str | None


class RemovalOut(BaseModel):
    campaign: UUID
    campaign_name: str
    removed: list[str]
    removed_on: date
    reason: str
    is_barred: bool


def _member_out(member: Member, *, for_organiser: bool) -> MemberOut:
    return MemberOut(
        id=member.id,
        name=member.name,
        player=member.player,
        has_left=member.has_left,
        claim_token=(member.claim_token or None) if for_organiser else None,
    )


def _barred(campaign: Campaign) -> list[str]:
    return [removal.player.get_username() for removal in removals.bars_of(campaign)]


@router.get("/removals", response=list[RemovalOut])
def list_removals(request: HttpRequest) -> list[RemovalOut]:
    """Your sides that organisers have removed, until you mark that as read."""
    return [
        RemovalOut(
            campaign=removal.campaign_id,
            campaign_name=removal.campaign.name,
            removed=removal.unread,
            removed_on=removal.removed_on,
            reason=removal.reason,
            is_barred=removal.is_barred,
        )
        for removal in removals.unread_by(user_of(request))
    ]


@router.delete("/removals", response=list[RemovalOut])
def mark_removals_read(request: HttpRequest) -> list[RemovalOut]:
    """Answers with the ones that it marked."""
    read = list_removals(request)
    for campaign in Campaign.objects.filter(pk__in=[removal.campaign for removal in read]):
        removals.mark_read(campaign=campaign, player=user_of(request))
    return read


@router.get("/{campaign_id}/members", response=list[MemberOut])
def list_members(request: HttpRequest, campaign_id: str) -> list[MemberOut]:
    """Those that have left are included."""
    campaign = campaign_to_read(user_of(request), campaign_id, any_kind=True)
    is_organiser = organises(user_of(request), campaign)
    members = campaign.its_kind.members(campaign=campaign.pk)
    return [_member_out(member, for_organiser=is_organiser) for member in members]


@router.patch(_ONE, response=MemberOut)
def change_keeping(request: HttpRequest, campaign_id: str, member_id: str, body: KeepingIn) -> MemberOut:
    """Rename the player that a side is kept for, or replace its claim token."""
    member = member_in(campaign_to_organise(user_of(request), campaign_id, any_kind=True), member_id)
    return _member_out(claims.change_keeping(member=member, **dict(body)), for_organiser=True)


@router.get(f"{_ONE}/removal", response=Loss)
def preview_removal(
    request: HttpRequest, campaign_id: str, member_id: str, whole_player: bool = False
) -> Loss:
    """What leaving, or being removed, would take away."""
    member = member_to_remove(user_of(request), campaign_id, member_id)
    return removals.preview_removal(member=member, whole_player=whole_player, by=user_of(request))


@router.post(f"{_ONE}/removal", response=list[MemberOut])
def remove_member(request: HttpRequest, campaign_id: str, member_id: str, body: RemovalIn) -> list[MemberOut]:
    """Leave, or as an organiser remove any. Answers with the sides that left."""
    member = member_to_remove(user_of(request), campaign_id, member_id)
    gone = removals.remove(member=member, by=user_of(request), **dict(body))
    return [_member_out(side, for_organiser=False) for side in gone]


@router.get("/{campaign_id}/bars", response=list[str])
def list_bars(request: HttpRequest, campaign_id: str) -> list[str]:
    return _barred(campaign_to_organise(user_of(request), campaign_id, any_kind=True))


@router.delete("/{campaign_id}/bars/{username}", response=list[str])
def lift_bar(request: HttpRequest, campaign_id: str, username: str) -> list[str]:
    campaign = campaign_to_organise(user_of(request), campaign_id, any_kind=True)
    removals.lift_bar(removal=one_of(removals.bars_of(campaign), player__username=username))
    return _barred(campaign)


@router.put(f"{_ONE}/public-roster", response=PublicRosterIn)
def show_roster_in_public(
    request: HttpRequest, campaign_id: str, member_id: str, body: PublicRosterIn
) -> PublicRosterIn:
    """Only its owner can say whether the public page may show it."""
    member = member_in(campaign_to_read(user := user_of(request), campaign_id, any_kind=True), member_id)
    show_roster(member=member, shown=body.shown, by=user)
    return body
