"""What happened in one issue's round, and which of it is news."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple
from uuid import UUID

from campaigns.rules._annals import PastRank, Vocabulary
from campaigns.rules._fortunes import Fortune
from campaigns.rules._issue import TableLine
from campaigns.rules._summaries import GameSummary, SideSummary, Stage
from campaigns.rules.results import Outcome

LEAST_UPSET = 2


class Upset(NamedTuple):
    game: GameSummary
    winner: SideSummary
    loser: SideSummary
    winner_was: int
    loser_was: int


@dataclass(frozen=True, kw_only=True)
class Facts:
    words: Vocabulary
    # "round 3", or "January 2027".
    period: str
    scenario: str
    names: Mapping[UUID, str]
    # Without the void ones.
    games: Sequence[GameSummary]
    # The decided games of the issues before, oldest first.
    earlier: Sequence[GameSummary]
    fortunes: Sequence[Fortune]
    before: Sequence[PastRank]
    after: Sequence[PastRank]
    score_heading: str
    has_ended: bool

    @cached_property
    def decided(self) -> list[GameSummary]:
        return [game for game in self.games if game.stage == Stage.DECIDED]

    @cached_property
    def missing(self) -> list[GameSummary]:
        """A game outside the round is not missed until it has been played."""
        return [
            game
            for game in self.games
            if game.stage == Stage.AWAITED or (game.stage == Stage.TO_PLAY and game.round_id)
        ]

    @cached_property
    def ranks_before(self) -> dict[UUID | None, int]:
        """A rank means nothing until its side has played."""
        return {placed.member: placed.rank for placed in self.before if placed.games}

    @cached_property
    def table(self) -> list[TableLine]:
        return [
            TableLine(
                member=key, name=self.names[key], rank=rank, was=self.ranks_before.get(key), score=score
            )
            for key, rank, score, _ in self.after
            if key in self.names
        ]

    @cached_property
    def leaders(self) -> list[TableLine]:
        return [line for line in self.table if line.rank == 1]

    @cached_property
    def climbers(self) -> list[TableLine]:
        return sorted((line for line in self.table if line.move > 0), key=lambda line: -line.move)

    @property
    def upset_gap(self) -> int:
        """A quarter of the table."""
        return max(LEAST_UPSET, len(self.before) // 4)

    @cached_property
    def upsets(self) -> list[Upset]:
        """The widest in each game that had one, the widest first."""
        ranks, found = self.ranks_before, []
        for game in self.decided:
            beaten = [side for side in game.sides if side.outcome == Outcome.LOSS]
            pairs = [
                Upset(game, winner, loser, ranks[winner.member], ranks[loser.member])
                for winner in game.winners
                for loser in beaten
                if winner.member in ranks and loser.member in ranks
            ]
            found += sorted(pairs, key=_gap, reverse=True)[:1]
        return sorted((upset for upset in found if _gap(upset) >= self.upset_gap), key=_gap, reverse=True)

    @cached_property
    def winning_runs(self) -> dict[UUID, int]:
        """How many games in a row each of the round's winners has now won."""
        runs: dict[UUID, int] = {}
        for game in (*self.earlier, *self.decided):
            for side in game.sides:
                if side.member and side.outcome:
                    runs[side.member] = runs.get(side.member, 0) + 1 if side.outcome == Outcome.WIN else 0
        winners = (side.member for game in self.decided for side in game.winners)
        return {member: runs[member] for member in winners if member}

    def game_of(self, member: UUID) -> GameSummary | None:
        """Return the side's decided game, and a win if it has several."""
        played = [game for game in self.decided if member in game.members]
        won = [game for game in played if any(side.member == member for side in game.winners)]
        return next(iter(won or played), None)


def _gap(upset: Upset) -> int:
    return upset.winner_was - upset.loser_was


def margin_of(game: GameSummary) -> int:
    """Return how far the winners were ahead on the score. The scenario can give a game to those behind."""
    others = [side.score or 0 for side in game.sides if side.outcome != Outcome.WIN]
    return min(side.score or 0 for side in game.winners) - max(others) if game.winners and others else 0
