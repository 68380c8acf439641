"""The guided post-game. Steps are plain GETs, so Back and Reload work; only the confirmation posts."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from common.refusals import Refusal
from common.users import User, user_of
from warbands.access import ADJUST, may
from warbands.forms.dice import A_FIND, DicePanel, playing, takes_an_outcome
from warbands.forms.play import COUNTED
from warbands.forms.post_game import TREASURES_AT_ONCE, PostGameForm
from warbands.meetings import open_meetings
from warbands.models import Action, Warband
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
from warbands.services.treasure import apply_open_treasure, roll_open_treasure, treasure_dice
from warbands.services.undo import can_be_undone, next_to_undo
from warbands.state import State
from warbands.views._steps import PREVIEW as PREVIEW
from warbands.views._steps import drawing, link_query, step_to_show, steps_of, unfinished
from warbands.views._which_game import begin_report, follow_the_game, seat_for
from warbands.views.pages import booked, editing, page, reading, refused, reporting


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
        begin_report(data, state, meetings)
    elif follow_the_game(data, state, meetings):
        messages.info(request, "The companion has newer counts for this game, so they are filled in below.")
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
        if request.method == "POST" and _recorded(form, warband, number, user_of(request)):
            return redirect("warbands:game", warband.pk, number)
        drawn = drawing(form, lambda game: preview_game(warband=warband, game=game, state=state))
    except AlreadyRecorded as refusal:
        messages.info(request, refusal.message)
        return redirect("warbands:game", warband.pk, number)
    except Refusal as refusal:
        return refused(request, refusal, warband)
    # A draft is offered only for the game that it was begun for.
    seat = seat_for(data, warband, meetings) if COUNTED in data else None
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


def _recorded(form: PostGameForm, warband: Warband, number: int, by: User) -> bool:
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
    entry = get_object_or_404(warband.entries.standing(), action=Action.GAME, game=number)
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
        may_undo=next_to_undo(warband) == entry and can_be_undone(entry, user_of(request)),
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
        return booked(request, entry, saying=f"Found {'; '.join(line.text for line in entry.lines)}.")
    return page(
        request,
        "treasure",
        warband,
        panels=list(panels.values()),
        tables=state.catalogue.treasure_tables if panels else [],
    )
