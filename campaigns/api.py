from typing import Any
from uuid import UUID

from django.http import Http404, HttpRequest
from ninja import Router
from pydantic import BaseModel

from campaigns import services
from campaigns.access import campaign_to_organise, campaign_to_read
from campaigns.models import Campaign
from campaigns.standings import standings
from common.api import Body, Whole
from common.editions import DEFAULT_EDITION
from common.refusals import Refusal
from common.users import user_of
from warbands.access import warband_to_edit
from warbands.api.answers import RosterOut, roster_out
from warbands.api.requests import FoundingIn
from warbands.api.rules import RulesIn, RulesOut, rules_out

router = Router(tags=["Campaigns"])


class CampaignIn(Body):
    name: str
    edition: Whole = DEFAULT_EDITION
    house_rules: dict[str, Any] | None = None
    preset: str = ""


class NewEntrantIn(FoundingIn):
    join_code: str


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


def _invited_to(campaign_id: str, code: str) -> Campaign:
    campaign = services.campaign_with_code(code)
    if str(campaign.pk) != campaign_id.lower():
        raise Http404
    return campaign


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
    campaign = _invited_to(campaign_id, body.join_code)
    services.join_campaign(campaign=campaign, warband=warband, by=user_of(request))
    return _campaign_out(campaign)


@router.post("/{campaign_id}/warbands", response=RosterOut)
def found_in_campaign(request: HttpRequest, campaign_id: str, body: NewEntrantIn) -> RosterOut:
    """Found a warband under the campaign's rules, with its starting kit, and enter it."""
    campaign = _invited_to(campaign_id, body.join_code)
    if body.house_rules or body.preset:
        raise Refusal("A warband in a campaign has no house rules of its own.")
    return roster_out(services.found_in_campaign(campaign=campaign, plan=body.plan(), by=user_of(request)))


@router.get("/{campaign_id}/rules", response=RulesOut)
def get_rules(request: HttpRequest, campaign_id: str) -> RulesOut:
    return rules_out(campaign_to_read(user_of(request), campaign_id).revision)


@router.put("/{campaign_id}/rules", response=RulesOut)
def set_rules(request: HttpRequest, campaign_id: str, body: RulesIn) -> RulesOut:
    """Replaces the campaign's house rules as a whole."""
    campaign = campaign_to_organise(user_of(request), campaign_id)
    services.set_campaign_rules(campaign=campaign, by=user_of(request), **dict(body))
    return rules_out(campaign.revision)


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
