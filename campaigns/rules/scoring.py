"""How a campaign ranks its warbands."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from functools import cached_property
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from campaigns.rules.results import Outcome
from common.text import counted
from common.validation import refusal_from
from warbands.rules.stats import Part

MEASURES = {
    "experience": "Experience earned",
    "level": "Level",
    "gold": "Gold",
    "treasure": "Treasures",
    "wins": "Wins",
    "points": "Points",
    "transcendence": "First to Transcendence",
}
_BROUGHT = "Head start from last season"

Measure = Literal["experience", "level", "gold", "treasure", "wins", "points", "transcendence"]
TieBreak = Literal["", "experience", "level", "gold", "treasure", "wins", "points"]
Weight = Annotated[int, Field(ge=-1000, le=1000)]
Limit = Annotated[int, Field(ge=1, le=100_000)] | None


class Scoring(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    rank_by: Measure = Field("experience", title="Rank by")
    tie_break: TieBreak = Field("", title="Break ties on")
    second_tie_break: TieBreak = Field("", title="If still tied, on")
    counts_items: bool = Field(
        False,
        title="Gold includes what a warband's items would sell for",
        description="At the shop's prices, wherever gold counts: to rank, to break a tie or for points.",
    )

    per_win: Weight = Field(3, title="For a win")
    per_draw: Weight = Field(1, title="For a draw")
    per_loss: Weight = Field(0, title="For a loss")
    per_game: Weight = Field(0, title="For playing")
    per_treasure: Weight = Field(0, title="For a treasure")
    per_level: Weight = Field(0, title="For a level")
    xp_per_point: Limit = Field(None, title="Experience for one point", description="Leave blank for none.")
    gold_per_point: Limit = Field(None, title="Gold held for one point", description="Leave blank for none.")

    games_a_month: Limit = Field(
        None,
        title="Games that count in a calendar month",
        description="The earliest games count. Leave blank for no limit.",
    )
    most_games: Limit = Field(
        None,
        title="Games that count in all",
        description="The earliest games count. Leave blank for no limit.",
    )
    needs_a_member: bool = Field(False, title="Count only games that include another member's warband")
    counts_brought_xp: bool = Field(True, title="Experience earned outside the campaign counts")
    tie_is_a_win: bool = Field(False, title="If all sides tie, each gets a win instead of a draw")

    @property
    def heading(self) -> str:
        """For the score's column."""
        if self.rank_by == "gold" and self.counts_items:
            return "Wealth"
        return {"experience": "XP", "transcendence": "Score"}.get(self.rank_by, MEASURES[self.rank_by])

    @property
    def has_limits(self) -> bool:
        """Whether it can leave a game out."""
        return bool(self.needs_a_member or self.games_a_month or self.most_games)

    @property
    def tie_breaks(self) -> list[str]:
        """Until somebody transcends, a race to it needs something else to go on."""
        chosen: list[str] = [name for name in (self.tie_break, self.second_tie_break) if name]
        return chosen or (["experience"] if self.rank_by == "transcendence" else [])

    @property
    def ranks_on_items(self) -> bool:
        """Whether the items' worth can change a rank."""
        measures = (self.rank_by, *self.tie_breaks)
        return self.counts_items and (
            "gold" in measures or ("points" in measures and bool(self.gold_per_point))
        )

    def name_of(self, measure: str) -> str:
        """For the middle of a sentence."""
        name = "Gold and items" if measure == "gold" and self.counts_items else MEASURES[measure]
        return name[0].lower() + name[1:]

    @property
    def description(self) -> str:
        return ", then ".join(map(self.name_of, (self.rank_by, *self.tie_breaks)))


def read_scoring(values: Mapping[str, Any]) -> Scoring:
    try:
        return Scoring.model_validate(values)
    except ValidationError as invalid:
        raise refusal_from(invalid) from None


_Amount = Annotated[int, Field(ge=-(10**12), le=10**12)]


class HeadStart(BaseModel):
    """What a warband brought from the season before. No ranking counts it."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    xp: _Amount = 0
    level: _Amount = 0
    gold: _Amount = 0
    # What its items would have sold for.
    worth: _Amount = 0


NO_HEAD_START = HeadStart()


class Played(NamedTuple):
    """One warband's side of a game. It has no outcome until every side has reported."""

    number: int
    day: date
    xp: int = 0
    treasures: int = 0
    outcome: Outcome | None = None
    met_a_member: bool = False


class Sums(NamedTuple):
    """A warband's games, added up."""

    games: int = 0
    wins: int = 0
    draws: int = 0
    losses: int = 0
    treasure: int = 0
    casts: int = 0
    kills: int = 0
    # Experience that it has kept from void games.
    xp_void: int = 0


def sums_of(games: Sequence[Played]) -> Sums:
    outcomes = [game.outcome for game in games]
    results = map(outcomes.count, (Outcome.WIN, Outcome.DRAW, Outcome.LOSS))
    return Sums(len(games), *results)._replace(treasure=sum(game.treasures for game in games))


def why_uncounted(scoring: Scoring, games: Sequence[Played]) -> dict[int, str]:
    """By game number, for each game that the limits leave out."""
    reasons: dict[int, str] = {}
    if not scoring.has_limits:
        return reasons
    in_month: Counter[tuple[int, int]] = Counter()
    for game in sorted(games, key=lambda game: (game.day, game.number)):
        month = game.day.year, game.day.month
        if scoring.needs_a_member and not game.met_a_member:
            reasons[game.number] = "no other member played"
        elif scoring.games_a_month and in_month[month] >= scoring.games_a_month:
            reasons[game.number] = f"only {scoring.games_a_month} a month count"
        elif scoring.most_games and in_month.total() >= scoring.most_games:
            reasons[game.number] = f"only the first {scoring.most_games} count"
        else:
            in_month[month] += 1
    return reasons


class Tally:
    """A warband's figures under a scoring, with their working. `sums` may stand in for its `games`."""

    def __init__(
        self,
        scoring: Scoring,
        games: Sequence[Played],
        *,
        xp_earned: int = 0,
        xp_brought: int = 0,
        xp_void: int = 0,
        level: int = 0,
        levels_lost: int = 0,
        gold: int = 0,
        bonuses: Sequence[Part] = (),
        transcended_on: date | None = None,
        sums: Sums | None = None,
        worth: int | None = None,
        head_start: HeadStart = NO_HEAD_START,
    ) -> None:
        """`worth` is what its items would sell for, or None to leave items out."""
        self.worth, self.head_start = worth, head_start
        self.scoring, self.bonuses, self.transcended_on = scoring, bonuses, transcended_on
        self.xp_earned, self.level, self.gold = xp_earned, level, gold
        self.levels_lost = levels_lost
        self.uncounted = why_uncounted(scoring, games)
        sums = sums or sums_of([game for game in games if game.number not in self.uncounted])
        self.games, self.wins, self.draws, self.losses, self.treasure = sums[:5]
        self.transcendence = int(transcended_on is not None)
        self._xp_parts = [Part("Experience earned", xp_earned)]
        if head_start.xp:
            self._xp_parts.append(Part(_BROUGHT, -head_start.xp))
        if xp_brought and not scoring.counts_brought_xp:
            self._xp_parts.append(Part("Earned outside the campaign", -xp_brought))
        if xp_void:
            self._xp_parts.append(Part("From void games", -xp_void))
        self._xp_parts += [
            Part(f"Game {g.number}: {self.uncounted[g.number]}", -g.xp)
            for g in games
            if g.number in self.uncounted
        ]
        self.experience = max(0, _sum(self._xp_parts))

    @cached_property
    def points(self) -> int:
        return _sum(list(self._point_parts()))

    def _point_parts(self) -> Iterator[Part]:
        scoring, brought = self.scoring, self.head_start.level
        levels = max(0, self.level + self.levels_lost - brought)
        for count, weight, nouns in (
            (self.wins, scoring.per_win, ("win",)),
            (self.draws, scoring.per_draw, ("draw",)),
            (self.losses, scoring.per_loss, ("loss", "losses")),
            (self.games, scoring.per_game, ("game",)),
            (self.treasure, scoring.per_treasure, ("treasure",)),
            (levels, scoring.per_level, ("level gained", "levels gained") if brought else ("level",)),
        ):
            if weight:
                yield Part(f"{counted(count, *nouns)} × {weight}", count * weight)
        for amount, each, unit in (
            (self.experience, scoring.xp_per_point, "experience"),
            (self.measure("gold"), scoring.gold_per_point, self._gold_unit()),
        ):
            if each:
                yield Part(f"{amount:,} {unit}, 1 for each {each:,}", max(0, amount) // each)

    def _gold_unit(self) -> str:
        parts = self._parts_of("gold")
        sum_shown = ", ".join(f"{part.label.lower()} {part.amount:,}".replace("-", "−") for part in parts)
        return f"gc ({sum_shown})" if len(parts) > 1 else "gc"

    def _parts_of(self, measure: str) -> list[Part]:
        """Of any measure but experience and points, which have their own."""
        parts, brought = [Part(MEASURES[measure], getattr(self, measure))], 0
        if measure == "level":
            brought = min(self.level, self.head_start.level)
        elif measure == "gold":
            brought = self.head_start.gold
            if self.worth is not None:
                parts.append(Part("Items at sale price", self.worth))
                brought += self.head_start.worth
        return [*parts, Part(_BROUGHT, -brought)] if brought else parts

    def measure(self, name: str) -> int:
        """Return a measure as the ranking counts it, before any bonus."""
        return _sum(self._parts_of(name))

    @cached_property
    def working(self) -> list[Part]:
        measure = self.scoring.rank_by
        if measure in ("experience", "points"):
            return [*(self._xp_parts if measure == "experience" else self._point_parts()), *self.bonuses]
        return [*self._parts_of(measure), *self.bonuses]

    @cached_property
    def score(self) -> int:
        return _sum(self.working)

    @property
    def tie_breakers(self) -> list[Part]:
        return [Part(self.scoring.name_of(name), self.measure(name)) for name in self.scoring.tie_breaks]

    @property
    def sort_key(self) -> tuple[int, ...]:
        """Higher is better."""
        is_race = self.scoring.rank_by == "transcendence"
        earliness = (date.max - self.transcended_on).days if is_race and self.transcended_on else 0
        return (earliness, self.score, *(int(part.amount) for part in self.tie_breakers))


def _sum(parts: Sequence[Part]) -> int:
    return int(sum(part.amount for part in parts))


def ranks(keys: Sequence[tuple[int, ...]]) -> list[int]:
    """Equals share a rank: 1, 1, 3."""
    first: dict[tuple[int, ...], int] = {}
    for place, key in enumerate(sorted(keys, reverse=True), start=1):
        first.setdefault(key, place)
    return [first[key] for key in keys]
