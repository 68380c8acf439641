"""The table, the season's pictures, and what the public sees."""

from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.safestring import mark_safe
from django.views.decorators.clickjacking import xframe_options_exempt
from django.views.decorators.http import require_safe

from campaigns.access import entrant_in, one_of, published_campaign
from campaigns.models import Campaign
from campaigns.season import exports, history
from campaigns.season.standings import COLUMNS, League
from campaigns.views.pages import for_members, page
from campaigns.views.table_rows import drawn_working, table_rows
from common.downloads import download
from common.fonts import font_warning
from common.throttle import throttled
from warbands.models import Departure

GRID_SIZE = 12


def _table(request: HttpRequest, league: League, viewer: object = None) -> dict[str, Any]:
    sort = request.GET.get("sort", "")
    # The score has a column of its own, so the measure that it repeats needs none.
    columns = {name: title for name, title in COLUMNS.items() if name != league.campaign.scoring.rank_by}
    sort = sort if sort in columns else ""
    rows = table_rows(league, columns, sort=sort, viewer=viewer)
    return {"campaign": league.campaign, "rows": rows, "columns": columns, "sort": sort}


def _with_extras(request: HttpRequest, league: League, viewer: object = None) -> dict[str, Any]:
    campaign, titles = league.campaign, league.named_titles()
    # Only what players have typed can lack a font.
    names = "".join(one.name + one.player for _, one, _ in league.table)
    typed = (campaign.name, names, [name for name, _, _ in titles], campaign.frostgrave.house_rules)
    return {
        **_table(request, league, viewer),
        "titles": titles,
        "text": exports.standings_text(league),
        "font_warning": font_warning(typed),
    }


@for_members
@require_safe
def standings(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    league = League(campaign)
    context = _with_extras(request, league, request.user.pk)
    return page(
        request,
        "standings",
        flagged=[one for one in league.contenders.values() if one.flags],
        is_private=True,
        **context,
    )


@for_members
@require_safe
def season(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    league = League(campaign)
    records, leaders = history.head_to_head(league), [row.enrolment for row in league.standings[:GRID_SIZE]]
    return page(
        request,
        "season",
        campaign,
        charts=history.season_charts(league),
        grid=[(one, [(other, records.get((one, other))) for other in leaders]) for one in leaders]
        if records
        else [],
        fallen=[figure for figure in league.departures if figure.departure == Departure.DIED],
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
        working=row and mark_safe(drawn_working(row.tally)),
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


def csv_response(campaign: Campaign) -> HttpResponse:
    return download(exports.standings_csv(League(campaign)), title=campaign.name, kind="csv")


@for_members
@require_safe
def standings_csv(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    return csv_response(campaign)


@require_safe
@throttled("page")
def public_standings(request: HttpRequest, token: str) -> HttpResponse:
    league = League(published_campaign(token))
    return render(request, "campaigns/public.html", _with_extras(request, league))


@require_safe
@throttled("page")
@xframe_options_exempt
def embed(request: HttpRequest, token: str) -> HttpResponse:
    return render(request, "campaigns/embed.html", _table(request, League(published_campaign(token))))


@require_safe
@throttled("file")
def public_csv(request: HttpRequest, token: str) -> HttpResponse:
    return csv_response(published_campaign(token))


@require_safe
@throttled("file")
def calendar(request: HttpRequest, feed: str) -> HttpResponse:
    campaign = one_of(Campaign.objects.select_related("revision"), calendar_token=feed)
    return exports.calendar_response(campaign, campaign.its_kind.fixtures(campaign))
