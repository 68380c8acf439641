"""A plate of the atlas as SVG. Its attributes suit paper and an <img>; on a page, map.css overrides them."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple
from uuid import UUID

from django.template.loader import render_to_string

from campaigns.kingdoms._atlas import Clash, Land, Plate
from campaigns.kingdoms.rules._drawing import Crossing, Label, Survey
from campaigns.kingdoms.rules._heraldry import Arms
from campaigns.kingdoms.rules._provinces import ProvinceKind
from common._emoji import boxed

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_MARK_WIDTH = 17
# How much larger the marks are drawn where the names are left out. map.css has the same.
_ENLARGED = 1.7


@dataclass(frozen=True)
class DrawnProvince:
    land: Land
    outline: str
    label: Label
    # Each with its place in the row.
    marks: list[tuple[str, float]]
    url: str

    @property
    def scale(self) -> float:
        return round(self.label.size / 10, 2)


def _marks_on(land: Land) -> list[tuple[str, float]]:
    shown = {
        "castle": land.kind is ProvinceKind.CAPITAL,
        "star": land.kind is ProvinceKind.CENTRE,
        "shield": land.holder,
        "flag": land.change,
    }
    row = [mark for mark, is_shown in shown.items() if is_shown]
    return [(mark, (place - (len(row) - 1) / 2) * _MARK_WIDTH) for place, mark in enumerate(row)]


@dataclass(frozen=True)
class DrawnRealm:
    arms: Arms
    area: str
    boundary: str


@dataclass(frozen=True)
class BattleMark:
    """Crossed swords, with an arrow if they stand for one side's attack."""

    at: Crossing
    side: Arms | None


class _Advance(NamedTuple):
    sources: list[UUID]
    targets: list[UUID]
    side: Arms | None


class MapPicture:
    def __init__(
        self, plate: Plate, *, has_names: bool = True, url_of: Callable[[Land], str] | None = None
    ) -> None:
        assert plate.survey
        self.plate, self.has_names, self._url_of = plate, has_names, url_of
        self.survey: Survey = plate.survey
        self.enlarged = _ENLARGED

    @property
    def has_links(self) -> bool:
        return self._url_of is not None

    @property
    def unit(self) -> float:
        """What marks and patterns are scaled by."""
        return round(self.survey.type_size / 10, 2)

    @property
    def weights(self) -> dict[str, float]:
        """The widths of the lines, which thin more slowly than the provinces shrink."""
        shares = {
            "hatching": 0.9,
            "thin": 0.8,
            "coast": 1.5,
            "thick": 2.6,
            "band": 9,
            "casing": 11.5,
            "glow": 9.5,
            "focus": 5,
        }
        return {name: round(share * self.unit**0.6, 1) for name, share in shares.items()}

    @property
    def coast(self) -> str:
        return self.survey.boundary(self.survey.shapes)

    @cached_property
    def ground(self) -> str:
        return self.survey.area(self.survey.shapes)

    @cached_property
    def provinces(self) -> list[DrawnProvince]:
        return [self._drawn(land) for land in self.plate.lands if land.is_drawn]

    def _drawn(self, land: Land) -> DrawnProvince:
        marks = _marks_on(land)
        return DrawnProvince(
            land=land,
            outline=self.survey.area([land.pk]),
            label=self.survey.label(land.pk, land.name if self.has_names else "", has_marks=bool(marks)),
            marks=marks,
            url=self._url_of(land) if self._url_of else "",
        )

    @cached_property
    def realms(self) -> list[DrawnRealm]:
        return [
            DrawnRealm(holding.arms, self.survey.area(holding.drawn), self.survey.boundary(holding.drawn))
            for holding in self.plate.holdings
            if holding.arms and holding.drawn
        ]

    @cached_property
    def lanes(self) -> list[str]:
        shapes = self.survey.shapes
        return [
            self.survey.lane(land.pk, other.pk)
            for land in self.plate.lands
            for other in land.neighbours
            if land.pk < other.pk and land.is_drawn and other.pk in shapes
            if not self.survey.touch(land.pk, other.pk)
        ]

    @cached_property
    def battles(self) -> list[BattleMark]:
        marks: list[BattleMark] = []
        for clash in self.plate.clashes:
            for sources, targets, side in self._advances(clash):
                taken = [(mark.at.x, mark.at.y) for mark in marks]
                marks.append(BattleMark(self.survey.way_in(sources, targets, clear_of=taken), side))
        return marks

    def _advances(self, clash: Clash) -> list[_Advance]:
        """Return from where and to where each side goes, or else where the two realms meet."""
        lands = {land.pk: land for land in self.plate.lands if land.is_drawn}

        def held_by(side: Arms) -> list[UUID]:
            return [key for key, land in lands.items() if land.holder == side]

        advances = []
        for thrust in clash.thrusts:
            sources = [key for key in held_by(thrust.side) if key != thrust.target]
            if sources and thrust.target in lands:
                adjoining = [other.pk for other in lands[thrust.target].neighbours if other.pk in sources]
                advances.append(_Advance(adjoining or sources, [thrust.target], thrust.side))
        attacking, defending = held_by(clash.attacker), held_by(clash.defender)
        return advances or ([_Advance(attacking, defending, None)] if attacking and defending else [])

    @property
    def legend(self) -> list[tuple[str, str]]:
        """Each mark that is on the map, with its meaning."""
        used = {mark for province in self.provinces for mark, _ in province.marks}
        used |= {"swords"} if self.battles else set()
        used |= {"lane"} if self.lanes else set()
        meanings = {
            "castle": "Capital",
            "star": "The centre",
            "swords": "Battle",
            "flag": "Changed hands",
            "lane": "Neighbours by sea or road",
        }
        return [(mark, meaning) for mark, meaning in meanings.items() if mark in used]

    def as_file(self) -> str:
        return svg_file("island", picture=self)


def svg_file(template: str, **context: object) -> str:
    return boxed(_NOT_IN_XML.sub("", render_to_string(f"kingdoms/map/{template}.svg", context))).strip()
