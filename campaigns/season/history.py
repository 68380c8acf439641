"""The season over time: charts, and results between each two warbands."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass, fields
from datetime import date
from functools import partial
from itertools import permutations
from uuid import UUID

from django.db.models import Sum
from django.utils.formats import date_format

from campaigns.models import TOTALS, Enrolment
from campaigns.rules.results import Outcome
from campaigns.season._placings import Contender
from campaigns.season.standings import League
from common.charts import LineChart, Series
from common.text import counted
from warbands.models import Entry

MOST_LINES = 10
MOST_DAYS = 20

Ledger = dict[int, dict[str, int]]


def _ledgers(warbands: Collection[UUID]) -> dict[UUID, Ledger]:
    """What each game, with the spending that followed it, added to each total."""
    sums = (
        Entry.objects.filter(warband__in=warbands)
        .values_list("warband", "game")
        .annotate(Sum("xp"), Sum("levels"), Sum("gold"))
        .order_by()
    )
    ledgers: dict[UUID, Ledger] = defaultdict(dict)
    for warband_id, game, *totals in sums:
        ledgers[warband_id][game] = dict(zip(TOTALS, totals, strict=True))
    return ledgers


def _totals_after(ledger: Ledger, game: int) -> dict[str, int]:
    return {name: sum(added[name] for number, added in ledger.items() if number <= game) for name in TOTALS}


def _totals_on(
    league: League, ledgers: dict[UUID, Ledger], day: date, contender: Contender
) -> Mapping[str, int]:
    """Games may be reported in any order, so each counts from its own day."""
    history = league.histories[contender.id]
    days = history.left_over_days | {game.number: game.day for game in history.games}
    to_come = {number for number, played_on in days.items() if played_on > day}
    if not to_come:
        return contender.totals
    so_far = {number: added for number, added in ledgers[contender.id].items() if number not in to_come}
    return _totals_after(so_far, max([min(to_come) - 1, *(days.keys() - to_come)]))


def season_charts(league: League) -> list[LineChart]:
    """Experience and rank on each day that a game was played, for the leaders. They end with the table.

    There is no chart of ranks that depend on items, whose past worth is not known.
    """
    days = sorted({game.day for key in league.contenders for game in league.played[key]})
    if not days:
        return []
    days = days[:: -(-len(days) // MOST_DAYS)][:-1] + days[-1:]
    ledgers = _ledgers(list(league.contenders))
    tables = [league.table_on(day, partial(_totals_on, league, ledgers, day)) for day in days[:-1]]
    rows = [{row.contender.id: row for row in table} for table in (*tables, league.table)]
    experience, rank = [], []
    for leader in [row.contender for row in league.table if league.played[row.contender.id]][:MOST_LINES]:
        debut = min(game.day for game in league.played[leader.id])
        shown = [table[leader.id] if day >= debut else None for day, table in zip(days, rows, strict=True)]
        experience.append(Series(leader.name, [row.tally.experience if row else None for row in shown]))
        rank.append(Series(leader.name, [row.rank if row else None for row in shown]))
    labels = [date_format(day, "j M") for day in days]
    charts = [LineChart(title="Experience", axis="Day", labels=labels, series=experience)]
    if not league.campaign.scoring.ranks_on_items:
        charts.append(LineChart(title="Rank", axis="Day", labels=labels, series=rank, ranks=True))
    return charts


def progress_charts(enrolment: Enrolment) -> list[LineChart]:
    games = range(enrolment.total("games_played") + 1)
    if len(games) < 2:
        return []
    ledger = _ledgers([enrolment.warband_id])[enrolment.warband_id]
    totals = [_totals_after(ledger, game) for game in games]
    labels = [f"Game {game}" if game else "Start" for game in games]

    def line(name: str, total: str) -> Series:
        return Series(name, [after[total] for after in totals])

    return [
        LineChart(
            title="Experience and gold",
            axis="After",
            labels=labels,
            series=[line("Experience earned", "xp_earned"), line("Gold held", "gold")],
        ),
        LineChart(title="Level", axis="After", labels=labels, series=[line("Level", "level")]),
    ]


@dataclass(frozen=True)
class Record:
    """One warband's results against another."""

    won: int
    drawn: int
    lost: int
    # How many of those were in games of three or more sides, and how many of these a third side won.
    crowded: int = 0
    both_lost: int = 0

    @property
    def verdict(self) -> Outcome:
        return Outcome.WIN if self.won > self.lost else Outcome.LOSS if self.lost > self.won else Outcome.DRAW

    @property
    def brief(self) -> str:
        """Such as "W" or "2W L"."""
        counts = zip((self.won, self.drawn, self.lost), "WDL", strict=True)
        return " ".join(f"{count if count > 1 else ''}{letter}" for count, letter in counts if count)

    @property
    def explanation(self) -> str:
        """Empty unless they have met in a game of three or more sides."""
        if not self.crowded:
            return ""
        games = f"Includes {counted(self.crowded, 'game')} of three or more sides."
        if not self.both_lost:
            return games
        which = "it" if self.crowded == 1 else f"{self.both_lost} of them"
        return f"{games} Both lost {which} to another side, which counts as a draw between these two."


def head_to_head(league: League) -> dict[tuple[Enrolment, Enrolment], Record]:
    """In a game of many sides, two that both won or both lost are level with each other."""
    results: dict[tuple[Enrolment, Enrolment], Counter[str]] = defaultdict(Counter)
    for view in league.games.values():
        if view.status == "complete" and not view.game.cooperative:
            for one, other in permutations(view.sides, 2):
                if one.enrolment and other.enrolment:
                    count = results[one.enrolment, other.enrolment]
                    count["drawn" if one.won == other.won else "won" if one.won else "lost"] += 1
                    if len(view.sides) > 2:
                        count["crowded"] += 1
                        count["both_lost"] += not (one.won or other.won) and any(s.won for s in view.sides)
    return {pair: Record(*(count[each.name] for each in fields(Record))) for pair, count in results.items()}
