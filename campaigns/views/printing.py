"""A Frostgrave campaign's PDFs."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaigns.access import one_of
from campaigns.models import Campaign
from campaigns.printing.pack import pack_data, round_pack
from campaigns.printing.standings import standings_data
from campaigns.season.standings import League
from campaigns.views.pages import for_members, for_organisers, page
from campaigns.views.standings import public_pdf, standings_pdf
from common.fonts import font_warning
from common.pdf import paper_of, pdf_response
from warbands.printing.reference import quick_reference, reference_data

# Released names of views that every kind of campaign now shares.
standings = standings_pdf
public_standings = public_pdf


@for_members
@require_safe
def reference(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    pdf = quick_reference(campaign.frostgrave.rules, name=campaign.name, paper=paper_of(request))
    return pdf_response(pdf, title=f"{campaign.name} quick reference")


@for_organisers
@require_safe
def downloads(request: HttpRequest, campaign: Campaign, round_number: int) -> HttpResponse:
    round_ = one_of(campaign.rounds.all(), number=round_number)
    warning = font_warning(
        pack_data(round_),
        standings_data(League(campaign)),
        reference_data(campaign.frostgrave.rules, name=campaign.name),
    )
    return page(request, "print_round", campaign, round=round_, font_warning=warning)


@for_organisers
@require_safe
def pack(request: HttpRequest, campaign: Campaign, round_number: int) -> HttpResponse:
    round_ = one_of(campaign.rounds.all(), number=round_number)
    pdf = round_pack(round_, paper=paper_of(request), site=request.build_absolute_uri("/"))
    return pdf_response(pdf, title=f"{campaign.name} round {round_.number}")
