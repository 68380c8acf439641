"""The page that a campaign opens on, and the organiser's tools."""

from dataclasses import dataclass
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.views.decorators.http import require_safe

from campaigns.forms._news import NoticeForm
from campaigns.kinds import Member, Place
from campaigns.models import Campaign, EventKind, Round
from campaigns.rules._summaries import GameSummary, SideSummary, Stage
from campaigns.season._gazette import issues_of
from campaigns.season._loose_reports import loose_reports
from campaigns.season._nights import Night, coming_rounds, current_round
from campaigns.season.owed import Task
from campaigns.services._notices import post_notice
from campaigns.views.pages import done, for_members_of_any_kind, for_organisers_of_any_kind, page, url_of
from common.forms import attempt, posted
from common.users import User, user_of

_LEADERS = 5
_LATEST = 5
_NEXT_GAMES = 3


@dataclass(frozen=True)
class NextGame:
    game: GameSummary
    own: SideSummary
    others: list[SideSummary]
    round: Round | None
    task: Task | None


def _next_games(campaign: Campaign, mine: list[Member], tasks: list[Task]) -> list[NextGame]:
    """Those that only lack a report come first, and then the soonest."""
    ids, kind = [member.id for member in mine], campaign.its_kind
    games = kind.games(campaign, pk__in=kind.awaiting(ids)) if ids and not campaign.ended_on else []
    rounds = campaign.rounds.in_bulk([game.round_id for game in games if game.round_id])
    about = {(task.game, task.owner.pk): task for task in tasks}
    found = [
        NextGame(
            game,
            side,
            [other for other in game.sides if other is not side],
            rounds.get(game.round_id or 0),
            about.get((game.id, side.member)),
        )
        for game in games
        for side in game.owing
        if side.member in ids
    ]
    today = timezone.localdate()
    return sorted(
        found,
        key=lambda one: (
            one.game.stage != Stage.AWAITED,
            one.game.day or (one.round.starts_on if one.round else today),
        ),
    )


def _next_round(campaign: Campaign, mine: set[UUID]) -> tuple[Round | None, bool]:
    """Return the first round that these sides have yet to play, or else the last, and whether they have."""
    rounds = [] if campaign.ended_on else list(coming_rounds(campaign))
    for round_ in rounds:
        games = campaign.its_kind.games(campaign, round=round_.pk) if mine else []
        sides = (side for game in games if game.stage != Stage.VOID for side in game.sides)
        if not mine or mine - {side.member for side in sides if not side.report_url}:
            return round_, False
    return (rounds[-1], True) if rounds else (None, False)


def _leaders(places: list[Place], mine: list[Member]) -> list[tuple[Place, bool]]:
    own = {member.id for member in mine}
    shown = (place for index, place in enumerate(places) if index < _LEADERS or place.member in own)
    return [(place, place.member in own) for place in shown]


def _sides_of(user: User, campaign: Campaign) -> list[Member]:
    kind = campaign.its_kind
    return kind.members(kind.owned_by(user), ~kind.left, campaign=campaign.pk)


@for_members_of_any_kind
@require_safe
def front(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    if "sort" in request.GET:  # the whole table was released at this address
        return redirect(f"{url_of('table', campaign)}?{request.GET.urlencode()}")
    user, board = user_of(request), campaign.its_kind.leaderboard(campaign)
    mine = [member for member in _sides_of(user, campaign) if not member.kept_for]
    playing = [member for member in mine if member.is_in_play and not campaign.ended_on]
    ids = {member.id for member in playing}
    tasks = [task for task in campaign.its_kind.tasks(user) if task.owner.pk in ids] if ids else []
    round_, has_played = _next_round(campaign, ids)
    answers = dict(round_.attendance.filter(member__in=ids).values_list("member", "coming")) if round_ else {}
    news, places = campaign.events.standing().select_related("round"), board.places()
    next_games = _next_games(campaign, playing, tasks)[:_NEXT_GAMES]
    notice = news.filter(kind=EventKind.NOTICE).first()
    return page(
        request,
        "front",
        campaign,
        next_games=next_games,
        is_seated=any(one.round == round_ for one in next_games),
        tasks=[task for task in tasks if not task.game],
        loose=loose_reports(campaign, ids),
        round=round_,
        has_played=has_played,
        answers=[(member, answers.get(member.id)) for member in playing],
        notice=notice,
        leaders=_leaders(places, mine),
        champions=[place for place in places if campaign.ended_on and place.rank == 1 and place.games],
        entrants=len(places),
        events=(news.exclude(pk=notice.pk) if notice else news)[:_LATEST],
        has_no_side=not mine,
        **board.for_member(user),
    )


@for_organisers_of_any_kind
def organise(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    user, form = user_of(request), NoticeForm(posted(request))
    if attempt(form, lambda data: post_notice(campaign=campaign, by=user, **data)):
        return done(request, "Posted the notice.", campaign.get_absolute_url())
    kept = {member.id: member for member in _sides_of(user, campaign) if member.kept_for}
    tasks = [task for task in campaign.its_kind.tasks(user) if task.owner.pk in kept and not task.can_wait]
    round_ = current_round(campaign)
    return page(
        request,
        "organise",
        campaign,
        form=form,
        round=round_,
        has_a_round_to_run=bool(round_ and not Night(round_).is_finished),
        latest_issue=next(iter(issues_of(campaign)), None),
        for_kept=[(task, kept[task.owner.pk]) for task in tasks],
    )
