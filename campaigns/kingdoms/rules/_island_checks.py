"""Decides whether a drawn island can be read: what looks adjoining does adjoin, and the reverse."""

from collections.abc import Iterator
from itertools import combinations
from math import sqrt

from campaigns.kingdoms.rules._island_land import area
from campaigns.kingdoms.rules._island_plan import sides

# As fractions of the width of an average province.
_SHORTEST_BORDER, _NARROWEST_GAP = 0.25, 0.2

_Side = tuple[complex, complex]


def is_clear(outlines: list[list[complex]], neighbours: list[frozenset[int]]) -> bool:
    areas = [area(outline) for outline in outlines]
    average = sum(areas) / len(areas)
    width = sqrt(average)
    if min(areas) < 0.6 * average:
        return False
    points = [set(outline) for outline in outlines]
    if any(len(distinct) < len(outline) for distinct, outline in zip(points, outlines, strict=True)):
        return False
    gap = _NARROWEST_GAP * width
    boxes = [_box(outline, gap) for outline in outlines]
    for one, other in combinations(range(len(outlines)), 2):
        if other in neighbours[one]:
            if _extent(points[one] & points[other]) < _SHORTEST_BORDER * width:
                return False
        elif _overlap(boxes[one], boxes[other]):
            near = [point for point in points[one] if _overlap((point, point), boxes[other])]
            if any(abs(point - facing) < gap for point in near for facing in points[other]):
                return False
    return not any(_meet(one, other) for one, other in _nearby_sides(outlines))


def _extent(points: set[complex]) -> float:
    return max(abs(one - other) for one, other in combinations(points, 2))


def _box(outline: list[complex], margin: float) -> _Side:
    across, down = [point.real for point in outline], [point.imag for point in outline]
    pad = complex(margin, margin)
    return complex(min(across), min(down)) - pad, complex(max(across), max(down)) + pad


def _overlap(one: _Side, other: _Side) -> bool:
    return (
        one[0].real <= other[1].real
        and other[0].real <= one[1].real
        and one[0].imag <= other[1].imag
        and other[0].imag <= one[1].imag
    )


def _nearby_sides(outlines: list[list[complex]]) -> Iterator[tuple[_Side, _Side]]:
    """The pairs of sides whose boxes overlap, unless they have an end in common."""
    lines = {frozenset(side): side for outline in outlines for side in sides(outline)}
    boxed = sorted(((_box(list(side), 0), side) for side in lines.values()), key=lambda pair: pair[0][0].real)
    for at, (box, side) in enumerate(boxed):
        for later in range(at + 1, len(boxed)):
            other_box, other = boxed[later]
            if other_box[0].real > box[1].real:
                break
            if _overlap(box, other_box) and side[0] not in other and side[1] not in other:
                yield side, other


def _meet(one: _Side, other: _Side) -> bool:
    return _straddles(one, other) and _straddles(other, one)


def _straddles(side: _Side, line: _Side) -> bool:
    first, second = (((line[1] - line[0]).conjugate() * (end - line[0])).imag for end in side)
    return first * second <= 0
