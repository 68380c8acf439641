from django.db import models

from common.text import NAME_LENGTH, REASON_LENGTH
from spells.models import Spell
from warbands.models.catalogue import ItemKind, ItemType
from warbands.models.warband import WarbandRow


class KnownSpell(WarbandRow):
    source = models.ForeignKey(Spell, on_delete=models.PROTECT, related_name="+")
    name = models.CharField(max_length=NAME_LENGTH)
    base_number = models.PositiveSmallIntegerField()
    relation = models.CharField(max_length=10)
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
    spell_name = models.CharField(max_length=NAME_LENGTH, blank=True)
    name = models.CharField(max_length=3 * NAME_LENGTH)
    kind = models.CharField(max_length=20, choices=ItemKind)
    summary = models.CharField(max_length=REASON_LENGTH, blank=True)
    gained_after_game = models.PositiveIntegerField()
    # How it left the warband, such as "sold". Empty while it is owned.
    gone = models.CharField(max_length=20, blank=True)

    class Meta:
        ordering = ["name", "gained_after_game", "id"]
