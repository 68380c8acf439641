"""What each kind of campaign supplies for its next season."""

from abc import ABC, abstractmethod
from typing import ClassVar
from uuid import UUID

from campaigns.kinds import Member
from campaigns.models import Campaign
from common.users import User


class Continuation(ABC):
    # Sentences for the pages.
    carried_over: ClassVar[str]
    veterans_keep: ClassVar[str]
    # The hall of fame's records: a key of a final row's figures, and its heading.
    records: ClassVar[dict[str, str]]

    @abstractmethod
    def create(self, last: Campaign, **shared: object) -> Campaign:
        """Return a new campaign with the `shared` fields, and with the rules and content of `last`."""

    @abstractmethod
    def why_staying(self, campaign: Campaign, member: Member) -> str:
        """Why a side of the last season cannot come along as things stand, if it cannot."""

    @abstractmethod
    def bring(self, campaign: Campaign, member: Member, by: User) -> UUID:
        """Enter a side of the last season, and return its id here. The caller holds both seasons' locks."""

    @abstractmethod
    def keeping_url(self, campaign: Campaign, player: str) -> str:
        """The page on which an organiser founds a side for a player with no account."""
