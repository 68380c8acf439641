"""The companion. Its script draws the page from `setup_for`, and keeps working when the network does not."""

from dataclasses import replace

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_POST, require_safe

from common import quotas
from common.markup import qr_svg
from common.refusals import Refusal
from common.users import user_of
from warbands.forms.play import fill_post_game, read_batch
from warbands.forms.post_game import PostGameForm
from warbands.models import Play, Warband
from warbands.services import play as service
from warbands.services._scenarios import known_scenario
from warbands.services.games import EXPERIENCE, preview_game
from warbands.state import State
from warbands.views._table_setup import setup_for
from warbands.views.pages import editing, page, reporting


def address_of(play: Play) -> str:
    """It names the game, so that a phone never takes the page that it kept of the last one for it."""
    return f"{reverse('warbands:play', args=[play.warband_id])}?game={play.pk}"


@reporting
@never_cache
@ensure_csrf_cookie
@require_safe
def companion(request: HttpRequest, warband: Warband) -> HttpResponse:
    if (play := service.current_play(warband)) is None:
        return redirect("warbands:before_game", warband.pk)
    match = play.seat.match
    join = request.build_absolute_uri(reverse("table:join", args=[match.join_token]))
    return page(
        request,
        "play",
        warband,
        play=play,
        match=match,
        setup=setup_for(user_of(request), match, play),
        join=join,
        code=qr_svg(join),
        is_shared=service.is_shared(play),
    )


@reporting
@require_POST
@quotas.paces_itself
def taps(request: HttpRequest, warband: Warband) -> HttpResponse:
    """For the first release's companion, which is told only of taps that it can read."""
    try:
        batch = read_batch(request.body)
        if batch.taps:
            quotas.pace(user_of(request), request)
        play = service.book_taps(warband=warband, play_id=batch.play, taps=batch.taps)
    except Refusal as refusal:
        return JsonResponse({"detail": refusal.message}, status=refusal.status)
    its_own = [body for body in play.taps.values_list("body", flat=True) if "clock" not in body]
    return JsonResponse({"taps": its_own[batch.have :]})


@reporting
@never_cache
@require_safe
def experience(request: HttpRequest, warband: Warband) -> HttpResponse:
    """What the post-game would give for the counts so far. It rolls no dice, so it gives none away."""
    state, data = State(warband), QueryDict(mutable=True)
    try:
        if (play := service.current_play(warband)) is None:
            raise service.GameOver
        if scenario := known_scenario(state, play.scenario):
            data["scenario"] = scenario.key
        fill_post_game(data, state, play)
        game = replace(PostGameForm(data, state=state, meetings=[]).game(), casualties=[], treasure=[])
        lines = preview_game(warband=warband, game=game, state=state).lines
    except Refusal as refusal:
        return JsonResponse({"detail": refusal.message}, status=refusal.status)
    return JsonResponse({"xp": sum(line.xp for line in lines if line.section == EXPERIENCE)})


@editing
@require_POST
def discard(request: HttpRequest, warband: Warband) -> HttpResponse:
    play, wanted = service.current_play(warband), request.POST.get("play")
    if play and wanted not in (None, str(play.pk)):
        messages.info(request, "That game was already over. Your current game has not been touched.")
        return redirect(address_of(play))
    is_shared = play and service.is_shared(play)
    service.discard_play(warband=warband, play_id=wanted, by=user_of(request))
    messages.success(request, "You have left the game." if is_shared else "The game has been discarded.")
    return redirect("warbands:before_game", warband.pk)


@reporting
@require_safe
def worker(request: HttpRequest, warband: Warband) -> HttpResponse:
    """The site's service worker, for phones that registered it at this address."""
    return render(request, "worker.js", content_type="text/javascript")
