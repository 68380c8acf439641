"""The guided post-game. Steps are plain GETs, so Back and Reload work; only the confirmation posts."""

from collections.abc import Sequence

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from common.refusals import Refusal
from common.users import User, user_of
from warbands.access import ADJUST, may
from warbands.forms.dice import A_FIND, DicePanel, playing, takes_an_outcome
from warbands.forms.play import COUNTED, follow_the_table
from warbands.forms.post_game import TREASURES_AT_ONCE, PostGameForm
from warbands.meetings import Meeting, open_meetings
from warbands.models import Action, Entry, Seat, Warband
from warbands.roster.build import roster_of
from warbands.roster.places import table_places
from warbands.services._table import match_reported_in, story_of
from warbands.services.corrections import cannot_correct
from warbands.services.games import (
    CASUALTIES,
    AlreadyRecorded,
    check_not_recorded,
    preview_game,
    record_game,
    summary_of,
)
from warbands.services.journal import Change
from warbands.services.past_games import amended_reports, lines_about, lines_as_it_stands, report_of
from warbands.services.play import current_play, waiting_seat
from warbands.services.treasure import apply_open_treasure, roll_open_treasure, treasure_dice
from warbands.state import State
from warbands.views._steps import PREVIEW as PREVIEW
from warbands.views._steps import drawing, link_query, step_to_show, steps_of, unfinished
from warbands.views.pages import editing, page, reading, refused, reporting


@reporting
@never_cache
def post_game(request: HttpRequest, warband: Warband) -> HttpResponse:
    state = State(warband)
    if not ("step" in request.GET or request.POST) and (excess := table_places(state).excess):
        return refused(
            request, Refusal(f"Only {excess} may play. First say who stayed behind."), warband, "before_game"
        )
    data = (request.POST if request.method == "POST" else request.GET).copy()
    data.setdefault("number", str(state.next_game))
    meetings = open_meetings(warband)
    if "step" not in data:
        _suggest(data, state, meetings)
    elif _has_moved_on(data, state, meetings):
        messages.info(request, "The game has changed since you began this report, so its counts are new.")
        return redirect(f"{request.path}?{link_query(data, step=CASUALTIES, go='stay').urlencode()}")
    form = PostGameForm(data, state=state, meetings=meetings)
    number = form.cleaned_data.get("number", state.next_game)
    try:
        check_not_recorded(warband, number)
        if number > state.next_game:
            messages.info(
                request, f"A game was undone since you began, so this is now game {state.next_game}."
            )
            return redirect(f"{request.path}?{_renumbered(data, number, state.next_game)}")
        if request.method == "POST" and _booked(form, warband, number, user_of(request)):
            return redirect("warbands:game", warband.pk, number)
        drawn = drawing(form, lambda game: preview_game(warband=warband, game=game, state=state))
    except AlreadyRecorded as refusal:
        messages.info(request, refusal.message)
        return redirect("warbands:game", warband.pk, number)
    except Refusal as refusal:
        return refused(request, refusal, warband)
    # A draft is offered only for the game that it was begun for.
    seat = _seat_for(data, warband, meetings) if COUNTED in data else None
    draft = f"game-{number}-{seat.match_id}" if seat else f"game-{number}"
    return page(
        request,
        "post_game",
        warband,
        is_counted=COUNTED in data,
        counted=data.get(COUNTED),
        draft=draft,
        **drawn,
    )


def _has_moved_on(data: QueryDict, state: State, meetings: Sequence[Meeting]) -> bool:
    """If it has, `data` is brought up to date."""
    is_this_game = COUNTED in data and data["number"] == str(state.next_game)
    seat = _seat_for(data, state.warband, meetings) if is_this_game else None
    return bool(seat and follow_the_table(data, state, seat))


def _seat_for(data: QueryDict, warband: Warband, meetings: Sequence[Meeting]) -> Seat | None:
    """Where the game that is being reported was played, on this side's phone or another's."""
    named, play = data.get("game"), current_play(warband)
    meeting = next((meeting for meeting in meetings if str(meeting.id) == named), None)
    if meeting and not (play and play.meeting == meeting.id) and (seat := waiting_seat(warband, meeting.id)):
        return seat
    return play.seat if play and not (meeting and play.meeting and play.meeting != meeting.id) else None


def _suggest(data: QueryDict, state: State, meetings: Sequence[Meeting]) -> None:
    """Begin a report with the game that the link named, is in progress or is due, and what is known of it."""
    if (play := current_play(state.warband)) and play.meeting:
        data.setdefault("game", str(play.meeting))
    meeting = next((meeting for meeting in meetings if str(meeting.id) == data.get("game")), None)
    if not (meeting or play):
        due = [meeting for meeting in meetings if waiting_seat(state.warband, meeting.id)]
        meeting = next(iter(due + [meeting for meeting in meetings if meeting.is_due]), None)
    today = timezone.localdate()
    data.setdefault("played_on", min((meeting and meeting.played_on) or today, today).isoformat())
    if meeting:
        data["game"] = str(meeting.id)
    seat = _seat_for(data, state.warband, meetings)
    if scenario := (seat.match.scenario if seat else "") or (meeting.scenario if meeting else ""):
        known = state.catalogue.scenarios.on_offer(scenario)
        data.setdefault("scenario" if known else "other_scenario", known.key if known else scenario)
    if seat:
        follow_the_table(data, state, seat)


def _booked(form: PostGameForm, warband: Warband, number: int, by: User) -> bool:
    """If it is not, the preview finds the same fault again and shows it."""

    def check_finished(change: Change) -> None:
        if step_to_show(form, steps_of(form, change)) != PREVIEW:
            raise Refusal("A step is unfinished.")

    try:
        record_game(
            warband=warband, game=form.game(), by=by, number=number, check=check_finished, seen=form.state
        )
    except AlreadyRecorded:
        raise
    except Refusal:
        return False
    return True


def _renumbered(data: QueryDict, old: int, new: int) -> str:
    """The same report for another game. Treasure dice are named after their game."""
    query = link_query(data, number=str(new), go="stay")
    for name in [name for name in query if name.startswith(f"treasure-{old}-")]:
        query.setlist(name.replace(f"-{old}-", f"-{new}-", 1), query.getlist(name))
        del query[name]
    return query.urlencode()


@reading
@require_safe
def game(request: HttpRequest, warband: Warband, number: int) -> HttpResponse:
    entry = get_object_or_404(Entry.objects.standing(), warband=warband, action=Action.GAME, game=number)
    lines, report = lines_about(warband, number), report_of(warband, number)
    gold = sum(line.gold for line in lines)
    return page(
        request,
        "game",
        warband,
        entry=entry,
        report=report,
        title=summary_of(report),
        is_corrected=number in amended_reports(warband),
        lines=lines_as_it_stands(warband, report),
        gold=gold,
        xp=sum(line.xp for line in lines),
        roster=roster_of(warband),
        match=(match := match_reported_in(report)),
        turns=story_of(match) if match else [],
        may_correct=may(user_of(request), ADJUST, warband) and not cannot_correct(warband, report),
    )


@editing
def treasure(request: HttpRequest, warband: Warband) -> HttpResponse:
    data = request.POST if request.method == "POST" else request.GET
    state = State(warband)
    names = {
        token: treasure_dice(token.game, token.token) for token in state.open_treasure[:TREASURES_AT_ONCE]
    }
    panels = {
        str(token.pk): DicePanel(
            data,
            name,
            title=f"Game {token.game}, treasure {token.token}",
            first_roll="Treasure",
            example=A_FIND if takes_an_outcome(state.rules, data, name) else "",
        )
        for token, name in names.items()
    }
    # A stale page must not roll tokens that it never showed.
    chosen = {
        key: panel
        for key, panel in panels.items()
        if not panel.later and (panel.name in data or panel.written)
    }

    def play() -> Change:
        change = Change(warband, Action.TREASURE, state.copy())
        if waiting := {key: panel.throw for key, panel in panels.items() if not panel.later}:
            apply_open_treasure(change, waiting)
        return change

    preview = playing(play, panels.values())
    throws = {key: panel.throw for key, panel in chosen.items()}
    for panel in panels.values():
        panel.follow(preview)
    if "confirm" in request.POST and not unfinished(list(chosen.values())):
        try:
            entry = roll_open_treasure(warband=warband, throws=throws, by=user_of(request))
        except Refusal as refusal:
            return refused(request, refusal, warband)
        messages.success(request, f"Found {'; '.join(line.text for line in entry.lines)}.")
        return redirect(warband)
    return page(
        request,
        "treasure",
        warband,
        panels=list(panels.values()),
        tables=state.catalogue.treasure_tables if panels else [],
    )
