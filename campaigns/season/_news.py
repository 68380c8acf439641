"""Writing a campaign's news, in the transaction that causes it. The caller holds the campaign's lock."""

from collections.abc import Iterable
from typing import Any

from campaigns.models import Campaign, Event, EventKind
from campaigns.rules._news_facts import NewsFacts
from campaigns.season._chat import is_settling, queue_for_chat


def _write(campaign: Campaign, kind: EventKind, text: str, fields: dict[str, Any]) -> Event:
    NewsFacts.model_validate(fields.get("facts", {}))  # or the campaign's file could not be imported
    return Event.objects.create(campaign_id=campaign.pk, kind=kind, text=text, **fields)


def announce(campaign: Campaign, kind: EventKind, text: str, **fields: Any) -> Event:
    event = _write(campaign, kind, text, fields)
    queue_for_chat(event)
    return event


def correct(campaign: Campaign, event: Event, text: str, **fields: Any) -> None:
    """Say that `event` was wrong, though not to a chat that will never hear it as it was."""
    correction = _write(campaign, EventKind.CORRECTION, text, fields)
    if not is_settling(event):
        queue_for_chat(correction)


def reword(event: Event, text: str, **facts: object) -> None:
    event.text, event.facts = text, event.facts | facts
    event.save(update_fields=["text", "facts"])


def withdraw(events: Iterable[Event]) -> None:
    """They leave every feed, and those that have not been posted to a chat never are."""
    Event.objects.filter(pk__in=[event.pk for event in events]).update(is_withdrawn=True)
