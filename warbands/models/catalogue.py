"""What can be hired and found. Warbands copy these values, so editing one never rewrites a warband."""

from functools import cached_property

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from pydantic import ValidationError as InvalidTraits

from common.catalogue import EditionEntry, key_of
from common.editions import EDITIONS
from common.validation import refusal_from
from warbands.rules._rites import Rite
from warbands.rules.rulebook import load_rules
from warbands.rules.stats import Stat
from warbands.rules.tables import TableTraits
from warbands.rules.traits import CreatureTraits, ItemTraits, ScenarioTraits, SoldierTraits, T, read_traits

MAX_PRICE = 100_000

_PRICE = [MaxValueValidator(MAX_PRICE)]
_BONUS = [MinValueValidator(-20), MaxValueValidator(99)]
_SCORE = [MinValueValidator(1), MaxValueValidator(99)]


def _clean_traits(entry: EditionEntry, kind: type[T]) -> T:
    entry.traits = entry.traits or {}
    try:
        return read_traits(kind, entry.traits)
    except InvalidTraits as invalid:
        raise ValidationError({"traits": refusal_from(invalid).message}) from None


class _WithStats(EditionEntry):
    move = models.SmallIntegerField(validators=_SCORE)
    fight = models.SmallIntegerField(validators=_BONUS)
    shoot = models.SmallIntegerField(validators=_BONUS)
    armour = models.SmallIntegerField(validators=_SCORE)
    will = models.SmallIntegerField(validators=_BONUS)
    health = models.SmallIntegerField(validators=_SCORE)
    gear = models.CharField(
        max_length=200, blank=True, help_text="Separated by commas. The stats include it."
    )

    class Meta(EditionEntry.Meta):
        abstract = True

    @property
    def profile(self) -> dict[Stat, int]:
        return {stat: getattr(self, stat) for stat in Stat}


class SoldierType(_WithStats):
    for_hire = models.BooleanField(default=True, help_text="Off for a creature that only a spell adds.")
    price = models.PositiveIntegerField(validators=_PRICE)
    item_slots = models.PositiveSmallIntegerField(default=1, validators=[MaxValueValidator(10)])

    class Meta(EditionEntry.Meta):
        ordering = ["book", "price", "name"]

    def clean(self) -> None:
        _clean_traits(self, SoldierTraits)

    @cached_property
    def effects(self) -> SoldierTraits:
        return read_traits(SoldierTraits, self.traits)


class Creature(_WithStats):
    """One that is met on the table. Any that can join a warband is a soldier type as well."""

    def clean(self) -> None:
        _clean_traits(self, CreatureTraits)

    @cached_property
    def effects(self) -> CreatureTraits:
        return read_traits(CreatureTraits, self.traits)


class ItemKind(models.TextChoices):
    GRIMOIRE = "grimoire"
    SCROLL = "scroll"
    POTION = "potion"
    WEAPON = "weapon"
    ARMOUR = "armour"
    MAGIC_ITEM = "magic_item", "Magic item"
    BASE = "base"
    RESOURCE = "resource"
    ATTACHMENT = "attachment"
    STATUS = "status"
    COUNTER = "counter"


# Owned by the warband as a whole, and never carried or sold.
HOLDINGS = (ItemKind.BASE, ItemKind.RESOURCE)
# Part of one figure or spell for good. A status is an attachment that says what the wizard has become.
ATTACHED = (ItemKind.ATTACHMENT, ItemKind.STATUS)
# Kept as items are, so that the journal, corrections and files carry them, but in no vault or shop.
INTANGIBLE = (*ATTACHED, ItemKind.COUNTER)


class ItemType(EditionEntry):
    kind = models.CharField(max_length=20, choices=ItemKind)
    price = models.PositiveIntegerField(
        null=True, blank=True, validators=_PRICE, help_text="Blank: not for sale."
    )
    sale_price = models.PositiveIntegerField(default=0, validators=_PRICE)
    # The dice tables depend on this, so the admin leaves it alone.
    names_a_spell = models.BooleanField(default=False, editable=False)

    def clean(self) -> None:
        table = _clean_traits(self, ItemTraits).table
        is_core = not table or self.edition not in EDITIONS or table in load_rules(self.edition).tables.finds
        if not (is_core or DiceTable.objects.filter(edition=self.edition, key=key_of(table)).exists()):
            raise ValidationError({"traits": f"This edition has no dice table called {table}."})

    @cached_property
    def effects(self) -> ItemTraits:
        return read_traits(ItemTraits, self.traits)

    @property
    def full_name(self) -> str:
        """With its group, since many attachments share a name: "Mutation: Horns"."""
        return f"{group}: {self.name}" if (group := self.traits.get("group")) else self.name


class Scenario(EditionEntry):
    def clean(self) -> None:
        _clean_traits(self, ScenarioTraits)

    @cached_property
    def effects(self) -> ScenarioTraits:
        return read_traits(ScenarioTraits, self.traits)


class DiceTable(EditionEntry):
    def clean(self) -> None:
        _clean_traits(self, TableTraits)

    @cached_property
    def effects(self) -> TableTraits:
        return read_traits(TableTraits, self.traits)


class RiteType(EditionEntry):
    """Something to do between games that comes with a book, and not with a spell or an item."""

    def clean(self) -> None:
        _clean_traits(self, Rite)

    @cached_property
    def effects(self) -> Rite:
        return read_traits(Rite, self.traits | {"name": self.name})
