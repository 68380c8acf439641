"""Campaigns that follow each other, and the invitations from one to the next."""

import uuid

from django.db import models

from campaigns.models._campaign import Campaign


class SeasonLink(models.Model):
    """A campaign's place in a series. No row points at another, so a deleted season only leaves a gap."""

    campaign = models.OneToOneField(
        Campaign, primary_key=True, on_delete=models.CASCADE, related_name="season_link"
    )
    series = models.UUIDField(default=uuid.uuid4)
    number = models.PositiveIntegerField(default=1)
    # Whether sides from the seasons before may play on in it.
    veterans = models.BooleanField(default=False)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["series", "number"], name="one_season_for_a_number")]


class Reply(models.TextChoices):
    NONE = "", "Invited"
    TAKEN_UP = "taken_up", "Playing"
    DECLINED = "declined", "Not playing"  # which its player can still take up
    WITHDRAWN = "withdrawn", "Withdrawn"


class Invitation(models.Model):
    """For whoever has a side of the last season now, so it follows a claim. Organisers answer a kept one."""

    campaign = models.ForeignKey(Campaign, on_delete=models.CASCADE, related_name="invitations")
    last_season = models.ForeignKey(Campaign, on_delete=models.CASCADE, related_name="+")
    # The id of the warband or kingdom, and its id in `campaign` once it has come along as a veteran.
    member = models.UUIDField(db_index=True)
    veteran = models.UUIDField(null=True, db_index=True)
    reply = models.CharField(max_length=10, choices=Reply, blank=True)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["campaign", "member"], name="one_invitation_for_a_side")
        ]
