"""The download page and its PDFs, for a member and for a shared link."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe
from pydantic import TypeAdapter, ValidationError

from common._usual_edition import chosen_edition
from common.editions import EDITIONS
from common.fonts import font_warning
from common.pdf import paper_of, pdf_response
from common.refusals import Refusal
from common.throttle import throttled
from warbands.access import shared_warband
from warbands.models import Warband
from warbands.printing.cards import figure_cards, spell_cards
from warbands.printing.reference import quick_reference, reference_data
from warbands.printing.sheet import blank_sheet, next_meeting, roster_sheet, sheet_data
from warbands.roster.build import roster_of
from warbands.rules.rulebook import load_rules
from warbands.state import State
from warbands.views.pages import reading

_YES_OR_NO = TypeAdapter(bool)  # as the API reads it


@reading
@require_safe
def downloads(request: HttpRequest, warband: Warband) -> HttpResponse:
    return _downloads(request, warband, shared=False)


@reading
@require_safe
def sheet(request: HttpRequest, warband: Warband) -> HttpResponse:
    return _sheet(request, warband, shared=False)


@reading
@require_safe
def cards(request: HttpRequest, warband: Warband) -> HttpResponse:
    return _cards(request, warband)


@reading
@require_safe
def figures(request: HttpRequest, warband: Warband) -> HttpResponse:
    return _figures(request, warband)


@reading
@require_safe
def reference(request: HttpRequest, warband: Warband) -> HttpResponse:
    return _reference(request, warband)


@require_safe
@throttled("page")
def shared_downloads(request: HttpRequest, token: str) -> HttpResponse:
    return _downloads(request, shared_warband(token), shared=True)


@require_safe
@throttled("file")
def shared_sheet(request: HttpRequest, token: str) -> HttpResponse:
    return _sheet(request, shared_warband(token), shared=True)


@require_safe
@throttled("file")
def shared_cards(request: HttpRequest, token: str) -> HttpResponse:
    return _cards(request, shared_warband(token))


@require_safe
@throttled("file")
def shared_figures(request: HttpRequest, token: str) -> HttpResponse:
    return _figures(request, shared_warband(token))


@require_safe
@throttled("file")
def shared_reference(request: HttpRequest, token: str) -> HttpResponse:
    return _reference(request, shared_warband(token))


@require_safe
@throttled("file")
def blank(request: HttpRequest) -> HttpResponse:
    edition = chosen_edition(request)
    pdf = blank_sheet(load_rules(edition), paper=paper_of(request))
    return pdf_response(pdf, title=f"Blank sheet {EDITIONS[edition]}")


def _downloads(request: HttpRequest, warband: Warband, *, shared: bool) -> HttpResponse:
    roster = roster_of(warband)
    namespace, key = ("shared", warband.share_token) if shared else ("warbands", str(warband.pk))
    context = {
        "warband": warband,
        "has_spells": bool(roster.spells),
        "has_figures": bool(roster.figures),
        "has_photos": any(card.photo for card in roster.figures),
        "addresses": {
            name: reverse(f"{namespace}:{name}", args=[key])
            for name in ("roster", "sheet", "cards", "figure_cards", "reference")
        },
        # The cards have no words that the sheet lacks.
        "font_warning": font_warning(
            sheet_data(roster, next_meeting(warband, shared=shared)),
            reference_data(State(warband).rules, name=warband.name),
        ),
    }
    return render(request, "warbands/print.html", context)


def _wants_photos(request: HttpRequest) -> bool:
    try:
        return _YES_OR_NO.validate_python(request.GET.get("photos") or False)
    except ValidationError:
        raise Refusal("“photos” must be true or false.", field="photos") from None


def _sheet(request: HttpRequest, warband: Warband, *, shared: bool) -> HttpResponse:
    site = request.build_absolute_uri("/")
    photos = _wants_photos(request)
    pdf = roster_sheet(roster_of(warband), paper=paper_of(request), site=site, shared=shared, photos=photos)
    return pdf_response(pdf, title=warband.name)


def _cards(request: HttpRequest, warband: Warband) -> HttpResponse:
    pdf = spell_cards(roster_of(warband), paper=paper_of(request))
    return pdf_response(pdf, title=f"{warband.name} spell cards")


def _figures(request: HttpRequest, warband: Warband) -> HttpResponse:
    pdf = figure_cards(roster_of(warband), paper=paper_of(request))
    return pdf_response(pdf, title=f"{warband.name} figure cards")


def _reference(request: HttpRequest, warband: Warband) -> HttpResponse:
    pdf = quick_reference(
        State(warband).rules, name=warband.name, paper=paper_of(request), usual=warband.rules
    )
    return pdf_response(pdf, title=f"{warband.name} quick reference")
