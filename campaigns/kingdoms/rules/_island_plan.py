"""Which provinces adjoin, and who starts where.

The plan is a disc: a centre, and rings round it that are cut alike in each player's wedge. That makes it
fair, and drawing it changes no neighbours.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, pairwise
from random import Random
from typing import TypeVar

PROVINCES_EACH = 5
# The steps across a wedge. Successive rings are cut at odd and even ones, so no four provinces meet.
_STEPS = 24

_T = TypeVar("_T")


@dataclass(frozen=True, order=True)
class Corner:
    # Counted outwards from the centre's border, which is 0. The last is the coast.
    circle: int
    # The fraction of a full turn.
    turn: float


@dataclass(frozen=True)
class Plan:
    players: int
    # How many provinces of one wedge are in each ring, from the inside.
    rings: tuple[int, ...]
    # Each province's corners in order: wedge by wedge, then the centre.
    cells: list[list[Corner]]
    neighbours: list[frozenset[int]]

    @property
    def centre(self) -> int:
        return len(self.cells) - 1

    def is_on_coast(self, corner: Corner) -> bool:
        return corner.circle == len(self.rings)

    def turned(self, cell: int, wedges: int) -> int:
        """The province that matches this one, so many wedges further round."""
        return (cell + wedges * PROVINCES_EACH) % self.centre


def sides(corners: Sequence[_T]) -> Iterator[tuple[_T, _T]]:
    return pairwise([*corners, corners[0]])


def roll_plan(players: int, dice: Random) -> tuple[Plan, tuple[int, ...]]:
    """Return a plan and its first homeland, capital first."""
    rings = dice.choice(_plump_rings(players))
    # Every choice of rings has offsets that leave room for a homeland, and most offsets do.
    while True:
        offsets = [2 * dice.randrange(_STEPS // 2) + ring % 2 for ring in range(len(rings))]
        plan = _cut(players, rings, offsets)
        if homelands := list(_homelands(plan)):
            return plan, dice.choice(homelands)


def _plump_rings(players: int) -> list[tuple[int, ...]]:
    """The ways to share a wedge among rings that leave provinces about as wide as they are deep."""
    if players <= 3:
        return [(2, 3)]
    if players <= 11:
        return [(1, 2, 2)]
    if players <= 13:
        return [(1, 2, 2), (1, 1, 1, 2)]
    return [(1, 1, 1, 2)]


def _cut(players: int, rings: tuple[int, ...], offsets: list[int]) -> Plan:
    steps = _STEPS * players
    cuts = [
        range(offset, offset + steps, _STEPS // count) for count, offset in zip(rings, offsets, strict=True)
    ]
    # The fewer the provinces on the coast, the more sides each turns to the sea.
    seaward_sides = 2 + (players <= 9) + (players <= 6)
    coast = range(offsets[-1], offsets[-1] + steps, cuts[-1].step // seaward_sides)
    circles = [
        {step % steps for step in (*inside, *outside)}
        for inside, outside in pairwise([range(0), *cuts, coast])
    ]

    def arc(circle: int, start: int, length: int) -> list[Corner]:
        passed = (step % steps for step in range(start, start + length + 1))
        return [Corner(circle, step / steps) for step in passed if step in circles[circle]]

    cells = [
        arc(ring + 1, start, cuts[ring].step) + arc(ring, start, cuts[ring].step)[::-1]
        for wedge in range(players)
        for ring, count in enumerate(rings)
        for start in cuts[ring][wedge * count : (wedge + 1) * count]
    ]
    cells.append(arc(0, 0, steps - 1))
    return Plan(players, rings, cells, _neighbours(cells))


def _neighbours(cells: list[list[Corner]]) -> list[frozenset[int]]:
    meeting = defaultdict(set)
    for cell, corners in enumerate(cells):
        for corner in corners:
            meeting[corner].add(cell)
    return [
        frozenset(other for corner in corners for other in meeting[corner] if other != cell)
        for cell, corners in enumerate(cells)
    ]


def _homelands(plan: Plan) -> Iterator[tuple[int, ...]]:
    for capital in range(PROVINCES_EACH):
        near = plan.neighbours[capital]
        within_two = near.union(*(plan.neighbours[cell] for cell in near)) - {capital, plan.centre}
        for provinces in combinations(sorted(within_two), 2):
            if _plays_well(plan, capital, *provinces):
                yield capital, *provinces


def _plays_well(plan: Plan, capital: int, first: int, second: int) -> bool:
    """Whether a homeland is in one piece, and touches the realms on either side but not with its capital.

    Nor may it touch the centre, which would go to the first player to win a battle.
    """
    home = {capital, first, second}
    if len({cell % PROVINCES_EACH for cell in home}) < len(home):
        return False
    if sum(one in plan.neighbours[other] for one, other in combinations(home, 2)) < 2:
        return False
    rivals = {plan.turned(cell, wedges): wedges for cell in home for wedges in range(1, plan.players)}
    touched = {other for cell in home for other in plan.neighbours[cell]} - home
    return (
        plan.centre not in touched
        and plan.neighbours[capital].isdisjoint(rivals)
        and {rivals[cell] for cell in touched if cell in rivals} == {1, plan.players - 1}
        and len(touched - rivals.keys()) >= 2
    )
