"""The standings of any kind of campaign in every form, and a Frostgrave season's pictures."""

from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.clickjacking import xframe_options_exempt
from django.views.decorators.http import require_safe

from campaigns.access import entrant_in, one_of, published_campaign
from campaigns.kinds import Leaderboard
from campaigns.models import Campaign
from campaigns.printing.standings import table_sheet
from campaigns.season import exports, history
from campaigns.season.standings import League
from campaigns.views._public import season_in_public
from campaigns.views.pages import for_members, for_members_of_any_kind, page, templates_called
from campaigns.views.table_rows import drawn_working, working_of
from common.downloads import download
from common.fonts import font_warning
from common.pdf import paper_of, pdf_response
from common.throttle import throttled
from common.users import User, user_of
from warbands.models import Departure
from warbands.roster.careers import careers_in

GRID_SIZE = 12
# Careers are read from whole journals, so the season page sums them for so many warbands at most.
_MOURNING = 24


def _table(request: HttpRequest, board: Leaderboard, viewer: User | None = None) -> dict[str, Any]:
    drawn = board.table(sort=request.GET.get("sort", ""), viewer=viewer)
    return {"campaign": board.campaign, "table_template": board.template, **drawn}


def _with_extras(request: HttpRequest, board: Leaderboard, viewer: User | None = None) -> dict[str, Any]:
    sharing = {"text": board.text(), "font_warning": font_warning(board.typed())}
    return _table(request, board, viewer) | board.extras() | sharing


def _leaderboard(campaign: Campaign) -> Leaderboard:
    return campaign.its_kind.leaderboard(campaign)


def csv_response(campaign: Campaign) -> HttpResponse:
    return download(_leaderboard(campaign).csv(), title=campaign.name, kind="csv")


def _pdf_response(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    pdf = table_sheet(_leaderboard(campaign).sheet(), paper=paper_of(request))
    return pdf_response(pdf, title=campaign.name)


@for_members_of_any_kind
@require_safe
def standings(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    board, user = _leaderboard(campaign), user_of(request)
    context = _with_extras(request, board, user) | board.for_member(user)
    return page(request, "standings", is_private=True, **context)


@for_members_of_any_kind
@require_safe
def standings_csv(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    return csv_response(campaign)


@for_members_of_any_kind
@require_safe
def standings_pdf(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    return _pdf_response(request, campaign)


@require_safe
@throttled("page")
def public_standings(request: HttpRequest, token: str) -> HttpResponse:
    campaign = published_campaign(token)
    context = _with_extras(request, _leaderboard(campaign)) | season_in_public(campaign)
    return render(request, templates_called("public", campaign), context)


@require_safe
@throttled("page")
@xframe_options_exempt
def embed(request: HttpRequest, token: str) -> HttpResponse:
    return render(request, "campaigns/embed.html", _table(request, _leaderboard(published_campaign(token))))


@require_safe
@throttled("file")
def public_csv(request: HttpRequest, token: str) -> HttpResponse:
    return csv_response(published_campaign(token))


@require_safe
@throttled("file")
def public_pdf(request: HttpRequest, token: str) -> HttpResponse:
    return _pdf_response(request, published_campaign(token))


@for_members
@require_safe
def season(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    league = League(campaign)
    records, leaders = history.head_to_head(league), [row.enrolment for row in league.standings[:GRID_SIZE]]
    fallen = [figure for figure in league.departures if figure.departure == Departure.DIED]
    latest_first = list(dict.fromkeys(figure.enrolment.warband_id for figure in fallen))
    careers = careers_in(latest_first[:_MOURNING])
    return page(
        request,
        "season",
        campaign,
        charts=history.season_charts(league),
        grid=[(one, [(other, records.get((one, other))) for other in leaders]) for one in leaders]
        if records
        else [],
        fallen=[(figure, figure.figure and careers.get(figure.figure)) for figure in fallen],
    )


@for_members
@require_safe
def entrant(request: HttpRequest, campaign: Campaign, entrant_id: UUID) -> HttpResponse:
    enrolment, league = entrant_in(campaign, entrant_id), League(campaign)
    row = next((row for row in league.table if row.contender.id == enrolment.warband_id), None)
    return page(
        request,
        "entrant",
        campaign,
        enrolment=enrolment,
        row=row,
        working=row and drawn_working(working_of(row.tally)),
        charts=history.progress_charts(enrolment),
        rivals=[
            (other, record)
            for (one, other), record in history.head_to_head(league).items()
            if one == enrolment
        ],
        games=[
            view for view in reversed(league.games.values()) if enrolment in view.members and view.listed_on
        ],
    )


@require_safe
@throttled("file")
def calendar(request: HttpRequest, feed: str) -> HttpResponse:
    campaign = one_of(Campaign.objects.select_related("revision"), calendar_token=feed)
    return exports.calendar_response(campaign, campaign.its_kind.fixtures(campaign))
