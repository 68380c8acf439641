"""Starting the next season, its invitations, and the hall of fame."""

from typing import NamedTuple
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from campaigns.forms._seasons import NextSeasonForm, VeteransForm
from campaigns.models import Campaign
from campaigns.season import _hall_of_fame
from campaigns.season._series import Series, name_after
from campaigns.services import _invitations, _next_season
from campaigns.services._invitations import Invitee
from campaigns.services.removals import bars_of
from campaigns.views.pages import (
    done,
    fetching,
    for_members_of_any_kind,
    for_organisers_of_any_kind,
    page,
    url_of,
    while_running,
)
from common.forms import attempt, posted, succeeds
from common.once import RefusedRedirect
from common.refusals import Refusal
from common.users import user_of


@for_organisers_of_any_kind
def next_season(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    user, has_begun = user_of(request), Series(campaign).following is not None
    form = NextSeasonForm(posted(request), initial={"name": name_after(campaign.name)})
    if following := attempt(
        form, lambda data: _next_season.start_next_season(campaign=campaign, by=user, **data)
    ):
        if has_begun:
            said = f"{following.name} had begun already, so nothing has changed."
            return done(request, said, following.get_absolute_url())
        return done(request, f"{following.name} has begun.", url_of("season_players", following))
    too_soon = _next_season.why_too_soon(campaign)
    return page(request, "next_season", campaign, form=form, has_begun=has_begun, too_soon=too_soon)


def _reply(request: HttpRequest, campaign: Campaign, *, joined: str, declined: str) -> HttpResponse:
    """Act on a "bring" or "decline" button, whose value is the id of last season's side."""
    brings, user = "bring" in request.POST, user_of(request)
    try:
        member_id = UUID(request.POST.get("bring" if brings else "decline", ""))
    except ValueError:
        messages.error(request, "That form did not say which invitation it answers.")
        return RefusedRedirect(request.path)
    try:
        if brings:
            member = _invitations.bring_along(campaign=campaign, member_id=member_id, by=user)
            return done(request, f"{member.name} has joined {campaign.name}.", joined)
        member = _invitations.decline(campaign=campaign, member_id=member_id, by=user)
        return done(request, f"{member.player} is not playing in {campaign.name}.", declined)
    except Refusal as refusal:
        messages.error(request, refusal.message)
        return RefusedRedirect(request.path)


@fetching(_invitations.campaign_invited_to)
@while_running
def invitation(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    if request.method == "POST":
        return _reply(
            request, campaign, joined=campaign.get_absolute_url(), declined=reverse("campaigns:list")
        )
    user, series = user_of(request), Series(campaign)
    own = [each for each in _invitations.invitees_of(campaign) if each.is_for(user) and each.may_come_along]
    is_open = any(each.is_open for each in own)
    if not (is_open or (own and series.has_veterans)):
        return redirect(campaign)
    context = {
        "campaign": campaign,
        "first": own[0],
        "is_open": is_open,
        "veterans": [(each.member, _invitations.why_staying(campaign, each)) for each in own]
        if series.has_veterans
        else [],
    }
    return render(request, "campaigns/season_invitation.html", context)


class _Returning(NamedTuple):
    invitee: Invitee
    status: str
    keeping_url: str


@for_organisers_of_any_kind
@while_running
def players(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    """What has come of each invitation. The organisers answer for the players that they keep."""
    if "bring" in request.POST or "decline" in request.POST:
        return _reply(request, campaign, joined=request.path, declined=request.path)
    series = Series(campaign)
    form = VeteransForm(posted(request), initial={"veterans": "yes" if series.has_veterans else "no"})
    if succeeds(form, lambda data: _next_season.allow_veterans(campaign=campaign, **data)):
        return done(request, "Saved.", request.path)
    barred, continuation = {bar.player for bar in bars_of(campaign)}, campaign.its_kind.continuation
    rows = [
        _Returning(
            each,
            "Banned" if any(map(each.is_for, barred)) else each.reply.label,
            each.member.kept_for and continuation.keeping_url(campaign, each.member.kept_for),
        )
        for each in _invitations.invitees_of(campaign)
    ]
    return page(
        request,
        "season_players",
        campaign,
        form=form,
        series=series,
        kept=[row for row in rows if row.keeping_url],
        invited=[row for row in rows if not row.keeping_url],
    )


@for_members_of_any_kind
@require_safe
def hall_of_fame(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    hall = _hall_of_fame.hall_of_fame(campaign, user_of(request))
    return page(request, "hall_of_fame", campaign, hall=hall)
