"""What a Frostgrave campaign's file holds."""

from typing import Annotated

from pydantic import Field

from campaigns.models import Campaign, Enrolment, Game, Honour, Round, Side
from campaigns.rules.scoring import HeadStart, Scoring
from campaigns.season._worth import StoredValuations
from campaigns.transfer import _club
from common.api import Body
from common.transfer.columns import EmptyObject, Json, Ref
from common.transfer.tables import Table

MOST_WARBANDS = 1000


class _Final(Body):
    xp_earned: int
    level: int
    gold: int
    games_played: int
    position: int = Field(ge=1)
    items: StoredValuations | None = None


CAMPAIGN = Table(
    Campaign,
    "name created ended_on catch_up rules_text",
    revision=Ref("set of rules"),
    stored_as={"scoring": "scoring_values"},
    scoring=Json(Scoring, sparse=True),
)
ENROLMENTS = Table(
    Enrolment,
    "status joined xp_brought kept_for retired",
    kind="enrolment",
    limit=MOST_WARBANDS,
    warband=Ref("warband"),
    own_revision=Ref("set of rules"),
    flags=Json(Annotated[list[str], Field(max_length=500)]),
    final=Json(_Final | EmptyObject, sparse=True),
    head_start=Json(HeadStart, sparse=True),
)
HONOURS = Table(Honour, "reason points is_title given_on", enrolment=Ref("enrolment"))
ROUNDS = Table(
    Round, "number starts_on ends_on scenario place briefing", kind="round", starts_at=_club.CLOCK_TIME
)
GAMES = Table(
    Game,
    "table_number played_on scenario cooperative declared story void_reason created",
    kind="game",
    limit=50_000,
    round=Ref("round"),
)
SIDES = Table(
    Side, "guest guest_treasures won report_number", limit=200_000, game=Ref("game"), warband=Ref("warband")
)
