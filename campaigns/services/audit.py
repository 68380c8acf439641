"""Checking that a campaign's stored results say what its reports say."""

from collections.abc import Iterator

from django.db import transaction
from django.db.models import Exists, OuterRef, Q

from campaigns.models import Campaign, FinalTable, Game, SeasonSums, Side
from campaigns.season._results import Stale, stale_rows
from campaigns.season.games import Season, reports_in
from campaigns.services._awaiting import is_awaited
from campaigns.services.setup import locked
from warbands.models import Action, Entry, Report, Variant


@transaction.atomic
def audit_campaign(campaign: Campaign) -> list[str]:
    """Return a sentence for each disagreement, in a campaign of any kind."""
    campaign = locked(campaign)
    faults = campaign.its_kind.audit(campaign)
    if bool(campaign.ended_on) != FinalTable.objects.filter(campaign=campaign).exists():
        faults.append(
            "It has ended, but has no final table."
            if campaign.ended_on
            else "It is running, but has a final table."
        )
    return faults


def audit_results(campaign: Campaign) -> list[str]:
    """A Frostgrave campaign's part of `audit_campaign`."""
    return [*_stray_reports(campaign), *map(_described, stale_rows(campaign))]


@transaction.atomic
def wrongly_awaited(campaign: Campaign) -> list[str]:
    """Name each game that waits for a warband that has gone, and each warband that is passed over wrongly.

    These are not faults, since an upgrade leaves such games rather than change a table.
    """
    campaign = locked(campaign)
    if campaign.ended_on:
        return []
    enrolments = campaign.enrolments.listed().select_related("warband__owner")
    wrong = [enrolment for enrolment in enrolments if enrolment.retired == is_awaited(enrolment)]
    # An import keeps a side for a player who had gone, and no game waits for it until it is claimed.
    notices = [
        f"No game waits for {enrolment.warband.name}, though it is in play."
        for enrolment in wrong
        if enrolment.retired and not enrolment.kept_for
    ]
    if gone := {enrolment.warband_id for enrolment in wrong if not enrolment.retired}:
        notices += [
            f"The game {view.title} ({key}) waits for {side.name}, which is out of play."
            for key, view in Season(campaign, campaign.games.filter(void_reason="")).games.items()
            for side in view.sides
            if side.treasures is None and side.enrolment and side.enrolment.warband_id in gone
        ]
    return notices


def _described(stale: Stale) -> str:
    row = stale.row
    if isinstance(row, SeasonSums):
        what = f"The record of {row.enrolment.warband.name}"
    elif isinstance(row, Side):
        what = f"The side of {row.warband or row.guest} in game {row.game_id}"
    else:
        what = f"Game {row.pk}"
    stored = ", ".join(f"{name} {value!r}" for name, value in stale.was.items())
    right = ", ".join(repr(getattr(row, name)) for name in stale.was)
    return f"{what} has {stored}, and the reports say {right}."


def _stray_reports(campaign: Campaign) -> Iterator[str]:
    """Find what a post-game could leave by crossing with a change to its game, before both took one lock."""
    reports = reports_in(campaign).exclude(meeting=None).select_related("warband")
    games = Game.objects.filter(campaign=campaign)
    seated = Side.objects.filter(game=OuterRef("meeting"), warband=OuterRef("warband"))
    for report in reports.exclude(Exists(seated)):
        fault = "does not have it as a side" if games.filter(pk=report.meeting).exists() else "is gone"
        yield f"Game {report.number} of {report.warband.name} reports game {report.meeting}, which {fault}."
    for report in reports.filter(Exists(seated), meeting__in=games.exclude(void_reason="").values("pk")):
        if not _may_outlast_its_game(report):
            yield f"Game {report.number} of {report.warband.name} stands, but game {report.meeting} is void."


def _may_outlast_its_game(report: Report) -> bool:
    """A report does if its warband was away at the voiding, or if its own voiding was taken back."""
    entries = Entry.objects.filter(warband=report.warband_id, game__gte=report.number)
    was_away = Q(action=Action.MEMBERSHIP) & ~Q(variant=Variant.CLAIM)
    was_voided = Q(game=report.number, variant=Variant.VOIDED_WITH_ITS_GAME)
    correction_undone = Q(game=report.number, action=Action.CORRECTION, undone_by__isnull=False)
    return entries.filter(was_away | was_voided | correction_undone).exists()
