"""The champions, titles and records of linked seasons, read from their final tables alone."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import date
from uuid import UUID

from campaigns.models import Campaign, FinalTable
from campaigns.season._placings import left_out_of
from campaigns.season._series import Series
from campaigns.season.final import Final, FinalRow
from common.users import User

_PODIUM = 3


@dataclass(frozen=True, kw_only=True)
class Laureate:
    """A side as one season's table has it. `player` is empty for a reader who was not in that season."""

    name: str
    player: str
    season: str
    rank: int
    score: int
    measure: str
    # A key of a school, for a warband.
    school: str


@dataclass(frozen=True)
class PastTitle:
    name: str
    why: str
    holders: list[Laureate]


@dataclass(frozen=True, kw_only=True)
class PastSeason:
    # None for a reader who cannot open it.
    id: UUID | None
    name: str
    ended_on: date | None
    champions: list[Laureate] = field(default_factory=list)
    runners_up: list[Laureate] = field(default_factory=list)
    titles: list[PastTitle] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class SeasonRecord:
    name: str
    amount: int
    holders: list[Laureate]


@dataclass(frozen=True)
class HallOfFame:
    """The latest season first."""

    seasons: list[PastSeason]
    records: list[SeasonRecord]
    # Each player who has won more than one, with how many.
    most_won: list[tuple[str, int]]


class _Table:
    def __init__(self, season: Campaign, final: Final, *, is_member: bool) -> None:
        self.season, self.final, self.is_member = season, final, is_member
        self.played = [row for row in final.rows if row.has_played]

    def laureate(self, row: FinalRow) -> Laureate:
        return Laureate(
            name=row.name,
            player=row.player if self.is_member else "",
            season=self.season.name,
            rank=row.rank,
            score=row.figures.get(row.ranked_by, 0),
            measure=row.ranked_by,
            school=row.labels.get("school_key", ""),
        )

    def summary(self) -> PastSeason:
        rows = {row.entrant: row for row in self.final.rows}
        return PastSeason(
            id=self.season.pk if self.is_member else None,
            name=self.season.name,
            ended_on=self.season.ended_on,
            champions=list(map(self.laureate, self.final.champions)),
            runners_up=[self.laureate(row) for row in self.played if 1 < row.rank <= _PODIUM],
            titles=[
                PastTitle(title.name, title.why, [self.laureate(rows[key]) for key in title.holders])
                for title in self.final.titles
            ],
            left_out=left_out_of(self.final),
        )


def hall_of_fame(campaign: Campaign, reader: User) -> HallOfFame:
    """A member reads the seasons up to the latest of their own, and players' names only in their own."""
    seasons = Series(campaign).seasons
    own = set(Campaign.objects.with_member(reader).values_list("pk", flat=True))
    while seasons and seasons[-1].pk not in own:
        seasons.pop()
    stored = dict(FinalTable.objects.filter(campaign__in=seasons).values_list("pk", "contents"))
    tables = [
        _Table(season, Final.model_validate(stored.get(season.pk, {"rows": []})), is_member=season.pk in own)
        for season in reversed(seasons)
    ]
    summaries = [table.summary() for table in tables]
    won = Counter(player for each in summaries for player in sorted({one.player for one in each.champions}))
    return HallOfFame(
        seasons=summaries,
        records=_records(campaign, tables),
        most_won=[(player, count) for player, count in won.most_common() if player and count > 1],
    )


def _records(campaign: Campaign, tables: list[_Table]) -> list[SeasonRecord]:
    records, rows = [], [(table, row) for table in tables for row in table.played]
    for figure, name in campaign.its_kind.continuation.records.items():
        if (best := max((row.figures[figure] for _, row in rows), default=0)) > 0:
            holders = [table.laureate(row) for table, row in rows if row.figures[figure] == best]
            records.append(SeasonRecord(name, best, holders))
    return records
