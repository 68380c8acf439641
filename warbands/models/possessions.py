from functools import cached_property

from django.db import models

from common.text import NAME_LENGTH, REASON_LENGTH
from spells.models import Spell
from warbands.models.catalogue import ItemKind, ItemType
from warbands.models.figures import Figure
from warbands.models.warband import WarbandRow
from warbands.rules.traits import ItemTraits, read_traits


class KnownSpell(WarbandRow):
    source = models.ForeignKey(Spell, on_delete=models.PROTECT, related_name="+")
    name = models.CharField(max_length=NAME_LENGTH)
    base_number = models.PositiveSmallIntegerField()
    relation = models.CharField(max_length=10)
    traits = models.JSONField(default=dict)
    # Empty unless a level bought it.
    learned_after_game = models.PositiveIntegerField(null=True)
    forgotten = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["warband", "source"],
                condition=models.Q(forgotten=False),
                name="a_spell_is_known_once",
            )
        ]


class Item(WarbandRow):
    source = models.ForeignKey(ItemType, null=True, on_delete=models.PROTECT, related_name="+")
    spell = models.ForeignKey(Spell, null=True, on_delete=models.PROTECT, related_name="+")
    source_key = models.CharField(max_length=80, blank=True)
    spell_name = models.CharField(max_length=NAME_LENGTH, blank=True)
    name = models.CharField(max_length=3 * NAME_LENGTH)
    kind = models.CharField(max_length=20, choices=ItemKind)
    summary = models.CharField(max_length=REASON_LENGTH, blank=True)
    traits = models.JSONField(default=dict)
    sale_price = models.PositiveIntegerField(default=0)
    # Empty for an item that never runs out.
    charges = models.PositiveSmallIntegerField(null=True)
    # A counter is the sum of its rows, each of which is one gain or loss.
    amount = models.IntegerField(default=0)
    unlocked = models.BooleanField(default=False)
    carrier = models.ForeignKey(Figure, null=True, on_delete=models.RESTRICT, related_name="+")
    gained_after_game = models.PositiveIntegerField()
    # So that a correction can take back what a game, or one of its treasures, gave.
    found_in_game = models.PositiveIntegerField(null=True)
    found_by_dice = models.CharField(max_length=100, blank=True)
    # How it left the warband, such as "sold". Empty while it is owned.
    # Corrections can leave it with several reasons, as in "sold, voided", and it returns when none is left.
    gone = models.TextField(blank=True)

    class Meta:
        ordering = ["name", "gained_after_game", "id"]

    @cached_property
    def effects(self) -> ItemTraits:
        """What it does, or will do once it is unlocked."""
        return read_traits(ItemTraits, self.traits)

    @property
    def is_locked(self) -> bool:
        return bool(self.effects.unlock) and not self.unlocked

    @property
    def is_consumable(self) -> bool:
        return self.kind in (ItemKind.POTION, ItemKind.SCROLL)

    @property
    def title(self) -> str:
        if self.is_locked:
            return f"{self.name} (locked)"
        return self.name if self.charges is None else f"{self.name}: {self.charges} left"


class MarketOffer(WarbandRow):
    """Something on sale to this warband on the black market."""

    source = models.ForeignKey(ItemType, on_delete=models.PROTECT, related_name="+")
    spell = models.ForeignKey(Spell, null=True, on_delete=models.PROTECT, related_name="+")
    name = models.CharField(max_length=3 * NAME_LENGTH)
    price = models.PositiveIntegerField()
    game = models.PositiveIntegerField()
    taken = models.BooleanField(default=False)
    withdrawn = models.BooleanField(default=False)  # by a correction

    class Meta:
        ordering = ["-game", "name", "id"]

    @property
    def summary(self) -> str:
        return self.source.summary
