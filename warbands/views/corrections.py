from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from common.forms import attempt, posted
from common.users import user_of
from warbands.forms.corrections import CorrectionForm
from warbands.models import Warband
from warbands.services.corrections import cannot_correct, correct_game, preview_correction, report_of
from warbands.state import State
from warbands.views.pages import adjusting, booked, or_404, page


@adjusting
def correct(request: HttpRequest, warband: Warband, number: int) -> HttpResponse:
    report = or_404(lambda wanted: report_of(warband, wanted), number)
    form = CorrectionForm(posted(request), state=State(warband), report=report)
    position = str(warband.entries.count())
    consequences = None
    # Only what was just previewed is booked: if the journal has moved on, it is previewed again.
    if request.POST.get("confirm") == position:
        if entry := attempt(
            form,
            lambda _: correct_game(
                warband=warband, number=number, correction=form.correction(), by=user_of(request)
            ),
        ):
            return booked(request, entry, reverse("warbands:game", args=[warband.pk, number]))
    elif "edit" not in request.POST:
        consequences = attempt(
            form, lambda _: preview_correction(warband=warband, number=number, correction=form.correction())
        )
    closed = cannot_correct(warband, report)
    return page(
        request,
        "correct",
        warband,
        form=form,
        report=report,
        consequences=consequences,
        position=position,
        closed=closed,
    )
