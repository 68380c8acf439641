from datetime import date
from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from ninja import Router
from pydantic import BaseModel

from campaigns.access import campaign_to_organise, campaign_to_read
from campaigns.api import _news, _nights, printing
from campaigns.models import Campaign
from campaigns.season import history
from campaigns.season._placings import Placing
from campaigns.season.standings import League
from campaigns.services import _ending, membership, setup
from campaigns.transfer import export_campaign, import_campaign
from common.api import Body, Whole
from common.charts import LineChart
from common.confirming import Loss
from common.downloads import download
from common.editions import DEFAULT_EDITION
from common.heavy import FILES
from common.transfer.documents import MAX_BYTES
from common.users import user_of
from warbands.api.rules import RulesIn, RulesOut, rules_out
from warbands.rules.stats import Part

router = Router(tags=["Campaigns"])
router.add_router("", printing.router)
router.add_router("", _nights.router)
router.add_router("", _news.router)


class CampaignIn(Body):
    name: str
    edition: Whole = DEFAULT_EDITION
    house_rules: dict[str, Any] | None = None
    preset: str = ""


class SettingsIn(Body):
    name: str | None = None
    rules_text: str | None = None
    catch_up: bool | None = None
    published: bool | None = None
    shows_season: bool | None = None
    scoring: dict[str, Any] | None = None


class CampaignOut(BaseModel):
    id: UUID
    name: str
    kind: str
    edition: int | None
    join_code: str
    ended_on: date | None
    catch_up: bool
    rules_text: str
    scoring: dict[str, Any]
    public_path: str | None
    calendar_path: str
    shows_season: bool = False


class StandingOut(BaseModel):
    rank: int
    warband: UUID
    name: str
    player: str
    score: int
    working: list[Part]
    games: int
    wins: int
    draws: int
    losses: int
    level: int
    xp_earned: int
    treasures: int
    gold: int


class TitleOut(BaseModel):
    name: str
    why: str
    warbands: list[UUID]


class StandingsOut(BaseModel):
    rows: list[StandingOut]
    titles: list[TitleOut]
    left_out_of_titles: list[str] = []


class ChartOut(BaseModel):
    title: str
    labels: list[str]
    series: list[tuple[str, list[int | None]]]


def campaign_out(campaign: Campaign) -> CampaignOut:
    return CampaignOut(
        **{
            name: getattr(campaign, name)
            for name in (
                "id",
                "name",
                "kind",
                "join_code",
                "ended_on",
                "catch_up",
                "rules_text",
                "shows_season",
            )
        },
        edition=campaign.revision.edition if campaign.revision else None,
        scoring=campaign.scoring_values,
        public_path=reverse("public:standings", args=[campaign.public_token]) if campaign.published else None,
        calendar_path=reverse("public:calendar", args=[campaign.calendar_token]),
    )


def chart_out(chart: LineChart) -> ChartOut:
    return ChartOut(
        title=chart.title, labels=list(chart.labels), series=[(s.name, list(s.values)) for s in chart.series]
    )


def _standing_out(row: Placing) -> StandingOut:
    same = ("score", "working", "games", "wins", "draws", "losses", "level", "xp_earned", "gold")
    return StandingOut(
        rank=row.rank,
        warband=row.contender.id,
        name=row.contender.name,
        player=row.contender.player,
        treasures=row.tally.treasure,
        **{name: getattr(row.tally, name) for name in same},
    )


@router.get("", response=list[CampaignOut])
def list_campaigns(request: HttpRequest) -> list[CampaignOut]:
    return list(map(campaign_out, Campaign.objects.with_member(user_of(request)).select_related("revision")))


@router.post("", response=CampaignOut)
def create_campaign(request: HttpRequest, body: CampaignIn) -> CampaignOut:
    return campaign_out(setup.create_campaign(by=user_of(request), **dict(body)))


@router.post("/imports", response=CampaignOut)
def bring_campaign_in(request: HttpRequest) -> CampaignOut:
    """The bytes of a campaign's file are the body."""
    with FILES.turn():  # before the file is in memory
        return campaign_out(import_campaign(data=request.read(MAX_BYTES + 1), by=user_of(request)))


@router.get("/{campaign_id}/export")
def take_campaign_out(request: HttpRequest, campaign_id: str) -> HttpResponse:
    campaign = campaign_to_organise(user_of(request), campaign_id, any_kind=True)
    return download(export_campaign(campaign), title=campaign.name, kind="json")


@router.get("/{campaign_id}", response=CampaignOut)
def get_campaign(request: HttpRequest, campaign_id: str) -> CampaignOut:
    return campaign_out(campaign_to_read(user_of(request), campaign_id, any_kind=True))


@router.patch("/{campaign_id}", response=CampaignOut)
def edit_campaign(request: HttpRequest, campaign_id: str, body: SettingsIn) -> CampaignOut:
    """`scoring`, if given, replaces the campaign's as a whole."""
    campaign = campaign_to_organise(user_of(request), campaign_id, any_kind=True)
    setup.edit_campaign(campaign=campaign, **dict(body))
    return campaign_out(campaign)


@router.get("/{campaign_id}/code", response=Loss)
def preview_new_code(request: HttpRequest, campaign_id: str) -> Loss:
    """What changing the code would take away."""
    return setup.preview_new_code(campaign=campaign_to_organise(user_of(request), campaign_id, any_kind=True))


@router.post("/{campaign_id}/code", response=CampaignOut)
def renew_code(request: HttpRequest, campaign_id: str) -> CampaignOut:
    campaign = campaign_to_organise(user_of(request), campaign_id, any_kind=True)
    setup.renew_code(campaign=campaign)
    return campaign_out(campaign)


@router.get("/{campaign_id}/end", response=Loss)
def preview_ending(request: HttpRequest, campaign_id: str) -> Loss:
    """The games that ending it would leave with no report."""
    campaign = campaign_to_organise(user_of(request), campaign_id, any_kind=True)
    return _ending.preview_ending(campaign=campaign)


@router.post("/{campaign_id}/end", response=CampaignOut)
def end_campaign(request: HttpRequest, campaign_id: str) -> CampaignOut:
    campaign = campaign_to_organise(user_of(request), campaign_id, any_kind=True)
    membership.end_campaign(campaign=campaign, by=user_of(request))
    return campaign_out(campaign)


@router.delete("/{campaign_id}/end", response=CampaignOut)
def reopen_campaign(request: HttpRequest, campaign_id: str) -> CampaignOut:
    campaign = campaign_to_organise(user_of(request), campaign_id, any_kind=True)
    membership.reopen_campaign(campaign=campaign, by=user_of(request))
    return campaign_out(campaign)


@router.get("/{campaign_id}/rules", response=RulesOut)
def get_rules(request: HttpRequest, campaign_id: str) -> RulesOut:
    return rules_out(campaign_to_read(user_of(request), campaign_id).frostgrave)


@router.put("/{campaign_id}/rules", response=RulesOut)
def set_rules(request: HttpRequest, campaign_id: str, body: RulesIn) -> RulesOut:
    """Replaces the campaign's house rules as a whole."""
    campaign = campaign_to_organise(user_of(request), campaign_id)
    setup.set_campaign_rules(campaign=campaign, by=user_of(request), **dict(body))
    return rules_out(campaign.frostgrave)


@router.get("/{campaign_id}/standings", response=StandingsOut)
def get_standings(request: HttpRequest, campaign_id: str) -> StandingsOut:
    league = League(campaign_to_read(user_of(request), campaign_id))
    return StandingsOut(
        rows=list(map(_standing_out, league.table)),
        titles=[TitleOut(name=t.name, why=t.why, warbands=t.holders) for t in league.honoured],
        left_out_of_titles=league.left_out_of_titles(for_members=True),
    )


@router.get("/{campaign_id}/charts", response=list[ChartOut])
def get_charts(request: HttpRequest, campaign_id: str) -> list[ChartOut]:
    charts = history.season_charts(League(campaign_to_read(user_of(request), campaign_id)))
    return list(map(chart_out, charts))
