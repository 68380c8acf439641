"""A row of a Frostgrave table as plain values, and as the final table keeps it."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import QuerySet

from campaigns.models import TOTALS, Campaign, Enrolment, Status
from campaigns.rules._titles import Showing, about_leavers, about_showings
from campaigns.rules.scoring import NO_HEAD_START, HeadStart, Scoring, Sums, Tally
from campaigns.season._worth import worth_when_finished
from campaigns.season.final import Final, FinalRow
from warbands.rules.stats import Part

# A final row's keys.
FIGURES = (
    *("score", "games", "wins", "draws", "losses", "treasure", "gold", "level", "levels_lost"),
    *("xp_earned", "experience", "points", "transcendence"),
)
LABELS = ("school", "school_key")
# A row has these only where they apply: "worth", and each field of a head start after this.
_HEAD_START = "head_start_"


class Contender(NamedTuple):
    """A warband in the standings."""

    id: UUID
    enrolment_id: int
    name: str
    player: str
    # The user whose name `player` is.
    account: int | None
    school: str
    school_key: str
    # Its journal's position when it finished, or 0 while it is active.
    last_position: int
    flags: Sequence[str]
    xp_brought: int
    totals: Mapping[str, int]
    sums: Sums
    head_start: HeadStart = NO_HEAD_START
    # What its items would have sold for when it finished.
    final_worth: int = 0
    has_left: bool = False


class Placing(NamedTuple):
    rank: int
    contender: Contender
    tally: Tally


def _listing(campaign: Campaign) -> QuerySet[Enrolment, Any]:
    return campaign.enrolments.order_by("warband__name", "joined").values_list(
        *("pk", "warband", "warband__name", "kept_for", "warband__owner", "warband__owner__username"),
        *("warband__school__name", "warband__school__key", "status", "flags", "final", "xp_brought"),
        *(f"warband__{name}" for name in TOTALS),
        *(f"sums__{name}" for name in Sums._fields),
        "head_start",
    )


def _contender(row: tuple[Any, ...]) -> Contender:
    pk, warband, name, kept_for, owner, username, school, school_key, status, flags, final, brought = row[:12]
    is_active = status == Status.ACTIVE
    totals = dict(zip(TOTALS, row[12:15], strict=True)) if is_active else final
    return Contender(
        id=warband,
        enrolment_id=pk,
        name=name,
        player=kept_for or username,
        account=None if kept_for else owner,
        school=school,
        school_key=school_key,
        last_position=totals.get("position", 0),
        flags=flags,
        xp_brought=brought,
        totals=totals,
        sums=Sums() if row[15] is None else Sums._make(row[15:-1]),
        head_start=HeadStart.model_validate(row[-1]) if row[-1] else NO_HEAD_START,
        final_worth=0 if is_active else worth_when_finished(totals),
        has_left=status == Status.LEFT,
    )


def everyone_in(campaign: Campaign) -> list[Contender]:
    """In order of name, with those that left."""
    return list(map(_contender, _listing(campaign)))


class _FinalTally(Tally):
    """It works nothing out, so that no later way of scoring can change it."""

    def __init__(self, scoring: Scoring, row: FinalRow) -> None:
        vars(self).update({name: row.figures[name] for name in FIGURES})
        self.scoring, self.transcended_on = scoring, row.transcended_on
        self.working = [Part(label, amount) for label, amount in row.working]
        self.bonuses = [Part(label, amount) for label, amount in row.bonuses]
        self.uncounted = dict(row.uncounted)
        self.worth = row.figures.get("worth")
        self.head_start = HeadStart.model_construct(
            None, **{name: row.figures.get(_HEAD_START + name, 0) for name in HeadStart.model_fields}
        )


def final_row(row: Placing) -> FinalRow:
    rank, contender, tally = row
    figures = {name: getattr(tally, name) for name in FIGURES}
    figures |= {_HEAD_START + name: amount for name, amount in tally.head_start if amount}
    if tally.worth is not None:
        figures["worth"] = tally.worth
    return FinalRow(
        entrant=contender.id,
        rank=rank,
        name=contender.name,
        player=contender.player,
        account=contender.account,
        figures=figures,
        labels={"school": contender.school, "school_key": contender.school_key},
        working=[(part.label, int(part.amount)) for part in tally.working],
        bonuses=[(part.label, int(part.amount)) for part in tally.bonuses],
        uncounted=list(tally.uncounted.items()),
        transcended_on=tally.transcended_on,
    )


def left_out_of(final: Final) -> list[str]:
    """Say who and what a final table's titles pass over, from it alone. A table with no titles has none."""
    if not (final.titles or final.withheld):
        return []
    brought = f"{_HEAD_START}gold"
    sides = [
        Showing(row.name, row.figures.get("games", 0), len(row.uncounted), row.figures.get(brought, 0))
        for row in final.rows
    ]
    return [*final.withheld, *about_showings(sides), *about_leavers(final.leavers)]


def placing_from(row: FinalRow, contender: Contender, scoring: Scoring) -> Placing:
    as_it_ended = contender._replace(
        name=row.name, player=row.player, school=row.labels["school"], school_key=row.labels["school_key"]
    )
    return Placing(row.rank, as_it_ended, _FinalTally(scoring, row))
