"""Putting news in the outbox, and telling organisers when it is not getting out."""

from datetime import timedelta

from django.urls import reverse
from django.utils import timezone

from campaigns.models import ChatPost, Event, Webhook
from campaigns.season._task import Task
from common.users import User

# Time for a slip to be undone, or for the next level to join the first, before the chat hears of it.
SETTLING = timedelta(seconds=20)
# A post that is nearer than this may go before the transaction that changes it is kept.
_TOO_NEAR = timedelta(seconds=2)


def queue_for_chat(event: Event) -> None:
    """The caller holds the campaign's lock. Nothing is sent unless its transaction is kept."""
    working = Webhook.objects.filter(campaign=event.campaign_id, is_stopped=False)
    for webhook_id, kinds in working.values_list("pk", "kinds"):
        if event.kind in kinds and not event.is_private:
            ChatPost.objects.create(webhook_id=webhook_id, event=event, due=timezone.now() + SETTLING)


def is_settling(event: Event) -> bool:
    """Whether the chat is sure to hear of it only as it stands after this transaction."""
    return ChatPost.objects.waiting().filter(event=event, due__gt=timezone.now() + _TOO_NEAR).exists()


def chat_tasks(user: User) -> list[Task]:
    failing = Webhook.objects.filter(needs_attention=True, campaign__organisers=user, campaign__ended_on=None)
    return [
        Task(
            webhook.campaign,
            "News is not reaching the chat",
            "",
            reverse("campaigns:chat", args=[webhook.campaign_id]),
        )
        for webhook in failing.exclude(campaign__appointees=user).select_related("campaign").order_by("pk")
    ]
