from functools import cached_property

from django.db import models

from common.text import NAME_LENGTH
from warbands.models.figures import Figure
from warbands.models.warband import RulesRevision, WarbandRow
from warbands.rules.stats import describe_mods
from warbands.rules.traits import Boon, read_traits


class Report(WarbandRow):
    """One warband's side of a game, as the player reported it."""

    number = models.PositiveIntegerField()
    revision = models.ForeignKey(RulesRevision, on_delete=models.PROTECT, related_name="+")
    played_on = models.DateField()
    scenario = models.CharField(max_length=NAME_LENGTH, blank=True)
    tallies = models.JSONField(default=dict)
    awards = models.JSONField(default=list)
    treasures = models.PositiveIntegerField()
    # Rolls on the treasure table, which a scenario can make more or fewer than the treasures.
    tokens = models.PositiveIntegerField()
    casualties = models.JSONField(default=list)
    wizard_played = models.BooleanField(default=True)
    # What the tallies and awards scored under the cap, and what came on top.
    xp_booked = models.PositiveIntegerField()
    xp_extra = models.IntegerField(default=0)
    # The arranged game that this reports, if any; see warbands.meetings.
    meeting = models.UUIDField(null=True, db_index=True)
    voided = models.BooleanField(default=False)
    # The rest of what the player entered, as a warbands.rules._entered.Entered. The oldest reports have none.
    entered = models.JSONField(null=True)
    # Once it has been corrected, the lines that recording it rightly would have written.
    corrected_lines = models.JSONField(null=True)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["warband", "number"], name="one_report_for_a_game"),
            models.UniqueConstraint(
                fields=["warband", "meeting"],
                condition=models.Q(voided=False),
                name="one_report_for_a_meeting",
            ),
        ]


class Treasure(WarbandRow):
    """A token that was left to roll later."""

    game = models.PositiveIntegerField()
    token = models.PositiveIntegerField()
    perks = models.JSONField(default=dict)
    rolled = models.BooleanField(default=False)

    class Meta:
        ordering = ["game", "token"]


class Mark(models.TextChoices):
    ATTEMPT = "attempt"
    BOON = "boon"
    FEE_PAID = "fee_paid"
    STAYS_BEHIND = "stays_behind"


class Marker(WarbandRow):
    """Something about a figure that holds for one game only."""

    game = models.PositiveIntegerField()
    figure = models.ForeignKey(Figure, on_delete=models.CASCADE, related_name="+")
    mark = models.CharField(max_length=20, choices=Mark)
    # The spell or potion behind it.
    name = models.CharField(max_length=NAME_LENGTH, blank=True)
    traits = models.JSONField(default=dict)
    lifted = models.BooleanField(default=False)

    class Meta:
        ordering = ["name"]

    @cached_property
    def boon(self) -> Boon:
        return read_traits(Boon, self.traits)

    @property
    def description(self) -> str:
        effect = self.boon.text or describe_mods(self.boon.mods)
        return f"{self.name}: {effect}" if effect else self.name
