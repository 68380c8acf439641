from django.db import models

from common.text import NAME_LENGTH
from warbands.models.warband import RulesRevision, WarbandRow


class Report(WarbandRow):
    """One warband's side of a game, as the player reported it."""

    number = models.PositiveIntegerField()
    revision = models.ForeignKey(RulesRevision, on_delete=models.PROTECT, related_name="+")
    played_on = models.DateField()
    scenario = models.CharField(max_length=NAME_LENGTH, blank=True)
    tallies = models.JSONField(default=dict)
    awards = models.JSONField(default=list)
    treasures = models.PositiveIntegerField()
    xp_booked = models.PositiveIntegerField()

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["warband", "number"], name="one_report_for_a_game")]


class Treasure(WarbandRow):
    """A token that was left to roll later."""

    game = models.PositiveIntegerField()
    token = models.PositiveIntegerField()
    rolled = models.BooleanField(default=False)

    class Meta:
        ordering = ["game", "token"]
