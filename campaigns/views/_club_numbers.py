"""A campaign's own numbers, and the way to them from the reference."""

from urllib.parse import urlencode

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from campaigns.models import Campaign
from campaigns.services._club_numbers import set_campaign_numbers
from campaigns.views.pages import for_organisers, url_of, while_running
from common.books import book_named
from common.editions import EDITIONS
from common.users import user_of
from warbands.models import Warband
from warbands.views._club_numbers import numbers_page


@for_organisers
@while_running
def numbers(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    return numbers_page(
        request,
        campaign.frostgrave.rules,
        lambda changes: set_campaign_numbers(campaign=campaign, changes=changes, by=user_of(request)),
        back=url_of("rules", campaign),
        owner=campaign,
    )


@login_required
@require_safe
def whose(request: HttpRequest) -> HttpResponse:
    """Ask which of the player's campaigns and lone warbands is to have the numbers that the address names."""
    user, book = user_of(request), book_named(request.GET.get("book", ""))
    editions = [
        n for n in EDITIONS if request.GET.get("edition", str(n)) == str(n) and (not book or book.suits(n))
    ]
    wanted = urlencode(
        {name: request.GET[name] for name in ("book", "shelf", "entry") if name in request.GET}
    )
    campaigns = Campaign.objects.filter(organisers=user, ended_on=None, revision__edition__in=editions)
    warbands = Warband.objects.filter(
        owner=user, archived=False, revision__library__owner=user, revision__edition__in=editions
    )
    places = [(each.name, "Every warband in this campaign", url_of("numbers", each)) for each in campaigns]
    places += [
        (each.name, "Only this warband", reverse("warbands:numbers", args=[each.pk])) for each in warbands
    ]
    if len(places) == 1:
        return redirect(f"{places[0][2]}?{wanted}")
    edition = EDITIONS[editions[0]] if len(editions) == 1 else ""
    return render(
        request, "rules/whose_numbers.html", {"places": places, "wanted": wanted, "edition": edition}
    )
