"""The games that still wait for a warband's report."""

from collections import defaultdict
from collections.abc import Iterable
from uuid import UUID

from django.db.models import F, QuerySet
from django.db.models.functions import Coalesce
from django.utils import timezone
from django.utils.formats import date_format

from campaigns.models import Side, Status
from campaigns.season._task import Task as Task
from common.text import listed
from warbands.meetings import Meeting
from warbands.models import Warband


def _sides_by_game(games: Iterable[UUID]) -> dict[UUID, list[Side]]:
    """The earliest game first."""
    day = Coalesce("game__played_on", "game__round__starts_on").asc(nulls_first=True)
    sides = Side.objects.filter(game__in=set(games)).select_related("game__round", "warband")
    by_game = defaultdict(list)
    for side in sides.order_by(day, "game__created", "pk"):
        by_game[side.game_id].append(side)
    return by_game


def unreported_sides(warbands: QuerySet[Warband] | list[Warband]) -> list[tuple[UUID, Meeting, bool]]:
    """Each unreported side: its warband's id, its game, and whether that is known to have been played."""
    unreported = Side.objects.filter(
        warband__in=warbands,
        report_number=None,
        game__void_reason="",
        warband__enrolments__status=Status.ACTIVE,
        warband__enrolments__campaign=F("game__campaign"),
    )
    games = dict(unreported.order_by().values_list("pk", "game"))
    by_game = _sides_by_game(games.values()) if games else {}
    today, waiting = timezone.localdate(), []
    for side in (side for sides in by_game.values() for side in sides if side.pk in games):
        game, sides = side.game, by_game[side.game_id]
        others = [other.warband.name if other.warband else other.guest for other in sides if other != side]
        title = f"{'With' if game.cooperative else 'Against'} {listed(others)}" if others else "Solo"
        if game.played_on:
            title += f", {date_format(game.played_on, 'j M')}"
        elif game.round:
            title += f", round {game.round.number}"
        was_played = game.is_past(is_reported=any(other.report_number for other in sides))
        is_due = was_played or bool(game.round and game.round.starts_on <= today)
        facing = tuple(other.warband_id for other in sides if other.warband_id and other != side)
        meeting = Meeting(
            id=game.pk,
            title=title,
            scenario=game.scenario,
            played_on=game.played_on,
            is_due=is_due,
            sides=1 if game.cooperative else len(others) + 1,
            rivals=() if game.cooperative else facing,
            cooperative=game.cooperative,
            allies=facing if game.cooperative else (),
            guests=tuple(other.guest for other in sides if other.guest),
        )
        assert side.warband_id
        waiting.append((side.warband_id, meeting, was_played))
    return sorted(waiting, key=lambda row: not row[2])


def open_meetings_of(warbands: QuerySet[Warband]) -> dict[tuple[UUID, UUID], Meeting]:
    """By the ids of the warband and the game, in a fixed number of queries."""
    return {(warband_id, meeting.id): meeting for warband_id, meeting, _ in unreported_sides(warbands)}
