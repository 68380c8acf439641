"""A row of a Frostgrave table as plain values, and as the final table keeps it."""

import re
from collections.abc import Mapping, Sequence
from datetime import date
from typing import NamedTuple
from uuid import UUID

from campaigns.rules.scoring import Scoring, Sums, Tally
from campaigns.season.final import FinalRow
from warbands.rules.stats import Part

# A final row's keys. Its other labels are game numbers, each with the reason that it was left out.
FIGURES = (
    *("score", "games", "wins", "draws", "losses", "treasure", "gold", "level", "levels_lost"),
    *("xp_earned", "experience", "points", "transcendence"),
)
LABELS = ("school", "school_key", "transcended_on")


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


class Placing(NamedTuple):
    rank: int
    contender: Contender
    tally: Tally


class _FinalTally(Tally):
    """It works nothing out, so that no later way of scoring can change it."""

    def __init__(self, scoring: Scoring, row: FinalRow) -> None:
        vars(self).update({name: row.figures[name] for name in FIGURES})
        self.scoring, self.transcended_on = scoring, transcended_on(row)
        self.working = [Part(label, amount) for label, amount in row.working]
        self.bonuses = self.working[max(0, len(self.working) - row.figures.get("bonuses", 0)) :]
        self.uncounted = {int(key): why for key, why in row.labels.items() if re.fullmatch("[0-9]{1,9}", key)}


def transcended_on(row: FinalRow) -> date | None:
    day = row.labels["transcended_on"]
    return date.fromisoformat(day) if day else None


def final_row(row: Placing) -> FinalRow:
    rank, contender, tally = row
    return FinalRow(
        entrant=contender.id,
        rank=rank,
        name=contender.name,
        player=contender.player,
        account=contender.account,
        figures={name: getattr(tally, name) for name in FIGURES} | {"bonuses": len(tally.bonuses)},
        labels={
            "school": contender.school,
            "school_key": contender.school_key,
            "transcended_on": str(tally.transcended_on or ""),
            **{str(number): why for number, why in tally.uncounted.items()},
        },
        working=[(part.label, int(part.amount)) for part in tally.working],
    )


def placing_from(row: FinalRow, contender: Contender, scoring: Scoring) -> Placing:
    as_it_ended = contender._replace(
        name=row.name, player=row.player, school=row.labels["school"], school_key=row.labels["school_key"]
    )
    return Placing(row.rank, as_it_ended, _FinalTally(scoring, row))
