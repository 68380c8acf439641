"""The kinds of campaign. Each registers itself at start-up, and the shared code asks it for what differs."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple
from uuid import UUID

from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse

from campaigns.rules._annals import Annals
from campaigns.rules._seating import PlannedTable
from campaigns.rules._summaries import GameSummary
from common.users import User

if TYPE_CHECKING:  # the models ask the kinds who their members are
    from campaigns.models import Campaign, Round
    from campaigns.rules.scoring import Scoring
    from campaigns.season.exports import Fixture
    from campaigns.season.final import Final
    from campaigns.season.owed import Task
    from campaigns.services._continuation import Continuation
    from common.transfer.documents import Node
    from common.transfer.tables import FileKind


class Tab(NamedTuple):
    route: str
    label: str
    # The pages under it, which are listed below the tabs. Its own comes first.
    pages: tuple["Tab", ...] = ()
    # Other routes that count as it.
    also: tuple[str, ...] = ()

    def covers(self, route: str) -> bool:
        return route in (self.route, *self.also) or any(page.covers(route) for page in self.pages)


# The campaign's own address has the name "standings", which it was released with.
HOME = Tab("campaigns:standings", "Home")
CLUB_NIGHT = Tab("campaigns:tonight", "Club night", also=("campaigns:night", "campaigns:print_round"))
HALL_OF_FAME = Tab("campaigns:hall_of_fame", "Hall of fame")
NEWS = Tab(
    "campaigns:news",
    "News",
    (
        Tab("campaigns:news", "Latest"),
        Tab("campaigns:gazettes", "Gazette", also=("campaigns:gazette",)),
        Tab("campaigns:gallery", "Gallery"),
    ),
)


@dataclass(frozen=True, kw_only=True)
class Member:
    """A player's side in a campaign of any kind."""

    # The kind's own row, which has `campaign`, `kept_for`, `claim_token` and `player`.
    row: Any
    id: UUID
    name: str
    owner: User
    has_left: bool
    style: str
    emblem: str
    # Its page in the campaign, an organiser's page for it, and its owner's own.
    url: str
    manage_url: str
    own_url: str
    is_flagged: bool = False
    # Whether it can be paired.
    is_in_play: bool = True

    @property
    def campaign(self) -> "Campaign":
        campaign: Campaign = self.row.campaign
        return campaign

    @property
    def player(self) -> str:
        return str(self.row.player)

    @property
    def kept_for(self) -> str:
        return str(self.row.kept_for)

    @property
    def claim_token(self) -> str:
        return str(self.row.claim_token)


class Place(NamedTuple):
    """A row of any kind's standings, in brief."""

    rank: int
    member: UUID
    name: str
    player: str
    score: int
    games: int
    style: str
    emblem: str


class RulesInBrief(NamedTuple):
    books: Sequence[str] = ()
    house_rules: Sequence[tuple[str, str]] = ()  # each one's label and value


class Leaderboard(ABC):
    """One campaign's standings, read once, in each form that the shared views offer them."""

    campaign: "Campaign"
    template: ClassVar[str]  # draws the table alone

    @abstractmethod
    def table(self, *, sort: str, viewer: User | None) -> dict[str, Any]:
        """What `template` needs. The public is no `viewer`."""

    @abstractmethod
    def places(self) -> list[Place]:
        """In rank order."""

    @abstractmethod
    def extras(self) -> dict[str, Any]:
        """What the members' page and the public one draw around the table."""

    @abstractmethod
    def for_member(self, user: User) -> dict[str, Any]:
        """What only the members' page draws."""

    @abstractmethod
    def typed(self) -> object:
        """The players' own words that get printed, which may lack a font."""

    @abstractmethod
    def text(self) -> str:
        """For a chat."""

    @abstractmethod
    def csv(self) -> bytes: ...

    @abstractmethod
    def sheet(self) -> dict[str, Any]:
        """See `campaigns.printing.standings.table_data`."""


class CampaignKind(ABC):
    key: ClassVar[str]  # what `Campaign.kind` holds
    file_kind: ClassVar["FileKind"]
    continuation: ClassVar["Continuation"]  # what it hands on to its next season

    # Words.
    name: ClassVar[str]
    member_word: ClassVar[str]
    game_word: ClassVar[str]
    introduction: ClassVar[str] = ""  # for an invitation, if the game's name does not say enough
    joining: ClassVar[str]  # "enter a warband"
    about_ending: ClassVar[str]
    about_reopening: ClassVar[str]
    emblem: ClassVar[str]

    # Pages. A template in `folder` is used in place of its namesake in templates/campaigns.
    folder: ClassVar[str]
    tabs: ClassVar[tuple[Tab, ...]]
    create_route: ClassVar[str]
    found_route: ClassVar[str]
    claim_route: ClassVar[str]
    games_route: ClassVar[str]
    game_route: ClassVar[str]
    add_game_route: ClassVar[str]
    add_round_route: ClassVar[str]
    edit_round_route: ClassVar[str]
    unused_settings: ClassVar[tuple[str, ...]] = ()

    # Whether an odd number makes one game of three, rather than leaving a side out.
    plays_three_ways: ClassVar[bool]

    # Lookups on `member_rows`.
    id_path: ClassVar[str]
    owner_path: ClassVar[str]
    left: ClassVar[Q]

    def tabs_of(self, campaign: "Campaign") -> Sequence[Tab]:
        """Return `tabs`, as one campaign names them."""
        return self.tabs

    @abstractmethod
    def title(self, campaign: "Campaign") -> str:
        """The game that it plays."""

    @abstractmethod
    def member_rows(self) -> QuerySet[Any]:
        """Every campaign's, those that left included, with what `member` reads."""

    @abstractmethod
    def member(self, row: Any) -> Member: ...

    @abstractmethod
    def join_page(self, request: HttpRequest, campaign: "Campaign") -> HttpResponse:
        """What an open invitation shows to someone who is signed in."""

    @abstractmethod
    def hand_over(self, member: Member, to: User) -> None:
        """Make a user the owner of a side that was kept for them. The caller holds the campaign's lock."""

    @abstractmethod
    def preview_leaving(self, member: Member) -> tuple[list[str], list[str]]:
        """What would go, and what would stay."""

    @abstractmethod
    def leave(self, member: Member, by: User) -> None: ...

    @abstractmethod
    def leaderboard(self, campaign: "Campaign") -> Leaderboard: ...

    @abstractmethod
    def public_roster(self, member: Member) -> tuple[str, dict[str, Any]]:
        """The template that shows a side to the public, and what it needs."""

    @abstractmethod
    def tasks(self, user: User) -> list["Task"]: ...

    @abstractmethod
    def games(self, campaign: "Campaign", **lookups: object) -> list[GameSummary]:
        """Its games, oldest first, in a fixed number of queries. `lookups` may name `pk` and `round`."""

    @abstractmethod
    def game_rows(self) -> QuerySet[Any]:
        """Every campaign's games, as rows that have `campaign`, `round` and `table_number`."""

    @abstractmethod
    def awaiting(self, members: Collection[UUID]) -> QuerySet[Any, Any]:
        """The ids of the games that wait for a report from any of them."""

    @abstractmethod
    def strengths(self, campaign: "Campaign") -> dict[UUID, int]:
        """By member, in the order of pairing. Those who are close in it are paired."""

    @abstractmethod
    def seat(self, round_: "Round", tables: Sequence[PlannedTable], by: User) -> None:
        """Make or change a game for each table. The caller holds the campaign's lock."""

    @abstractmethod
    def fixtures(self, campaign: "Campaign") -> list["Fixture"]:
        """Its games, for the calendar."""

    @abstractmethod
    def unreported(self, campaign: "Campaign") -> int:
        """How many games may have been played, and lack a report. They are listed at `games_route`."""

    @abstractmethod
    def annals(self, campaign: "Campaign") -> Annals:
        """Its past, for the gazette, the yearbook and a game's page."""

    @abstractmethod
    def final_table(self, campaign: "Campaign") -> "Final":
        """Its standings as they are now, to be kept when it ends."""

    @abstractmethod
    def audit(self, campaign: "Campaign") -> list[str]:
        """A sentence for each stored value that is wrong. The caller holds the campaign's lock."""

    @abstractmethod
    def scoring_changed(self, campaign: "Campaign", before: "Scoring") -> None:
        """Bring what is stored up to date with `campaign.scoring`. The caller holds the campaign's lock."""

    @abstractmethod
    def write(self, campaign: "Campaign") -> dict[str, Any]: ...

    @abstractmethod
    def restore(self, document: "Node", by: User) -> "Campaign": ...

    def rules_in_brief(self, campaign: "Campaign") -> RulesInBrief:
        """Where it departs from the usual rules, for an invitation."""
        return RulesInBrief()

    def neighbours(self, campaign: "Campaign") -> dict[UUID, frozenset[UUID]]:
        """By member, those that pairing prefers since their land touches its own. Empty without a map."""
        return {}

    def members(self, *conditions: Q, **lookups: object) -> list[Member]:
        """By name, with those that left last."""
        found = map(self.member, self.member_rows().filter(*conditions, **lookups))
        return sorted(found, key=lambda member: (member.has_left, member.name.casefold()))

    def present(self) -> QuerySet[Any]:
        return self.member_rows().exclude(self.left)

    def owned_by(self, user: User) -> Q:
        return Q(**{self.owner_path: user})


_kinds: dict[str, CampaignKind] = {}


def register(kind: CampaignKind) -> None:
    _kinds[kind.key] = kind


def kind_called(key: str) -> CampaignKind:
    return _kinds[key]


def every_kind() -> list[CampaignKind]:
    return [_kinds[key] for key in sorted(_kinds)]
