"""What an organiser does with a campaign's chat. None of it touches the network: see `_outbox`."""

from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from campaigns.models import Campaign, ChatPost, Event, EventKind, PostState, Webhook
from campaigns.rules._chat_addresses import read_address
from campaigns.rules._chat_messages import SERVICES, Service
from campaigns.services.setup import locked
from common.confirming import Loss
from common.refusals import Busy, Refusal
from common.text import counted
from common.throttle import within_limit

TESTS_AN_HOUR = 10
POSTS_SHOWN = 10
_OVERDUE = timedelta(minutes=2)


@dataclass(frozen=True, kw_only=True)
class ChatStatus:
    """All that a page or the API may say of a webhook."""

    service: Service | None = None
    connected: datetime | None = None
    kinds: list[str] = field(default_factory=list)
    trouble: str = ""
    is_stopped: bool = False
    waiting: int = 0
    next_try: datetime | None = None
    posts: list[ChatPost] = field(default_factory=list)  # the latest, newest first


def chat_status(campaign: Campaign) -> ChatStatus:
    webhook = Webhook.objects.filter(campaign=campaign.pk).first()
    if webhook is None:
        return ChatStatus()
    public = Event.objects.public().filter(campaign=campaign.pk)
    posts = webhook.posts.filter(Q(event=None) | Q(event__in=public))
    dues = list(posts.filter(state=PostState.WAITING).values_list("due", flat=True))
    next_try = max(min(dues), webhook.retry_at, webhook.limited_until) if dues else None
    trouble = webhook.trouble
    if next_try and next_try < timezone.now() - _OVERDUE and not settings.DEMO:
        trouble = "Nothing is sending the posts. Tell this site's host, who must run `frostledger serve`."
        next_try = None
    return ChatStatus(
        service=SERVICES[webhook.service],
        connected=webhook.connected,
        kinds=webhook.kinds,
        trouble=trouble,
        is_stopped=webhook.is_stopped,
        waiting=len(dues),
        next_try=next_try,
        posts=list(posts.select_related("event").order_by("-pk")[:POSTS_SHOWN]),
    )


def _webhook_of(campaign: Campaign) -> Webhook:
    if webhook := Webhook.objects.filter(campaign=campaign.pk).first():
        return webhook
    raise Refusal(f"{campaign.name} has no chat connected. Paste a webhook's address first.")


def _in_order(kinds: Collection[str]) -> list[str]:
    return [kind for kind in EventKind.values if kind in kinds]


@transaction.atomic
def connect_chat(*, campaign: Campaign, address: str, kinds: Collection[EventKind] | None = None) -> None:
    """Posts that are waiting go to the new address. With no `kinds` they stay as they are: at first, all."""
    read = read_address(address, settings.CHAT_HOSTS)
    locked(campaign)
    now = timezone.now()
    webhook, _ = Webhook.objects.get_or_create(campaign_id=campaign.pk, defaults={"kinds": EventKind.values})
    row = Webhook.objects.filter(pk=webhook.pk)  # not saved whole, since a sender may hold its lease
    if webhook.address != read.secret:
        row.update(address=read.secret, service=read.service.key, connected=now, limited_until=now)
    row.update(retry_at=now, failures=0, trouble="", needs_attention=False, is_stopped=False)
    if kinds is not None:
        choose_posts(campaign=campaign, kinds=kinds)


@transaction.atomic
def choose_posts(*, campaign: Campaign, kinds: Collection[EventKind]) -> None:
    """Waiting posts of any other kind are taken back."""
    webhook = _webhook_of(locked(campaign))
    webhook.kinds = _in_order(kinds)
    webhook.save(update_fields=["kinds"])
    webhook.posts.filter(state=PostState.WAITING, event__isnull=False).exclude(event__kind__in=kinds).delete()


@transaction.atomic
def send_test(*, campaign: Campaign) -> None:
    """It goes ahead of the news and of any back-off, and tries a stopped webhook again."""
    webhook = _webhook_of(locked(campaign))
    if not webhook.posts.filter(state=PostState.WAITING, event=None).exists():
        # The services bar a site that keeps trying a dead webhook, which would silence its other clubs.
        if not within_limit(f"chat test {campaign.pk}", TESTS_AN_HOUR, minutes=60):
            raise Busy(f"A campaign can send {TESTS_AN_HOUR} tests an hour. Try again later.")
        webhook.posts.create()
    Webhook.objects.filter(pk=webhook.pk).update(retry_at=timezone.now())


def preview_disconnecting(*, campaign: Campaign) -> Loss:
    webhook = _webhook_of(campaign)
    waiting = chat_status(campaign).waiting
    return Loss(
        question=f"Stop posting to {SERVICES[webhook.service].name}?",
        action="Disconnect the chat",
        going=[
            "The webhook's address, which you would have to paste again",
            *([f"{counted(waiting, 'post')} waiting to be sent"] if waiting else []),
        ],
        staying=["The campaign's news on this site", "Everything that is already in the chat"],
    )


@transaction.atomic
def disconnect_chat(*, campaign: Campaign) -> None:
    Webhook.objects.filter(campaign=locked(campaign)).delete()


def carry_chat_over(*, ended: Campaign, following: Campaign) -> None:
    """A new season posts where the last one did, since nobody can read the address to paste it again."""
    for webhook in Webhook.objects.filter(campaign=ended.pk, is_stopped=False):
        Webhook.objects.create(
            campaign_id=following.pk, address=webhook.address, service=webhook.service, kinds=webhook.kinds
        )
