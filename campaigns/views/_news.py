"""A campaign's news, for its members and as a feed."""

import re
import uuid

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.feedgenerator import Atom1Feed
from django.utils.html import linebreaks
from django.utils.text import Truncator
from django.views.decorators.http import require_POST, require_safe

from campaigns.access import one_of, published_season
from campaigns.models import Campaign, EventKind
from campaigns.services._notices import take_down_notice
from campaigns.views.pages import act, for_members_of_any_kind, for_organisers_of_any_kind, page, url_of
from common.markup import from_markdown
from common.throttle import throttled

EVENTS_A_PAGE = 40
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


@for_members_of_any_kind
@require_safe
def news(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    events = Paginator(campaign.events.standing().select_related("round"), EVENTS_A_PAGE)
    return page(request, "news", campaign, events=events.get_page(request.GET.get("page")))


@for_organisers_of_any_kind
@require_POST
def take_down(request: HttpRequest, campaign: Campaign, event_id: int) -> HttpResponse:
    notice = one_of(campaign.events.filter(kind=EventKind.NOTICE), pk=event_id)
    message = "The notice is taken down."
    return act(request, lambda: take_down_notice(notice=notice), message, url_of("news", campaign))


@require_safe
@throttled("page")
def atom(request: HttpRequest, token: str) -> HttpResponse:
    campaign = published_season(token)
    home = request.build_absolute_uri(reverse("public:standings", args=[token]))
    name = _NOT_IN_XML.sub("", campaign.name)
    feed = Atom1Feed(
        title=name,
        link=home,
        description="",
        language="en-GB",
        author_name=name,
        feed_url=request.build_absolute_uri(request.path),
        feed_guid=uuid.uuid5(campaign.pk, "news").urn,
    )
    for event in campaign.events.public().select_related("round")[:EVENTS_A_PAGE]:
        text = _NOT_IN_XML.sub("", event.text)
        link = f"{home}#news"
        if event.kind == EventKind.GAZETTE and event.round:
            link = request.build_absolute_uri(reverse("public:gazette", args=[token, event.round.number]))
        feed.add_item(
            title=Truncator(_NOT_IN_XML.sub("", event.headline)).chars(120),
            link=link,
            # A reader takes this for HTML.
            description=from_markdown(text) if event.is_notice else linebreaks(text, autoescape=True),
            unique_id=uuid.uuid5(campaign.pk, f"event {event.pk}").urn,
            pubdate=event.at,
            updateddate=event.at,
            categories=[event.kind],
        )
    return HttpResponse(feed.writeString("utf-8"), content_type=feed.content_type)
