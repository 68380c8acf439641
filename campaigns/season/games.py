"""The one reader of a campaign's games and their stored results. `_results` decides them."""

import json
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import date
from functools import cached_property, lru_cache
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import F, QuerySet
from django.utils import timezone

from campaigns.models import TOTALS, Campaign, Enrolment, Game, Side
from campaigns.rules._history import History, casts_and_kills
from campaigns.rules.results import Outcome
from campaigns.rules.scoring import Played
from common.refusals import Refusal
from common.rows import plain_rows, stored_id
from common.text import listed
from warbands.models import Report

GAME_REMOVED = "That game has been removed."

_OUTCOMES: dict[str, Outcome] = {outcome.value: outcome for outcome in Outcome}

# What any page of a season shows. Reading every column of hundreds of rows takes twice as long.
_OF_AN_ENROLMENT = (
    *("campaign", "status", "xp_brought", "flags", "final", "kept_for", "retired"),
    *(f"warband__{name}" for name in ("name", "archived", "games_played", *TOTALS)),
    *("warband__owner__username", "warband__owner__is_temporary"),
    *("warband__school__key", "warband__school__name"),
)


class Reported(NamedTuple):
    warband_id: UUID
    number: int
    meeting: UUID | None
    played_on: date
    scenario: str
    treasures: int
    xp: int


@dataclass(frozen=True, kw_only=True)
class SideView:
    """A guest has no enrolment, and a warband no `treasures` until it reports or leaves."""

    name: str
    enrolment: Enrolment | None
    report: Reported | None
    treasures: int | None
    declared_winner: bool
    won: bool = False
    outcome: Outcome | None = None


@dataclass(frozen=True)
class GameView:
    game: Game
    sides: list[SideView]

    @property
    def status(self) -> str:
        if self.game.void_reason:
            return "void"
        return "open" if any(side.treasures is None for side in self.sides) else "complete"

    @property
    def reports(self) -> list[Reported]:
        return [side.report for side in self.sides if side.report]

    @property
    def day(self) -> date | None:
        return self.game.day

    @property
    def listed_on(self) -> date | None:
        """Its day in the list of games. A void one always has one, and a round's unplayed game none."""
        game = self.game
        if game.day or not game.void_reason:
            return game.day
        return game.round.starts_on if game.round else timezone.localdate(game.created)

    @property
    def is_past(self) -> bool:
        return self.game.is_past(is_reported=bool(self.reports))

    @property
    def scenario(self) -> str:
        return self.game.scenario or next((report.scenario for report in self.reports if report.scenario), "")

    @property
    def members(self) -> list[Enrolment]:
        return [side.enrolment for side in self.sides if side.enrolment]

    @property
    def title(self) -> str:
        names = [side.name for side in self.sides]
        return listed(names) if self.game.cooperative else " v ".join(names)


def reports_in(campaign: Campaign) -> QuerySet[Report, Any]:
    """A report is the campaign's if it was made under the campaign's rules."""
    reports = Report.objects.filter(revision__library=campaign.frostgrave.library_id, voided=False)
    return reports.annotate(xp=F("xp_booked") + F("xp_extra"))


class Season:
    """A campaign's warbands, games and reports, in a fixed number of queries."""

    def __init__(self, campaign: Campaign, games: QuerySet[Game] | None = None) -> None:
        """With `games`, only those and their reports are read."""
        self.campaign = campaign
        self._only = games

    @cached_property
    def enrolments(self) -> dict[UUID, Enrolment]:
        """By warband id, those that left included."""
        rows = (
            self.campaign.enrolments.select_related("warband__owner", "warband__school")
            .only(*_OF_AN_ENROLMENT)
            .order_by("warband__name", "joined")
        )
        return {enrolment.warband_id: enrolment for enrolment in rows}

    @cached_property
    def reports(self) -> list[Reported]:
        rows = reports_in(self.campaign)
        if self._only is not None:
            rows = rows.filter(meeting__in=self._only.values("pk"))
        columns: Iterable[Any] = rows.values_list(*Reported._fields)
        return list(map(Reported._make, columns))

    @cached_property
    def games(self) -> dict[UUID, GameView]:
        games = self.campaign.games.all() if self._only is None else self._only
        rows = Side.objects.filter(game__in=games.values("pk"))
        # Each query can see what those before it name, even if somebody is writing meanwhile.
        found = list(games.select_related("round"))
        stored = list(rows.values_list("game", "warband", "guest", "treasures", "won", "outcome"))
        reports = {(report.meeting, report.warband_id): report for report in self.reports}
        sides: dict[UUID, list[SideView]] = defaultdict(list)
        for game_id, warband_id, guest, treasures, declared_winner, outcome in stored:
            enrolment = self.enrolments.get(warband_id)
            sides[game_id].append(
                SideView(
                    name=enrolment.warband.name if enrolment else guest,
                    enrolment=enrolment,
                    report=reports.get((game_id, warband_id)),
                    treasures=treasures,
                    declared_winner=declared_winner,
                    won=outcome in (Outcome.WIN, Outcome.DRAW),
                    outcome=_OUTCOMES.get(outcome),
                )
            )
        return {game.pk: GameView(game, sides[game.pk]) for game in found if game.pk in sides}


def view_of(game: Game) -> GameView:
    if view := Season(game.campaign, Game.objects.filter(pk=game.pk)).games.get(game.pk):
        return view
    raise Refusal(GAME_REMOVED)


@lru_cache(maxsize=4096)
def _casts_and_kills(tallies: str) -> tuple[int, int]:
    return casts_and_kills(json.loads(tallies))


def read_histories(
    campaign: Campaign, players: Mapping[UUID, str], *, whole: bool = True
) -> dict[UUID, History]:
    """Return the games of each warband in `players`. Unless those are the `whole` campaign, read only theirs.

    There may be thousands, so it makes few objects.
    """
    reports, sides = reports_in(campaign).order_by(), Side.objects.order_by()
    if whole:
        sides = sides.filter(game__campaign=campaign)
    else:
        reports = reports.filter(warband__in=players)
        sides = sides.filter(game__in=reports.values("meeting"))
    games: dict[object, tuple[bool, date | None, dict[object, str]]] = {}
    results = sides.values_list("game", "game__void_reason", "game__day", "warband", "outcome")
    for game, void_reason, day, warband, outcome in plain_rows(results):
        games.setdefault(game, (bool(void_reason), day, {}))[2][warband] = outcome

    names = {stored_id(key): player for key, player in players.items()}
    found: dict[object, History] = defaultdict(History)
    columns = ("warband", "meeting", "number", "played_on", "treasures", "xp", "tallies")
    for warband, meeting, number, played_on, treasures, xp, tallies in plain_rows(
        reports.values_list(*columns)
    ):
        history, (is_void, day, outcomes) = found[warband], games.get(meeting, (False, None, {}))
        if is_void:
            history.left_over.append((played_on, xp))
            history.left_over_days[number] = played_on
            continue
        met_a_member = any(names.get(other) != names.get(warband) for other in outcomes if other)
        outcome = _OUTCOMES.get(outcomes.get(warband, ""))
        history.games.append(Played(number, day or played_on, xp, treasures, outcome, met_a_member))
        casts, kills = _casts_and_kills(tallies)
        history.casts += casts
        history.kills += kills
    for history in found.values():
        history.games.sort(key=lambda game: game.number)
    return {key: found[stored_id(key)] for key in players}
