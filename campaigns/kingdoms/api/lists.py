"""Creating a campaign, and what its organiser defines. /campaigns/{id} has the settings that all share."""

from typing import Any
from uuid import UUID

from django.http import HttpRequest
from ninja import Router
from pydantic import AliasChoices, Field

from campaigns.access import one_of
from campaigns.api.campaigns import CampaignOut, campaign_out
from campaigns.kingdoms.access import campaign_to_organise, campaign_to_read
from campaigns.kingdoms.api.answers import Answer, BothUnits, Removed
from campaigns.kingdoms.models import Building, Faction, KingdomsCampaign, Territory
from campaigns.kingdoms.realm import Realm
from campaigns.kingdoms.rules._provinces import ProvinceKind
from campaigns.kingdoms.rules.amounts import NOTHING
from campaigns.kingdoms.rules.armies import Trait
from campaigns.kingdoms.rules.settings import Amount, Rules
from campaigns.kingdoms.services import buildings, setup, territories
from campaigns.kingdoms.services._starter import create_from_starter
from common.api import Body, Whole
from common.users import user_of

router = Router(tags=["Kingdoms: rules and lists"])


class KingdomsCampaignIn(Body):
    name: str
    house_rules: dict[str, Any] | None = None
    starter_for: Whole | None = Field(
        None, description="How many play, for our own house set and a map. Without it the campaign is blank."
    )


class FactionIn(Body):
    name: str
    barred: list[str] = []
    most: dict[str, Whole] = {}
    traits: list[Trait] = []
    note: str = ""
    units: dict[str, list[str]] | None = Field(None, description="Names by type. Left out, they stay.")


class FactionOut(Answer):
    id: UUID
    name: str
    barred: list[str]
    most: dict[str, int] = Field(validation_alias=AliasChoices("limits", "most"))
    traits: list[Trait]
    note: str
    units: dict[str, list[str]] = {}


class BuildingIn(Body):
    name: str
    cost: Amount = NOTHING
    income: Amount = NOTHING
    budget: Amount = NOTHING
    unlocks: list[str] = []
    requires: list[str] = Field([], max_length=buildings.MAX_BUILDINGS, description="Ids or names.")
    note: str = ""


class BuildingOut(Answer):
    id: UUID
    name: str
    cost: BothUnits
    income: BothUnits
    budget: BothUnits
    unlocks: list[str]
    requires: list[str]
    note: str


class TerritoryIn(Body):
    name: str
    income: Amount = NOTHING
    holder: str | None = Field(None, description="A kingdom's id or name.")
    place: Whole | None = None
    kind: ProvinceKind | None = Field(None, description="Left out, it stays.")
    neighbours: list[str] | None = Field(
        None, max_length=territories.MAX_TERRITORIES, description="Ids or names. Left out, they stay."
    )


class TerritoryOut(Answer):
    id: UUID
    name: str
    income: BothUnits
    holder: UUID | None
    place: int
    kind: ProvinceKind = ProvinceKind.PROVINCE
    neighbours: list[UUID] = []
    homeland: int | None = Field(None, description="Those with one number go together to a new kingdom.")


def _building_out(building: Building) -> BuildingOut:
    return BuildingOut.model_validate(
        vars(building) | {"requires": [needed.name for needed in building.requires.all()]}
    )


def _territory_out(territory: Territory) -> TerritoryOut:
    neighbours = [land.pk for land in territory.neighbours.all()]
    return TerritoryOut.model_validate(
        vars(territory) | {"holder": territory.holder_id, "neighbours": neighbours}
    )


def territories_out(campaign: KingdomsCampaign) -> list[TerritoryOut]:
    return list(map(_territory_out, campaign.territories.prefetch_related("neighbours")))


@router.post("", response=CampaignOut)
def create_kingdoms_campaign(request: HttpRequest, body: KingdomsCampaignIn) -> CampaignOut:
    details: dict[str, Any] = {"name": body.name, "house_rules": body.house_rules, "by": user_of(request)}
    if body.starter_for is None:
        return campaign_out(setup.create_campaign(**details))
    return campaign_out(create_from_starter(players=body.starter_for, **details))


@router.get("/{campaign_id}/rules", response=Rules)
def get_kingdoms_rules(request: HttpRequest, campaign_id: str) -> Rules:
    return campaign_to_read(user_of(request), campaign_id).rules


@router.put("/{campaign_id}/rules", response=Rules)
def set_kingdoms_rules(request: HttpRequest, campaign_id: str, body: Rules) -> Rules:
    """A field that is left out goes back to its default.

    `conquest`, `rank_by_land` and `round_sizes` stay as they are.
    """
    campaign = campaign_to_organise(user_of(request), campaign_id)
    # A program from before there were these would switch them off unawares.
    kept = {"conquest", "rank_by_land", "round_sizes"} - body.model_fields_set
    setup.set_rules(
        campaign=campaign, house_rules=dict(body) | {name: getattr(campaign.rules, name) for name in kept}
    )
    return campaign.rules


@router.get("/{campaign_id}/factions", response=list[FactionOut])
def list_factions(request: HttpRequest, campaign_id: str) -> list[Faction]:
    return list(campaign_to_read(user_of(request), campaign_id).factions.all())


@router.post("/{campaign_id}/factions", response=FactionOut)
def add_faction(request: HttpRequest, campaign_id: str, body: FactionIn) -> Faction:
    return setup.save_faction(
        faction=Faction(campaign=campaign_to_organise(user_of(request), campaign_id)), **dict(body)
    )


@router.put("/{campaign_id}/factions/{faction_id}", response=FactionOut)
def replace_faction(request: HttpRequest, campaign_id: str, faction_id: str, body: FactionIn) -> Faction:
    faction = one_of(campaign_to_organise(user_of(request), campaign_id).factions.all(), pk=faction_id)
    return setup.save_faction(faction=faction, **dict(body))


@router.delete("/{campaign_id}/factions/{faction_id}", response=Removed)
def delete_faction(request: HttpRequest, campaign_id: str, faction_id: str) -> Removed:
    setup.delete_faction(
        faction=one_of(campaign_to_organise(user_of(request), campaign_id).factions.all(), pk=faction_id)
    )
    return Removed()


@router.get("/{campaign_id}/buildings", response=list[BuildingOut])
def list_buildings(request: HttpRequest, campaign_id: str) -> list[BuildingOut]:
    return list(map(_building_out, Realm(campaign_to_read(user_of(request), campaign_id)).buildings))


@router.post("/{campaign_id}/buildings", response=BuildingOut)
def add_building(request: HttpRequest, campaign_id: str, body: BuildingIn) -> BuildingOut:
    building = Building(campaign=campaign_to_organise(user_of(request), campaign_id))
    return _building_out(buildings.save_building(building=building, **dict(body)))


@router.put("/{campaign_id}/buildings/{building_id}", response=BuildingOut)
def replace_building(
    request: HttpRequest, campaign_id: str, building_id: str, body: BuildingIn
) -> BuildingOut:
    building = one_of(campaign_to_organise(user_of(request), campaign_id).buildings.all(), pk=building_id)
    return _building_out(buildings.save_building(building=building, **dict(body)))


@router.delete("/{campaign_id}/buildings/{building_id}", response=Removed)
def delete_building(request: HttpRequest, campaign_id: str, building_id: str) -> Removed:
    buildings.delete_building(
        building=one_of(campaign_to_organise(user_of(request), campaign_id).buildings.all(), pk=building_id)
    )
    return Removed()


@router.get("/{campaign_id}/territories", response=list[TerritoryOut])
def list_territories(request: HttpRequest, campaign_id: str) -> list[TerritoryOut]:
    return territories_out(campaign_to_read(user_of(request), campaign_id))


@router.post("/{campaign_id}/territories", response=TerritoryOut)
def add_territory(request: HttpRequest, campaign_id: str, body: TerritoryIn) -> TerritoryOut:
    territory = Territory(campaign=campaign_to_organise(user_of(request), campaign_id))
    return _territory_out(territories.save_territory(territory=territory, by=user_of(request), **dict(body)))


@router.put("/{campaign_id}/territories/{territory_id}", response=TerritoryOut)
def replace_territory(
    request: HttpRequest, campaign_id: str, territory_id: str, body: TerritoryIn
) -> TerritoryOut:
    territory = one_of(campaign_to_organise(user_of(request), campaign_id).territories.all(), pk=territory_id)
    return _territory_out(territories.save_territory(territory=territory, by=user_of(request), **dict(body)))


@router.delete("/{campaign_id}/territories/{territory_id}", response=Removed)
def delete_territory(request: HttpRequest, campaign_id: str, territory_id: str) -> Removed:
    territory = one_of(campaign_to_organise(user_of(request), campaign_id).territories.all(), pk=territory_id)
    territories.delete_territory(territory=territory, by=user_of(request))
    return Removed()
