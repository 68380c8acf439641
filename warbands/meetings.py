"""Games that others have arranged for a warband and that wait for its report.

They and its clubmates come from functions named in the settings, so this package needs no word of campaigns.
"""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from importlib import import_module
from typing import Protocol
from uuid import UUID

from django.conf import settings
from django.utils.module_loading import import_string

from common.refusals import Refusal
from common.users import User
from warbands.models import Entry, Match, Seat, Warband


@dataclass(frozen=True, kw_only=True)
class Meeting:
    id: UUID
    title: str
    scenario: str
    played_on: date | None
    # Whether it is the likeliest subject of a report made today.
    is_due: bool
    # How many sides it has, guests included, and the warbands that this one plays against.
    sides: int
    rivals: tuple[UUID, ...]
    cooperative: bool = False
    allies: tuple[UUID, ...] = ()
    guests: tuple[str, ...] = ()


class Club(Protocol):
    """What a warband's changes ask of its campaign."""

    def hold(self, warband: Warband, *others: UUID) -> None:
        """Lock their campaigns, which always comes before a warband's own lock."""

    def arrange(self, match: Match, seat: Seat, warband: UUID, by: User) -> UUID | None:
        """`warband` has taken or left `seat`. Change the campaign's game to suit, and return its id."""

    def call_off(self, meeting: UUID) -> None:
        """Remove a game that was made for a match, unless someone has reported it."""

    def settle(self, warband: Warband, entry: Entry) -> None:
        """Decide afresh whatever an entry that has just been booked bears on."""

    def campaigns_of(self, warband: Warband) -> list[str]:
        """The names of the campaigns that it is in, or has ever been in."""

    def outlook(self, warband: Warband, act: Callable[[], object]) -> list[str]:
        """How winners and ranks would change if `act` were done. Nothing that it writes is kept."""


def club() -> Club:
    provider: Club = import_module(settings.CLUB)
    return provider


def open_meetings(warband: Warband) -> list[Meeting]:
    meetings: list[Meeting] = import_string(settings.OPEN_MEETINGS)(warband)
    return meetings


def clubmates(warband: Warband) -> list[Warband]:
    """The other warbands in its campaign, which its player may read."""
    others: list[Warband] = import_string(settings.CLUBMATES)(warband)
    return others


def open_meeting(warband: Warband, meeting_id: object) -> Meeting:
    for meeting in open_meetings(warband):
        if str(meeting.id) == str(meeting_id).strip().lower():
            return meeting
    raise Refusal(f"That game is not waiting for a report from {warband.name}. It may have one already.")
