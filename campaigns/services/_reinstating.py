"""Bringing back the reports of a void game, wherever their warbands are now."""

from collections import defaultdict
from uuid import UUID

from django.db.models import F

from campaigns.models import Campaign, Game, Side
from campaigns.services._veterans import note_late_gain
from common.users import User
from warbands.models import Action, Entry, Report
from warbands.services.corrections import reinstate_report, voided_with_its_game


def reports_to_reinstate(game: Game) -> list[Report]:
    """Return the report that each side had when the game was voided, if it is still void."""
    sides = Side.objects.filter(game=game).values("warband")
    by_warband: dict[UUID, dict[int, Report]] = defaultdict(dict)
    for report in Report.objects.filter(meeting=game.pk, warband__in=sides).select_related("warband"):
        by_warband[report.warband_id][report.number] = report
    found = []
    for warband, reports in by_warband.items():
        if all(report.voided for report in reports.values()):
            # A side can report again after a report is voided by itself.
            corrections = Entry.objects.standing().filter(
                warband=warband, action=Action.CORRECTION, game__in=reports
            )
            latest = corrections.values_list("game", flat=True).last()
            if latest is not None and voided_with_its_game(reports[latest]):
                found.append(reports[latest])
    return sorted(found, key=lambda report: (report.warband.name, report.warband_id))


def bring_back(campaign: Campaign, report: Report, by: User) -> None:
    """Reinstate a report. It counts in this campaign, and as experience from outside in any other."""
    entry = reinstate_report(warband=report.warband, number=report.number, by=by)
    enrolments = report.warband.enrolments
    enrolments.active().exclude(campaign=campaign).update(xp_brought=F("xp_brought") + entry.xp)
    note_late_gain(campaign, entry)
    enrolment = enrolments.get(campaign=campaign)
    if not enrolment.is_active:
        for total, change in (("xp_earned", entry.xp), ("gold", entry.gold), ("level", entry.levels)):
            enrolment.final[total] += change
        enrolment.save(update_fields=["final"])
