"""What a published campaign shows beyond its table, once its organiser has turned that on."""

from dataclasses import replace
from typing import Any
from uuid import UUID

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from campaigns.access import member_in, one_of, published_season
from campaigns.kinds import Member
from campaigns.models import Campaign
from campaigns.rules._summaries import GameSummary, SideSummary, Stage
from campaigns.season._gazette import issues_of
from campaigns.season._nights import coming_round
from campaigns.services._public_rosters import public_rosters, show_roster
from campaigns.views.pages import act, for_members_of_any_kind, url_of
from common.pictures import picture_response
from common.throttle import throttled
from common.users import user_of
from warbands.access import picture_of
from warbands.models import Warband

_ON_THE_FRONT = 6
_RESULTS_A_PAGE = 40


def _games(campaign: Campaign) -> list[GameSummary]:
    """A player whose side has left is not in the public table, so their name is not here either."""
    kind = campaign.its_kind
    left = {member.id for member in kind.members(kind.left, campaign=campaign.pk)}

    def shown(side: SideSummary) -> SideSummary:
        return replace(side, player="A former player") if side.member in left else side

    return [replace(game, sides=list(map(shown, game.sides))) for game in kind.games(campaign)]


def _results(games: list[GameSummary]) -> list[GameSummary]:
    decided = [game for game in games if game.stage == Stage.DECIDED and game.has_begun]
    return sorted(decided, key=lambda game: game.day or timezone.localdate())[::-1]


def season_in_public(campaign: Campaign) -> dict[str, Any]:
    if not campaign.shows_season:
        return {}
    games = _games(campaign)
    round_ = None if campaign.ended_on else coming_round(campaign)
    to_come = [] if campaign.ended_on else [game for game in games if game.owing]
    results = _results(games)
    return {
        "round": round_,
        "fixtures": sorted(to_come, key=lambda game: (game.round_number or 0, game.table or 0))[
            -_RESULTS_A_PAGE:
        ],
        "results": results[:_ON_THE_FRONT],
        "has_more_results": len(results) > _ON_THE_FRONT,
        "events": campaign.events.public()[:_ON_THE_FRONT],
        "issues": issues_of(campaign, posted_only=True),
        "rosters": public_rosters(campaign),
    }


@require_safe
@throttled("page")
def results(request: HttpRequest, token: str) -> HttpResponse:
    campaign = published_season(token)
    games = Paginator(_results(_games(campaign)), _RESULTS_A_PAGE)
    context = {"campaign": campaign, "results": games.get_page(request.GET.get("page"))}
    return render(request, "campaigns/public_results.html", context)


def shown_member(token: str, member_id: UUID) -> Member:
    campaign = published_season(token)
    if member := next((member for member in public_rosters(campaign) if member.id == member_id), None):
        return member
    raise Http404


@require_safe
@throttled("page")
def roster(request: HttpRequest, token: str, member_id: UUID) -> HttpResponse:
    member = shown_member(token, member_id)
    template, context = member.campaign.its_kind.public_roster(member)
    return render(request, template, context | {"club": member.campaign, "member": member})


@require_safe
def roster_photo(request: HttpRequest, token: str, member_id: UUID, photo_id: UUID) -> HttpResponse:
    """A warband's banner, or a photo of one of its figures."""
    warband = one_of(Warband.objects.all(), pk=shown_member(token, member_id).id)
    return picture_response(request, picture_of(warband, photo_id))


@for_members_of_any_kind
@require_POST
def consent(request: HttpRequest, campaign: Campaign, member_id: UUID) -> HttpResponse:
    member, shown = member_in(campaign, member_id), "hide" not in request.POST
    return act(
        request,
        lambda: show_roster(member=member, shown=shown, by=user_of(request)),
        f"The public page {'can now show' if shown else 'no longer shows'} the roster of {member.name}.",
        url_of("club", campaign),
    )
