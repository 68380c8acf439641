"""What a kingdom will earn and may field in the next round, as things stand."""

from dataclasses import dataclass

from django.db.models import Exists, OuterRef

from campaigns.kingdoms.models import Battle, Kingdom, KingdomsCampaign
from campaigns.kingdoms.realm import Estate
from campaigns.kingdoms.rules.amounts import Points
from campaigns.kingdoms.services._sizes import next_size


@dataclass(frozen=True)
class Forecast:
    number: int
    # Whether the house rules' round sizes end before it.
    is_past_the_season: bool
    income: Points
    income_lines: list[tuple[str, Points]]
    treasury_after: Points
    budget: Points
    budget_lines: list[tuple[str, Points]]


def _next_round(campaign: KingdomsCampaign) -> tuple[int, Points]:
    """Return its number and size. It may be planned already, if it has paid nothing and paired nobody."""
    rounds = campaign.battle_rounds.annotate(is_paired=Exists(Battle.objects.filter(round=OuterRef("pk"))))
    begun = max((each.number for each in rounds if each.income_paid or each.is_paired), default=0)
    if planned := next((each for each in rounds if each.number > begun), None):
        return planned.number, planned.size
    return begun + 1, next_size(campaign)


def forecast_for(estate: Estate) -> Forecast:
    number, size = _next_round(estate.realm.campaign)
    extras = [(building.name, building.budget) for building in estate.buildings if building.budget]
    return Forecast(
        number=number,
        is_past_the_season=0 < len(estate.realm.campaign.rules.round_sizes) < number,
        income=estate.income,
        income_lines=estate.income_lines,
        treasury_after=estate.treasury + estate.income,
        budget=estate.allowance(size).budget,
        budget_lines=[("The round's battle size", size), *extras],
    )


def size_to_plan_for(kingdom: Kingdom) -> Points:
    """Return the size of its next battle in a round, whether or not that has been paired."""
    to_fight = Battle.objects.filter(forces__kingdom=kingdom, outcome="").exclude(round=None)
    if battle := to_fight.order_by("round__number").first():
        return battle.size
    unpaired = kingdom.campaign.battle_rounds.filter(income_paid=True).last()
    return unpaired.size if unpaired and not unpaired.battles.exists() else _next_round(kingdom.campaign)[1]
