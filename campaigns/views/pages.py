"""What the campaign pages share."""

from collections.abc import Callable, Collection
from functools import partial, wraps
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.forms import BaseForm
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.urls import reverse

from campaigns.access import campaign_to_organise, campaign_to_read, departed_sides, organises
from campaigns.models import Campaign
from campaigns.rules._summaries import GameSummary
from campaigns.services._nights import already_arranged
from campaigns.services.setup import why_closed
from common._chat_text import chat_block
from common.once import RefusedRedirect, View, once
from common.refusals import Refusal
from common.users import User, user_of


def fetching(fetch: Callable[[User, object], Campaign]) -> Callable[[View], View]:
    def decorate(view: View) -> View:
        inner = once(view)

        @login_required
        @wraps(view)
        def with_campaign(request: HttpRequest, campaign_id: UUID, **kwargs: Any) -> HttpResponse:
            try:
                campaign = fetch(user_of(request), campaign_id)
            except Http404:
                # After leaving, Back leads to the side's pages, which its player can no longer see.
                for side in departed_sides(user_of(request), campaign_id):
                    if side.id in kwargs.values():
                        messages.info(request, f"{side.name} has left that campaign.")
                        return RefusedRedirect(reverse("campaigns:list"))
                raise
            return inner(request, campaign, **kwargs)

        return with_campaign

    return decorate


for_members = fetching(campaign_to_read)
for_organisers = fetching(campaign_to_organise)
for_members_of_any_kind = fetching(partial(campaign_to_read, any_kind=True))
for_organisers_of_any_kind = fetching(partial(campaign_to_organise, any_kind=True))


def while_running(view: View) -> View:
    """For a form that an ended campaign would refuse. One that is already open is refused by its service."""

    @wraps(view)
    def unless_ended(request: HttpRequest, campaign: Campaign, **kwargs: Any) -> HttpResponse:
        if request.method != "POST" and (closed := why_closed(campaign)):
            messages.info(request, closed)
            return HttpResponseRedirect(campaign.get_absolute_url())
        return view(request, campaign, **kwargs)

    return unless_ended


def templates_called(name: str, campaign: Campaign) -> list[str]:
    """A kind of campaign uses its own template of that name where it has one."""
    return [f"{folder}/{name}.html" for folder in (campaign.its_kind.folder, "campaigns")]


def page(request: HttpRequest, template: str, campaign: Campaign, **context: Any) -> HttpResponse:
    context |= {"campaign": campaign, "organising": organises(user_of(request), campaign)}
    return render(request, templates_called(template, campaign), context)


def club_links(request: HttpRequest, campaign: Campaign) -> dict[str, Any]:
    def address(route: str, token: str) -> str:
        return request.build_absolute_uri(reverse(route, args=[token]))

    embed = address("public:embed", campaign.public_token)
    return {
        "invitation": address("campaigns:join", campaign.join_code),
        "public_page": address("public:standings", campaign.public_token),
        "embed_code": f'<iframe src="{embed}" title="Standings" width="100%" height="560"></iframe>',
        "feed": address("public:calendar", campaign.calendar_token),
    }


def url_of(name: str, campaign: Campaign, *args: object) -> str:
    return reverse(f"campaigns:{name}", args=[campaign.pk, *args])


def done(request: HttpRequest, message: str, then: str) -> HttpResponse:
    messages.success(request, message)
    return HttpResponseRedirect(then)


def act(request: HttpRequest, action: Callable[[], object], message: str, then: str) -> HttpResponse:
    """For a button with nothing typed beside it."""
    try:
        action()
    except Refusal as refusal:
        messages.error(request, refusal.message)
        return RefusedRedirect(then)
    return done(request, message, then)


def twin_of(
    request: HttpRequest, campaign: Campaign, form: BaseForm, members: Callable[[], Collection[object]]
) -> GameSummary | None:
    """Return a game that the form would arrange a second time, unless the player has said that it is another.

    The campaign stays locked for as long as `once` holds the request's transaction.
    """
    if "another" in request.POST or campaign.ended_on or not form.is_valid():
        return None
    return already_arranged(campaign, members())


def chat_text_of(campaign: Campaign, game_id: UUID) -> str:
    games = campaign.its_kind.games(campaign, pk=game_id)
    return chat_block([campaign.name, *(game.chat_line for game in games)])
