"""Players' accounts of games, and their photos, as pages and the API draw them."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from uuid import UUID

from django.db.models import QuerySet

from campaigns.access import organises
from campaigns.kinds import Member
from campaigns.models import Campaign, GameAccount, Picture
from campaigns.rules._summaries import GameSummary
from common._portraits import PIXELS
from common.users import User


@dataclass(frozen=True, kw_only=True)
class AccountView:
    row: GameAccount
    member: Member
    pictures: list[Picture]
    # None once the game has been removed.
    game: GameSummary | None
    may_write: bool

    @property
    def title(self) -> str:
        return self.game.title if self.game else self.row.game_title

    @property
    def is_stray(self) -> bool:
        """Whether its game has gone, or no longer has its side."""
        return self.game is None or self.member.id not in self.game.members

    @property
    def is_empty(self) -> bool:
        return not (self.row.text or self.pictures)


@dataclass(frozen=True, kw_only=True)
class PictureView:
    picture: Picture
    member: Member | None
    game: GameSummary | None
    may_take_down: bool


def light_pictures(campaign: Campaign) -> QuerySet[Picture]:
    return campaign.pictures.defer(*PIXELS)


def game_called(campaign: Campaign, game_id: UUID) -> GameSummary | None:
    return next(iter(campaign.its_kind.games(campaign, pk=game_id)), None)


def writes_for(user: User, member: Member, *, organising: bool) -> bool:
    return member.owner == user or (organising and bool(member.kept_for))


class Stories:
    """A campaign's accounts, or one game's, as one member sees them, in a fixed number of queries."""

    def __init__(self, campaign: Campaign, user: User, game: UUID | None = None) -> None:
        self.campaign, self.user, self._game = campaign, user, game

    @cached_property
    def organising(self) -> bool:
        return organises(self.user, self.campaign)

    @cached_property
    def members(self) -> dict[UUID, Member]:
        return {member.id: member for member in self.campaign.its_kind.members(campaign=self.campaign.pk)}

    @cached_property
    def games(self) -> dict[UUID, GameSummary]:
        lookups = {"pk": self._game} if self._game else {}
        return {game.id: game for game in self.campaign.its_kind.games(self.campaign, **lookups)}

    def may_write(self, member: Member) -> bool:
        return writes_for(self.user, member, organising=self.organising)

    @cached_property
    def accounts(self) -> list[AccountView]:
        """Oldest first. An empty one is here only to tell its player what an organiser took down."""
        only = {"game": self._game} if self._game else {}
        pictures = defaultdict(list)
        for picture in light_pictures(self.campaign).filter(**only):
            pictures[picture.game, picture.member].append(picture)
        views = (
            AccountView(
                row=row,
                member=self.members[row.member],
                pictures=pictures[row.game, row.member],
                game=self.games.get(row.game),
                may_write=self.may_write(self.members[row.member]),
            )
            for row in self.campaign.accounts.filter(**only)
        )
        return [view for view in views if view.may_write or not view.is_empty]

    def unwritten(self) -> list[tuple[GameSummary, Member]]:
        """The sides that the user could still write for, latest game first."""
        written = {(view.row.game, view.member.id) for view in self.accounts}
        return [
            (game, self.members[member])
            for game in reversed(self.games.values())
            for member in game.members
            if (game.id, member) not in written and self.may_write(self.members[member])
        ]

    def view_of(self, picture: Picture) -> PictureView:
        member = self.members.get(picture.member) if picture.member else None
        return PictureView(
            picture=picture,
            member=member,
            game=self.games.get(picture.game) if picture.game else None,
            may_take_down=self.organising or bool(member and self.may_write(member)),
        )
