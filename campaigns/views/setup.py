"""Starting a campaign, and the organiser's settings."""

from collections import Counter
from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from campaigns.forms.setup import CampaignForm, CodeForm, ScoringForm, SettingsForm
from campaigns.kinds import every_kind
from campaigns.models import Campaign, organised_by
from campaigns.services import _ending, membership, setup
from campaigns.views.pages import (
    act,
    done,
    for_members,
    for_organisers,
    for_organisers_of_any_kind,
    page,
    url_of,
    while_running,
)
from common._usual_edition import remembers_edition, usual_edition
from common.confirming import ask_first
from common.editions import EDITIONS
from common.forms import attempt, posted, succeeds
from common.once import once
from common.users import user_of
from warbands.forms._books import BookChoice
from warbands.views._books import books_page
from warbands.views.rules import rules_form_page, rules_page


@login_required
def my_campaigns(request: HttpRequest) -> HttpResponse:
    form = CodeForm(posted(request))
    if campaign := attempt(form, lambda data: setup.campaign_with_code(data["code"])):
        return redirect("campaigns:join", campaign.join_code)
    user = user_of(request)
    campaigns = Campaign.objects.with_member(user).annotate(organising=organised_by(user))
    sizes: Counter[UUID] = Counter()
    for kind in every_kind():
        sizes.update(
            kind.present().filter(campaign__in=campaigns.values("pk")).values_list("campaign", flat=True)
        )
    listed = [(campaign, sizes[campaign.pk]) for campaign in campaigns.order_by("-created")]
    return render(request, "campaigns/list.html", {"form": form, "campaigns": listed})


@remembers_edition
@login_required
@once
def create(request: HttpRequest) -> HttpResponse:
    form = CampaignForm(posted(request), initial={"edition": usual_edition(request)})
    books = BookChoice.sent(request.POST or request.GET, max(EDITIONS))
    if campaign := attempt(
        form, lambda data: setup.create_campaign(by=user_of(request), house_rules=books.house_rules(), **data)
    ):
        return done(request, f"Created {campaign.name}.", campaign.get_absolute_url())
    return render(request, "campaigns/create.html", {"form": form, "books": books})


@for_organisers_of_any_kind
def settings(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    form = SettingsForm(
        posted(request), initial={name: getattr(campaign, name) for name in SettingsForm.base_fields}
    )
    for name in campaign.its_kind.unused_settings:
        del form.fields[name]
    if succeeds(form, lambda data: setup.edit_campaign(campaign=campaign, **data)):
        return done(request, "The settings are saved.", url_of("organise", campaign))
    return page(request, "settings", campaign, form=form, unreported=campaign.its_kind.unreported(campaign))


@for_organisers
def scoring(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    form = ScoringForm(posted(request), scoring=campaign.scoring)
    if succeeds(form, lambda data: setup.edit_campaign(campaign=campaign, scoring=data)):
        return done(request, "Saved the ranking, and updated the standings.", url_of("table", campaign))
    return page(request, "scoring", campaign, form=form)


@for_organisers_of_any_kind
@require_POST
def end(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    back = url_of("settings", campaign)
    if asking := ask_first(request, lambda: _ending.preview_ending(campaign=campaign), back=back):
        return asking
    service, verb = (
        (membership.reopen_campaign, "is open again")
        if "reopen" in request.POST
        else (membership.end_campaign, "has ended")
    )
    return act(
        request,
        lambda: service(campaign=campaign, by=user_of(request)),
        f"{campaign.name} {verb}.",
        campaign.get_absolute_url(),
    )


@for_members
@require_safe
def show_rules(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    edit_url = "" if campaign.ended_on else url_of("edit_rules", campaign)
    return rules_page(
        request,
        campaign.frostgrave,
        owner=campaign,
        books_url=edit_url and url_of("books", campaign),
        edit_url=edit_url,
    )


@for_organisers
@while_running
def edit_rules(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    return rules_form_page(
        request,
        campaign.frostgrave,
        lambda house_rules: setup.set_campaign_rules(
            campaign=campaign, house_rules=house_rules, by=user_of(request)
        ),
        back=url_of("rules", campaign),
        owner=campaign,
    )


@for_organisers
@while_running
def choose_books(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    return books_page(
        request,
        campaign.frostgrave,
        lambda **chosen: setup.set_campaign_books(campaign=campaign, by=user_of(request), **chosen),
        back=url_of("rules", campaign),
        owner=campaign,
    )
