from uuid import UUID

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from campaigns import services
from campaigns.access import campaign_to_organise, campaign_to_read
from campaigns.models import Campaign, organised_by
from campaigns.standings import standings
from common.editions import DEFAULT_EDITION, EDITIONS
from common.forms import Form, LineField, attempt, posted
from common.once import once
from common.refusals import Refusal
from common.users import user_of
from warbands.access import warband_to_edit
from warbands.catalogue import Catalogue
from warbands.views.founding import founding_page
from warbands.views.pages import or_404
from warbands.views.rules import rules_form_page, rules_page


class CampaignForm(Form):
    name = LineField(label="Campaign's name")
    edition = forms.TypedChoiceField(
        choices=EDITIONS, coerce=int, initial=DEFAULT_EDITION, widget=forms.RadioSelect
    )


class CodeForm(Form):
    code = LineField(
        label="Join code", limit=200, help_text="Your organiser has it. A pasted link works too."
    )


@login_required
def my_campaigns(request: HttpRequest) -> HttpResponse:
    form = CodeForm(posted(request))
    if campaign := attempt(form, lambda data: services.campaign_with_code(data["code"])):
        return redirect("campaigns:join", campaign.join_code)
    user = user_of(request)
    campaigns = (
        Campaign.objects.with_member(user)
        .annotate(organising=organised_by(user))
        .annotate(size=Count("enrolments"))
    )
    return render(request, "campaigns/list.html", {"form": form, "campaigns": campaigns.order_by("-created")})


@login_required
@once
def create(request: HttpRequest) -> HttpResponse:
    form = CampaignForm(posted(request))
    if campaign := attempt(form, lambda data: services.create_campaign(by=user_of(request), **data)):
        messages.success(request, f"Created {campaign.name}. Now invite the players.")
        return redirect(campaign)
    return render(request, "campaigns/create.html", {"form": form})


@login_required
@require_safe
def show_standings(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    campaign = campaign_to_read(user_of(request), campaign_id)
    invitation = request.build_absolute_uri(reverse("campaigns:join", args=[campaign.join_code]))
    context = {"campaign": campaign, "rows": standings(campaign), "invitation": invitation}
    return render(request, "campaigns/standings.html", context)


@login_required
@require_POST
def leave(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    user = user_of(request)
    campaign, warband = (
        campaign_to_read(user, campaign_id),
        warband_to_edit(user, request.POST.get("warband")),
    )
    services.leave_campaign(campaign=campaign, warband=warband, by=user)
    messages.success(request, f"{warband.name} has left {campaign.name}.")
    return redirect(warband if warband.owner_id == user.pk else campaign)


@login_required
@require_safe
def show_rules(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    campaign = campaign_to_read(user_of(request), campaign_id)
    return rules_page(
        request,
        campaign.revision,
        owner=campaign,
        edit_url=reverse("campaigns:edit_rules", args=[campaign.pk]),
    )


@login_required
@once
def edit_rules(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    user = user_of(request)
    campaign = campaign_to_organise(user, campaign_id)
    return rules_form_page(
        request,
        campaign.revision,
        lambda house_rules: services.set_campaign_rules(campaign=campaign, house_rules=house_rules, by=user),
        back=reverse("campaigns:rules", args=[campaign.pk]),
        owner=campaign,
    )


@login_required
@once
def found(request: HttpRequest, code: str) -> HttpResponse:
    campaign = or_404(services.campaign_with_code, code)
    return founding_page(
        request,
        Catalogue(campaign.revision.rules, campaign.revision.library_id),
        lambda plan: services.found_in_campaign(campaign=campaign, plan=plan, by=user_of(request)),
        campaign=campaign,
    )


def join(request: HttpRequest, code: str) -> HttpResponse:
    campaign = or_404(services.campaign_with_code, code)
    if not request.user.is_authenticated:
        return render(request, "campaigns/invitation.html", {"campaign": campaign})
    user = user_of(request)
    if request.method == "POST":
        warband = warband_to_edit(user, request.POST.get("warband"))
        try:
            services.join_campaign(campaign=campaign, warband=warband, by=user)
        except Refusal as refusal:
            messages.error(request, refusal.message)
        else:
            messages.success(request, f"{warband.name} is in {campaign.name}.")
            return redirect(campaign)
    warbands = user.warbands.filter(archived=False).select_related(
        "school", "revision", "enrolment__campaign"
    )
    context = {
        "campaign": campaign,
        "is_member": Campaign.objects.with_member(user).filter(pk=campaign.pk).exists(),
        "offers": [(warband, services.cannot_join(campaign, warband)) for warband in warbands],
    }
    return render(request, "campaigns/join.html", context)
