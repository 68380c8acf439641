"""Making one game of reports that their players recorded separately."""

from collections.abc import Sequence
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.db import transaction

from campaigns.access import organises
from campaigns.models import Campaign, Game
from campaigns.season._loose_reports import could_be, half_joined, round_days
from campaigns.season._summaries import summaries_in
from campaigns.season.games import reports_in
from campaigns.services.games import GameDetails, create_game
from campaigns.services.setup import running
from common.refusals import Refusal
from common.users import User
from warbands.models import Report
from warbands.services.games import link_report


@transaction.atomic
def join_reports(*, campaign: Campaign, reports: Sequence[tuple[UUID, int]], by: User) -> Game:
    """Return the one game of these reports, each a warband's id and its own number for the game.

    A player's own report is put in it at once, and the others wait for theirs. An organiser puts in all.
    """
    campaign = running(campaign)
    found = [_report(campaign, warband, number) for warband, number in reports]
    if len(found) < 2 or len({report.warband_id for report in found}) < len(found):
        raise Refusal("Choose the reports of two or more different warbands.")
    is_organiser = organises(by, campaign)
    if not (theirs := [report for report in found if is_organiser or report.warband.owner_id == by.pk]):
        raise PermissionDenied("Only their players and the organisers can join reports.")
    game = _game_of(campaign, found) or _new_game(campaign, found, by)
    for report in sorted(theirs, key=lambda report: report.warband_id):
        if not report.meeting:
            link_report(warband=report.warband, number=report.number, meeting=game.pk, by=by)
    return game


def _report(campaign: Campaign, warband: UUID, number: int) -> Report:
    playing = campaign.enrolments.active().values("warband")
    reports = reports_in(campaign).filter(warband=warband, number=number, warband__in=playing)
    if (report := reports.select_related("warband").first()) is None:
        raise Refusal("One of those reports has been undone or voided, or is not this campaign's.")
    found: Report = report
    return found


def _game_of(campaign: Campaign, reports: Sequence[Report]) -> Game | None:
    """Return the game that one of them is in by now, or that was arranged for them."""
    warbands = {report.warband_id for report in reports}
    if linked := [report for report in reports if report.meeting]:
        game = campaign.games.get(pk=linked[0].meeting or "")
        for report in linked:
            if report.meeting != game.pk or game.sides.filter(warband__in=warbands).count() < len(warbands):
                raise Refusal(
                    f"Game {report.number} of {report.warband.name} already belongs to another game."
                )
        return game
    rounds = round_days(campaign)
    games = summaries_in(campaign, pk__in=campaign.its_kind.awaiting(warbands))
    for summary in games:
        awaits_all = warbands <= {side.member for side in summary.owing}
        if awaits_all and could_be(summary, reports[0].played_on, rounds):
            return campaign.games.get(pk=summary.id)
    for report in reports:
        if other := half_joined(report, games, rounds):
            raise Refusal(
                f"Game {report.number} of {report.warband.name} looks like {other.title}. "
                "If more played in it, an organiser can add them to that game."
            )
    return None


def _new_game(campaign: Campaign, reports: Sequence[Report], by: User) -> Game:
    details = GameDetails(
        warbands=[report.warband_id for report in reports],
        played_on=min(report.played_on for report in reports),
    )
    return create_game(campaign=campaign, details=details, by=by)
