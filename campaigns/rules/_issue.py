"""One issue of the gazette, fully worded. The page, the PDF and the API only draw it."""

from dataclasses import dataclass, field
from uuid import UUID

from campaigns.rules._annals import Illustration


@dataclass(frozen=True, kw_only=True)
class Contestant:
    name: str
    score: int | None
    won: bool
    style: str
    emblem: str


@dataclass(frozen=True, kw_only=True)
class Result:
    game: UUID
    # Such as "Table 2 · The Keep".
    label: str
    sides: list[Contestant]
    # "Upset" or "Drawn", say.
    remark: str
    sentence: str


@dataclass(frozen=True)
class Brief:
    """A short item, whose `lead` is in bold."""

    lead: str
    text: str


@dataclass(frozen=True, kw_only=True)
class Section:
    key: str
    heading: str
    emblem: str
    items: list[Brief]
    note: str = ""


@dataclass(frozen=True, kw_only=True)
class TableLine:
    member: UUID
    name: str
    rank: int
    # None for a side that had not played before the round.
    was: int | None
    score: int

    @property
    def move(self) -> int:
        return self.was - self.rank if self.was else 0


@dataclass(frozen=True, kw_only=True)
class Photo:
    id: UUID
    caption: str
    width: int
    height: int

    @property
    def shape(self) -> float:
        return max(self.width, 1) / max(self.height, 1)


@dataclass(frozen=True, kw_only=True)
class Coming:
    heading: str
    details: str
    tables: list[Brief]


@dataclass(frozen=True, kw_only=True)
class Issue:
    # The round's. A yearbook's issue for a month's games outside any round has none.
    number: int | None
    label: str
    dateline: str
    kicker: str
    headline: str
    standfirst: str
    story: list[str]
    # The game that the headline is about.
    feature: Result
    missing: str
    figures: list[Brief]
    results: list[Result]
    score_name: str
    sections: list[Section]
    table: list[TableLine]
    score_heading: str
    table_note: str
    photos: list[Photo] = field(default_factory=list)
    illustration: Illustration | None = None
    coming: Coming | None = None
    leader: str = ""
    is_posted: bool = False
