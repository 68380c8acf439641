"""Rites: anything done between games that has a cost, perhaps a roll, and a result."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, Literal

from pydantic import Field

from warbands.rules._bounds import Amount, Bonus, Count, Gain, Name, Names, Points, Sentence, strict
from warbands.rules._needs import Needs
from warbands.rules._status import Activity
from warbands.rules.stats import Stat
from warbands.rules.tables import Fate, SurvivalRow


@strict
@dataclass(frozen=True, kw_only=True)
class Result:
    """It happens to the rite's subject, or to the newcomer if it has a `figure`."""

    text: Sentence = ""  # shown, for what the site does not apply

    gold: Gain = 0
    xp: Gain = 0
    counters: Mapping[Name, Gain] = field(default_factory=dict)
    items: Names = ()
    loses: Names = ()  # tags: every item of the warband's and attachment of the subject's that has one
    learns: Name = ""
    forgets: Names = ()  # spells, or whole schools
    table: Name = ""
    levels_lost: Count = 0
    for_each: Name = ""  # a tag: `levels_lost` and `attach` happen once for each that the subject had
    # The wizard's new school. What was forgotten or is now over a cap costs the levels that it took.
    school: Name = ""
    spells_harder: Count = 0  # with a new school

    figure: Name = ""
    attach: Names = ()
    next_game: Mapping[Stat, Bonus] = field(default_factory=dict)
    injuries: Annotated[int, Field(ge=0, le=5)] = 0
    fate: Literal["", "revived", "misses_game", "leaves", "dead"] = ""
    unlocks: bool = False  # the item whose rite this is


@strict
@dataclass(frozen=True, kw_only=True)
class Failure(Result):
    by: Annotated[int, Field(ge=1, le=99)] = 1  # missed by this much or more
    natural: Count = 0  # or only on this number on the die, whatever the margin


@strict
@dataclass(frozen=True, kw_only=True)
class Cost:
    """Paid whether or not the roll succeeds."""

    gold: Amount = 0
    gold_unknown: bool = False  # so the player is asked for it
    xp: Points = 0
    level: bool = False  # a level, in place of its usual advance
    item: Name = ""  # a tag: one such item, or one of its charges, is used up
    itself: bool = False  # as `item`, for the item whose rite this is
    grimoire: bool = False  # of the spell that the chosen attachment is for
    counters: Mapping[Name, Points] = field(default_factory=dict)
    per_member: bool = False  # the gold and counters are for each figure
    exempt: Names = ()  # tags of the figures that `per_member` passes over


@strict
@dataclass(frozen=True, kw_only=True)
class Roll:
    """A d20 that must reach `needs`, adding the wizard's `stat` and each counter times its factor."""

    needs: Annotated[int, Field(ge=1, le=60)]
    stat: Stat | None = None
    counters: Mapping[Name, Bonus] = field(default_factory=dict)


@strict
@dataclass(frozen=True, kw_only=True)
class Rite:
    name: Name = ""
    needs: Needs = field(default_factory=Needs)
    # "bearer" is whoever has the item, attachment or trait; "fallen" died in the last game, and
    # "departed" left alive.
    subject: Literal["wizard", "bearer", "figure", "fallen", "departed"] = "wizard"
    # Groups of attachments: the player picks one of each, pays its price, and success attaches it.
    choose: Annotated[tuple[Name, ...], Field(max_length=2)] = ()
    cost: Cost = field(default_factory=Cost)
    roll: Roll | None = None  # a spell's rite has the casting roll instead
    spell: Name = ""  # or a casting of this, which uses up a try at it
    modifier: Bonus = 0
    success: Result = field(default_factory=Result)
    failures: Annotated[tuple[Failure, ...], Field(max_length=10)] = ()
    per_game: Count = 0  # tries between one game and the next; 0 is any number
    counts_as: Activity | None = None  # so a status that suspends it closes this too
    once: bool = False  # one try for each wizard, ever
    needs_a_place: bool = False  # for the soldier that its table gives
    repeats: bool = False  # it may be done many times over in one step, as trading is

    # For one that follows each game.
    optional: bool = False
    unpaid: Result | None = None  # if it is declined, or its cost cannot be met

    @property
    def rolls_further(self) -> bool:
        """Whether a result may call for more dice."""
        return any(result.table or result.injuries for result in (self.success, *self.failures))

    def failure(self, margin: int, natural: int) -> Failure | None:
        exact = next((each for each in self.failures if each.natural == natural), None)
        reached = (each for each in self.failures if not each.natural and each.by <= -margin)
        return exact or max(reached, key=lambda each: each.by, default=None)


@strict
@dataclass(frozen=True, kw_only=True)
class SurvivalHook:
    """A change to its bearer's survival roll."""

    bonus: Bonus = 0
    keep: Literal["", "best", "worst"] = ""
    dice: Annotated[int, Field(ge=2, le=5)] = 2  # to keep one of
    no_wizard_bonus: bool = False
    reroll: bool = False  # offered; the new roll stands
    table: Annotated[tuple[SurvivalRow, ...], Field(max_length=20)] = ()
    becomes: Mapping[Fate, Fate] = field(default_factory=dict)
    absorbs: Names = ()  # injuries that count as Badly Wounded instead, as a false limb's do
    wrecks: Names = ()  # tags of the attachments that go when it absorbs one, if they `need` it and no other
    instead_of_death: Result | None = None
    forfeits_xp: bool = False  # that game's, if `instead_of_death` happens
    saves_items: Count = 0  # from a death or a Close Call

    # In place of its bearer's: any figure's that has one of these tags.
    covers: Names = ()
    once_a_game: bool = False  # so the player is asked whether to use it
    uses_up: bool = False  # it, or one of its charges, if it changed anything
