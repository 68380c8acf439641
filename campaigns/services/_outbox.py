"""The sender's side of the outbox: claim a webhook's next message, and record what became of it.

Every write is one statement and takes no campaign's lock, so nothing is held while a message is on its way.
A claim is on the whole webhook, which keeps its posts in order however many workers there are.
"""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.conf import settings
from django.db.models import F, QuerySet
from django.utils import timezone

from campaigns.models import ChatPost, Event, PostState, Webhook
from campaigns.rules._chat_addresses import Address, read_address
from campaigns.rules._chat_answers import Delivery, Verdict
from campaigns.rules._chat_messages import Message, first_message
from common.refusals import Refusal
from common.text import printable

LEASE = timedelta(seconds=60)  # after which a killed worker's claim is anyone's
STALE = timedelta(days=1)
KEPT_FOR = timedelta(days=30)
FAILURES_BEFORE_TELLING = 4

_TEST = "This is a test from Frostledger. The campaign's news will be posted here."
_NOT_ALLOWED = "This site's host no longer allows that chat server. Paste a Discord or Slack address."


@dataclass(frozen=True)
class Lease:
    webhook: Webhook
    post: ChatPost
    address: Address
    message: Message


def back_off(failures: int) -> timedelta:
    return timedelta(seconds=min(5 * 3 ** min(failures - 1, 10), 30 * 60))


def _free(now: datetime) -> QuerySet[Webhook]:
    return Webhook.objects.filter(leased_until__lte=now, limited_until__lte=now, retry_at__lte=now)


def webhooks_due() -> list[int]:
    """Return the ids of those with something to send now, starting with whichever has waited longest."""
    now = timezone.now()
    due = ChatPost.objects.waiting().filter(due__lte=now).values("webhook")
    return list(_free(now).filter(pk__in=due).order_by("leased_until").values_list("pk", flat=True))


def claim_next(webhook_id: int) -> Lease | None:
    """Return the message to send, unless another sender has the webhook or nothing is left to say."""
    now = timezone.now()
    if not _free(now).filter(pk=webhook_id).update(leased_until=now + LEASE):
        return None
    webhook = (
        Webhook.objects.select_related("campaign").filter(pk=webhook_id, leased_until=now + LEASE).first()
    )
    if webhook is None:
        return None
    if post := _next_post(webhook, now):
        try:
            address = read_address(webhook.address, settings.CHAT_HOSTS)
        except Refusal:
            _note(webhook, post, Verdict(Delivery.STOP, _NOT_ALLOWED))
        else:
            if timezone.now() - now < LEASE / 2:  # or a busy database has left too little of it to send in
                return Lease(webhook, post, address, _message(webhook, post, address))
    _release(webhook)
    return None


def _next_post(webhook: Webhook, now: datetime) -> ChatPost | None:
    waiting = ChatPost.objects.waiting().filter(webhook=webhook)
    waiting.filter(due__lt=now - STALE).give_up("It was still waiting after a day.")
    news = waiting.exclude(event=None)
    if webhook.is_stopped:  # queued by a change that was under way as it stopped
        news.give_up(webhook.trouble)
    public = Event.objects.public().filter(campaign=webhook.campaign_id)
    news.exclude(event__in=public).delete()
    ready = waiting.filter(due__lte=now).select_related("event__campaign", "event__round")
    return ready.order_by(F("event_id").asc(nulls_first=True)).first()


def _message(webhook: Webhook, post: ChatPost, address: Address) -> Message:
    text = f"{webhook.campaign.name}: {post.event.plain_text if post.event else _TEST}"
    link = settings.SITE_URL and settings.SITE_URL + (post.event or webhook.campaign).get_absolute_url()
    return first_message(address.service, post.unsent or printable(text), link)


def record(claim: Lease, verdict: Verdict) -> None:
    """Note the answer and give up the claim. It can be repeated if the database fails part of the way."""
    if verdict.outcome is Delivery.ARRIVED:
        unsent = claim.message.unsent
        state = PostState.WAITING if unsent else PostState.POSTED
        as_claimed = ChatPost.objects.waiting().filter(pk=claim.post.pk, unsent=claim.post.unsent)
        as_claimed.update(state=state, unsent=unsent)
    _note(claim.webhook, claim.post, verdict)
    _release(claim.webhook)


def _note(webhook: Webhook, post: ChatPost, verdict: Verdict) -> None:
    now, outcome = timezone.now(), verdict.outcome
    failures = 0 if outcome is Delivery.ARRIVED else webhook.failures + 1
    # Its organiser is watching a test, and wants the answer now.
    will_retry = outcome is Delivery.TRY_AGAIN and not post.is_test
    is_lost = outcome is not Delivery.ARRIVED and not will_retry
    # An answer from an address that has since been replaced says nothing of the new one.
    is_current = _held(webhook).filter(address=webhook.address)
    if not is_current.update(
        limited_until=now + timedelta(seconds=verdict.pause),
        retry_at=now + back_off(failures) if will_retry else now,
        failures=failures,
        trouble=verdict.trouble,
        needs_attention=is_lost or failures >= FAILURES_BEFORE_TELLING,
        is_stopped=outcome is Delivery.STOP or (webhook.is_stopped and outcome is not Delivery.ARRIVED),
    ):
        return
    if outcome is Delivery.STOP:
        ChatPost.objects.filter(webhook=webhook).give_up(verdict.trouble)
    elif is_lost:
        ChatPost.objects.filter(pk=post.pk).give_up(verdict.trouble)


def _held(webhook: Webhook) -> QuerySet[Webhook]:
    """Empty once the lease has passed to another sender."""
    return Webhook.objects.filter(pk=webhook.pk, leased_until=webhook.leased_until)


def _release(webhook: Webhook) -> None:
    _held(webhook).update(leased_until=timezone.now())


def forget_old_posts() -> None:
    ChatPost.objects.filter(due__lt=timezone.now() - KEPT_FOR).delete()
