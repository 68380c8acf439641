import uuid

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from campaigns.models._campaign import Campaign
from common._portraits import Portrayal
from common.text import REASON_LENGTH


class GameAccount(models.Model):
    """One side's account of a game or battle. Its photos are the pictures with the same game and member."""

    campaign = models.ForeignKey(Campaign, on_delete=models.CASCADE, related_name="accounts")
    # Bare ids, since they name rows of either kind of campaign, and an account outlasts its game.
    game = models.UUIDField(db_index=True)
    member = models.UUIDField()
    game_title = models.TextField(blank=True)
    text = models.TextField(blank=True)
    # Nobody, for one from a file.
    written_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, null=True, on_delete=models.SET_NULL, related_name="+"
    )
    # What an organiser has taken down, to tell its player until they next save it.
    photos_taken_down = models.PositiveIntegerField(default=0)
    text_taken_down = models.BooleanField(default=False)
    changed = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["campaign", "game", "member"], name="one_account_for_a_side")
        ]

    def get_absolute_url(self) -> str:
        return reverse("campaigns:account", args=[self.campaign_id, self.game, self.member])


class Picture(models.Model):
    """A photo in a campaign's gallery."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    campaign = models.ForeignKey(Campaign, on_delete=models.CASCADE, related_name="pictures")
    # Who sent it, and whose quota it counts towards. One from a file has none, and counts for the importer.
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, null=True, on_delete=models.CASCADE, related_name="+")
    # The game or battle that it shows, and the warband or kingdom whose account it belongs to.
    game = models.UUIDField(null=True, db_index=True)
    member = models.UUIDField(null=True)
    caption = models.CharField(max_length=REASON_LENGTH, blank=True)
    # Whether its owner lets the public page show it.
    is_public = models.BooleanField(default=False)
    jpeg = models.BinaryField()
    width = models.PositiveIntegerField()
    height = models.PositiveIntegerField()
    large = models.BinaryField(null=True)
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["created", "id"]

    def get_absolute_url(self) -> str:
        return reverse("campaigns:picture", args=[self.campaign_id, self.pk])


class Portrait(Portrayal):
    """The banner and story of a kingdom, or of a warband that has finished. With no member, the crest."""

    campaign = models.ForeignKey(Campaign, on_delete=models.CASCADE, related_name="portraits")
    member = models.UUIDField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign", "member"], name="one_portrait_for_a_side"),
            models.UniqueConstraint(
                fields=["campaign"], condition=models.Q(member=None), name="one_crest_for_a_campaign"
            ),
        ]
