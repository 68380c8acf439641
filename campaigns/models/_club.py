"""What players say about their sides. A `member` is the id of a warband or kingdom."""

from django.conf import settings
from django.db import models

from campaigns.models._campaign import Campaign, Round


class Attendance(models.Model):
    """A side that has not answered has no row."""

    round = models.ForeignKey(Round, on_delete=models.CASCADE, related_name="attendance")
    member = models.UUIDField()
    coming = models.BooleanField()

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["round", "member"], name="one_answer_for_a_round")]


class PublicRoster(models.Model):
    """That the public page may show a side's roster. It holds only while `user` owns the side."""

    campaign = models.ForeignKey(Campaign, on_delete=models.CASCADE, related_name="public_rosters")
    member = models.UUIDField()
    user = models.ForeignKey(settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "member"], name="a_roster_is_shown_once")]
