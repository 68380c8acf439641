"""A correction is the post-game again, filled in as it was recorded."""

from dataclasses import fields
from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.urls import reverse

from common.forms import attempt, posted
from common.refusals import Refusal
from common.users import user_of
from warbands.forms._past_game import PastGameForm, filled_in
from warbands.forms.corrections import CorrectionForm, ReasonForm
from warbands.models import Entry, Report, Warband
from warbands.services.corrections import (
    Correction,
    MovedOn,
    cannot_correct,
    correct_game,
    preview_correction,
)
from warbands.services.past_games import PastGame, report_of
from warbands.views._steps import PREVIEW, drawing
from warbands.views.pages import adjusting, booked, or_404, page, refused


@adjusting
def correct(request: HttpRequest, warband: Warband, number: int) -> HttpResponse:
    report = or_404(lambda wanted: report_of(warband, wanted), number)
    if closed := cannot_correct(warband, report):
        return refused(request, Refusal(closed), warband, reverse("warbands:game", args=[warband.pk, number]))
    data = request.POST if request.method == "POST" else request.GET
    if "void" in data:
        return _confirming(request, warband, report, "void_report", {"void": True})
    past = PastGame(warband, report)
    form = PastGameForm(data if "step" in data else _to_begin_with(request, past), past=past)
    drawn = drawing(form, past.preview) | {"is_stale": form.query.get("version") != str(past.version)}
    if drawn["step"] != PREVIEW:
        return page(request, "correct", warband, report=report, **drawn)
    game = form.game()
    whole = {field.name: getattr(game, field.name) for field in fields(game)}
    return _confirming(request, warband, report, "correct", {"others": whole}, **drawn)


def _to_begin_with(request: HttpRequest, past: PastGame) -> QueryDict:
    if request.method != "POST":
        return filled_in(past, past.recorded)
    form = CorrectionForm(request.POST, state=past.before, report=past.report)
    if not form.is_valid():
        raise Refusal(" ".join(str(error) for errors in form.errors.values() for error in errors))
    data = filled_in(past, form.correction().applied_to(past))
    data["step"] = PREVIEW
    return data


def _confirming(
    request: HttpRequest,
    warband: Warband,
    report: Report,
    template: str,
    parts: dict[str, Any],
    **context: Any,
) -> HttpResponse:
    """Only what was just previewed is booked: if the journal has moved on, it is previewed again."""
    user, number, entries = user_of(request), report.number, warband.entries.count()
    reason = ReasonForm(posted(request))

    def book(data: dict[str, Any]) -> Entry:
        if request.POST.get("confirm") != str(entries):
            raise MovedOn
        correction = Correction(reason=data["reason"], **parts)
        return correct_game(warband=warband, number=number, correction=correction, by=user, entries=entries)

    if "confirm" in request.POST and (entry := attempt(reason, book)):
        return booked(request, entry, reverse("warbands:game", args=[warband.pk, number]))
    try:
        trial = Correction(reason="A preview", **parts)
        context["consequences"] = preview_correction(
            warband=warband, number=number, correction=trial, by=user
        )
    except Refusal as refusal:
        context["problem"] = refusal.message
    return page(request, template, warband, report=report, reason=reason, position=entries, **context)
