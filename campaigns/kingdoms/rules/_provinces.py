"""What a map is made of."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated

from pydantic import Field

from campaigns.kingdoms.rules.elements import Frozen

FEWEST_PLAYERS, MOST_PLAYERS = 2, 16
USUAL_PLAYERS = 4
# Every point lies in a square of this side, with y downwards.
MAP_SIDE = 1000

_Coordinate = Annotated[int, Field(ge=0, le=MAP_SIDE)]
Point = tuple[_Coordinate, _Coordinate]


class ProvinceKind(StrEnum):
    PROVINCE = "province"
    # It is never conquered.
    CAPITAL = "capital"
    CENTRE = "centre"

    @property
    def worth(self) -> int:
        """What it counts for in a ranking by land."""
        return 1 if self is ProvinceKind.PROVINCE else 2


class Shape(Frozen):
    """Two provinces that share a border have the same points along it. A step that only one has is coast."""

    outline: Annotated[list[Point], Field(min_length=3, max_length=400)]
    # Where its name goes.
    label: Point


@dataclass(frozen=True, kw_only=True)
class Province:
    name: str
    kind: ProvinceKind
    # Counted from 1, round the island. None for land that starts unclaimed.
    homeland: int | None
    # Places in the island's list, counted from 0.
    neighbours: frozenset[int]
    shape: Shape
