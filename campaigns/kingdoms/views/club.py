"""The pages whose addresses are shared with Frostgrave campaigns."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.clickjacking import xframe_options_exempt
from django.views.decorators.http import require_safe

from campaigns.access import published_campaign
from campaigns.kingdoms.access import as_kingdoms
from campaigns.kingdoms.models import KingdomsCampaign
from campaigns.kingdoms.owed import battle_tasks
from campaigns.kingdoms.printing import standings_data, standings_sheet
from campaigns.kingdoms.realm import Realm
from campaigns.kingdoms.standings import growth_charts, standings, standings_csv
from campaigns.kingdoms.views.pages import for_members
from campaigns.season.exports import for_a_chat
from campaigns.views import members
from campaigns.views import standings as shared
from campaigns.views.pages import page
from common.downloads import download
from common.fonts import font_warning
from common.pdf import paper_of, pdf_response
from common.throttle import throttled
from common.users import user_of


def _table(campaign: KingdomsCampaign) -> dict[str, Any]:
    rows = standings(realm := Realm(campaign))
    scores = [(row.rank, f"{row.name} ({row.player})", row.score) for row in rows]
    return {
        "campaign": campaign,
        "rows": rows,
        "territories": realm.territories,
        "charts": growth_charts([row.kingdom for row in rows]),
        "text": for_a_chat(f"{campaign.name}, by points, then AP destroyed", scores),
        "font_warning": font_warning(standings_data(campaign, rows)),
    }


def _csv(campaign: KingdomsCampaign) -> HttpResponse:
    return download(standings_csv(standings(Realm(campaign))), title=campaign.name, kind="csv")


def _pdf(request: HttpRequest, campaign: KingdomsCampaign) -> HttpResponse:
    return pdf_response(standings_sheet(campaign, paper=paper_of(request)), title=campaign.name)


@for_members
@require_safe
def table(request: HttpRequest, campaign: KingdomsCampaign) -> HttpResponse:
    tasks = battle_tasks(user_of(request), campaign.battles.all())
    return page(
        request,
        "standings",
        tasks=tasks,
        is_private=True,
        has_rounds=campaign.rounds.exists(),
        has_lists=lambda: campaign.buildings.exists() or any(not f.is_empty for f in campaign.factions.all()),
        **_table(campaign),
    )


@for_members
@require_safe
def table_csv(request: HttpRequest, campaign: KingdomsCampaign) -> HttpResponse:
    return _csv(campaign)


@for_members
@require_safe
def table_pdf(request: HttpRequest, campaign: KingdomsCampaign) -> HttpResponse:
    return _pdf(request, campaign)


@require_safe
@throttled("page")
def public_table(request: HttpRequest, token: str) -> HttpResponse:
    return render(request, "kingdoms/public.html", _table(as_kingdoms(published_campaign(token))))


@require_safe
@throttled("page")
@xframe_options_exempt
def embed(request: HttpRequest, token: str) -> HttpResponse:
    campaign = as_kingdoms(published_campaign(token))
    return render(request, "campaigns/embed.html", {"campaign": campaign, "rows": standings(Realm(campaign))})


@require_safe
@throttled("file")
def public_csv(request: HttpRequest, token: str) -> HttpResponse:
    return _csv(as_kingdoms(published_campaign(token)))


@require_safe
@throttled("file")
def public_pdf(request: HttpRequest, token: str) -> HttpResponse:
    return _pdf(request, as_kingdoms(published_campaign(token)))


club = members.club
calendar = shared.calendar
