"""What befell one side in one game, for any kind of campaign."""

from dataclasses import dataclass, field
from datetime import date
from uuid import UUID

from common.text import listed


@dataclass(frozen=True, kw_only=True)
class Casualty:
    """A figure, or one or more elements of a type. One with no name of its own has only `what`."""

    name: str = ""
    what: str
    count: int = 1
    # A wizard or a general.
    is_chief: bool = False
    # The career of one who fell, or the wound of one who was hurt.
    note: str = ""

    @property
    def title(self) -> str:
        title = f"{self.name} ({self.what})" if self.name else self.what
        return f"{title} ×{self.count}" if self.count > 1 else title


@dataclass(frozen=True, kw_only=True)
class Fortune:
    member: UUID
    # None for a warband's report of a game whose other sides are not recorded.
    game: UUID | None
    day: date
    fallen: list[Casualty] = field(default_factory=list)
    hurt: list[Casualty] = field(default_factory=list)
    # The money that it brought home, in words and as a number to compare.
    money: str = ""
    worth: int = 0
    finds: list[str] = field(default_factory=list)
    land_won: str = ""
    land_lost: str = ""

    @property
    def toll(self) -> int:
        return sum(casualty.count for casualty in self.fallen)

    @property
    def haul(self) -> str:
        """Return all that it gained, in words."""
        finds = [
            f"{name} ×{count}" if (count := self.finds.count(name)) > 1 else name
            for name in dict.fromkeys(self.finds)
        ]
        return listed(filter(None, [self.land_won, self.money, *finds]))

    @property
    def is_uneventful(self) -> bool:
        return not (self.fallen or self.hurt or self.haul or self.land_lost)
