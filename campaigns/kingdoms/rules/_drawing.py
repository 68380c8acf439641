"""The geometry of a drawn map: its borders and coast, and where its names and arrows go."""

import math
import textwrap
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby, pairwise
from statistics import fmean
from typing import NamedTuple
from uuid import UUID

from campaigns.kingdoms.rules._island_plan import sides
from campaigns.kingdoms.rules._provinces import Point, Shape

_SEA = 45  # round the island
# In ems: a letter's width, a line's height, and the height of the marks above a name.
_LETTER, _LINE, _MARKS = 0.53, 1.05, 1.9
_MOST_LINES = 3
_LONGEST_WORD = 15
_LARGEST_TYPE = 34
_SMALLEST_SHARE = 0.7  # of the usual type. A name that needs less spills over its border instead.


class Frame(NamedTuple):
    x: int
    y: int
    width: int
    height: int


class Crossing(NamedTuple):
    """A place on a province's edge, and the way into it in degrees."""

    x: int
    y: int
    angle: int


@dataclass(frozen=True)
class Label:
    x: int
    y: int
    size: float
    # In tenths of `size`, down from the middle: the row of marks, and each line of the name with its base.
    marks_at: int
    lines: list[tuple[str, int]]


def path(runs: Iterable[Sequence[Point]], *, closed: bool = False) -> str:
    """Return SVG path data."""
    return "".join(
        f"M{run[0][0]} {run[0][1]}l"
        + " ".join(f"{x - was_x} {y - was_y}" for (was_x, was_y), (x, y) in pairwise(run))
        + "z" * closed
        for run in runs
    )


def _area(shape: Shape) -> float:
    return abs(sum(x * next_y - next_x * y for (x, y), (next_x, next_y) in sides(shape.outline))) / 2


def _ems(line: str) -> float:
    return sum(1 if unicodedata.east_asian_width(char) in "WF" else _LETTER for char in line)


def _wrappings(name: str) -> list[list[str]]:
    """The narrowest way to set a name on each number of lines."""
    longest = max(map(len, name.replace("-", "- ").split()), default=1)
    narrowest = min(longest, _LONGEST_WORD)
    ways = (textwrap.wrap(name, width) or [""] for width in range(len(name) + 1, narrowest - 1, -1))
    by_count = {len(lines): lines for lines in ways if len(lines) <= _MOST_LINES}
    return list(by_count.values()) or [[name]]


class Survey:
    """Whatever follows from the provinces' shapes alone."""

    def __init__(self, shapes: Mapping[UUID, Shape]) -> None:
        self.shapes = shapes

    @cached_property
    def frame(self) -> Frame:
        xs, ys = zip(*(point for shape in self.shapes.values() for point in shape.outline), strict=True)
        return Frame(
            min(xs) - _SEA, min(ys) - _SEA, max(xs) - min(xs) + 2 * _SEA, max(ys) - min(ys) + 2 * _SEA
        )

    @cached_property
    def type_size(self) -> float:
        """Of a name that has room. Lines and marks are drawn in proportion."""
        across = math.sqrt(fmean(map(_area, self.shapes.values())))
        return round(max(1, min(across / 6, _LARGEST_TYPE)), 1)

    @cached_property
    def _edges(self) -> dict[UUID, list[tuple[UUID | None, list[Point]]]]:
        """Each province's outline in runs, with the province beyond each, or None for the sea."""
        beside = defaultdict(list)
        for key, shape in self.shapes.items():
            for step in sides(shape.outline):
                beside[frozenset(step)].append(key)
        edges: dict[UUID, list[tuple[UUID | None, list[Point]]]] = {key: [] for key in self.shapes}
        for key, shape in self.shapes.items():
            steps = [
                (next((other for other in beside[frozenset(step)] if other != key), None), step)
                for step in sides(shape.outline)
            ]
            for other, group in groupby(steps, lambda each: each[0]):
                run = [step for _, step in group]
                edges[key].append((other, [run[0][0], *(end for _, end in run)]))
        return edges

    def area(self, keys: Iterable[UUID]) -> str:
        return path((self.shapes[key].outline for key in keys), closed=True)

    def boundary(self, keys: Collection[UUID]) -> str:
        """Return the line round some provinces, without the borders between them."""
        return path(run for key in keys for other, run in self._edges[key] if other not in keys)

    def touch(self, one: UUID, other: UUID) -> bool:
        return any(beyond == other for beyond, _ in self._edges[one])

    def lane(self, one: UUID, other: UUID) -> str:
        """Return a curve between two provinces that do not touch, from the nearest edge of each."""
        start, end = self._edge_towards(one, other), self._edge_towards(other, one)
        across, down = end[0] - start[0], end[1] - start[1]
        return f"M{start[0]} {start[1]}q{across // 2 - down // 6} {down // 2 + across // 6} {across} {down}"

    def _edge_towards(self, key: UUID, other: UUID) -> Point:
        return min(self.shapes[key].outline, key=lambda point: math.dist(point, self.shapes[other].label))

    def way_in(
        self, sources: Collection[UUID], targets: Collection[UUID], clear_of: Collection[Point] = ()
    ) -> Crossing:
        """Return where an army from one of the sources enters one of the targets, clear of other marks."""
        edges = [(target, beyond, run) for target in targets for beyond, run in self._edges[target]]

        def distance_to(run: list[Point]) -> float:
            return min(math.dist(run[len(run) // 2], self.shapes[source].label) for source in sources)

        shared = [(target, beyond, run) for target, beyond, run in edges if beyond in sources]
        gates = [
            (self._room_at(point, run, [target, beyond], clear_of), point, target)
            for target, beyond, run in shared or [min(edges, key=lambda edge: distance_to(edge[-1]))]
            for point in run
        ]
        _, (x, y), target = max(gates, key=lambda gate: gate[0])
        to_x, to_y = self.shapes[target].label
        return Crossing(x, y, round(math.degrees(math.atan2(to_y - y, to_x - x))))

    def _room_at(
        self, point: Point, border: list[Point], beside: list[UUID | None], marks: Collection[Point]
    ) -> float:
        """Return how clear a point is of the border's ends, the marks, and the names, which are wide."""
        labels = (self.shapes[key].label for key in beside if key is not None)
        return min(
            *(math.hypot((point[0] - x) * 0.7, point[1] - y) for x, y in labels),
            *(3 * math.dist(point, end) for end in (border[0], border[-1])),
            *(math.dist(point, mark) for mark in marks),
        )

    def label(self, key: UUID, name: str, *, has_marks: bool) -> Label:
        """Return the name at the largest size that stays inside the outline, on as few lines as it takes."""
        shape, marks = self.shapes[key], _MARKS if has_marks else 0
        x, y = shape.label

        def size_of(lines: list[str]) -> float:
            across, down = max(*map(_ems, lines), _MARKS) / 2, (len(lines) * _LINE + marks) / 2
            room = min(max(abs(px - x) / across, abs(py - y) / down) for px, py in shape.outline)
            return min(room, self.type_size)

        lines = max(_wrappings(name), key=size_of)
        top = -(len(lines) * _LINE + marks) / 2
        return Label(
            x=x,
            y=y,
            size=round(max(size_of(lines), self.type_size * _SMALLEST_SHARE), 1),
            marks_at=round(10 * (top + marks / 2)),
            lines=[(line, round(10 * (top + marks + (at + 0.8) * _LINE))) for at, line in enumerate(lines)],
        )
