from typing import Any
from uuid import UUID

from django.http import Http404, HttpRequest
from ninja import Router
from pydantic import BaseModel

from campaigns import services
from campaigns.access import campaign_to_read
from campaigns.models import Campaign
from campaigns.standings import standings
from common.api import Body, Whole
from common.editions import DEFAULT_EDITION
from common.users import user_of
from warbands.access import warband_to_edit

router = Router(tags=["Campaigns"])


class CampaignIn(Body):
    name: str
    edition: Whole = DEFAULT_EDITION
    house_rules: dict[str, Any] | None = None


class EnrolmentIn(Body):
    warband: str
    join_code: str


class CampaignOut(BaseModel):
    id: UUID
    name: str
    edition: int
    join_code: str


class StandingOut(BaseModel):
    rank: int
    warband: UUID
    name: str
    player: str
    games: int
    level: int
    xp_earned: int
    treasures: int
    gold: int


class StandingsOut(BaseModel):
    rows: list[StandingOut]


def _campaign_out(campaign: Campaign) -> CampaignOut:
    return CampaignOut(
        id=campaign.pk, name=campaign.name, edition=campaign.revision.edition, join_code=campaign.join_code
    )


@router.get("", response=list[CampaignOut])
def list_campaigns(request: HttpRequest) -> list[CampaignOut]:
    return [
        _campaign_out(campaign)
        for campaign in Campaign.objects.with_member(user_of(request)).select_related("revision")
    ]


@router.post("", response=CampaignOut)
def create_campaign(request: HttpRequest, body: CampaignIn) -> CampaignOut:
    return _campaign_out(services.create_campaign(by=user_of(request), **dict(body)))


@router.post("/{campaign_id}/entries", response=CampaignOut)
def join_campaign(request: HttpRequest, campaign_id: str, body: EnrolmentIn) -> CampaignOut:
    warband = warband_to_edit(user_of(request), body.warband)
    campaign = services.campaign_with_code(body.join_code)
    if str(campaign.pk) != campaign_id.lower():
        raise Http404
    services.join_campaign(campaign=campaign, warband=warband, by=user_of(request))
    return _campaign_out(campaign)


@router.delete("/{campaign_id}/entries/{entrant_id}", response=CampaignOut)
def leave_campaign(request: HttpRequest, campaign_id: str, entrant_id: str) -> CampaignOut:
    """`entrant_id` is the warband's id."""
    user = user_of(request)
    campaign = campaign_to_read(user, campaign_id)
    services.leave_campaign(campaign=campaign, warband=warband_to_edit(user, entrant_id), by=user)
    return _campaign_out(campaign)


@router.get("/{campaign_id}/standings", response=StandingsOut)
def get_standings(request: HttpRequest, campaign_id: str) -> StandingsOut:
    return StandingsOut(
        rows=[
            StandingOut(
                rank=row.rank,
                warband=row.warband.pk,
                name=row.warband.name,
                player=row.warband.owner.get_username(),
                games=row.warband.games_played,
                level=row.warband.level,
                xp_earned=row.warband.xp_earned,
                treasures=row.treasures,
                gold=row.warband.gold,
            )
            for row in standings(campaign_to_read(user_of(request), campaign_id))
        ]
    )
