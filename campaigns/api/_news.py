"""The news of a campaign of any kind, and its organisers' notices."""

from datetime import datetime
from typing import Any
from uuid import UUID

from django.http import HttpRequest
from ninja import Router
from pydantic import BaseModel

from campaigns.access import campaign_to_organise, campaign_to_read, one_of
from campaigns.models import Event, EventKind
from campaigns.services import _notices
from common.api import Body
from common.numbers import check_range
from common.users import user_of

router = Router(tags=["News, for either kind of campaign"])

_MOST_EVENTS = 200


class NoticeIn(Body):
    text: str
    members_only: bool = False


class EventOut(BaseModel):
    id: int
    kind: str
    text: str
    at: datetime
    facts: dict[str, Any]
    round: int | None
    game: UUID | None
    member: UUID | None
    members_only: bool


def _event_out(event: Event) -> EventOut:
    others = {"round": event.round.number if event.round else None, "members_only": event.is_private}
    return EventOut.model_validate(vars(event) | others)


@router.get("/{campaign_id}/events", response=list[EventOut])
def list_events(request: HttpRequest, campaign_id: str, page: int = 1) -> list[EventOut]:
    """Newest first, 200 to a page."""
    events = (
        campaign_to_read(user_of(request), campaign_id, any_kind=True)
        .events.standing()
        .select_related("round")
    )
    first = (check_range(page, 1, 10**6, what="The page") - 1) * _MOST_EVENTS
    return list(map(_event_out, events[first : first + _MOST_EVENTS]))


@router.post("/{campaign_id}/notices", response=EventOut)
def post_notice(request: HttpRequest, campaign_id: str, body: NoticeIn) -> EventOut:
    campaign = campaign_to_organise(user_of(request), campaign_id, any_kind=True)
    return _event_out(_notices.post_notice(campaign=campaign, by=user_of(request), **dict(body)))


@router.delete("/{campaign_id}/notices/{event_id}", response=EventOut)
def take_down_notice(request: HttpRequest, campaign_id: str, event_id: int) -> EventOut:
    campaign = campaign_to_organise(user_of(request), campaign_id, any_kind=True)
    notice = one_of(campaign.events.filter(kind=EventKind.NOTICE), pk=event_id)
    _notices.take_down_notice(notice=notice)
    return _event_out(notice)
