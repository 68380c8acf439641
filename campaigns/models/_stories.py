import uuid

from django.conf import settings
from django.db import models
from django.utils import timezone

from campaigns.models._campaign import Campaign
from common.text import REASON_LENGTH


class Picture(models.Model):
    """A photo in a campaign's gallery."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    campaign = models.ForeignKey(Campaign, on_delete=models.CASCADE, related_name="pictures")
    # Who sent it, and whose quota it counts towards.
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="+")
    # The game or battle that it shows, and the warband or kingdom whose account it belongs to.
    game = models.UUIDField(null=True, db_index=True)
    member = models.UUIDField(null=True)
    caption = models.CharField(max_length=REASON_LENGTH, blank=True)
    # Whether its owner lets the public page show it.
    is_public = models.BooleanField(default=False)
    jpeg = models.BinaryField()
    width = models.PositiveIntegerField()
    height = models.PositiveIntegerField()
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["created", "id"]
