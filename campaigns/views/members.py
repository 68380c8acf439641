from functools import partial
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from campaigns.access import entrant_in, member_in, one_of
from campaigns.forms.setup import HonourForm, OrganiserForm
from campaigns.kinds import Member
from campaigns.models import Campaign, Enrolment
from campaigns.season._series import Series
from campaigns.services import claims, membership, removals, setup
from campaigns.views.pages import (
    act,
    club_links,
    done,
    for_members,
    for_members_of_any_kind,
    for_organisers,
    for_organisers_of_any_kind,
    page,
    url_of,
    while_running,
)
from common.confirming import ask_first
from common.forms import posted, succeeds
from common.once import RefusedRedirect, once
from common.refusals import Refusal
from common.throttle import throttled
from common.users import user_of
from warbands.access import warband_to_edit
from warbands.catalogue import Catalogue
from warbands.views.founding import founding_page
from warbands.views.pages import or_404


def closed_invitation(request: HttpRequest, campaign: Campaign) -> HttpResponse | None:
    """The page that says why this visitor cannot join, if they cannot."""
    user = user_of(request) if request.user.is_authenticated else None
    if campaign.ended_on:
        why = f"{campaign.name} has ended, so nobody can join it."
    elif not (user and (why := removals.why_barred(campaign, user))):
        return None
    is_member = user and Campaign.objects.with_member(user).filter(pk=campaign.pk).exists()
    context = {"campaign": campaign, "why": why, "is_member": is_member}
    return render(request, "campaigns/invitation_closed.html", context)


@throttled("page")
def join(request: HttpRequest, code: str) -> HttpResponse:
    campaign = or_404(setup.campaign_with_code, code)
    if closed := closed_invitation(request, campaign):
        return closed
    if not request.user.is_authenticated:
        return render(request, "campaigns/invitation.html", {"campaign": campaign})
    return campaign.its_kind.join_page(request, campaign)


def choose_warband(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    user = user_of(request)
    if request.method == "POST":
        warband = warband_to_edit(user, request.POST.get("warband"))
        try:
            membership.join_campaign(campaign=campaign, warband=warband, by=user)
        except Refusal as refusal:
            messages.error(request, refusal.message)
        else:
            return done(request, f"{warband.name} has joined {campaign.name}.", campaign.get_absolute_url())
    warbands = user.warbands.filter(archived=False).select_related("school", "revision")
    series = Series(campaign)
    history = list(Enrolment.objects.filter(warband__owner=user).order_by("joined", "pk"))
    known = {row.warband_id for row in history if row.campaign_id == campaign.pk}
    earlier = {season.pk for season in series.earlier}
    offers = [
        (warband, membership.cannot_join(campaign, warband, series), warband.pk in known)
        for warband in warbands
    ]
    kept_for = {row.warband_id: row.kept_for for row in history}
    context = {
        "campaign": campaign,
        "is_member": Campaign.objects.with_member(user).filter(pk=campaign.pk).exists(),
        "offers": [(*offer, kept_for.get(offer[0].pk, "")) for offer in offers],
        "veterans": {row.warband_id for row in history if row.campaign_id in earlier} - known,
        "can_rejoin": any(is_known and not closed for _, closed, is_known in offers),
        "catch_up": membership.catch_up_level(campaign),
    }
    return render(request, "campaigns/join.html", context)


def _found(request: HttpRequest, campaign: Campaign, kept_for: str | None = None) -> HttpResponse:
    return founding_page(
        request,
        Catalogue(campaign.frostgrave.rules, campaign.frostgrave.library_id),
        lambda plan: membership.found_in_campaign(
            campaign=campaign, plan=plan, kept_for=kept_for, by=user_of(request)
        ),
        campaign=campaign,
        carried={} if kept_for is None else {"player": kept_for},
    )


@login_required
@once
def found(request: HttpRequest, code: str) -> HttpResponse:
    campaign = or_404(setup.campaign_with_code, code)
    return closed_invitation(request, campaign) or _found(request, campaign)


@for_organisers
@while_running
def keep(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    player = (request.POST or request.GET).get("player", "").strip()
    return _found(request, campaign, player or "A guest")


@throttled("page")
def claim(request: HttpRequest, token: str) -> HttpResponse:
    member = or_404(claims.awaiting, token)
    if request.method == "POST" and request.user.is_authenticated:
        member = claims.claim(token=token, by=user_of(request))
        return done(request, f"{member.name} is yours.", member.own_url)
    return render(request, "campaigns/claim.html", {"member": member})


def _claim_link(request: HttpRequest, campaign: Campaign, member: Member) -> str:
    route = campaign.its_kind.claim_route
    return member.claim_token and request.build_absolute_uri(reverse(route, args=[member.claim_token]))


def handling(request: HttpRequest, member: Member) -> dict[str, Any]:
    """What a side's page needs for the templates parts/keeping.html and parts/removal.html."""
    is_own = member.owner == user_of(request) and not member.kept_for
    return {
        "member": member,
        "claim_link": _claim_link(request, member.campaign, member),
        "is_own": is_own,
        "has_others": not is_own and bool(removals.others_of_its_player(member)),
    }


@for_organisers_of_any_kind
def keeping(request: HttpRequest, campaign: Campaign, member_id: UUID) -> HttpResponse:
    """Rename the player that a side is kept for, or else replace its claim link."""
    member = member_in(campaign, member_id)
    change, back = partial(claims.change_keeping, member=member), member.manage_url
    if "player" in request.POST:
        return act(
            request, lambda: change(player=request.POST["player"]), "The player's name is saved.", back
        )
    if asking := ask_first(request, lambda: claims.preview_new_link(member=member), back=back):
        return asking
    return act(request, lambda: change(new_link=True), "The old claim link no longer works.", back)


@for_members
@require_POST
def leave(request: HttpRequest, campaign: Campaign, entrant_id: UUID) -> HttpResponse:
    user = user_of(request)
    warband = warband_to_edit(user, entrant_id)
    then = warband.get_absolute_url() if warband.owner_id == user.pk else url_of("club", campaign)
    return act(
        request,
        lambda: membership.leave_campaign(campaign=campaign, warband=warband, by=user),
        f"{warband.name} has left {campaign.name}.",
        then,
    )


@for_members_of_any_kind
@require_safe
def club(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    sides = [
        (member, _claim_link(request, campaign, member))
        for member in campaign.its_kind.members(campaign=campaign.pk)
    ]
    return page(
        request,
        "club",
        campaign,
        playing=[side for side in sides if not side[0].has_left],
        left=[side for side in sides if side[0].has_left],
        bars=removals.bars_of(campaign),
        organisers=campaign.organisers.filter(is_active=True).order_by("username"),
        **club_links(request, campaign),
    )


@for_organisers_of_any_kind
def new_code(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    back = url_of("club", campaign)
    if asking := ask_first(request, lambda: setup.preview_new_code(campaign=campaign), back=back):
        return asking
    message = "The old invitation and calendar links no longer work."
    return act(request, lambda: setup.renew_code(campaign=campaign), message, back)


@for_organisers_of_any_kind
def organisers(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    if leaver := request.POST.get("remove"):
        preview = partial(membership.preview_step_down, campaign=campaign, username=leaver)
        if asking := ask_first(request, preview, back=request.path):
            return asking
        then = reverse("campaigns:list") if leaver == user_of(request).get_username() else request.path
        return act(
            request,
            lambda: membership.set_organiser(campaign=campaign, username=leaver, organises=False),
            "That organiser has stepped down.",
            then,
        )
    form = OrganiserForm(posted(request))
    if succeeds(form, lambda data: membership.set_organiser(campaign=campaign, organises=True, **data)):
        return done(request, "Added the organiser. Anyone new to the job is asked to accept.", request.path)
    form.fields["username"].widget.attrs["list"] = "members"
    members = membership.members_of(campaign)
    return page(
        request,
        "organisers",
        campaign,
        form=form,
        organisers=campaign.organisers.order_by("username"),
        appointees=campaign.appointees.all(),
        members=members,
    )


@login_required
def appointment(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    """Accepting or declining to organise, or taking on a campaign that has no organiser."""
    # Whoever has just declined may no longer see the campaign, and a second tap is no fault.
    if "decline" in request.POST and not Campaign.objects.with_member(user_of(request)).filter(
        pk=campaign_id
    ):
        return redirect("campaigns:list")
    return _appointment(request, campaign_id)


@for_members_of_any_kind
def _appointment(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    user = user_of(request)
    is_appointed = campaign.appointees.contains(user)
    if not (is_appointed or campaign.needs_an_organiser):
        messages.info(request, "There is nothing for you to accept or decline.")
        return RefusedRedirect(url_of("club", campaign))
    if request.method != "POST":
        return page(request, "appointment", campaign, is_appointed=is_appointed)
    accepts = "decline" not in request.POST
    answer = partial(
        membership.set_organiser, campaign=campaign, username=user.get_username(), organises=accepts, by=user
    )
    if accepts:
        return act(request, answer, f"You are now an organiser of {campaign.name}.", url_of("club", campaign))
    return act(request, answer, f"You declined to organise {campaign.name}.", reverse("campaigns:list"))


@for_organisers
def manage_entrant(request: HttpRequest, campaign: Campaign, entrant_id: UUID) -> HttpResponse:
    enrolment = entrant_in(campaign, entrant_id)
    if "accept" in request.POST:
        return act(
            request,
            lambda: membership.accept_warband(enrolment=enrolment),
            f"{enrolment.warband.name} is accepted as it is.",
            request.path,
        )
    if "player" in request.POST:
        return act(
            request,
            lambda: membership.keep_for(
                enrolment=enrolment, player=request.POST["player"], by=user_of(request)
            ),
            f"Send the claim link below to the player of {enrolment.warband.name}.",
            request.path,
        )
    if "withdraw" in request.POST:
        honour = one_of(enrolment.honours.all(), pk=request.POST["withdraw"])
        return act(
            request,
            lambda: setup.withdraw_honour(honour=honour),
            f"Withdrew “{honour.reason}”.",
            request.path,
        )
    form = HonourForm(posted(request))
    if succeeds(form, lambda data: setup.give_honour(enrolment=enrolment, **data)):
        return done(request, "Awarded. It now shows in the standings.", request.path)
    context = handling(request, campaign.its_kind.member(enrolment))
    return page(request, "manage_entrant", campaign, enrolment=enrolment, form=form, **context)
