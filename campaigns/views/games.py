from datetime import date
from typing import NamedTuple
from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Q
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils import timezone
from django.views.decorators.http import require_safe

from campaigns.access import game_in, game_to_edit, may_edit_game, organises
from campaigns.forms.games import GameForm
from campaigns.models import Campaign, Enrolment, Game, Round
from campaigns.season._nights import Night
from campaigns.season._scenarios import stories_of
from campaigns.season.games import GameView, Reported, Season, view_of
from campaigns.services import games
from campaigns.views.pages import (
    act,
    chat_text_of,
    club_links,
    done,
    for_members,
    for_organisers,
    page,
    twin_of,
    url_of,
    while_running,
)
from common.confirming import ask_first
from common.forms import attempt, posted, succeeds
from common.numbers import parse_whole_number
from common.users import user_of
from warbands.access import warband_to_edit
from warbands.catalogue import Catalogue
from warbands.forms.corrections import ReasonForm
from warbands.models import Action, Entry, Match
from warbands.services._table import story_of
from warbands.services.games import link_report, unlinked_reports

GAMES_A_PAGE = 30
RECENT_CHANGES = 10


def scenario_names(campaign: Campaign) -> list[str]:
    return [
        scenario.name
        for scenario in Catalogue(campaign.frostgrave.rules, campaign.frostgrave.library_id).scenarios
    ]


class _Row(NamedTuple):
    """A game, a report that is in none, or a round that has no game yet."""

    day: date
    round: Round | None
    view: GameView | None = None
    report: Reported | None = None
    entrant: Enrolment | None = None

    @property
    def section(self) -> Round | date:
        return self.round or self.day


def _listing(campaign: Campaign) -> list[_Row]:
    """The latest first. A round's games stay together, in the order of their tables."""
    season, rounds = Season(campaign), campaign.rounds.in_bulk()
    rows = []
    latest_first = reversed(season.games.values())
    for view in sorted(latest_first, key=lambda view: view.game.table_number or 0):
        round_ = rounds.get(view.game.round_id or 0)
        day = round_.starts_on if round_ else view.listed_on or timezone.localdate(view.game.created)
        rows.append(_Row(day, round_, view))
    paired = {row.round for row in rows}
    rows += [_Row(round_.starts_on, round_) for round_ in rounds.values() if round_ not in paired]
    rows += [
        _Row(report.played_on, None, None, report, season.enrolments[report.warband_id])
        for report in reversed(season.reports)
        if report.meeting not in season.games
    ]
    return sorted(rows, key=lambda row: (row.day, row.round.number if row.round else 0), reverse=True)


@for_members
@require_safe
def chronicle(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    rows = Paginator(_listing(campaign), GAMES_A_PAGE).get_page(request.GET.get("page"))
    last_round = campaign.rounds.last()
    changes = Entry.objects.filter(
        Q(action__in=(Action.UNDO, Action.CORRECTION, Action.ADJUSTMENT)) | Q(overruled=True),
        warband__enrolments__in=campaign.enrolments.active(),
    )
    return page(
        request,
        "games",
        campaign,
        rows=rows,
        stories=stories_of(campaign),
        last_round=last_round,
        sitting_out=sorted(one.member.name for one in Night(last_round).presences if not one.game)
        if last_round
        else [],
        **club_links(request, campaign),
        changes=changes.select_related("warband", "by")
        .defer("changes", "details")
        .order_by("-created")[:RECENT_CHANGES],
    )


def _entrants(campaign: Campaign, view: GameView | None = None) -> list[Enrolment]:
    playing = view.members if view else []
    return [
        entrant for entrant in Season(campaign).enrolments.values() if entrant.is_active or entrant in playing
    ]


@for_members
@while_running
def add(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    user, entrants = user_of(request), _entrants(campaign)
    mine = [
        str(entrant.warband_id)
        for entrant in entrants
        if entrant.warband.owner_id == user.pk and not entrant.kept_for
    ]
    initial = {"played_on": timezone.localdate(), "warbands": request.GET.getlist("warband") or mine[:1]}
    form = GameForm(posted(request), entrants=entrants, initial=initial)
    if twin := twin_of(request, campaign, form, lambda: form.details().warbands):
        return page(request, "game_form", campaign, form=form, twin=twin, scenarios=scenario_names(campaign))
    if game := attempt(form, lambda _: games.create_game(campaign=campaign, details=form.details(), by=user)):
        return done(
            request, "Added the game. Each player records their own post-game.", game.get_absolute_url()
        )
    return page(request, "game_form", campaign, form=form, scenarios=scenario_names(campaign))


@for_members
@while_running
def edit(request: HttpRequest, campaign: Campaign, game_id: UUID) -> HttpResponse:
    game = game_to_edit(user_of(request), campaign, game_id)
    if "delete" in request.GET or "delete" in request.POST:
        asking = ask_first(request, lambda: games.preview_deletion(game=game), back=request.path)
        return asking or act(
            request,
            lambda: games.delete_game(game=game, by=user_of(request)),
            "The game is removed.",
            url_of("games", campaign),
        )
    view = view_of(game)
    form = GameForm(posted(request), entrants=_entrants(campaign, view), view=view)
    if succeeds(form, lambda _: games.edit_game(game=game, details=form.details(), by=user_of(request))):
        return done(request, "The game is saved.", game.get_absolute_url())
    return page(request, "game_form", campaign, form=form, view=view, scenarios=scenario_names(campaign))


@for_members
def show(request: HttpRequest, campaign: Campaign, game_id: UUID) -> HttpResponse:
    user, game = user_of(request), game_in(campaign, game_id)
    if request.method == "POST":
        warband_id, _, number = request.POST.get("link", "").partition("/")
        warband = warband_to_edit(user, warband_id)
        return act(
            request,
            lambda: link_report(warband=warband, number=parse_whole_number(number), meeting=game.pk, by=user),
            "That report now counts for this game.",
            request.path,
        )
    view, is_organiser = view_of(game), organises(user, campaign)
    sides = []
    for side in view.sides:
        entrant = side.enrolment
        owes = entrant and entrant.is_active and not side.report and view.status == "open"
        may_report = bool(entrant and owes and (is_organiser or entrant.warband.owner_id == user.pk))
        sides.append(
            (
                side,
                may_report,
                unlinked_reports(entrant.warband).reverse()[:2] if entrant and may_report else [],
            )
        )
    match = Match.objects.filter(meeting=game.pk).last()
    return page(
        request,
        "game",
        campaign,
        view=view,
        game=game,
        sides=sides,
        may_edit=may_edit_game(user, game),
        match=match,
        chat_text=chat_text_of(campaign, game.pk),
        turns=story_of(match) if match else [],
    )


@for_organisers
@while_running
def void(request: HttpRequest, campaign: Campaign, game_id: UUID) -> HttpResponse:
    user, game = user_of(request), game_in(campaign, game_id)
    if "reinstate" in request.POST:
        return _reinstate(request, game)
    form = ReasonForm(posted(request))
    if succeeds(form, lambda data: games.void_game(game=game, by=user, **data)):
        return done(request, "The game is void, and the standings are updated.", game.get_absolute_url())
    if game.void_reason and not form.is_bound:
        return _nothing_to_do(request, game, "That game is void already.")
    prospect = None if campaign.ended_on else games.prospect_of_voiding(game=game, by=user)
    return page(request, "void", campaign, view=view_of(game), form=form, prospect=prospect)


@for_organisers
@while_running
def reinstate(request: HttpRequest, campaign: Campaign, game_id: UUID) -> HttpResponse:
    game = game_in(campaign, game_id)
    if request.method == "POST":
        return _reinstate(request, game)
    if not game.void_reason:
        return _nothing_to_do(request, game, "That game is not void.")
    prospect = games.prospect_of_reinstating(game=game, by=user_of(request))
    return page(request, "reinstate", campaign, view=view_of(game), prospect=prospect)


def _reinstate(request: HttpRequest, game: Game) -> HttpResponse:
    def reinstate_and_warn() -> None:
        games.reinstate_game(game=game, by=user_of(request))
        for warning in games.paired_again(game):
            messages.warning(request, warning)

    message = "The game is reinstated, and the standings are updated."
    return act(request, reinstate_and_warn, message, game.get_absolute_url())


def _nothing_to_do(request: HttpRequest, game: Game, why: str) -> HttpResponse:
    messages.info(request, why)
    return HttpResponseRedirect(game.get_absolute_url())
