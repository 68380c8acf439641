"""Linked seasons, for a campaign of any kind. `member_id` is the id of last season's warband or kingdom."""

from uuid import UUID

from django.http import HttpRequest
from ninja import Router
from pydantic import BaseModel, Field

from campaigns.access import campaign_to_organise, campaign_to_read, organises
from campaigns.api.campaigns import CampaignOut, campaign_out
from campaigns.models import Campaign
from campaigns.season._hall_of_fame import HallOfFame, hall_of_fame
from campaigns.season._series import Series
from campaigns.services import _invitations, _next_season
from common.api import Body
from common.users import User, user_of

router = Router(tags=["Seasons"])


class NextSeasonIn(Body):
    name: str | None = Field(None, description="By default this season's, with the next number.")
    veterans: bool = Field(False, description="Whether last season's sides may play on.")


class VeteransIn(Body):
    veterans: bool


class SeriesOut(BaseModel):
    previous: UUID | None
    next: UUID | None
    veterans: bool


class InvitationOut(BaseModel):
    campaign: UUID
    campaign_name: str
    join_code: str
    veterans: bool
    member: UUID
    name: str
    player: str
    is_kept: bool
    reply: str = Field(description='"", "taken_up", "declined" or "withdrawn".')
    veteran: UUID | None = Field(description="The side's id in the new season, once it has come along.")


def _series_out(campaign: Campaign) -> SeriesOut:
    series = Series(campaign)
    return SeriesOut(
        previous=series.earlier[-1].pk if series.earlier else None,
        next=series.following.pk if series.following else None,
        veterans=series.has_veterans,
    )


def _invitations_out(campaign: Campaign, user: User, *, everyones: bool) -> list[InvitationOut]:
    veterans = Series(campaign).has_veterans
    return [
        InvitationOut(
            campaign=campaign.pk,
            campaign_name=campaign.name,
            join_code=campaign.join_code,
            veterans=veterans,
            member=each.member.id,
            name=each.member.name,
            player=each.member.player,
            is_kept=bool(each.member.kept_for),
            reply=each.reply,
            veteran=each.invitation.veteran,
        )
        for each in _invitations.invitees_of(campaign)
        if everyones or each.is_for(user)
    ]


def _as_seen(campaign: Campaign, user: User) -> list[InvitationOut]:
    return _invitations_out(campaign, user, everyones=organises(user, campaign))


@router.get("/invitations", response=list[InvitationOut])
def list_own_invitations(request: HttpRequest) -> list[InvitationOut]:
    """Those that you can still take up."""
    user = user_of(request)
    campaigns = Campaign.objects.filter(pk__in=_invitations.invitations_to(user).values("campaign"))
    return [each for campaign in campaigns for each in _invitations_out(campaign, user, everyones=False)]


@router.post("/{campaign_id}/next-season", response=CampaignOut)
def start_next_season(request: HttpRequest, campaign_id: str, body: NextSeasonIn) -> CampaignOut:
    """If the campaign has a next season already, nothing changes and the answer is that one."""
    user = user_of(request)
    campaign = campaign_to_organise(user, campaign_id, any_kind=True)
    return campaign_out(_next_season.start_next_season(campaign=campaign, by=user, **dict(body)))


@router.get("/{campaign_id}/series", response=SeriesOut)
def get_series(request: HttpRequest, campaign_id: str) -> SeriesOut:
    return _series_out(campaign_to_read(user_of(request), campaign_id, any_kind=True))


@router.patch("/{campaign_id}/series", response=SeriesOut)
def allow_veterans(request: HttpRequest, campaign_id: str, body: VeteransIn) -> SeriesOut:
    campaign = campaign_to_organise(user_of(request), campaign_id, any_kind=True)
    _next_season.allow_veterans(campaign=campaign, veterans=body.veterans)
    return _series_out(campaign)


@router.get("/{campaign_id}/invitations", response=list[InvitationOut])
def list_invitations(request: HttpRequest, campaign_id: str) -> list[InvitationOut]:
    """An organiser sees everyone's, and a player their own."""
    user = user_of(request)
    return _as_seen(_invitations.campaign_invited_to(user, campaign_id), user)


@router.post("/{campaign_id}/invitations/{member_id}", response=list[InvitationOut])
def bring_along(request: HttpRequest, campaign_id: str, member_id: UUID) -> list[InvitationOut]:
    """Enter the side as a veteran. To start fresh, found one with the invitation's `join_code`."""
    user = user_of(request)
    campaign = _invitations.campaign_invited_to(user, campaign_id)
    _invitations.bring_along(campaign=campaign, member_id=member_id, by=user)
    return _as_seen(campaign, user)


@router.delete("/{campaign_id}/invitations/{member_id}", response=list[InvitationOut])
def decline(request: HttpRequest, campaign_id: str, member_id: UUID) -> list[InvitationOut]:
    """An organiser who sends this for another account's side withdraws the invitation."""
    user = user_of(request)
    campaign = _invitations.campaign_invited_to(user, campaign_id)
    _invitations.decline(campaign=campaign, member_id=member_id, by=user)
    return _as_seen(campaign, user)


@router.get("/{campaign_id}/hall-of-fame", response=HallOfFame)
def get_hall_of_fame(request: HttpRequest, campaign_id: str) -> HallOfFame:
    user = user_of(request)
    return hall_of_fame(campaign_to_read(user, campaign_id, any_kind=True), user)
