from django.http import HttpRequest, HttpResponse
from ninja import Router

from common.editions import DEFAULT_EDITION, EDITIONS
from common.pdf import pdf_response
from common.users import user_of
from warbands.access import warband_to_read
from warbands.printing.cards import figure_cards, spell_cards
from warbands.printing.reference import quick_reference
from warbands.printing.sheet import blank_sheet, roster_sheet
from warbands.roster.build import roster_of
from warbands.rules.rulebook import load_rules
from warbands.state import State

router = Router(tags=["Printing"])


@router.get("/sheets/blank.pdf")
def get_blank_sheet(request: HttpRequest, edition: int = DEFAULT_EDITION, paper: str = "a4") -> HttpResponse:
    pdf = blank_sheet(load_rules(edition), paper=paper)
    return pdf_response(pdf, title=f"Blank sheet {EDITIONS[edition]}")


@router.get("/{warband_id}/sheet.pdf")
def get_sheet(request: HttpRequest, warband_id: str, paper: str = "a4", photos: bool = False) -> HttpResponse:
    """`paper` is a4 or letter. With `photos`, each figure that has one shows it."""
    warband = warband_to_read(user_of(request), warband_id)
    pdf = roster_sheet(roster_of(warband), paper=paper, site=request.build_absolute_uri("/"), photos=photos)
    return pdf_response(pdf, title=warband.name)


@router.get("/{warband_id}/spell-cards.pdf")
def get_spell_cards(request: HttpRequest, warband_id: str, paper: str = "a4") -> HttpResponse:
    warband = warband_to_read(user_of(request), warband_id)
    return pdf_response(spell_cards(roster_of(warband), paper=paper), title=f"{warband.name} spell cards")


@router.get("/{warband_id}/figure-cards.pdf")
def get_figure_cards(request: HttpRequest, warband_id: str, paper: str = "a4") -> HttpResponse:
    """A playing card for each figure, with its photo if it has one."""
    warband = warband_to_read(user_of(request), warband_id)
    return pdf_response(figure_cards(roster_of(warband), paper=paper), title=f"{warband.name} figure cards")


@router.get("/{warband_id}/reference.pdf")
def get_reference(request: HttpRequest, warband_id: str, paper: str = "a4") -> HttpResponse:
    warband = warband_to_read(user_of(request), warband_id)
    pdf = quick_reference(State(warband).rules, name=warband.name, paper=paper, usual=warband.rules)
    return pdf_response(pdf, title=f"{warband.name} quick reference")
