from django.conf import settings
from django.db import models

from campaigns.models._campaign import Campaign, Round


class Gazette(models.Model):
    """What an organiser has added to a round's issue. All the rest is written afresh from the facts."""

    campaign = models.ForeignKey(Campaign, on_delete=models.CASCADE, related_name="gazettes")
    round = models.OneToOneField(Round, on_delete=models.CASCADE, related_name="gazette")
    leader = models.TextField(blank=True)
    posted_at = models.DateTimeField(null=True)
    # Who wrote the leader, for their quota.
    changed_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, null=True, on_delete=models.SET_NULL, related_name="+"
    )

    class Meta:
        ordering = ["round__number"]
