from datetime import datetime
from uuid import UUID

from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from ninja import Router
from pydantic import BaseModel, Field

from campaigns.access import organises
from campaigns.api.campaigns import ChartOut, chart_out
from campaigns.api.members import ClaimIn, invited_to
from campaigns.kingdoms.access import (
    as_kingdoms,
    campaign_to_organise,
    campaign_to_read,
    kingdom_in,
    kingdom_to_rule,
)
from campaigns.kingdoms.api.answers import Answer, BothUnits
from campaigns.kingdoms.models import Entry, Kingdom
from campaigns.kingdoms.printing import standings_sheet
from campaigns.kingdoms.realm import Estate, Realm, estate_of
from campaigns.kingdoms.rules.settings import Amount, SignedAmount
from campaigns.kingdoms.services import kingdoms, treasury
from campaigns.kingdoms.services.journal import playing
from campaigns.kingdoms.standings import growth_charts, standings
from common.api import Body
from common.pdf import pdf_response
from common.users import user_of
from warbands.rules.lines import Fact

router = Router(tags=["Kingdoms: players"])

ONE = "/{campaign_id}/kingdoms/{kingdom_id}"


class KingdomIn(Body):
    join_code: str
    name: str
    faction: str = Field(description="Its id or name.")
    stronghold: str = ""
    colour: str = ""
    kept_for: str = ""


class KingdomChangesIn(Body):
    name: str | None = None
    faction: str | None = None
    stronghold: str | None = None
    colour: str | None = None


class BuildIn(Body):
    building: str = Field(description="Its id or name.")


class PaymentIn(Body):
    amount: Amount
    reason: str


class TreasuryAdjustmentIn(Body):
    amount: SignedAmount
    reason: str


class KingdomOut(Answer):
    id: UUID
    name: str
    player: str
    faction: str
    stronghold: str
    colour: str
    has_left: bool
    claim_token: str | None
    treasury: BothUnits
    income: BothUnits
    extra_budget: BothUnits
    territories: list[str]
    buildings: list[str]
    warnings: list[str] = Field(
        [], description="After an undo: the mustered armies that needed the building."
    )


class TreasuryEntryOut(Answer):
    id: int
    cause: str
    summary: str
    amount: BothUnits
    round_number: int
    undoes_id: int | None
    created: datetime
    kind: str = ""
    facts: dict[str, Fact] = {}


class KingdomStandingOut(Answer):
    rank: int
    kingdom: UUID
    name: str
    score: int
    battles: int
    wins: int
    draws: int
    losses: int
    ap_destroyed: int
    ap_lost: int
    territories: int
    treasury: BothUnits
    player: str = ""
    working: list[tuple[str, int]] = []
    land: int = Field(0, description="Its territories, with a capital or the centre counting two.")


class KingdomStandingsOut(BaseModel):
    rows: list[KingdomStandingOut]
    charts: list[ChartOut]


def _estate_out(estate: Estate, *, for_organiser: bool) -> KingdomOut:
    kingdom = estate.kingdom
    return KingdomOut.model_validate(
        vars(kingdom)
        | {name: getattr(estate, name) for name in ("treasury", "income", "extra_budget")}
        | {
            "player": kingdom.player,
            "faction": kingdom.faction.name,
            "claim_token": (kingdom.claim_token or None) if for_organiser else None,
            "territories": [territory.name for territory in estate.territories],
            "buildings": [building.name for building in estate.buildings],
        }
    )


def _now(request: HttpRequest, kingdom: Kingdom) -> KingdomOut:
    return _estate_out(estate_of(kingdom), for_organiser=organises(user_of(request), kingdom.campaign))


def _to_rule(request: HttpRequest, campaign_id: str, kingdom_id: str) -> Kingdom:
    return kingdom_to_rule(user_of(request), campaign_to_read(user_of(request), campaign_id), kingdom_id)


@router.get("/{campaign_id}/standings.pdf")
def get_kingdom_standings_sheet(request: HttpRequest, campaign_id: str, paper: str = "a4") -> HttpResponse:
    campaign = campaign_to_read(user_of(request), campaign_id)
    return pdf_response(standings_sheet(campaign, paper=paper), title=campaign.name)


@router.get("/{campaign_id}/standings", response=KingdomStandingsOut)
def get_kingdom_standings(request: HttpRequest, campaign_id: str) -> KingdomStandingsOut:
    rows = standings(Realm(campaign_to_read(user_of(request), campaign_id)))
    return KingdomStandingsOut(
        rows=[
            KingdomStandingOut.model_validate(
                {name: getattr(row, name) for name in KingdomStandingOut.model_fields}
                | {"kingdom": row.kingdom.pk}
            )
            for row in rows
        ],
        charts=list(map(chart_out, growth_charts([row.kingdom for row in rows]))),
    )


@router.get("/{campaign_id}/kingdoms", response=list[KingdomOut])
def list_kingdoms(request: HttpRequest, campaign_id: str) -> list[KingdomOut]:
    campaign = campaign_to_read(user_of(request), campaign_id)
    is_organiser = organises(user_of(request), campaign)
    return [_estate_out(estate, for_organiser=is_organiser) for estate in Realm(campaign).estates.values()]


@router.post("/{campaign_id}/kingdoms", response=KingdomOut)
def found_kingdom(request: HttpRequest, campaign_id: str, body: KingdomIn) -> KingdomOut:
    campaign, details = (
        as_kingdoms(invited_to(campaign_id, body.join_code)),
        body.model_dump(exclude={"join_code"}),
    )
    return _now(request, kingdoms.found_kingdom(campaign=campaign, by=user_of(request), **details))


@router.post("/{campaign_id}/claims", response=KingdomOut)
def claim_kingdom(request: HttpRequest, campaign_id: str, body: ClaimIn) -> KingdomOut:
    if str(kingdoms.awaiting_claim(body.token).campaign_id) != campaign_id.lower():
        raise Http404
    return _now(request, kingdoms.claim_kingdom(token=body.token, by=user_of(request)))


@router.get(ONE, response=KingdomOut)
def get_kingdom(request: HttpRequest, campaign_id: str, kingdom_id: str) -> KingdomOut:
    return _now(request, kingdom_in(campaign_to_read(user_of(request), campaign_id), kingdom_id))


@router.patch(ONE, response=KingdomOut)
def edit_kingdom(
    request: HttpRequest, campaign_id: str, kingdom_id: str, body: KingdomChangesIn
) -> KingdomOut:
    kingdom = _to_rule(request, campaign_id, kingdom_id)
    kingdoms.edit_kingdom(kingdom=kingdom, by=user_of(request), **dict(body))
    return _now(request, kingdom)


@router.delete(ONE, response=KingdomOut)
def leave_kingdoms_campaign(request: HttpRequest, campaign_id: str, kingdom_id: str) -> KingdomOut:
    kingdom = _to_rule(request, campaign_id, kingdom_id)
    kingdoms.leave(kingdom=kingdom, by=user_of(request))
    return _now(request, kingdom)


@router.post(f"{ONE}/return", response=KingdomOut)
def bring_kingdom_back(request: HttpRequest, campaign_id: str, kingdom_id: str) -> KingdomOut:
    kingdom = kingdom_in(campaign_to_organise(user_of(request), campaign_id), kingdom_id)
    kingdoms.come_back(kingdom=kingdom)
    return _now(request, kingdom)


@router.get(f"{ONE}/journal", response=list[TreasuryEntryOut])
def get_kingdom_journal(request: HttpRequest, campaign_id: str, kingdom_id: str) -> list[Entry]:
    return list(kingdom_in(campaign_to_read(user_of(request), campaign_id), kingdom_id).entries.all())


@router.post(f"{ONE}/buildings", response=KingdomOut)
def build(request: HttpRequest, campaign_id: str, kingdom_id: str, body: BuildIn) -> KingdomOut:
    kingdom = _to_rule(request, campaign_id, kingdom_id)
    treasury.build(kingdom=kingdom, building=body.building, by=user_of(request))
    return _now(request, kingdom)


@router.post(f"{ONE}/payments", response=KingdomOut)
def pay(request: HttpRequest, campaign_id: str, kingdom_id: str, body: PaymentIn) -> KingdomOut:
    kingdom = _to_rule(request, campaign_id, kingdom_id)
    treasury.pay(kingdom=kingdom, by=user_of(request), **dict(body))
    return _now(request, kingdom)


@router.post(f"{ONE}/adjustments", response=KingdomOut)
def adjust_treasury(
    request: HttpRequest, campaign_id: str, kingdom_id: str, body: TreasuryAdjustmentIn
) -> KingdomOut:
    kingdom = kingdom_in(campaign_to_organise(user_of(request), campaign_id), kingdom_id)
    treasury.adjust(kingdom=kingdom, by=user_of(request), **dict(body))
    return _now(request, kingdom)


@router.post(f"{ONE}/undo", response=KingdomOut)
def undo_in_treasury(request: HttpRequest, campaign_id: str, kingdom_id: str) -> KingdomOut:
    kingdom = _to_rule(request, campaign_id, kingdom_id)
    with transaction.atomic():
        warnings = treasury.undo_warnings(treasury.next_to_undo(playing(kingdom)))
        treasury.undo(kingdom=kingdom, by=user_of(request))
    return _now(request, kingdom).model_copy(update={"warnings": warnings})
