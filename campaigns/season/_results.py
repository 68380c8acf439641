"""Deciding games, and adding up each warband's. Nothing else writes what this stores.

Whatever changes a game, its reports or who is awaited calls `settle` while it holds the campaign's lock.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from typing import Any
from uuid import UUID

from django.db.models import Model, Q

from campaigns.models import Campaign, Game, SeasonSums, Side, Status
from campaigns.rules.results import decide
from campaigns.rules.scoring import Sums
from campaigns.season._game_news import follow_results
from campaigns.season.games import read_histories, reports_in

_BATCH = 200


@dataclass
class Stale:
    """A row that has been put right in memory, with what its wrong fields held."""

    row: Model
    was: dict[str, Any] = field(default_factory=dict)


def settle(
    campaign: Campaign, games: Collection[UUID] | None = None, *, warbands: Collection[UUID] = ()
) -> None:
    """Decide `games` and add up their warbands and `warbands`. With no `games`, the whole campaign."""
    campaign = Campaign.objects.select_related("revision").get(pk=campaign.pk)  # its tie rule as it is now
    settle_as_read(campaign, games, warbands=warbands)


def settle_as_read(campaign: Campaign, games: Collection[UUID] | None, *, warbands: Collection[UUID]) -> None:
    """As `settle`, for a campaign that has just been read."""
    sides = _sides_of(campaign, games) if games is None or games else []
    for stale in list(_stale_results(campaign, sides, games)):
        stale.row.save(update_fields=stale.was)
    playing = {side.warband_id for side in sides if side.warband_id and side.report_number}
    sums = _stale_sums(campaign, None if games is None else {*warbands, *playing})
    SeasonSums.objects.bulk_create(
        [each.row for each in sums if isinstance(each.row, SeasonSums)],
        _BATCH,
        update_conflicts=True,
        update_fields=Sums._fields,
        unique_fields=["enrolment"],
    )
    if sides:
        follow_results(campaign, games, any_decided=any(side.outcome for side in sides))


def stale_rows(campaign: Campaign) -> list[Stale]:
    """Return all that `settle` would change. The sums are checked against the results as they are stored."""
    return [*_stale_results(campaign, _sides_of(campaign, None), None), *_stale_sums(campaign, None)]


def _sides_of(campaign: Campaign, games: Collection[UUID] | None) -> list[Side]:
    sides = Side.objects.filter(game__campaign=campaign).select_related("game").defer("game__story")
    return list(sides if games is None else sides.filter(game__in=games))


def _put_right(row: Model, **values: Any) -> Iterator[Stale]:
    if was := {name: getattr(row, name) for name, value in values.items() if getattr(row, name) != value}:
        vars(row).update(values)
        yield Stale(row, was)


def _stale_results(campaign: Campaign, sides: list[Side], games: Collection[UUID] | None) -> Iterator[Stale]:
    if not sides:
        return
    rows = reports_in(campaign) if games is None else reports_in(campaign).filter(meeting__in=games)
    columns = rows.values_list("meeting", "warband", "number", "treasures", "played_on", named=True)
    reports: dict[object, Any] = {(report.meeting, report.warband): report for report in columns}
    gone = set(
        campaign.enrolments.filter(Q(status=Status.LEFT) | Q(retired=True)).values_list("warband", flat=True)
    )
    by_game: dict[Game, list[Side]] = defaultdict(list)
    for side in sides:
        by_game[side.game].append(side)
    for game, its_sides in by_game.items():
        reported = [reports.get((game.pk, side.warband_id)) for side in its_sides]
        counts = [
            report.treasures if report else _without_a_report(side, gone)
            for side, report in zip(its_sides, reported, strict=True)
        ]
        outcomes = _outcomes(game, its_sides, counts, campaign.scoring.tie_is_a_win)
        for side, report, count, outcome in zip(its_sides, reported, counts, outcomes, strict=True):
            number = report.number if report else None
            yield from _put_right(side, report_number=number, treasures=count, outcome=outcome)
        first_reported = min((report.played_on for report in reported if report), default=None)
        yield from _put_right(game, day=game.played_on or first_reported)


def _without_a_report(side: Side, gone: Collection[UUID]) -> int | None:
    """Return a guest's treasures, 0 for a warband that has gone, and None for one that is awaited."""
    return side.guest_treasures if side.warband_id is None or side.warband_id in gone else None


def _outcomes(game: Game, sides: list[Side], counts: list[int | None], tie_is_a_win: bool) -> list[str]:
    if game.void_reason or None in counts:
        return [""] * len(sides)
    _, outcomes = decide(
        tuple(counts),
        tuple(side.won for side in sides) if game.declared else None,
        cooperative=game.cooperative,
        tie_is_a_win=tie_is_a_win,
    )
    return [outcome.value if outcome else "" for outcome in outcomes]


def _stale_sums(campaign: Campaign, warbands: Collection[UUID] | None) -> Iterator[Stale]:
    enrolments = campaign.enrolments.select_related("sums").only("campaign", "warband", "sums")
    if warbands is not None:
        enrolments = enrolments.filter(warband__in=warbands)
    players = {enrolment.warband_id: "" for enrolment in enrolments}  # no sum depends on who they are
    histories = read_histories(campaign, players, whole=warbands is None) if players else {}
    for enrolment in enrolments:
        stored = getattr(enrolment, "sums", None) or SeasonSums(enrolment=enrolment)
        yield from _put_right(stored, **histories[enrolment.warband_id].sums._asdict())
