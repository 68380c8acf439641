"""Recent reports that name no game, and the games or other reports that each may belong with."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import date, timedelta
from uuid import UUID

from django.db.models import QuerySet
from django.utils import timezone

from campaigns.models import Campaign, Kind
from campaigns.rules._summaries import GameSummary
from campaigns.season._summaries import summaries_in
from campaigns.season.games import reports_in
from warbands.models import Report

OFFERED_FOR = timedelta(days=7)
# One player may report after midnight, or the next morning.
_APART = timedelta(days=1)
_MOST_RIVALS = 8


@dataclass(frozen=True)
class LooseReport:
    report: Report
    games: list[GameSummary]
    rivals: list[Report]


def loose_in(campaign: Campaign) -> QuerySet[Report]:
    playing = campaign.enrolments.active().filter(retired=False).values("warband")
    return reports_in(campaign).filter(meeting=None, warband__in=playing).select_related("warband")


def could_be(game: GameSummary, day: date, rounds: dict[int, tuple[date, date]]) -> bool:
    """Whether a game that waits for a report could have been played on that day."""
    first, last = (game.day, game.day) if game.day else rounds.get(game.round_id or 0, (day, day))
    return first - _APART <= day and (day <= last + _APART or game.day is None)


def round_days(campaign: Campaign) -> dict[int, tuple[date, date]]:
    return {
        pk: (first, last) for pk, first, last in campaign.rounds.values_list("pk", "starts_on", "ends_on")
    }


def half_joined(
    report: Report, games: list[GameSummary], rounds: dict[int, tuple[date, date]]
) -> GameSummary | None:
    """Return a game that another player has reported, and that waits for what looks like this report."""
    for game in games:
        is_reported = any(side.member and side.score is not None for side in game.sides)
        awaits_it = any(side.member == report.warband_id for side in game.owing)
        if is_reported and awaits_it and could_be(game, report.played_on, rounds):
            return game
    return None


def loose_reports(campaign: Campaign, warbands: Collection[UUID]) -> list[LooseReport]:
    """Return those of `warbands` that there is something to offer for."""
    if campaign.kind != Kind.FROSTGRAVE or campaign.ended_on or not warbands:
        return []
    recent = loose_in(campaign).filter(played_on__gte=timezone.localdate() - OFFERED_FOR)
    reports = list(recent.order_by("played_on", "warband__name", "number"))
    if not (theirs := [report for report in reports if report.warband_id in warbands]):
        return []
    games = summaries_in(campaign, pk__in=campaign.its_kind.awaiting([r.warband_id for r in reports]))
    rounds, offers = round_days(campaign), []
    reports = [report for report in reports if not half_joined(report, games, rounds)]
    for report in theirs:
        day = report.played_on
        awaiting = [
            game
            for game in games
            if any(side.member == report.warband_id for side in game.owing) and could_be(game, day, rounds)
        ]
        arranged = {report.warband_id}.union(*(game.members for game in awaiting))
        rivals = [r for r in reports if r.warband_id not in arranged and abs(r.played_on - day) <= _APART]
        if awaiting or rivals:
            rivals.sort(key=lambda rival: rival.scenario != report.scenario)
            offers.append(LooseReport(report, awaiting, rivals[:_MOST_RIVALS]))
    return offers
