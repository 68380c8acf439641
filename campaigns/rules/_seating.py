"""Which tables a round should have, given who is here and which games it has already."""

from collections import Counter
from collections.abc import Collection, Hashable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, count
from typing import cast
from uuid import UUID

from campaigns.rules._summaries import GameSummary, Stage
from campaigns.rules.pairing import Entrant, fit_in, pair


@dataclass(frozen=True)
class Candidate:
    id: UUID
    player: str
    # Those who are close in this are paired.
    strength: int
    # None unless the campaign is fought over a map.
    neighbours: frozenset[UUID] | None = None


@dataclass(frozen=True)
class PlannedTable:
    number: int
    members: list[UUID]
    # The game whose sides change, unless it is a new one.
    game: UUID | None = None


@dataclass(frozen=True)
class Seating:
    """What pairing would change. A game that stays as it is has no part in it."""

    tables: list[PlannedTable]
    broken_up: list[GameSummary]
    left_over: list[UUID]

    @property
    def changes_anything(self) -> bool:
        return bool(self.tables or self.broken_up)


def free_numbers(taken: Collection[int | None]) -> Iterator[int]:
    return (number for number in count(1) if number not in taken)


def tables_for(
    here: Sequence[Candidate],
    games: Sequence[GameSummary],
    *,
    seated: Sequence[GameSummary] = (),
    three_ways: bool,
) -> list[list[UUID]]:
    """Return tables for all who are `here`, after the past `games`.

    Those in the `seated` games, which have not begun, stay together unless a latecomer needs the room.
    """
    met, played, crowded = Counter[frozenset[Hashable]](), Counter[Hashable](), Counter[Hashable]()
    last_met: dict[UUID, frozenset[UUID]] = {}
    for game in games:
        if game.stage != Stage.VOID and not game.cooperative:
            last_met.update(dict.fromkeys(game.members, frozenset(game.members)))
            met.update(map(frozenset, combinations(game.members, 2)))
            played.update(game.members)
            crowded.update(game.members if len(game.members) > 2 else ())
    waiting = {
        one.id: Entrant(
            one.id,
            one.strength,
            one.player,
            crowded[one.id],
            one.neighbours,
            last_met.get(one.id, frozenset()),
        )
        for one in here
    }
    tables = [tuple(map(waiting.pop, game.members)) for game in seated]
    others = list(waiting.values())
    if three_ways:
        tables = fit_in(others, tables, met)
    else:
        if len(others) % 2:
            others.remove(max(reversed(others), key=lambda entrant: played[entrant.key]))
        tables += pair(others, met)
    return [[cast(UUID, entrant.key) for entrant in table] for table in tables]


def seat(
    here: Sequence[Candidate],
    away: Collection[UUID],
    games: Sequence[GameSummary],
    *,
    round_id: int,
    three_ways: bool,
    afresh: bool = False,
) -> Seating:
    """Seat those who are `here`, and move as few as may be. `games` are the whole campaign's."""
    present = {one.id for one in here}
    tonight = [game for game in games if game.round_id == round_id and game.stage != Stage.VOID]
    movable: list[GameSummary] = []
    fixed: list[GameSummary] = []
    for game in tonight:
        is_known = all(member in present or member in away for member in game.members)
        (movable if is_known and not game.has_begun else fixed).append(game)
    busy = {member for game in fixed for member in game.members}
    staying = []
    for game in () if afresh else movable:
        # A reinstated game can leave a side with two in a round.
        if present.issuperset(game.members) and busy.isdisjoint(game.members):
            staying.append(game)
            busy.update(game.members)
    free = present.difference(*(game.members for game in fixed))
    moving = {game.id for game in movable}
    tables = tables_for(
        [one for one in here if one.id in free],
        [game for game in games if game.id not in moving],
        seated=staying,
        three_ways=three_ways,
    )
    changed, broken_up = _match_to_games(tables, movable, taken={game.table for game in fixed})
    left_over = free.difference(*tables)
    return Seating(changed, broken_up, [one.id for one in here if one.id in left_over])


def _match_to_games(
    tables: Sequence[list[UUID]], games: Sequence[GameSummary], *, taken: set[int | None]
) -> tuple[list[PlannedTable], list[GameSummary]]:
    """A table keeps the game, and so the number and address, that two of its sides were in."""
    unused, matched = list(games), []
    for members in tables:
        game = next((game for game in unused if _carries_on(game, members)), None)
        matched.append((members, game))
        if game:
            unused.remove(game)
    numbers = free_numbers(taken | {game.table for _, game in matched if game})
    changed = [
        PlannedTable((game and game.table) or next(numbers), members, game.id if game else None)
        for members, game in matched
        if game is None or set(members) != set(game.members)
    ]
    return changed, unused


def _carries_on(game: GameSummary, members: Sequence[UUID]) -> bool:
    return set(members) == set(game.members) or len(set(members) & set(game.members)) > 1
