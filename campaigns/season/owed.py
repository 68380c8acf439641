"""What players still have to do."""

from dataclasses import replace
from typing import Any
from uuid import UUID

from django.db.models import Count, Exists, OuterRef, Q, QuerySet
from django.urls import reverse
from django.utils import timezone

from campaigns.kinds import every_kind
from campaigns.models import Campaign, Enrolment, Removal
from campaigns.season._chat import chat_tasks
from campaigns.season._club_tasks import attendance_tasks, folding_the_kept
from campaigns.season._loose_reports import OFFERED_FOR, loose_reports
from campaigns.season._task import Task as Task
from campaigns.season._unreported import unreported_sides
from common.text import counted, listed
from common.users import User
from warbands.meetings import Meeting
from warbands.models import Figure, Item, Report, Treasure, Warband, WarbandRow
from warbands.state import State


def open_meetings(warband: Warband) -> list[Meeting]:
    return [meeting for _, meeting, _ in unreported_sides([warband])]


def _levels_in_hand(warbands: list[Warband]) -> dict[UUID, int]:
    """A status may change a level's cost, so the rows that can hold one are read, for all at once."""
    rows: dict[UUID, dict[type[WarbandRow], list[Any]]] = {w.pk: {Figure: [], Item: []} for w in warbands}
    figures = Figure.objects.filter(warband__in=warbands, departure="")
    for row in (*figures, *Item.objects.filter(warband__in=warbands, gone="", traits__has_key="status")):
        rows[row.warband_id][type(row)].append(row)
    return {w.pk: w.xp_banked // State(w, rows[w.pk]).rules.xp_per_level for w in warbands}


def _enrolments_of(warbands: QuerySet[Warband]) -> QuerySet[Enrolment]:
    """Each has `has_loose`: whether its warband has lately recorded a game that names no opponent."""
    since = timezone.localdate() - OFFERED_FOR
    loose = Report.objects.filter(
        warband=OuterRef("warband"), meeting=None, voided=False, played_on__gte=since
    )
    enrolments = Enrolment.objects.active().filter(warband__in=warbands)
    return enrolments.select_related("campaign__revision").annotate(has_loose=Exists(loose))


def tasks_for(user: User) -> list[Task]:
    mine = Warband.objects.filter(owner=user, archived=False)
    warbands = {warband.pk: warband for warband in mine.select_related("revision", "school")}
    reports, spending, to_play = [], [], []
    enrolments = list(_enrolments_of(mine))
    campaigns = {enrolment.warband_id: enrolment.campaign for enrolment in enrolments}
    with_loose = {enrolment.campaign for enrolment in enrolments if vars(enrolment)["has_loose"]}
    loose = [one for campaign in with_loose for one in loose_reports(campaign, warbands)]
    recorded = {(game.id, one.report.warband_id): one.report for one in loose for game in one.games}
    for warband_id, meeting, was_played in unreported_sides(mine):
        if warband_id not in campaigns:  # it joined between the two queries
            continue
        warband, game = warbands[warband_id], meeting.id
        detail = f"{meeting.title}: {meeting.scenario}" if meeting.scenario else meeting.title
        url = reverse("campaigns:game", args=[campaigns[warband_id].pk, game])
        if report := recorded.get((game, warband_id)):
            reports.append(Task(warband, f"Was this your game {report.number}?", detail, url, game=game))
        elif was_played:
            url = f"{reverse('warbands:post_game', args=[warband_id])}?game={game}"
            reports.append(Task(warband, "Record the post-game", detail, url, game=game))
        else:
            to_play.append(Task(warband, "Play your game", detail, url, game=game, can_wait=True))
    levels_in_hand = _levels_in_hand([warband for warband in warbands.values() if warband.xp_banked > 0])
    for warband in warbands.values():
        if warband.gold < 0 or warband.xp_banked < 0:
            spending.append(Task(warband, "Clear the debt", "", warband.get_absolute_url()))
        if (levels := levels_in_hand.get(warband.pk, 0)) > 0:
            spending.append(
                Task(
                    warband,
                    f"{counted(levels, 'level')} to spend",
                    "",
                    reverse("warbands:levels", args=[warband.pk]),
                )
            )
    unrolled = (
        Treasure.objects.filter(warband__in=mine, rolled=False)
        .values_list("warband")
        .annotate(Count("pk"))
        .order_by()
    )
    for warband_id, count in unrolled:
        spending.append(
            Task(
                warbands[warband_id],
                f"{counted(count, 'treasure')} to roll",
                "",
                reverse("warbands:treasure", args=[warband_id]),
            )
        )
    organised = Campaign.objects.filter(organisers=user).exclude(appointees=user)
    flagged = Enrolment.objects.active().filter(campaign__in=organised).exclude(flags=[])
    to_check = [
        Task(
            entrant.warband,
            "Check a new warband",
            entrant.campaign.name,
            reverse("campaigns:manage_entrant", args=[entrant.campaign_id, entrant.warband_id]),
        )
        for entrant in flagged.select_related("campaign", "warband__school")
    ]
    return [
        replace(task, style=f"school-{task.owner.school.key}", emblem=task.owner.school.key)
        for task in reports + spending + to_check + to_play
    ]


def organising_tasks(user: User) -> list[Task]:
    organised = Campaign.objects.filter(organisers__is_active=True)
    wanted = Q(appointees=user) | ~Q(pk__in=organised)
    campaigns = Campaign.objects.with_member(user).filter(wanted, ended_on=None).distinct()
    return [
        Task(
            campaign,
            "Will you organise this campaign?",
            "",
            reverse("campaigns:appointment", args=[campaign.pk]),
        )
        for campaign in campaigns
    ]


def removal_tasks(user: User) -> list[Task]:
    removals = Removal.objects.unread().filter(player=user).select_related("campaign")
    return [
        Task(
            removal.campaign,
            f"An organiser removed {listed(removal.unread)}",
            "",
            reverse("campaigns:removals"),
        )
        for removal in removals
    ]


def every_task(user: User) -> list[Task]:
    sides = [side for kind in every_kind() for side in kind.members(kind.owned_by(user), ~kind.left)]
    organised = set(Campaign.objects.filter(organisers=user).values_list("pk", flat=True))
    of_each_kind = folding_the_kept(
        [task for kind in every_kind() for task in kind.tasks(user)],
        [side for side in sides if side.is_in_play and side.row.campaign_id in organised],
    )
    return [
        *removal_tasks(user),
        *attendance_tasks(sides),
        *of_each_kind,
        *organising_tasks(user),
        *chat_tasks(user),
    ]
