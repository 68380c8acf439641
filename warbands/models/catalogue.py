"""What can be hired and found. Warbands copy these values, so editing one never rewrites a warband."""

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models

from common.catalogue import CatalogueEntry
from common.editions import DEFAULT_EDITION, EDITIONS
from warbands.rules.stats import Stat

MAX_PRICE = 100_000

_PRICE = [MaxValueValidator(MAX_PRICE)]
_BONUS = [MinValueValidator(-20), MaxValueValidator(99)]
_SCORE = [MinValueValidator(1), MaxValueValidator(99)]


class SoldierType(CatalogueEntry):
    edition = models.PositiveSmallIntegerField(choices=EDITIONS, default=DEFAULT_EDITION)
    price = models.PositiveIntegerField(validators=_PRICE)
    move = models.SmallIntegerField(validators=_SCORE)
    fight = models.SmallIntegerField(validators=_BONUS)
    shoot = models.SmallIntegerField(validators=_BONUS)
    armour = models.SmallIntegerField(validators=_SCORE)
    will = models.SmallIntegerField(validators=_BONUS)
    health = models.SmallIntegerField(validators=_SCORE)
    gear = models.CharField(
        max_length=200, blank=True, help_text="Separated by commas. The stats include it."
    )
    item_slots = models.PositiveSmallIntegerField(default=1, validators=[MaxValueValidator(10)])

    class Meta:
        ordering = ["price", "name"]
        constraints = [models.UniqueConstraint(fields=["edition", "key"], name="one_soldier_type_for_a_key")]

    @property
    def profile(self) -> dict[Stat, int]:
        return {stat: getattr(self, stat) for stat in Stat}


class ItemKind(models.TextChoices):
    GRIMOIRE = "grimoire"
    SCROLL = "scroll"
    POTION = "potion"
    WEAPON = "weapon"
    ARMOUR = "armour"
    MAGIC_ITEM = "magic_item", "Magic item"


class ItemType(CatalogueEntry):
    edition = models.PositiveSmallIntegerField(choices=EDITIONS, default=DEFAULT_EDITION)
    kind = models.CharField(max_length=20, choices=ItemKind)
    price = models.PositiveIntegerField(
        null=True, blank=True, validators=_PRICE, help_text="Blank: not for sale."
    )
    sale_price = models.PositiveIntegerField(default=0, validators=_PRICE)
    # The dice tables depend on this, so the admin leaves it alone.
    names_a_spell = models.BooleanField(default=False, editable=False)

    class Meta:
        ordering = ["name"]
        constraints = [models.UniqueConstraint(fields=["edition", "key"], name="one_item_type_for_a_key")]
