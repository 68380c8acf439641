import uuid
from functools import cached_property

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from common._portraits import Portrayal
from common.editions import EDITIONS
from common.fields import OrderedJSONField
from common.models import Library
from common.text import NAME_LENGTH
from common.unguessable import new_secret
from spells.models import School
from warbands.rules.rulebook import LATEST_RULINGS, Rules, load_rules


class RulesRevision(models.Model):
    """An edition with its house rules. A change makes a new one, so that played games keep theirs."""

    edition = models.PositiveSmallIntegerField(choices=EDITIONS)
    rulings = models.PositiveSmallIntegerField(default=LATEST_RULINGS)
    house_rules = OrderedJSONField(default=dict)
    library = models.ForeignKey(Library, on_delete=models.PROTECT, related_name="revisions")
    created = models.DateTimeField(default=timezone.now)

    @cached_property
    def rules(self) -> Rules:
        return load_rules(self.edition, self.house_rules, rulings=self.rulings)


class Warband(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, on_delete=models.PROTECT, related_name="warbands")
    name = models.CharField(max_length=NAME_LENGTH)
    school = models.ForeignKey(School, on_delete=models.PROTECT, related_name="+")
    revision = models.ForeignKey(RulesRevision, on_delete=models.PROTECT, related_name="warbands")
    notes = models.TextField(blank=True)
    archived = models.BooleanField(default=False)
    share_token = models.CharField(max_length=32, blank=True)
    dice_seed = models.CharField(max_length=32, default=new_secret)
    created = models.DateTimeField(default=timezone.now)

    # Levels still to be spent free of the limits after each game.
    catch_up_levels = models.PositiveIntegerField(default=0)

    # Summed afresh from the journal as each change closes.
    gold = models.BigIntegerField(default=0)
    xp_earned = models.BigIntegerField(default=0)
    xp_banked = models.BigIntegerField(default=0)
    level = models.IntegerField(default=0)
    games_played = models.IntegerField(default=0)

    class Meta:
        ordering = ["name", "created"]
        indexes = [models.Index(fields=["share_token"])]
        constraints = [
            models.CheckConstraint(condition=~models.Q(name=""), name="warband_has_a_name"),
            models.CheckConstraint(
                condition=models.Q(xp_earned__gte=0, level__gte=0, games_played__gte=0),
                name="warband_totals_are_not_negative",
            ),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("warbands:roster", args=[self.pk])

    @property
    def rules(self) -> Rules:
        return self.revision.rules

    @property
    def has_own_rules(self) -> bool:
        return self.revision.library.owner_id is not None

    @property
    def share_url(self) -> str:
        return reverse("shared:roster", args=[self.share_token]) if self.share_token else ""


class WarbandPortrait(Portrayal):
    """A warband's banner and story. They stay out of the journal, so that undo brings neither back."""

    warband = models.OneToOneField(Warband, primary_key=True, on_delete=models.CASCADE, related_name="+")


class WarbandRow(models.Model):
    """Part of a warband. Only the journal writes these, and the id exists before the row is saved."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    warband = models.ForeignKey(Warband, on_delete=models.CASCADE, related_name="+")

    class Meta:
        abstract = True
