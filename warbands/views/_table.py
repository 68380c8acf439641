"""A match for everyone at or near it: watching, joining, and the log that every phone polls."""

from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from common import quotas
from common.numbers import check_range, parse_whole_number
from common.refusals import Refusal
from common.users import user_of
from warbands.access import match_to_watch, warband_to_edit
from warbands.forms.play import read_batch
from warbands.models import Match, Play
from warbands.services import play as service
from warbands.services._table import seats_in
from warbands.views._table_setup import news_of, setup_for
from warbands.views.play import address_of


@login_required
@never_cache
@require_safe
def watch(request: HttpRequest, match_id: UUID) -> HttpResponse:
    match = match_to_watch(user_of(request), match_id)
    setup = setup_for(user_of(request), match, None)
    return render(request, "warbands/watch.html", {"match": match, "setup": setup})


@login_required
@never_cache
@require_http_methods(["GET", "POST"])
@quotas.paces_itself
def log(request: HttpRequest, match_id: UUID) -> HttpResponse:
    """A poll is a GET, which takes no lock and answers at once."""
    user = user_of(request)
    match = match_to_watch(user, match_id)
    try:
        if request.method == "GET":
            have = check_range(
                parse_whole_number(request.GET.get("have", "0")), 0, service.MAX_TAPS, what="have"
            )
            version, play = request.GET.get("version", ""), request.GET.get("play")
        else:
            batch = read_batch(request.body)
            have, version, play = batch.have, batch.version, None
            if (own := Play.objects.filter(pk=batch.play, seat__match=match).first()) is None:
                raise service.GameOver
            warband = warband_to_edit(user, own.warband_id)
            quotas.pace(user, request)
            service.book_taps(warband=warband, play_id=own.pk, taps=batch.taps)
    except Refusal as refusal:
        is_over = isinstance(refusal, service.GameOver)
        return JsonResponse({"detail": refusal.message, "over": is_over}, status=refusal.status)
    news = news_of(user, match, seats_in(match), have=have, version=version)
    return JsonResponse(news | {"over": bool(play) and not _is_current(match, play)})


def _is_current(match: Match, play_id: object) -> bool:
    plays = Play.objects.filter(seat__match=match).select_related("warband")
    play = next((play for play in plays if str(play.pk) == play_id), None)
    return bool(play and play == service.current_play(play.warband))


@login_required
@never_cache
def join(request: HttpRequest, token: str) -> HttpResponse:
    """Whoever has the QR code may take a free seat, and so show their figures to the other sides."""
    user, match = user_of(request), get_object_or_404(Match, join_token=token)
    if request.method == "POST":
        warband = warband_to_edit(user, request.POST.get("warband"))
        try:
            place = parse_whole_number(request.POST["place"]) if request.POST.get("place") else None
            return redirect(
                address_of(service.join_match(match=match, warband=warband, place=place, by=user))
            )
        except Refusal as refusal:
            messages.error(request, refusal.message)
            return redirect(request.path)
    seats = list(match.seats.select_related("warband").defer("sheet"))
    warbands = user.warbands.filter(archived=False).select_related("revision", "school")
    context = {
        "match": match,
        "seats": seats,
        "free": [seat for seat in seats if not seat.warband],
        "warbands": sorted(
            ((w, service.cannot_join(match, w)) for w in warbands), key=lambda row: bool(row[1])
        ),
    }
    return render(request, "warbands/join_match.html", context)
