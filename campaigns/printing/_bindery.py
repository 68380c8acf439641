"""The gazette's and the yearbook's PDFs as downloads, with the club's own crest and portraits."""

from django.http import HttpResponse

from campaigns.models import Campaign
from campaigns.printing._gazette import gazette_pdf
from campaigns.printing._yearbook import yearbook_pdf
from campaigns.rules._issue import Issue
from campaigns.season._gazette import Chronicle
from campaigns.season._portraits import crest_of, portraits_in
from common.pdf import pdf_response


def gazette_response(chronicle: Chronicle, issue: Issue, *, paper: str) -> HttpResponse:
    pdf = gazette_pdf(chronicle, issue, paper=paper, crest=crest_of(chronicle.campaign))
    return pdf_response(pdf, title=f"{chronicle.campaign.name} gazette {issue.number}")


def yearbook_response(campaign: Campaign, *, paper: str) -> HttpResponse:
    pdf = yearbook_pdf(campaign, paper=paper, portraits=portraits_in(campaign), crest=crest_of(campaign))
    return pdf_response(pdf, title=f"{campaign.name} yearbook")
