"""An organiser types in a round's paper sheets, one page for each."""

from copy import copy
from uuid import UUID

from django.contrib import messages
from django.db.models import Exists, OuterRef
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.utils import timezone

from campaigns.access import entrant_in, game_in
from campaigns.models import Campaign, Enrolment, Game, Side
from campaigns.services.setup import why_closed
from campaigns.views.pages import done, for_organisers, page, url_of
from common.forms import show_refusal
from common.numbers import signed
from common.once import RefusedRedirect
from common.refusals import Refusal
from common.text import counted
from common.users import user_of
from warbands.forms._sheet import MEND, SheetForm
from warbands.meetings import Meeting, open_meeting
from warbands.models import Entry, Report, Warband
from warbands.roster.places import table_places
from warbands.services._sheets import enter_sheet
from warbands.services.games import unlinked_reports
from warbands.state import State


@for_organisers
def sheet(request: HttpRequest, campaign: Campaign, game_id: UUID, entrant_id: UUID) -> HttpResponse:
    game, entrant = game_in(campaign, game_id), entrant_in(campaign, entrant_id)
    if (side := game.sides.filter(warband=entrant_id).first()) is None:
        raise Http404
    warband, (earlier, later) = entrant.warband, _others_owing(game, side)
    onwards = _first_sheet(game, [*later, *earlier])
    try:
        meeting = open_meeting(warband, game.pk)
    except Refusal as refusal:
        nothing_booked = " Nothing was saved." * (request.method == "POST")
        messages.info(request, (why_closed(campaign) or refusal.message) + nothing_booked)
        return RefusedRedirect(onwards)
    context = {
        "game": game,
        "entrant": entrant,
        "warband": warband,
        "meeting": meeting,
        "others_owing": len(earlier) + len(later),
        "skip": _first_sheet(game, later),  # never round again, or two missing sheets would be a loop
        "unlinked": unlinked_reports(warband).filter(played_on__gte=timezone.localdate(game.created)).last(),
    }
    data = (request.POST if request.method == "POST" else request.GET).copy()
    try:
        form = _form(data, State(warband), meeting)
    except Refusal as refusal:
        return page(request, "sheet", campaign, obstacle=refusal.message, **context)
    if "save" in request.POST:
        if not (why := _has_moved_on(request.POST, warband) or form.why_not_ready):
            try:
                # A copy, since a sheet that is refused part-way leaves its totals in the object.
                entries = enter_sheet(
                    warband=copy(warband),
                    sheet=form.sheet(),
                    by=user_of(request),
                    number=form.state.next_game,
                )
            except Refusal as refusal:
                show_refusal(form, refusal)
                why = MEND
            else:
                return done(request, _summary(warband, entries), onwards)
        context["why_not_saved"] = why
    return page(request, "sheet", campaign, form=form, **context)


def _form(data: QueryDict, state: State, meeting: Meeting) -> SheetForm:
    if "number" not in data:
        today = timezone.localdate()
        known = state.catalogue.scenarios.on_offer(meeting.scenario) if meeting.scenario else None
        data["scenario" if known else "other_scenario"] = known.key if known else meeting.scenario
        data["played_on"] = min(meeting.played_on or today, today).isoformat()
        if excess := table_places(state).excess:
            raise Refusal(f"Only {excess} may play. First say who stayed behind.")
    data["number"] = str(state.next_game)
    form = SheetForm(data, state=state, meeting=meeting)
    form.look()
    return form


def _has_moved_on(posted: QueryDict, warband: Warband) -> str:
    if posted.get("number") == str(warband.games_played + 1):
        return ""
    return (
        f"A game of {warband.name} has been recorded or undone since you began. Check this, and save again."
    )


def _others_owing(game: Game, side: Side) -> tuple[list[Side], list[Side]]:
    """The sides before this one and after it, in table order, that its round or lone game waits for."""
    playing = Enrolment.objects.active().filter(campaign=game.campaign_id, retired=False)
    reports = Report.objects.filter(meeting=OuterRef("game"), warband=OuterRef("warband"), voided=False)
    sides = Side.objects.filter(game__round=game.round_id) if game.round_id else game.sides.all()
    owing = (
        sides.filter(~Exists(reports), game__void_reason="", warband__in=playing.values("warband"))
        .exclude(pk=side.pk)
        .select_related("game")
        .order_by("game__table_number", "pk")
    )
    place = game.table_number or 0, side.pk
    earlier = [other for other in owing if (other.game.table_number or 0, other.pk) < place]
    return earlier, list(owing)[len(earlier) :]


def _first_sheet(game: Game, sides: list[Side]) -> str:
    if not sides:
        return (game.round or game).get_absolute_url()
    return url_of("sheet", game.campaign, sides[0].game_id, sides[0].warband_id)


def _summary(warband: Warband, entries: list[Entry]) -> str:
    game, *spending = entries
    sentences = [f"Saved {warband.name}: {signed(game.xp)} XP and {signed(game.gold)} gc."]
    sentences += [f"{entry.summary.rstrip('.')}." for entry in spending]
    if waiting := len(State(warband).open_treasure):
        sentences.append(f"It has {counted(waiting, 'treasure')} to roll later.")
    return " ".join(sentences)
