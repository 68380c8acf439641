"""Leaving a campaign of any kind, removing others from it, and being told."""

from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaigns.access import member_to_remove, organises
from campaigns.forms.setup import RemovalForm
from campaigns.models import Campaign
from campaigns.services import removals
from campaigns.views.pages import done, for_organisers_of_any_kind, url_of
from common.confirming import ask_first
from common.forms import posted
from common.once import RefusedRedirect, once
from common.refusals import Refusal
from common.text import listed
from common.users import user_of


@login_required
@once
def remove(request: HttpRequest, campaign_id: UUID, member_id: UUID) -> HttpResponse:
    """With `?player`, the other sides of its player go too."""
    user = user_of(request)
    member = member_to_remove(user, campaign_id, member_id)
    campaign, whole_player = member.campaign, "player" in request.GET
    is_own = member.owner == user and not (member.kept_for and organises(user, campaign))
    back = member.own_url if is_own else member.manage_url
    form = RemovalForm(posted(request))
    if not removals.may_bar(member, user):
        del form.fields["bar"]
    if not removals.is_anothers(member, user):
        del form.fields["reason"]
    if asking := ask_first(
        request,
        lambda: removals.preview_removal(member=member, whole_player=whole_player, by=user),
        back=back,
        options=form,
    ):
        return asking
    try:
        if not form.is_valid():
            raise Refusal("The message to the player could not be read. Type it again.")
        gone = removals.remove(member=member, whole_player=whole_player, by=user, **form.cleaned_data)
    except Refusal as refusal:
        messages.error(request, refusal.message)
        return RefusedRedirect(back)
    names = f"{listed(side.name for side in gone)} {'has' if len(gone) == 1 else 'have'}"
    then = gone[0].own_url if is_own else url_of("club", campaign)
    return done(request, f"{names} left {campaign.name}.", then)


@for_organisers_of_any_kind
@require_POST
def lift_bar(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    for removal in removals.bars_of(campaign):
        if str(removal.player_id) == request.POST.get("player"):
            removals.lift_bar(removal=removal)
    return done(request, "Lifted the ban. They can join with the invitation link.", url_of("club", campaign))


@login_required
def notices(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    unread = removals.unread_by(user)
    if request.method != "POST":
        return render(request, "campaigns/removals.html", {"removals": unread})
    for removal in unread:
        if str(removal.campaign_id) == request.POST.get("campaign"):
            removals.mark_read(campaign=removal.campaign, player=user)
    return done(request, "Dismissed the notice.", reverse("campaigns:list"))
