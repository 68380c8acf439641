"""A campaign's kingdoms as they stand, in a fixed number of queries."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from uuid import UUID

from django.db.models import Prefetch, QuerySet, Sum

from campaigns.kingdoms._frontier import Frontier
from campaigns.kingdoms.models import (
    Army,
    Battle,
    Building,
    Cause,
    Entry,
    Force,
    Kingdom,
    KingdomsCampaign,
    Territory,
)
from campaigns.kingdoms.rules.amounts import NOTHING, Points
from campaigns.kingdoms.rules.armies import Allowance
from common.text import listed


@dataclass
class Estate:
    """What one kingdom has."""

    kingdom: Kingdom
    realm: "Realm"
    treasury: Points = NOTHING
    territories: list[Territory] = field(default_factory=list)
    buildings: list[Building] = field(default_factory=list)

    @property
    def income_lines(self) -> list[tuple[str, Points]]:
        lines = [(self.kingdom.stronghold or "The stronghold", self.realm.campaign.rules.stronghold_income)]
        lines += [(territory.name, territory.income) for territory in self.territories]
        lines += [(building.name, building.income) for building in self.buildings]
        return [(name, amount) for name, amount in lines if amount]

    @property
    def income(self) -> Points:
        return sum((amount for _, amount in self.income_lines), NOTHING)

    @property
    def land(self) -> int:
        return sum(territory.worth for territory in self.territories)

    @property
    def extra_budget(self) -> Points:
        return sum((building.budget for building in self.buildings), NOTHING)

    @property
    def chat_lines(self) -> list[str]:
        return [
            f"{self.kingdom.name}: {self.kingdom.faction.name}",
            f"Treasury: {self.treasury}",
            f"Income: {self.income}",
            f"Lands: {listed(land.name for land in self.territories) or 'none'}",
            f"Buildings: {listed(building.name for building in self.buildings) or 'none'}",
        ]

    def why_closed(self, building: Building) -> str:
        if building in self.buildings:
            return f"{building.name} is built already."
        if missing := [needed.name for needed in building.requires.all() if needed not in self.buildings]:
            return f"{building.name} needs {listed(missing)} first."
        if building.cost and building.cost > self.treasury:
            return f"The treasury is {building.cost - self.treasury} short."
        return ""

    def allowance(self, size: Points) -> Allowance:
        """For a battle of that size. A type that any building unlocks is closed to those without one."""
        unlockers = defaultdict(list)
        for building in self.realm.buildings:
            for key in building.unlocks:
                unlockers[key].append(building)
        faction = self.kingdom.faction
        return Allowance(
            budget=size + self.extra_budget,
            faction=faction.name,
            barred=faction.barred,
            most=faction.limits,
            traits=faction.traits,
            locked={
                key: listed((building.name for building in any_of), "or")
                for key, any_of in unlockers.items()
                if set(any_of).isdisjoint(self.buildings)
            },
            rules=self.realm.campaign.rules,
        )


class Realm:
    def __init__(self, campaign: KingdomsCampaign) -> None:
        self.campaign = campaign

    @cached_property
    def buildings(self) -> list[Building]:
        return list(self.campaign.buildings.prefetch_related("requires"))

    @cached_property
    def territories(self) -> list[Territory]:
        return list(self.campaign.territories.select_related("holder"))

    @cached_property
    def borders(self) -> dict[UUID, set[UUID]]:
        """The neighbours of each territory, by id."""
        borders: dict[UUID, set[UUID]] = {territory.pk: set() for territory in self.territories}
        pairs = Territory.neighbours.through.objects.filter(from_territory__campaign=self.campaign)
        for one, other in pairs.values_list("from_territory", "to_territory"):
            if one in borders and other in borders:  # the board may have changed between the two queries
                borders[one].add(other)
        return borders

    @cached_property
    def frontier(self) -> Frontier:
        return Frontier(
            self.territories, self.borders, {land.pk: land.holder_id for land in self.territories}
        )

    @cached_property
    def estates(self) -> dict[UUID, Estate]:
        """By kingdom id, those that left included."""
        kingdoms = self.campaign.kingdoms.select_related("owner", "faction")
        estates = {kingdom.pk: Estate(kingdom, self) for kingdom in kingdoms}
        entries = Entry.objects.filter(kingdom__campaign=self.campaign)
        for key, treasury in entries.values_list("kingdom").annotate(Sum("amount")).order_by():
            estates[key].treasury = treasury
        buildings = {building.pk: building for building in self.buildings}
        for key, building in (
            entries.standing().filter(cause=Cause.BUILDING).values_list("kingdom", "building")
        ):
            estates[key].buildings.append(buildings[building])
        for territory in self.territories:
            if territory.holder_id:
                estates[territory.holder_id].territories.append(territory)
        return estates

    @property
    def playing(self) -> list[Estate]:
        return [estate for estate in self.estates.values() if not estate.kingdom.has_left]


def estate_of(kingdom: Kingdom) -> Estate:
    return Realm(kingdom.campaign).estates[kingdom.pk]


def allowance_of(army: Army) -> Allowance:
    if army.kingdom:
        return estate_of(army.kingdom).allowance(army.budget)
    return Allowance(budget=army.budget, barred=army.barred)


def with_forces(battles: QuerySet[Battle]) -> QuerySet[Battle]:
    forces = Force.objects.select_related("kingdom__owner", "kingdom__faction")
    return battles.select_related("round", "territory", "lapsed_stake").prefetch_related(
        Prefetch("forces", forces)
    )


def whole(battles: Iterable[Battle]) -> list[Battle]:
    """Leave out any battle that was removed between reading it and reading its forces."""
    return [battle for battle in battles if battle.forces.all()]
