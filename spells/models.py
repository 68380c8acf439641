from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models

from common.catalogue import CatalogueEntry, EditionEntry, key_of
from spells.casting import Relation

MAX_CASTING_NUMBER = 40
NO_SCHOOL = "no-school"


class School(CatalogueEntry):
    aligned = models.JSONField(default=list, editable=False)
    opposed = models.SlugField(editable=False)

    class Meta:
        ordering = ["name"]
        constraints = [models.UniqueConstraint(fields=["key"], name="one_school_for_a_key")]

    def relation_to(self, other: "School") -> Relation:
        if other.key in (self.key, NO_SCHOOL):
            return Relation.OWN
        if other.key in self.aligned or self.key in map(key_of, other.traits.get("aligned_for", ())):
            return Relation.ALIGNED
        if other.key == self.opposed or self.key in map(key_of, other.traits.get("opposed_for", ())):
            return Relation.OPPOSED
        return Relation.NEUTRAL


class Spell(EditionEntry):
    school = models.ForeignKey(School, on_delete=models.PROTECT, related_name="spells")
    casting_number = models.PositiveSmallIntegerField(
        validators=[MinValueValidator(1), MaxValueValidator(MAX_CASTING_NUMBER)]
    )
    category = models.CharField(max_length=60, blank=True)
    attack = models.PositiveSmallIntegerField(
        null=True,
        blank=True,
        validators=[MaxValueValidator(20)],
        help_text="The bonus of its damaging attack, if any.",
    )
    # What the companion applies when it is cast, as a warbands.rules.play.SpellInPlay.
    in_play = models.JSONField(default=dict, editable=False)
    # What a wizard must have to learn it, as a warbands.rules._needs.Needs.
    needs = models.JSONField(default=dict, editable=False)

    def casting_number_for(self, school: School) -> int:
        return self.casting_number + school.relation_to(self.school).penalty
