from django.db import models

from common.text import NAME_LENGTH, REASON_LENGTH
from warbands.models.catalogue import SoldierType
from warbands.models.warband import WarbandRow


def after_game(number: int) -> str:
    return f"after game {number}" if number else "before game 1"


class Role(models.TextChoices):
    WIZARD = "wizard"
    APPRENTICE = "apprentice"
    SOLDIER = "soldier"


class Departure(models.TextChoices):
    DIED = "died"
    DISMISSED = "dismissed"


class Figure(WarbandRow):
    # In order of joining. It names the figure's dice, which its random id would make unrepeatable.
    number = models.PositiveIntegerField()
    role = models.CharField(max_length=20, choices=Role)
    name = models.CharField(max_length=NAME_LENGTH)
    notes = models.TextField(blank=True)
    order = models.PositiveIntegerField()

    source = models.ForeignKey(SoldierType, null=True, on_delete=models.PROTECT, related_name="+")
    type_name = models.CharField(max_length=NAME_LENGTH)
    # The stats on joining. An apprentice's are the differences from the wizard's.
    profile = models.JSONField()
    gear = models.CharField(max_length=200, blank=True)
    summary = models.CharField(max_length=REASON_LENGTH, blank=True)
    item_slots = models.PositiveSmallIntegerField(default=0)
    paid = models.PositiveIntegerField(default=0)

    joined_after_game = models.PositiveIntegerField()
    misses_game = models.PositiveIntegerField(null=True)
    departure = models.CharField(max_length=20, choices=Departure, blank=True)
    left_after_game = models.PositiveIntegerField(null=True)

    class Meta:
        ordering = ["order"]
        constraints = [
            models.UniqueConstraint(fields=["warband", "number"], name="one_figure_for_a_number"),
            models.UniqueConstraint(
                fields=["warband", "role"],
                condition=models.Q(departure="") & ~models.Q(role="soldier"),
                name="one_living_figure_in_each_leading_role",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.name} ({self.type_name})"

    @property
    def is_caster(self) -> bool:
        return self.role in (Role.WIZARD, Role.APPRENTICE)

    @property
    def epitaph(self) -> str:
        if self.departure == Departure.DIED:
            return f"died in game {self.left_after_game}"
        return f"{self.departure} {after_game(self.left_after_game or 0)}"


class Injury(WarbandRow):
    figure = models.ForeignKey(Figure, on_delete=models.CASCADE, related_name="+")
    name = models.CharField(max_length=NAME_LENGTH)
    game = models.PositiveIntegerField()
    cured = models.BooleanField(default=False)

    class Meta:
        ordering = ["game", "name"]


class Advance(WarbandRow):
    """A lasting change to one stat or one casting number: bought with a level, or given a reason."""

    number = models.PositiveIntegerField()
    figure = models.ForeignKey(Figure, null=True, on_delete=models.CASCADE, related_name="+")
    stat = models.CharField(max_length=10, blank=True)
    spell = models.ForeignKey("KnownSpell", null=True, on_delete=models.CASCADE, related_name="+")
    amount = models.SmallIntegerField()
    after_game = models.PositiveIntegerField()
    reason = models.CharField(max_length=REASON_LENGTH, blank=True)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.CheckConstraint(
                condition=models.Q(figure__isnull=False, spell__isnull=True)
                | models.Q(figure__isnull=True, spell__isnull=False),
                name="advance_is_to_a_figure_or_a_spell",
            ),
            models.UniqueConstraint(
                fields=["figure", "stat", "after_game"],
                condition=models.Q(reason=""),
                name="each_stat_once_a_game",
            ),
            models.UniqueConstraint(
                fields=["spell", "after_game"], condition=models.Q(reason=""), name="each_spell_once_a_game"
            ),
        ]

    @property
    def label(self) -> str:
        return f"({self.reason})" if self.reason else after_game(self.after_game)
