"""What a warband's changes ask of its campaign; see `warbands.meetings.Club`."""

from collections.abc import Callable
from uuid import UUID

from django.db import transaction
from django.db.models import Q

from campaigns._locks import lock_in_order
from campaigns.models import Campaign, Side, Status
from campaigns.season import _outlook, _results
from campaigns.season._warband_news import follow_entry
from campaigns.services._awaiting import review_warband
from campaigns.services._matches import arrange as arrange
from campaigns.services._matches import call_off as call_off
from campaigns.services._matches import count_guests_treasure
from common.refusals import Refusal
from warbands.models import Action, Entry, Report, Warband
from warbands.services.snapshots import Snapshot


def hold(warband: Warband, *others: UUID) -> None:
    lock_in_order([warband.pk, *others])


def campaigns_of(warband: Warband) -> list[str]:
    return list(warband.enrolments.order_by("joined", "pk").values_list("campaign__name", flat=True))


def settle(warband: Warband, entry: Entry) -> None:
    reports = (taken for taken in entry.changes if taken["model"] == "report")
    # Treasure that is rolled later adds only its dice, perhaps to a campaign that is not locked.
    if touched := [taken for taken in reports if list(taken["after"] or ()) != ["entered"]]:
        _settle_reports(warband, touched)
    elif entry.action == Action.ARCHIVE:
        review_warband(warband)
    follow_entry(warband, entry)


def _settle_reports(warband: Warband, touched: list[Snapshot]) -> None:
    # Undoing a post-game removes its report, and undoing a link takes its game away.
    before = {taken["id"]: taken["before"] for taken in touched if taken["before"] is not None}
    new = [taken["after"] or {} for taken in touched if taken["before"] is None]
    games = {fields["meeting"] for fields in (*before.values(), *new) if fields.get("meeting")}
    libraries = {warband.revision.library_id} if new else set()
    reports = Report.objects.filter(pk__in=before).order_by()
    for pk, meeting, number, library in (
        reports.values_list("pk", "meeting", "number", "revision__library") if before else ()
    ):
        libraries.add(library)
        if meeting:
            games.add(meeting)
            if before[str(pk)].get("voided"):
                _check_still_a_side(warband, meeting, number)
    if games and new:
        count_guests_treasure(games)
    # A reinstated report's campaign may be one that the warband has left.
    theirs = Q(enrolments__status=Status.ACTIVE) | Q(revision__library__in=libraries)
    for campaign in Campaign.objects.filter(theirs, enrolments__warband=warband).select_related("revision"):
        _results.settle_as_read(campaign, games, warbands=[warband.pk])


def _check_still_a_side(warband: Warband, game: UUID, number: int) -> None:
    """The sides of a game can be changed while a report of it is void."""
    if not Side.objects.filter(game=game, warband=warband).exists():
        raise Refusal(f"Game {number} stays void, since {warband.name} is no longer one of its sides.")


@transaction.atomic
def outlook(warband: Warband, act: Callable[[], object]) -> list[str]:
    hold(warband)
    campaign = Campaign.objects.filter(enrolments__warband=warband, enrolments__status=Status.ACTIVE).first()
    if campaign is None:
        return []
    sentences = _outlook.outlook(campaign, [warband.pk], act)
    warband.refresh_from_db()  # since `act` will have left its change in it
    return sentences
