"""The parts of "Waiting for you" that are the same for every kind of campaign."""

from collections import defaultdict
from uuid import UUID

from django.db.models import Q
from django.urls import reverse

from campaigns.kinds import Member, every_kind
from campaigns.models import Attendance, Round
from campaigns.season._nights import club_day
from campaigns.season._task import Task
from common.text import counted


def attendance_tasks(sides: list[Member]) -> list[Task]:
    """Ask about each campaign's next round, for the user's own sides that have not answered."""
    own = [side for side in sides if side.is_in_play and not side.kept_for]
    rounds = Round.objects.filter(
        campaign__in={side.row.campaign_id for side in own}, campaign__ended_on=None, ends_on__gte=club_day()
    ).select_related("campaign")
    coming = {round_.campaign_id: round_ for round_ in rounds.order_by("-starts_on", "-number")}
    # Once a round is paired, a player's game says more than this would.
    paired = Q()
    for kind in every_kind():
        paired |= Q(pk__in=kind.game_rows().exclude(round=None).values("round"))
    settled = set(rounds.filter(paired).values_list("pk", flat=True))
    answered = set(Attendance.objects.filter(round__in=coming.values()).values_list("round", "member"))
    return [
        Task(
            round_.campaign,
            f"Are you coming to round {round_.number}?",
            round_.when,
            round_.get_absolute_url(),
            emblem="chronomancer",
        )
        for key, round_ in coming.items()
        if round_.pk not in settled
        and any(side.row.campaign_id == key and (round_.pk, side.id) not in answered for side in own)
    ]


def folding_the_kept(tasks: list[Task], sides: list[Member]) -> list[Task]:
    """All that an organiser has to do for a campaign's kept sides is one line."""
    kept = {side.id: side for side in sides if side.kept_for}
    by_campaign: dict[UUID, list[Member]] = defaultdict(list)
    for task in tasks:
        if (side := kept.get(task.owner.pk)) and not task.can_wait:
            by_campaign[side.row.campaign_id].append(side)
    return [task for task in tasks if task.owner.pk not in kept] + [
        Task(
            theirs[0].campaign,
            f"{counted(len(theirs), 'thing')} to do for players with no account",
            "",
            reverse("campaigns:organise", args=[key]) + "#kept",
        )
        for key, theirs in by_campaign.items()
    ]
