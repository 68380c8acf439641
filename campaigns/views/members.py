from functools import partial
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from campaigns.access import campaign_to_read, entrant_in, one_of
from campaigns.forms.setup import HonourForm, OrganiserForm
from campaigns.models import Campaign
from campaigns.services import membership, setup
from campaigns.views.pages import (
    act,
    club_links,
    done,
    fetching,
    for_members,
    for_organisers,
    for_organisers_of_any_kind,
    page,
    url_of,
)
from common.forms import posted, succeeds
from common.once import RefusedRedirect, once
from common.refusals import Refusal
from common.throttle import throttled
from common.users import user_of
from warbands.access import warband_to_edit
from warbands.catalogue import Catalogue
from warbands.views.founding import founding_page
from warbands.views.pages import or_404


@throttled("page")
def join(request: HttpRequest, code: str) -> HttpResponse:
    campaign = or_404(setup.campaign_with_code, code)
    if campaign.is_kingdoms and request.user.is_authenticated:
        return redirect("kingdoms:found", campaign.join_code)
    if not request.user.is_authenticated:
        return render(request, "campaigns/invitation.html", {"campaign": campaign})
    user = user_of(request)
    if request.method == "POST":
        warband = warband_to_edit(user, request.POST.get("warband"))
        try:
            membership.join_campaign(campaign=campaign, warband=warband, by=user)
        except Refusal as refusal:
            messages.error(request, refusal.message)
        else:
            return done(request, f"{warband.name} is in {campaign.name}.", campaign.get_absolute_url())
    warbands = user.warbands.filter(archived=False).select_related("school", "revision")
    context = {
        "campaign": campaign,
        "is_member": Campaign.objects.with_member(user).filter(pk=campaign.pk).exists(),
        "offers": [(warband, membership.cannot_join(campaign, warband)) for warband in warbands],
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
    return _found(request, or_404(setup.campaign_with_code, code))


@for_organisers
def keep(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    player = (request.POST or request.GET).get("player", "").strip()
    return _found(request, campaign, player or "A guest")


@throttled("page")
def claim(request: HttpRequest, token: str) -> HttpResponse:
    enrolment = or_404(membership.awaiting_claim, token)
    if request.method == "POST" and request.user.is_authenticated:
        warband = membership.claim_warband(token=token, by=user_of(request))
        return done(request, f"{warband.name} is yours.", warband.get_absolute_url())
    return render(request, "campaigns/claim.html", {"enrolment": enrolment})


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


@for_members
@require_safe
def club(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    return page(
        request,
        "club",
        campaign,
        entrants=campaign.enrolments.listed()
        .select_related("warband__owner", "warband__school")
        .order_by("warband__name"),
        organisers=campaign.organisers.order_by("username"),
        **club_links(request, campaign),
    )


@for_organisers_of_any_kind
@require_POST
def new_code(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    message = "The old invitation and calendar links no longer work."
    return act(request, lambda: setup.renew_code(campaign=campaign), message, url_of("club", campaign))


@for_organisers_of_any_kind
def organisers(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    if leaver := request.POST.get("remove"):
        then = reverse("campaigns:list") if leaver == user_of(request).get_username() else request.path
        return act(
            request,
            lambda: membership.set_organiser(campaign=campaign, username=leaver, organises=False),
            "That organiser has stepped down.",
            then,
        )
    form = OrganiserForm(posted(request))
    if succeeds(form, lambda data: membership.set_organiser(campaign=campaign, organises=True, **data)):
        return done(request, "They can organise it now. Anyone new is asked to accept.", request.path)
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


@fetching(partial(campaign_to_read, any_kind=True))
def _appointment(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    user = user_of(request)
    is_appointed = campaign.appointees.contains(user)
    if not (is_appointed or campaign.needs_an_organiser):
        messages.info(request, "No answer is needed from you now.")
        return RefusedRedirect(url_of("club", campaign))
    if request.method != "POST":
        return page(request, "appointment", campaign, is_appointed=is_appointed)
    accepts = "decline" not in request.POST
    answer = partial(
        membership.set_organiser, campaign=campaign, username=user.get_username(), organises=accepts, by=user
    )
    if accepts:
        return act(request, answer, f"You organise {campaign.name}.", url_of("club", campaign))
    return act(request, answer, f"You do not organise {campaign.name}.", reverse("campaigns:list"))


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
            f"{enrolment.warband.name} is kept for its player.",
            request.path,
        )
    if "withdraw" in request.POST:
        honour = one_of(enrolment.honours.all(), pk=request.POST["withdraw"])
        return act(request, honour.delete, f"Withdrew “{honour.reason}”.", request.path)
    form = HonourForm(posted(request))
    if succeeds(form, lambda data: setup.give_honour(enrolment=enrolment, **data)):
        return done(request, "That is in the standings now.", request.path)
    claim_link = enrolment.claim_token and request.build_absolute_uri(
        reverse("campaigns:claim", args=[enrolment.claim_token])
    )
    return page(request, "manage_entrant", campaign, enrolment=enrolment, form=form, claim_link=claim_link)
