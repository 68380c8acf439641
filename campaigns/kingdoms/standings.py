"""The table and the charts of growth. An ended campaign's table is the one that was stored at its end."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from decimal import Decimal
from itertools import accumulate
from uuid import UUID

from campaigns.kingdoms.models import Cause, Entry, Force, Kingdom, KingdomsCampaign, Outcome
from campaigns.kingdoms.realm import Estate, Realm
from campaigns.kingdoms.rules.amounts import Points
from campaigns.season.final import Final, FinalRow, final_of
from common.charts import LineChart, Series
from common.spreadsheets import as_csv
from common.text import counted

MOST_LINES = 10
_COUNTS = ("wins", "draws", "losses", "ap_destroyed", "ap_lost")
# What each row of a final table holds. The treasury is in three-hundredths of a point.
FINAL_FIGURES = (*_COUNTS, "score", "territories", "treasury")
FINAL_LABELS = ("faction",)


@dataclass
class Standing:
    estate: Estate
    rank: int = 0
    wins: int = 0
    draws: int = 0
    losses: int = 0
    ap_destroyed: int = 0
    ap_lost: int = 0
    final: FinalRow | None = None
    # For a table of an earlier day.
    past_land: int | None = None

    @property
    def kingdom(self) -> Kingdom:
        return self.estate.kingdom

    @property
    def battles(self) -> int:
        return self.wins + self.draws + self.losses

    @property
    def name(self) -> str:
        return self.final.name if self.final else self.kingdom.name

    @property
    def player(self) -> str:
        return self.final.player if self.final else self.kingdom.player

    @property
    def faction(self) -> str:
        return self.final.labels["faction"] if self.final else self.kingdom.faction.name

    @property
    def territories(self) -> int:
        return self.final.figures["territories"] if self.final else len(self.estate.territories)

    @property
    def land(self) -> int:
        """Its territories, with a capital or the centre counting two."""
        if self.final:
            return self.final.figures.get("land", self.estate.land)
        return self.estate.land if self.past_land is None else self.past_land

    @property
    def treasury(self) -> Points:
        return Points(self.final.figures["treasury"]) if self.final else self.estate.treasury

    @property
    def working(self) -> list[tuple[str, int]]:
        """What the score is the sum of."""
        if self.final:
            return self.final.working
        rules = self.estate.realm.campaign.rules
        return [
            (counted(self.wins, "win"), self.wins * rules.per_win),
            (counted(self.draws, "draw"), self.draws * rules.per_draw),
            (counted(self.losses, "loss", "losses"), self.losses * rules.per_loss),
        ]

    @property
    def score(self) -> int:
        return self.final.figures["score"] if self.final else sum(points for _, points in self.working)

    @property
    def headline(self) -> int:
        """The figure that it is ranked by."""
        return self.merit[0]

    @property
    def merit(self) -> tuple[int, ...]:
        land = [self.land] if self.estate.realm.campaign.rules.rank_by_land else []
        return *land, self.score, self.ap_destroyed


def standings(realm: Realm) -> list[Standing]:
    """In rank order. Equals share a rank."""
    if final := final_of(realm.campaign):
        return [
            Standing(
                realm.estates[row.entrant],
                row.rank,
                final=row,
                **{name: row.figures[name] for name in _COUNTS},
            )
            for row in final.rows
            if row.entrant in realm.estates
        ]
    return _counted_afresh(realm)


def final_table(campaign: KingdomsCampaign) -> Final:
    """Return the table as it stands, in the form that an ended campaign keeps."""
    measure = {"ranked_by": "land"} if campaign.rules.rank_by_land else {}
    rows = [
        FinalRow(
            entrant=row.kingdom.pk,
            rank=row.rank,
            name=row.name,
            player=row.player,
            account=None if row.kingdom.kept_for else row.kingdom.owner_id,
            figures={name: getattr(row, name) for name in (*FINAL_FIGURES, *measure.values())}
            | {"treasury": row.treasury.parts},
            labels={"faction": row.faction, **measure},
            working=row.working,
        )
        for row in _counted_afresh(Realm(campaign))
    ]
    return Final(rows=rows)


def _counted_afresh(realm: Realm) -> list[Standing]:
    rows = {estate.kingdom.pk: Standing(estate) for estate in realm.playing}
    fought = Force.objects.filter(battle__campaign=realm.campaign).exclude(battle__outcome="")
    forces = list(fought.values_list("battle", "kingdom", "role", "battle__outcome", "ap_lost"))
    lost_in: Counter[UUID] = Counter()
    for battle, *_, ap_lost in forces:
        lost_in[battle] += ap_lost
    for battle, kingdom, role, outcome, ap_lost in forces:
        if row := rows.get(kingdom):
            row.wins += outcome == role
            row.draws += outcome == Outcome.DRAW
            row.losses += outcome not in (role, Outcome.DRAW)
            row.ap_lost += ap_lost
            row.ap_destroyed += lost_in[battle] - ap_lost
    ranked = sorted(rows.values(), key=lambda row: row.merit, reverse=True)
    ranks: dict[tuple[int, ...], int] = {}
    for place, row in enumerate(ranked, start=1):
        row.rank = ranks.setdefault(row.merit, place)
    return ranked


def growth_charts(kingdoms: list[Kingdom], *, lands_word: str = "territories") -> list[LineChart]:
    """Round by round. A building counts at what was paid for it, so that building is not drawn as a loss."""
    kingdoms = kingdoms[:MOST_LINES]
    wealth: dict[tuple[UUID, int], Points] = defaultdict(Points)
    land: Counter[tuple[UUID, int]] = Counter()
    entries = Entry.objects.standing().filter(kingdom__in=kingdoms).exclude(cause=Cause.BUILDING)
    for kingdom, number, amount, gained in entries.values_list("kingdom", "round_number", "amount", "land"):
        wealth[kingdom, number] += amount
        land[kingdom, number] += gained
    numbers = range(max((number for _, number in wealth), default=0) + 1)
    if len(numbers) < 2:
        return []

    def chart(title: str, values: list[list[int]]) -> LineChart:
        return LineChart(
            title=title,
            axis="After round",
            labels=["Start", *(f"R{number}" for number in numbers[1:])],
            series=[Series(k.name, line, k.colour) for k, line in zip(kingdoms, values, strict=True)],
        )

    totals = [list(accumulate(wealth[kingdom.pk, number] for number in numbers)) for kingdom in kingdoms]
    held = [list(accumulate(land[kingdom.pk, number] for number in numbers)) for kingdom in kingdoms]
    charts = [
        chart(
            "Treasury and buildings, in points", [[round(total.bgfw) for total in line] for line in totals]
        ),
        chart(f"{lands_word.capitalize()} held", held),
    ]
    return [chart for chart in charts if any(any(series.values) for series in chart.series)]


def standings_csv(rows: list[Standing]) -> bytes:
    figures = {
        "Score": "score",
        "Battles": "battles",
        "Wins": "wins",
        "Draws": "draws",
        "Losses": "losses",
        "AP destroyed": "ap_destroyed",
        "AP lost": "ap_lost",
    }
    heading = ["Rank", "Kingdom", "Player", "Faction", *figures, "Territories", "Treasury", "Treasury in AP"]
    by_land = any(row.estate.realm.campaign.rules.rank_by_land for row in rows)
    lines: list[list[str | int | Decimal]] = [
        [
            row.rank,
            row.name,
            row.player,
            row.faction,
            *(getattr(row, name) for name in figures.values()),
            row.territories,
            row.treasury.bgfw,
            row.treasury.hott,
            *[row.land] * by_land,
        ]
        for row in rows
    ]
    return as_csv([heading + ["Land"] * by_land, *lines])
