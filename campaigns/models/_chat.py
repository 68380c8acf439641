from django.db import models
from django.utils import timezone

from campaigns.models._campaign import Campaign
from campaigns.models._news import Event


class Webhook(models.Model):
    """Where a campaign's news is posted. Anyone with `address` can post there, so nothing shows it."""

    campaign = models.OneToOneField(Campaign, on_delete=models.CASCADE, related_name="webhook")
    address = models.TextField()
    service = models.CharField(max_length=10)  # a key of `campaigns.rules._chat_messages.SERVICES`
    kinds = models.JSONField(default=list)
    connected = models.DateTimeField(default=timezone.now)

    # Nothing is sent until all three have passed: a sender's claim, the service's rate limit, the back-off.
    leased_until = models.DateTimeField(default=timezone.now)
    limited_until = models.DateTimeField(default=timezone.now)
    retry_at = models.DateTimeField(default=timezone.now)

    # What has gone wrong since the last message that arrived.
    failures = models.PositiveIntegerField(default=0)
    trouble = models.TextField(blank=True)
    needs_attention = models.BooleanField(default=False)
    is_stopped = models.BooleanField(default=False)


class PostState(models.TextChoices):
    WAITING = "waiting", "Waiting"
    POSTED = "posted", "Posted"
    FAILED = "failed", "Not posted"


class ChatPostQuerySet(models.QuerySet["ChatPost"]):
    def waiting(self) -> "ChatPostQuerySet":
        return self.filter(state=PostState.WAITING)

    def give_up(self, reason: str) -> None:
        self.waiting().update(state=PostState.FAILED, reason=reason, unsent="")


class ChatPost(models.Model):
    """A row of the outbox: an event to post or, with none, a test."""

    webhook = models.ForeignKey(Webhook, on_delete=models.CASCADE, related_name="posts")
    event = models.ForeignKey(Event, null=True, on_delete=models.CASCADE, related_name="+")
    due = models.DateTimeField(default=timezone.now)
    state = models.CharField(max_length=7, choices=PostState, default=PostState.WAITING)
    reason = models.TextField(blank=True)  # why it failed
    # The rest of a long text, once its first message has gone.
    unsent = models.TextField(blank=True)

    objects = ChatPostQuerySet.as_manager()

    class Meta:
        indexes = [models.Index(fields=["state", "due"])]

    @property
    def is_test(self) -> bool:
        return self.event_id is None
