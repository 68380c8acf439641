"""What a kind of campaign tells the gazette and the yearbook about its past."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from datetime import date
from typing import ClassVar, NamedTuple
from uuid import UUID

from campaigns.rules._fortunes import Fortune


@dataclass(frozen=True, kw_only=True)
class Vocabulary:
    motto: str
    side: str  # "warband"
    game: str
    chief: str  # "wizard"
    # Headings.
    fallen: str
    finds: str
    roll_of_honour: str
    # Labels on a game's page.
    fell: str
    found: str
    # What is counted among the fallen, for one and for many.
    loss: tuple[str, str]
    # Whether the fallen are gone for good, and so are mourned one by one.
    deaths_are_final: bool
    # By the table's heading, how a sentence gives a score that is not in points: "land worth {}".
    score_phrases: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Moment:
    """The end of one issue's round."""

    # Whether a game is behind it, by its id. One that has no id goes by its day.
    has_seen: Callable[[UUID | None, date], bool]
    # The next round's first day. Points awarded and sides that joined from then on are yet to come.
    until: date
    # None after the last round, in a month of other games.
    round_number: int | None = None


class PastRank(NamedTuple):
    member: UUID
    rank: int
    score: int
    games: int


class Illustration(NamedTuple):
    """A drawing that the site makes, such as a map."""

    svg: str
    caption: str
    width: int = 640
    height: int = 480


class Listing(NamedTuple):
    heading: str
    # Each name, with a word about it.
    entries: list[tuple[str, str]]


@dataclass(frozen=True, kw_only=True)
class Profile:
    """A side as it finished or left."""

    emblem: str
    roster: Listing
    belongings: list[tuple[str, str]]


class Annals(ABC):
    """One campaign's past. Each method makes a fixed number of queries."""

    words: ClassVar[Vocabulary]

    @property
    @abstractmethod
    def score_heading(self) -> str: ...

    @abstractmethod
    def names(self) -> dict[UUID, str]:
        """Return what each side is called, or was called when it finished or left."""

    @abstractmethod
    def fortunes(self, members: Collection[UUID] | None = None) -> list[Fortune]:
        """Return what befell those sides, or all, in every report that stands."""

    @abstractmethod
    def table_at(self, moment: Moment) -> list[PastRank]:
        """Return the standings in rank order. Only the first call makes queries."""

    @abstractmethod
    def profiles(self) -> dict[UUID, Profile]:
        """Return every side, those that left included."""

    def illustration(self, moment: Moment) -> Illustration | None:
        """Return the kind's own picture for an issue, if it has one."""
        return None
