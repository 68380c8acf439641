"""Writing a campaign's news, in the transaction that causes it. The caller holds the campaign's lock."""

from collections.abc import Iterable
from typing import Any

from campaigns.models import Campaign, Event, EventKind
from campaigns.season._chat import is_settling, queue_for_chat


def announce(campaign: Campaign, kind: EventKind, text: str, **fields: Any) -> Event:
    event = Event.objects.create(campaign_id=campaign.pk, kind=kind, text=text, **fields)
    queue_for_chat(event)
    return event


def correct(campaign: Campaign, event: Event, text: str, **fields: Any) -> None:
    """Say that `event` was wrong, though not to a chat that will never hear it as it was."""
    correction = Event.objects.create(campaign_id=campaign.pk, kind=EventKind.CORRECTION, text=text, **fields)
    if not is_settling(event):
        queue_for_chat(correction)


def reword(event: Event, text: str, **facts: object) -> None:
    event.text, event.facts = text, event.facts | facts
    event.save(update_fields=["text", "facts"])


def withdraw(events: Iterable[Event]) -> None:
    """They leave every feed, and those that have not been posted to a chat never are."""
    Event.objects.filter(pk__in=[event.pk for event in events]).update(is_withdrawn=True)
