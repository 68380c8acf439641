"""A game of any kind of campaign, as the club's shared pages see it."""

from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from uuid import UUID

from campaigns.rules.results import Outcome
from common.text import listed


class Stage(StrEnum):
    TO_PLAY = "to_play"
    AWAITED = "awaited"  # played or under way, and lacking a report
    DECIDED = "decided"
    VOID = "void"


@dataclass(frozen=True, kw_only=True)
class SideSummary:
    name: str
    # A guest has none of these.
    member: UUID | None = None
    player: str = ""
    owner_id: int | None = None
    is_kept: bool = False
    style: str = ""
    emblem: str = "banner"

    outcome: Outcome | None = None
    score: int | None = None
    # Where its report is made, while the game waits for one.
    report_url: str = ""


@dataclass(frozen=True, kw_only=True)
class GameSummary:
    id: UUID
    url: str
    sides: list[SideSummary]
    stage: Stage
    round_id: int | None = None
    round_number: int | None = None
    table: int | None = None
    day: date | None = None
    scenario: str = ""
    cooperative: bool = False
    # What a side's score counts.
    score_name: str = "treasures"
    # Whether anything of it has been recorded, so that pairing must leave it alone.
    has_begun: bool = False

    @property
    def members(self) -> list[UUID]:
        return [side.member for side in self.sides if side.member]

    @property
    def title(self) -> str:
        names = [side.name for side in self.sides]
        return listed(names) if self.cooperative else " v ".join(names)

    @property
    def winners(self) -> list[SideSummary]:
        return [side for side in self.sides if side.outcome == Outcome.WIN]

    @property
    def owing(self) -> list[SideSummary]:
        return [side for side in self.sides if side.report_url]

    @property
    def result(self) -> str:
        """Return a decided game as a sentence: who beat whom, where, and the scores."""
        winners = self.winners
        others = sorted(
            (side for side in self.sides if side not in winners), key=lambda side: -(side.score or 0)
        )
        won, rest = listed(side.name for side in winners), listed(side.name for side in others)
        if winners:
            sentence = f"{won} beat {rest}" if others else f"{won} won"
        else:
            verbs = {Outcome.DRAW: "drew", Outcome.LOSS: "lost", None: "played alone"}
            sentence = f"{rest} {verbs[others[0].outcome]}"
        sentence += f" in {self.scenario}" if self.scenario else ""
        scores = [side.score or 0 for side in (*winners, *others)]
        return (
            f"{sentence} ({self.score_name} {'–'.join(map(str, scores))})." if any(scores) else f"{sentence}."
        )

    @property
    def chat_line(self) -> str:
        """Return its result, or else who plays, with the players' names."""
        if self.stage == Stage.DECIDED:
            return self.result
        names = [f"{side.name} ({side.player or 'guest'})" for side in self.sides]
        title = listed(names) if self.cooperative else " v ".join(names)
        return f"{title}: void" if self.stage == Stage.VOID else title
