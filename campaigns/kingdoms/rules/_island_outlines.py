"""Turns straight-sided provinces into outlines on the map, and finds room for their names."""

from collections.abc import Iterator
from itertools import accumulate
from math import sqrt
from random import Random

from campaigns.kingdoms.rules._island_land import area
from campaigns.kingdoms.rules._island_plan import sides
from campaigns.kingdoms.rules._provinces import MAP_SIDE

_MARGIN = 30
# How far a line may stray sideways with each stride along it, in strides.
_BORDER_ROUGHNESS, _COAST_ROUGHNESS = 0.65, 1.0
_WIDEST_SWERVE = 0.5
# A name needs this many times more room across than up and down.
_NAME_ASPECT = 1.8

_Side = tuple[complex, complex]


def roughen(cells: list[list[complex]], dice: Random) -> list[list[complex]]:
    """Return outlines of whole points that fill the map. Two provinces share one line for their border."""
    stride = sqrt(sum(map(area, cells)) / len(cells)) / 11
    straight = {side for cell in cells for side in sides(cell)}
    lines: dict[_Side, list[complex]] = {}
    for cell in cells:
        for start, end in sides(cell):
            if (end, start) in lines:
                lines[start, end] = lines[end, start][::-1]
                continue
            roughness = _BORDER_ROUGHNESS if (end, start) in straight else _COAST_ROUGHNESS
            lines[start, end] = _wander(start, end, stride, roughness, dice)
    return _fill_map([[point for side in sides(cell) for point in lines[side][:-1]] for cell in cells])


def _wander(start: complex, end: complex, stride: float, roughness: float, dice: Random) -> list[complex]:
    """Return a random walk from one corner to the next, with both ends."""
    steps = max(2, round(abs(end - start) / stride))
    asides = list(accumulate((dice.uniform(-roughness, roughness) for _ in range(steps)), initial=0.0))
    points = [start]
    for step in range(1, steps):
        # Lines keep nearly straight as they leave a corner, so that they do not cross there.
        most = _WIDEST_SWERVE * min(step, steps - step)
        aside = max(-most, min(most, asides[step] - asides[-1] * step / steps))
        points.append(start + (end - start) * complex(step, aside) / steps)
    return [*points, end]


def _fill_map(outlines: list[list[complex]]) -> list[list[complex]]:
    across = [point.real for outline in outlines for point in outline]
    down = [point.imag for outline in outlines for point in outline]
    left, right, top, bottom = min(across), max(across), min(down), max(down)

    def scaled(value: float, least: float, most: float) -> int:
        return _MARGIN + round((value - least) / (most - least) * (MAP_SIDE - 2 * _MARGIN))

    return [
        [complex(scaled(point.real, left, right), scaled(point.imag, top, bottom)) for point in outline]
        for outline in outlines
    ]


def place_label(outline: list[complex]) -> complex:
    """Return the point furthest inside an outline, where room across counts for more."""
    squeezed = [complex(point.real / _NAME_ASPECT, point.imag) for point in outline]

    def clearance(place: complex) -> float:
        return min([abs(point - place) for point in squeezed])

    top, bottom = min(point.imag for point in outline), max(point.imag for point in outline)
    rows = [top + (bottom - top) * row / 8 for row in range(2, 7)]
    best = max(
        (complex((left + right) / 2, y) for y in rows for left, right in _spans(squeezed, y)), key=clearance
    )
    # Each step is shorter than the clearance, so it stays inside.
    for fraction in (0.3, 0.2, 0.1, 0.05):
        step = clearance(best) * fraction
        best = max((best + step * way for way in (0, 1, -1, 1j, -1j)), key=clearance)
    return complex(round(best.real * _NAME_ASPECT), round(best.imag))


def room_across(outline: list[complex], label: complex) -> float:
    """Return the width of the longest name that fits when centred on the label."""
    return 2 * min(abs(x - label.real) for span in _spans(outline, label.imag) for x in span)


def _spans(outline: list[complex], y: float) -> Iterator[tuple[float, float]]:
    """The stretches of a level line that lie inside an outline."""
    crossings = sorted(
        start.real + (end.real - start.real) * (y - start.imag) / (end.imag - start.imag)
        for start, end in sides(outline)
        if (start.imag > y) != (end.imag > y)
    )
    return zip(crossings[::2], crossings[1::2], strict=True)
