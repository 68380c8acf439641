"""The club's buildings as a tree, seen from one kingdom."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from graphlib import CycleError, TopologicalSorter

from campaigns.kingdoms.models import Building
from campaigns.kingdoms.realm import Estate
from campaigns.kingdoms.rules.amounts import NOTHING
from campaigns.kingdoms.rules.elements import element_types
from common.text import counted, listed

# A phone has no room to indent further, so a longer chain goes straight down.
DEEPEST = 3


@dataclass
class Branch:
    building: Building
    is_built: bool
    can_build: bool
    # Sentences: what it does for this kingdom, and what stands in the way.
    gives: list[str]
    needs: list[str]
    why_useless: str
    # Its prerequisites other than the one that it hangs from.
    also_after: list[Building]
    branches: list["Branch"] = field(default_factory=list)


def build_tree(estate: Estate) -> list[Branch]:
    """Return the roots. Each building appears once, under the prerequisite that has the most before it."""
    buildings = estate.realm.buildings
    earlier = _everything_before(buildings)
    followers: dict[Building | None, list[Building]] = {}
    for building in buildings:
        parents = [needed for needed in building.requires.all() if needed in earlier[building]]
        parent = max(parents, key=lambda needed: len(earlier[needed]), default=None)
        followers.setdefault(parent, []).append(building)

    roots: list[Branch] = []
    view = _KingdomsView(estate, earlier)

    def grow(parent: Building | None, among: list[Branch], depth: int) -> None:
        for building in sorted(followers.get(parent, ()), key=view.is_pointless):
            among.append(branch := view.branch(building, under=parent if depth <= DEEPEST else None))
            grow(building, branch.branches if depth < DEEPEST else among, depth + 1)

    grow(None, roots, 0)
    return roots


def _everything_before(buildings: list[Building]) -> dict[Building, set[Building]]:
    """A file can hold a circle of prerequisites. Those in it, or after it, have nothing before them here."""
    earlier: dict[Building, set[Building]] = {building: set() for building in buildings}
    needs = {building: [one for one in building.requires.all() if one in earlier] for building in buildings}
    order = TopologicalSorter(needs)
    with suppress(CycleError):
        order.prepare()
    while ready := order.get_ready():
        for building in ready:
            earlier[building].update(needs[building], *(earlier[needed] for needed in needs[building]))
        order.done(*ready)
    return earlier


def _named(types: Iterable[str]) -> str:
    return listed(element_types()[key].name for key in types)


class _KingdomsView:
    def __init__(self, estate: Estate, earlier: dict[Building, set[Building]]) -> None:
        self._estate, self._earlier, self._faction = estate, earlier, estate.kingdom.faction
        self._built = set(estate.buildings)
        self._barred = {*self._faction.barred, *(key for key, most in self._faction.most.items() if not most)}
        self._open = {key for building in self._built for key in building.unlocks}
        self._prerequisites = {needed for building in earlier for needed in building.requires.all()}

    def branch(self, building: Building, *, under: Building | None) -> Branch:
        is_built = building in self._built
        return Branch(
            building=building,
            is_built=is_built,
            can_build=not self._estate.why_closed(building),
            gives=list(self._gives(building)),
            needs=[] if is_built else list(self._needs(building)),
            why_useless=self._why_useless(building),
            also_after=[
                needed
                for needed in building.requires.all()
                if needed != under and (is_built or needed in self._built)
            ],
        )

    def is_pointless(self, building: Building) -> bool:
        """It would give this faction nothing and lead nowhere, so it is drawn after those beside it."""
        has_a_use = building.income or building.budget or building.note or building in self._prerequisites
        return bool(self._why_useless(building)) and not has_a_use

    def _usable(self, building: Building) -> list[str]:
        return [key for key in building.unlocks if key not in self._barred]

    def _gives(self, building: Building) -> Iterator[str]:
        usable = self._usable(building)
        known = [key for key in usable if key in self._open and building not in self._built]
        if new := [key for key in usable if key not in known]:
            yield f"Unlocks {listed(map(self._with_its_units, new))}."
        if known:
            yield f"Another building already unlocks {_named(known)}."
        if building.income:
            yield f"Adds {building.income} to each round's income."
        if building.budget:
            yield f"Adds {building.budget} to the army's budget."
        if building.note:
            yield building.note

    def _with_its_units(self, key: str) -> str:
        name = _named([key])
        details = [unit for unit in self._faction.units.get(key, ()) if unit != name]
        if most := self._faction.most.get(key):
            details.append(f"{most} at most")
        return name + f" ({', '.join(details)})" * bool(details)

    def _why_useless(self, building: Building) -> str:
        if not building.unlocks or self._usable(building):
            return ""
        barred = f"Unlocks nothing for {self._faction.name}, whose list bars {_named(building.unlocks)}."
        return barred + " Other buildings need it, though." * (building in self._prerequisites)

    def _needs(self, building: Building) -> Iterator[str]:
        missing = [needed for needed in building.requires.all() if needed not in self._built]
        to_build = self._earlier[building].union(missing) - self._built
        total = sum((needed.cost for needed in to_build), building.cost)
        if missing:
            further = len(to_build) - len(missing)
            before_that = f", and {counted(further, 'building')} before that" * bool(further)
            yield f"Needs {listed(needed.name for needed in missing)} first{before_that}: {total} in all."
        elif total and (short := total - self._estate.treasury) > NOTHING:
            yield f"The treasury is {short} short."
