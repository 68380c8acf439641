"""The gazette's pages, for members and for the public, and the yearbook."""

from base64 import b64encode
from collections.abc import Callable
from functools import partial
from typing import Any

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from campaigns.access import one_of, published_season
from campaigns.models import Campaign, Gazette
from campaigns.printing._bindery import gazette_response, yearbook_response
from campaigns.printing._gazette import issue_data
from campaigns.rules._issue import Issue
from campaigns.season._gazette import Chronicle
from campaigns.services import _gazette as services
from campaigns.views.pages import act, done, for_members_of_any_kind, for_organisers_of_any_kind, page, url_of
from common._writing import revision_of
from common.fonts import font_warning
from common.forms import Form, NotesField, posted, succeeds
from common.pdf import paper_of
from common.throttle import throttled
from common.users import user_of

MOST_HEADLINES = 30  # on the list, where older issues go by their numbers
_LONG_HEADLINE = 48

# Gives the address of a route, for members or for the public.
Address = Callable[..., str]


class LeaderForm(Form):
    leader = NotesField(
        label="The editorial",
        help_text=f"Up to {services.LEADER_LENGTH:,} characters. **Bold** and *italic* work.",
    )
    seen = forms.CharField(required=False, widget=forms.HiddenInput)


def _address(namespace: str, key: object, route: str, *args: object) -> str:
    return reverse(f"{namespace}:{route}", args=[key, *args])


def _newspaper(chronicle: Chronicle, found: Issue, address: Address) -> dict[str, Any]:
    earlier, later = chronicle.neighbours(found.number or 0)
    drawing = found.illustration and b64encode(found.illustration.svg.encode()).decode()
    photos = [(photo, address("picture", photo.id)) for photo in found.photos]
    return {
        "campaign": chronicle.campaign,
        "title": chronicle.title,
        "motto": chronicle.motto,
        "issue": found,
        "is_long_headline": len(found.headline) > _LONG_HEADLINE,
        "front_photo": next(iter(photos), None),
        "photos": photos[1:],
        "drawing": drawing and f"data:image/svg+xml;base64,{drawing}",
        "pdf": address("gazette_pdf", found.number),
        "earlier": earlier and (earlier, address("gazette", earlier)),
        "later": later and (later, address("gazette", later)),
    }


@for_members_of_any_kind
@require_safe
def back_issues(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    chronicle = Chronicle(campaign)
    rounds = [(place, each.round) for place, each in enumerate(chronicle.periods) if each.round][::-1]
    return page(
        request,
        "gazettes",
        campaign,
        title=chronicle.title,
        issues=[chronicle.write(place, illustrated=False) for place, _ in rounds[:MOST_HEADLINES]],
        older=[round_.number for _, round_ in rounds[MOST_HEADLINES:]],
        font_warning=font_warning(campaign.name, list(chronicle.names.values())) if campaign.ended_on else "",
    )


@for_members_of_any_kind
@require_safe
def issue(request: HttpRequest, campaign: Campaign, round_number: int) -> HttpResponse:
    round_, chronicle = one_of(campaign.rounds.all(), number=round_number), Chronicle(campaign)
    if (found := chronicle.issue(round_number)) is None:
        return page(request, "gazette_to_come", campaign, round=round_)
    context = _newspaper(chronicle, found, partial(_address, "campaigns", campaign.pk))
    game_urls = {game.id: game.url for game in chronicle.games}
    return page(
        request,
        "gazette",
        results=[(result, game_urls[result.game]) for result in found.results],
        font_warning=font_warning(
            campaign.name, issue_data(found, {}), [each.caption for each in found.photos]
        ),
        is_public=campaign.published and campaign.shows_season,
        **context,
    )


@for_organisers_of_any_kind
def leader(request: HttpRequest, campaign: Campaign, round_number: int) -> HttpResponse:
    round_ = one_of(campaign.rounds.all(), number=round_number)
    standing = Gazette.objects.filter(round=round_).values_list("leader", flat=True).first() or ""
    form, version = LeaderForm(posted(request), initial={"leader": standing}), revision_of(standing)

    def save(data: dict[str, Any]) -> None:
        services.set_leader(
            round_=round_, leader=data["leader"], replaces=data["seen"] or None, by=user_of(request)
        )

    if succeeds(form, save):
        return done(request, "The editorial is saved.", url_of("gazette", campaign, round_number))
    has_changed = form.is_bound and form.data.get("seen") not in (None, "", version)
    context = {
        "round": round_,
        "form": form,
        "seen": version,
        "standing": standing,
        "has_changed": has_changed,
    }
    return page(request, "gazette_leader", campaign, **context)


@for_organisers_of_any_kind
@require_POST
def post(request: HttpRequest, campaign: Campaign, round_number: int) -> HttpResponse:
    round_, then = (
        one_of(campaign.rounds.all(), number=round_number),
        url_of("gazette", campaign, round_number),
    )
    if "take_down" in request.POST:
        return act(
            request, partial(services.take_down_issue, round_=round_), "The issue is taken down.", then
        )
    return act(request, partial(services.post_issue, round_=round_), "The issue is posted.", then)


@for_members_of_any_kind
@require_safe
def issue_pdf(request: HttpRequest, campaign: Campaign, round_number: int) -> HttpResponse:
    one_of(campaign.rounds.all(), number=round_number)
    chronicle = Chronicle(campaign)
    if (found := chronicle.issue(round_number)) is None:
        raise services.no_issue(round_number)
    return gazette_response(chronicle, found, paper=paper_of(request))


@for_members_of_any_kind
@require_safe
def yearbook(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    return yearbook_response(campaign, paper=paper_of(request))


def _posted(token: str, number: int) -> tuple[Chronicle, Issue]:
    campaign = published_season(token)
    one_of(campaign.gazettes.exclude(posted_at=None), round__number=number)  # before any games are read
    chronicle = Chronicle(campaign, for_public=True)
    if (found := chronicle.issue(number)) is None:
        raise Http404
    return chronicle, found


@require_safe
@throttled("page")
def public_issue(request: HttpRequest, token: str, round_number: int) -> HttpResponse:
    chronicle, found = _posted(token, round_number)
    context = _newspaper(chronicle, found, partial(_address, "public", token))
    results = [(result, "") for result in found.results]
    return render(request, "campaigns/public_gazette.html", context | {"results": results})


@require_safe
@throttled("file")
def public_pdf(request: HttpRequest, token: str, round_number: int) -> HttpResponse:
    return gazette_response(*_posted(token, round_number), paper=paper_of(request))
