from dataclasses import asdict, dataclass, field
from typing import Any

from django.db import models
from django.db.models.functions import Coalesce
from django.utils import timezone

from common.dice import Roll
from common.models import Authored
from warbands import _first_release
from warbands.models._totals import totals_from
from warbands.models.warband import Warband
from warbands.rules.lines import Fact


class Action(models.TextChoices):
    FOUNDING = "founding"
    GAME = "game"
    TREASURE = "treasure"
    LEVEL = "level"
    ROSTER = "roster"
    ITEMS = "items"
    PREPARATION = "preparation"
    SUCCESSION = "succession"
    ADJUSTMENT = "adjustment"
    CORRECTION = "correction"
    RULES = "rules"
    MEMBERSHIP = "membership"
    ARCHIVE = "archive"
    IMPORT = "import"
    UNDO = "undo"
    TAKEDOWN = "takedown"


class Variant(models.TextChoices):
    """What later code needs to know of an entry, beyond its action."""

    CLAIM = "claim"
    FRESH_START = "fresh_start"
    HEIR = "heir"
    REINSTATED = "reinstated"
    REPLAYED = "replayed"
    VOIDED_WITH_ITS_GAME = "voided_with_its_game"


# Undo passes over these. Each touches fields that no other action does, so the order still holds.
_PASSED_OVER = (Action.FOUNDING, Action.RULES, Action.ARCHIVE, Action.IMPORT, Action.UNDO, Action.TAKEDOWN)


@dataclass(frozen=True)
class Line:
    """One thing that an entry did, in the words and numbers of that day. The API and files have their own."""

    text: str
    section: str = ""
    gold: int = 0
    xp: int = 0
    dice: str = ""
    rolls: tuple[Roll, ...] = ()
    game: int = 0
    kind: str = ""
    facts: dict[str, Fact] = field(default_factory=dict, hash=False)
    # Whether the entry's summary already says it.
    in_summary: bool = False

    def stored(self) -> dict[str, Any]:
        """Return the line as `Entry.details` holds it."""
        return asdict(self) | {"rolls": [asdict(roll) for roll in self.rolls]}

    @property
    def is_entered(self) -> bool:
        """Whether a player gave its outcome in place of dice."""
        return bool(self.facts.get("entered"))

    @property
    def whose_dice(self) -> str:
        if self.is_entered:
            return "entered, then more dice" if self.rolls else "entered, with no dice"
        typed = [roll.typed for roll in self.rolls]
        return "own dice" if all(typed) else "own dice and the site's" if any(typed) else "the site's dice"


def read_lines(stored: list[Any]) -> list[Line]:
    return [Line(**line | {"rolls": tuple(Roll(**roll) for roll in line["rolls"])}) for line in stored]


class EntryQuerySet(models.QuerySet["Entry"]):
    def standing(self) -> "EntryQuerySet":
        return self.filter(undone_by=None)

    def undoable(self) -> "EntryQuerySet":
        return self.standing().exclude(action__in=_PASSED_OVER)

    def totals(self) -> dict[str, int]:
        sums = totals_from(models.F)
        found = self.aggregate(
            **{f"sum_{name}": Coalesce(models.Sum(term), 0) for name, term in sums.items()}
        )
        return {name: found[f"sum_{name}"] for name in sums}


class Entry(Authored):
    """One change to a warband. Entries are only ever appended."""

    warband = models.ForeignKey(Warband, on_delete=models.CASCADE, related_name="entries")
    position = models.PositiveIntegerField()
    # The game that this is, or follows.
    game = models.PositiveIntegerField()
    action = models.CharField(max_length=20, choices=Action)
    variant = models.CharField(max_length=20, choices=Variant, blank=True)
    summary = models.TextField()
    details = models.JSONField(default=list)
    overruled = models.BooleanField(default=False)
    created = models.DateTimeField(default=timezone.now)

    gold = models.IntegerField(default=0)
    xp = models.IntegerField(default=0)
    xp_spent = models.IntegerField(default=0)
    levels = models.IntegerField(default=0)
    games = models.IntegerField(default=0)

    # Each touched row's fields before and after; see warbands.services.snapshots.
    changes = models.JSONField(default=list)
    undoes = models.OneToOneField("self", null=True, on_delete=models.CASCADE, related_name="undone_by")

    objects = EntryQuerySet.as_manager()

    class Meta:
        ordering = ["position"]
        constraints = [
            models.UniqueConstraint(fields=["warband", "position"], name="one_entry_for_a_position")
        ]

    @property
    def is_passed_over(self) -> bool:
        """Whether undo leaves it standing, and takes back the entry before it."""
        return self.action in _PASSED_OVER

    @property
    def lines(self) -> list[Line]:
        return read_lines(self.details)

    @property
    def further_lines(self) -> list[Line]:
        """Those that say more than the summary does."""
        return [line for line in self.lines if line.rolls or line.is_entered or not self._summarises(line)]

    def _summarises(self, line: Line) -> bool:
        return line.in_summary if line.kind else _first_release.is_in_summary(line, self.summary)
