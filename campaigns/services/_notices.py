"""The organisers' notices, which are news like any other."""

from django.db import transaction

from campaigns.models import Campaign, Event, EventKind
from campaigns.season._news import announce, withdraw
from campaigns.services.setup import locked
from common.refusals import Refusal
from common.text import clean_notes
from common.users import User


@transaction.atomic
def post_notice(*, campaign: Campaign, text: str, members_only: bool = False, by: User) -> Event:
    if not (text := clean_notes(text, field="text")):
        raise Refusal("Write the notice first.", field="text")
    return announce(locked(campaign), EventKind.NOTICE, text, is_private=members_only, changed_by=by)


@transaction.atomic
def take_down_notice(*, notice: Event) -> None:
    locked(notice.campaign)
    withdraw([notice])
