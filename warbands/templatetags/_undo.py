"""A message is plain text, so the entry that its Undo button is for travels in its tags."""

from typing import NamedTuple

from django import template
from django.contrib.messages.storage.base import Message

from warbands.models import Entry

register = template.Library()


class UndoOffer(NamedTuple):
    warband_id: str
    position: str


def undo_tags(entry: Entry) -> str:
    return f"undo {entry.warband_id} {entry.position}"


@register.filter
def undo_offer(message: Message) -> UndoOffer | None:
    match (message.extra_tags or "").split():
        case ["undo", warband_id, position]:
            return UndoOffer(warband_id, position)
    return None
