import uuid
from functools import cached_property

from django.conf import settings
from django.db import models

from common.text import NAME_LENGTH, REASON_LENGTH
from warbands.models.catalogue import SoldierType
from warbands.models.warband import Warband, WarbandRow
from warbands.rules.traits import SoldierTraits, read_traits


def after_game(number: int) -> str:
    return f"after game {number}" if number else "before game 1"


class Role(models.TextChoices):
    WIZARD = "wizard"
    APPRENTICE = "apprentice"
    CAPTAIN = "captain"
    SOLDIER = "soldier"
    SUMMONED = "summoned"  # for the coming game only


_LEADERS = (Role.WIZARD, Role.APPRENTICE, Role.CAPTAIN)


class Departure(models.TextChoices):
    DIED = "died"
    DISMISSED = "dismissed"
    LEFT = "left"
    TRANSCENDED = "transcended"


class Photo(models.Model):
    """Kept when replaced, so that undo can bring it back. Only a figure's current one is served."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    warband = models.ForeignKey(Warband, on_delete=models.CASCADE, related_name="+")
    jpeg = models.BinaryField()
    large = models.BinaryField(null=True)
    # Whose quota it counts towards. One from a file or the first release counts for the warband's owner.
    sent_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, null=True, on_delete=models.SET_NULL, related_name="+"
    )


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
    traits = models.JSONField(default=dict)
    paid = models.PositiveIntegerField(default=0)
    photo = models.ForeignKey(Photo, null=True, on_delete=models.RESTRICT, related_name="figures")
    # The caster and the spell's key, for a creature.
    called_by = models.ForeignKey("self", null=True, on_delete=models.CASCADE, related_name="+")
    called_with = models.CharField(max_length=80, blank=True)

    # A captain's. The experience is what is still unspent.
    level = models.PositiveSmallIntegerField(default=0)
    xp = models.PositiveIntegerField(default=0)
    tricks = models.JSONField(default=list)

    joined_after_game = models.PositiveIntegerField()
    misses_game = models.PositiveIntegerField(null=True)
    departure = models.CharField(max_length=20, choices=Departure, blank=True)
    left_after_game = models.PositiveIntegerField(null=True)
    preserved_until = models.PositiveIntegerField(null=True)

    class Meta:
        ordering = ["order"]
        constraints = [
            models.UniqueConstraint(fields=["warband", "number"], name="one_figure_for_a_number"),
            models.UniqueConstraint(
                fields=["warband", "role"],
                condition=models.Q(departure="", role__in=[role.value for role in _LEADERS]),
                name="one_living_figure_in_each_leading_role",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.name} ({self.type_name})"

    @property
    def is_caster(self) -> bool:
        return self.role in (Role.WIZARD, Role.APPRENTICE)

    @property
    def is_leader(self) -> bool:
        """Leaders choose their own gear, and roll on the spellcasters' survival table."""
        return self.role in _LEADERS

    @property
    def gear_list(self) -> tuple[str, ...]:
        return tuple(name.strip() for name in self.gear.split(",") if name.strip())

    @cached_property
    def effects(self) -> SoldierTraits:
        return read_traits(SoldierTraits, self.traits)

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
    # By a correction, which another may reverse, so it is kept apart from a cure.
    withdrawn = models.BooleanField(default=False)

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
                fields=["spell", "after_game"], condition=models.Q(reason=""), name="each_spell_once_a_game"
            ),
        ]

    @property
    def label(self) -> str:
        return f"({self.reason})" if self.reason else after_game(self.after_game)
