"""Spreads a plan over an island, so that its provinces are plump and of much the same size.

Places are complex numbers, and the island reaches about 1 from the origin.
"""

from bisect import bisect
from cmath import phase, rect
from itertools import accumulate, combinations
from math import cos, exp, pi, sin, sqrt, tau
from random import Random
from statistics import fmean

from campaigns.kingdoms.rules._island_plan import Corner, Plan, sides

_BEARINGS = 360
_SETTLING_PASSES, _EVENING_PASSES = 20, 3
# How much of the way a corner moves in one pass, to the coast and to its place in a plump province.
_COAST_PULL, _SHAPE_PULL = 0.3, 0.25
# As fractions of the width of an average province.
_SHORTEST_SIDE, _NARROWEST_NECK = 0.38, 0.5


def area(outline: list[complex]) -> float:
    return sum((start.conjugate() * end).imag for start, end in sides(outline)) / 2


def spread(plan: Plan, dice: Random, *, wildness: float) -> dict[Corner, complex]:
    """Return where each corner lies. A wildness of 0 gives a rounded square, and 1 headlands and bays."""
    reaches = _roll_coast(dice, wildness)
    places = _stretch_to_coast(plan, reaches, turn=dice.random())
    shares = _roll_shares(plan, places, dice)
    numbers = {corner: number for number, corner in enumerate(places)}
    points = list(places.values())
    cells = [[numbers[corner] for corner in cell] for cell in plan.cells]
    shore = [numbers[corner] for corner in places if plan.is_on_coast(corner)]
    land = sum(area([points[corner] for corner in cell]) for cell in cells)
    sizes = [land * share / sum(shares) for share in shares]
    ideals = [_roll_ideal(len(cell), dice) for cell in cells]
    gaps = _least_gaps(cells, shore, sqrt(land / len(cells)))
    for _ in range(_SETTLING_PASSES):
        for corner in shore:
            bearing = phase(points[corner])
            on_coast = rect(reaches[round(bearing / tau * _BEARINGS) % _BEARINGS], bearing)
            points[corner] += (on_coast - points[corner]) * _COAST_PULL
        for cell, ideal, size in zip(cells, ideals, sizes, strict=True):
            _move(points, cell, _resized(_plumper([points[corner] for corner in cell], ideal, size), size))
        _keep_apart(points, gaps)
    # Plumpness has been bought with some land, which is now given back.
    for _ in range(_EVENING_PASSES):
        for cell, size in zip(cells, sizes, strict=True):
            _move(points, cell, _resized([points[corner] for corner in cell], size))
        _keep_apart(points, gaps)
    return dict(zip(places, _bend(points, plan.players, dice), strict=True))


def _centre_share(players: int) -> float:
    # The centre has a border with every wedge, and each must be long enough to see.
    return max(1.1, players / 5.5)


def _roll_shares(plan: Plan, places: dict[Corner, complex], dice: Random) -> list[float]:
    """Return each province's share of the land: more on a headland and less in a bay."""
    usual_reach = fmean(abs(place) for corner, place in places.items() if plan.is_on_coast(corner))
    # On a small island the coastal provinces are long, and need more land to be as deep as the rest.
    coastal_share = 1 + 0.5 / max(3, plan.players)
    shares = []
    for cell in plan.cells[: plan.centre]:
        share = dice.uniform(0.94, 1.06)
        if shore := [abs(places[corner]) for corner in cell if plan.is_on_coast(corner)]:
            share *= coastal_share * min(1.2, max(0.8, (fmean(shore) / usual_reach) ** 1.5))
        shares.append(share)
    return [*shares, _centre_share(plan.players)]


def _roll_coast(dice: Random, wildness: float) -> list[float]:
    """Return how far the land reaches on each bearing: a rounded square with lobes and bays."""
    lobes = [(count, dice.uniform(0.03, 0.1), dice.uniform(0, tau)) for count in (2, 3, 4, 5, 7)]
    first_bay, count = dice.uniform(0, tau), dice.randint(2, 4)
    bays = [
        (first_bay + tau * (bay + dice.uniform(-0.25, 0.25)) / count, dice.uniform(0.15, 0.32))
        for bay in range(count)
    ]
    reaches = []
    for step in range(_BEARINGS):
        bearing = tau * step / _BEARINGS
        square = (abs(cos(bearing)) ** 3 + abs(sin(bearing)) ** 3) ** (-1 / 3)
        swell = sum(height * sin(count * bearing + start) for count, height, start in lobes)
        bite = sum(depth * exp(-((((bearing - at + pi) % tau - pi) / 0.24) ** 2)) for at, depth in bays)
        reaches.append(square * exp(wildness * (swell - bite)))
    return reaches


def _stretch_to_coast(plan: Plan, reaches: list[float], *, turn: float) -> dict[Corner, complex]:
    """Place the corners so that each wedge, and each province in it, has about its share of the land."""
    swept = list(accumulate(reach**2 for reach in reaches))
    within = list(
        accumulate((count * plan.players for count in plan.rings), initial=_centre_share(plan.players))
    )
    places = {}
    for corner in sorted({corner for cell in plan.cells for corner in cell}):
        step = bisect(swept, (corner.turn + turn) % 1 * swept[-1]) % _BEARINGS
        places[corner] = rect(
            reaches[step] * sqrt(within[corner.circle] / within[-1]), tau * step / _BEARINGS
        )
    return places


def _roll_ideal(corners: int, dice: Random) -> list[complex]:
    """Return the shape that a province tends towards: a nearly regular polygon of area 1 round the origin."""
    outline = [rect(1, tau * (corner + dice.uniform(-0.2, 0.2)) / corners) for corner in range(corners)]
    middle, scale = sum(outline) / corners, sqrt(area(outline))
    return [(point - middle) / scale for point in outline]


def _move(points: list[complex], cell: list[int], outline: list[complex]) -> None:
    for corner, point in zip(cell, outline, strict=True):
        points[corner] = point


def _plumper(outline: list[complex], ideal: list[complex], size: float) -> list[complex]:
    """Move an outline part of the way to its ideal, turned to fit."""
    middle = sum(outline) / len(outline)
    pairs = list(zip(outline, ideal, strict=True))
    fit = rect(sqrt(size), phase(sum(point * aim.conjugate() for point, aim in pairs)))
    return [point + (middle + fit * aim - point) * _SHAPE_PULL for point, aim in pairs]


def _resized(outline: list[complex], size: float) -> list[complex]:
    """Push an outline's corners out or in, until its area is near the size."""
    outwards = [(outline[at - 2] - outline[at]) * 0.5j for at in range(len(outline))]
    outwards = [*outwards[1:], outwards[0]]
    push = 0.6 * (size - area(outline)) / sum(abs(way) ** 2 for way in outwards)
    return [point + way * push for point, way in zip(outline, outwards, strict=True)]


def _least_gaps(cells: list[list[int]], shore: list[int], width: float) -> dict[tuple[int, int], float]:
    """Return how far apart pairs of corners must stay, to leave no short border, thin neck or closed cove."""
    across = [pair for cell in cells for pair in combinations(cell, 2)]
    coves = [(shore[at - 2], shore[at]) for at in range(len(shore))]
    along = [side for cell in cells for side in sides(cell)]
    return {
        (min(pair), max(pair)): gap * width
        for pairs, gap in ((across + coves, _NARROWEST_NECK), (along, _SHORTEST_SIDE))
        for pair in pairs
    }


def _keep_apart(points: list[complex], gaps: dict[tuple[int, int], float]) -> None:
    for (start, end), shortest in gaps.items():
        line = points[end] - points[start]
        if abs(line) < shortest:
            push = rect((shortest - abs(line)) / 2, phase(line))
            points[start] -= push
            points[end] += push


def _bend(points: list[complex], players: int, dice: Random) -> list[complex]:
    """Slide the land along two slow waves, which hides the rings and changes no area."""
    # A crowded island has the less room to spare.
    height = 0.025 + 0.15 / players
    across = rect(1, dice.uniform(0, tau))
    for way in (across, across * 1j):
        pace, start = dice.uniform(2.5, 4), dice.uniform(0, tau)
        points = [point + way * height * sin(pace * (point / way).imag + start) for point in points]
    return points
