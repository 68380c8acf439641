"""A campaign that is ready to play: our own house set of rules, lists and buildings, on a map."""

from collections.abc import Mapping
from typing import Any

from django.db import transaction

from campaigns.kingdoms.models import Building, Faction, KingdomsCampaign
from campaigns.kingdoms.rules.amounts import Points
from campaigns.kingdoms.rules.elements import element_types, type_ids
from campaigns.kingdoms.services import setup
from campaigns.kingdoms.services._maps import roll_map
from common.assets import read_fixture
from common.users import User


@transaction.atomic
def create_from_starter(
    *, name: str, players: int, house_rules: Mapping[str, Any] | None = None, by: User
) -> KingdomsCampaign:
    """Create a campaign with a copy of the starter. Any `house_rules` are laid over the starter's."""
    starter = read_fixture("kingdoms/starter.toml")
    rules = starter["rules"] | dict(house_rules or {})
    campaign = setup.create_campaign(name=name, house_rules=rules, by=by)
    campaign.from_starter = True
    campaign.save(update_fields=["from_starter"])
    _fill_lists(campaign, any_faction=starter["any_faction"])
    _add_buildings(campaign, starter["buildings"])
    roll_map(campaign=campaign, players=players, by=by)
    # Rolling a map switches conquest on, which the house rules may have switched off.
    setup.set_rules(campaign=campaign, house_rules=rules)
    return campaign


def _fill_lists(campaign: KingdomsCampaign, *, any_faction: dict[str, int]) -> None:
    lists = read_fixture("kingdoms/factions.toml")["lists"]
    factions = list(campaign.factions.all())
    for faction in factions:
        known = lists[faction.name]
        faction.units = known.get("units", {})
        faction.most = any_faction
        if known["complete"]:
            faction.barred = [key for key in element_types() if key not in faction.units | any_faction]
    Faction.objects.bulk_update(factions, ["units", "most", "barred"])


def _add_buildings(campaign: KingdomsCampaign, rows: list[dict[str, Any]]) -> None:
    buildings = {
        row["name"]: Building(
            campaign=campaign,
            name=row["name"],
            unlocks=type_ids(row.get("unlocks", ())),
            **{amount: Points.parse(str(row.get(amount, 0))) for amount in ("cost", "income", "budget")},
        )
        for row in rows
    }
    Building.objects.bulk_create(buildings.values())
    needs = Building.requires.through
    needs.objects.bulk_create(
        needs(from_building=buildings[row["name"]], to_building=buildings[needed])
        for row in rows
        for needed in row.get("requires", ())
    )
