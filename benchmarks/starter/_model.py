"""What a building is taken to be worth in battle, and the best order to buy in if that is so."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from campaigns.kingdoms.models import Building, Faction
from campaigns.kingdoms.rules.elements import element_types

# An army has room for few dear elements, so no building is worth more for opening a dearer one.
_DEAREST_AP = 4


@dataclass(frozen=True)
class Model:
    # The chance of beating an army when one's own is a tenth stronger.
    tenth_wins: float = 0.6
    # A building that opens types adds this share of the AP of the dearest.
    type_worth: float = 0.25

    def chance(self, edge: float, enemy_edge: float, size: int) -> float:
        """Return the chance of winning. An edge is in AP, and each tenth of the size multiplies the odds."""
        odds: float = (self.tenth_wins / (1 - self.tenth_wins)) ** (10 * (edge - enemy_edge) / size)
        return odds / (1 + odds)


@dataclass(frozen=True)
class Offer:
    """A building as one faction sees it. Amounts are whole points."""

    name: str
    cost: int
    income: int
    budget_ap: int
    dearest_type_ap: int
    requires: frozenset[str]

    @property
    def does_something(self) -> bool:
        return bool(self.income or self.budget_ap or self.dearest_type_ap)

    def edge(self, model: Model) -> float:
        return self.budget_ap + model.type_worth * self.dearest_type_ap


Offers = tuple[Offer, ...]


def offers_to(faction: Faction, buildings: Sequence[Building]) -> Offers:
    """Return the buildings that do something for the faction, or lead to one that does, cheapest first."""
    offers = []
    for building in buildings:
        opened = [element_types()[key].ap for key in building.unlocks if key not in faction.barred]
        offers.append(
            Offer(
                name=building.name,
                cost=int(building.cost.bgfw),
                income=int(building.income.bgfw),
                budget_ap=building.budget.army_points,
                dearest_type_ap=min(max(opened, default=0), _DEAREST_AP),
                requires=frozenset(needed.name for needed in building.requires.all()),
            )
        )
    needed = {name for offer in offers if offer.does_something for name in offer.requires}
    return tuple(offer for offer in offers if offer.does_something or offer.name in needed)


def edge_of(built: Iterable[Offer], model: Model) -> float:
    return sum(offer.edge(model) for offer in built)


class Plan(NamedTuple):
    # The sum over the rounds of its edge as a share of the battle's size.
    value: float = 0
    order: tuple[str, ...] = ()


@cache
def best_plan(offers: Offers, earnings: tuple[int, ...], sizes: tuple[int, ...], model: Model) -> Plan:
    """Try every way of buying. `earnings` are what land and spoils bring in before each round's battle."""

    @cache
    def effects(built: frozenset[str]) -> tuple[int, float, list[Offer]]:
        """Return the income and the edge that these give, and what may be built next."""
        owned = [offer for offer in offers if offer.name in built]
        following = [offer for offer in offers if offer.name not in built and offer.requires <= built]
        return sum(offer.income for offer in owned), edge_of(owned, model), following

    # By what is built and what is left in the treasury.
    plans = {(frozenset[str](), 0): Plan()}
    for earned, size in zip(earnings, sizes, strict=True):
        paid = [(built, left + earned + effects(built)[0], plan) for (built, left), plan in plans.items()]
        # The best so far is tried first, so the first to reach a position is the best way there.
        paid.sort(key=lambda position: position[2].value)
        plans = {}
        while paid:
            built, left, plan = paid.pop()
            if (built, left) not in plans:
                _, edge, following = effects(built)
                plans[built, left] = Plan(plan.value + edge / size, plan.order)
                paid += [
                    (built | {offer.name}, left - offer.cost, Plan(plan.value, (*plan.order, offer.name)))
                    for offer in following
                    if offer.cost <= left
                ]
    # Of equals, the shortest, so that spare money does not make a building look wanted.
    return max(plans.values(), key=lambda plan: (round(plan.value, 9), -len(plan.order)))
