"""Who holds each territory: whoever the deeds, played in order, give it to."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple, Protocol
from uuid import UUID


class DeedKind(StrEnum):
    # An organiser gave the territory to the kingdom, or to nobody.
    GRANT = "grant"
    # It is in the homeland of a kingdom that joined, which takes it unless another holds it by then.
    HOMELAND = "homeland"
    # The kingdom won a battle for it. There is none after a draw, or while the report is withdrawn.
    REPORT = "report"
    # It paid a round's income. The kingdom is whoever has that now, and decides nothing.
    INCOME = "income"
    LEAVING = "leaving"
    RETURN = "return"
    # The first release left it with the kingdom, against its reports. Correcting an earlier one drops this.
    CARRIED_OVER = "carried_over"


class Step(Protocol):
    @property
    def kind(self) -> str: ...
    @property
    def territory_id(self) -> UUID | None: ...
    @property
    def kingdom_id(self) -> UUID | None: ...


class Move(NamedTuple):
    territory: UUID
    source: UUID | None
    to: UUID | None


@dataclass
class Board:
    holders: dict[UUID | None, UUID | None] = field(default_factory=dict)
    away: set[UUID | None] = field(default_factory=set)

    def play(self, deed: Step) -> list[Move]:
        """Apply the next deed, and return what changed hands."""
        moves = [
            Move(territory, self.holders.get(territory), to)
            for territory, to in self._awards(deed).items()
            if territory and self.holders.get(territory) != to
        ]
        self.holders.update({move.territory: move.to for move in moves})
        if deed.kind == DeedKind.LEAVING:
            self.away.add(deed.kingdom_id)
        elif deed.kind == DeedKind.RETURN:
            self.away.discard(deed.kingdom_id)
        return moves

    def _awards(self, deed: Step) -> dict[UUID | None, UUID | None]:
        if deed.kind == DeedKind.LEAVING:
            return {
                territory: None for territory, holder in self.holders.items() if holder == deed.kingdom_id
            }
        is_won = deed.kind == DeedKind.REPORT and deed.kingdom_id and deed.kingdom_id not in self.away
        is_settled = deed.kind == DeedKind.HOMELAND and not self.holders.get(deed.territory_id)
        if is_won or is_settled or deed.kind in (DeedKind.GRANT, DeedKind.CARRIED_OVER):
            return {deed.territory_id: deed.kingdom_id}
        return {}


def holders_after(deeds: Iterable[Step]) -> dict[UUID | None, UUID | None]:
    board = Board()
    for deed in deeds:
        board.play(deed)
    return board.holders
