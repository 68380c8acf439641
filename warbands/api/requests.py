from dataclasses import replace
from datetime import date
from typing import Any, Literal

from pydantic import Field

from common.api import Body, Whole
from common.dice import Throw
from common.editions import DEFAULT_EDITION
from common.refusals import Refusal
from common.text import clean_line, fold, quoted
from warbands.models import Action
from warbands.rules.experience import Award
from warbands.rules.survival import using
from warbands.services._aftermath import SUBJECT
from warbands.services._loot import on_table
from warbands.services._sheets import SPENDING, Sheet
from warbands.services._survival_hooks import SAVE, SurvivalHooks
from warbands.services.bases import VICTIM
from warbands.services.founding import Plan
from warbands.services.games import Casualty, PostGame
from warbands.services.journal import Change
from warbands.services.spellcraft import Attempt


class FoundingIn(Body):
    name: str
    edition: Whole = DEFAULT_EDITION
    school: str
    wizard: str
    apprentice: str | None = None
    spells: list[str]
    soldiers: list[str] = []
    wizard_gear: list[str] = Field([], description="Ordinary weapons. A staff, if none is named.")
    apprentice_gear: list[str] = Field([], description="As `wizard_gear`.")
    house_rules: dict[str, Any] | None = None
    preset: str = ""

    def plan(self) -> Plan:
        clean_line(self.wizard, what="wizard's name")
        return Plan(**self.model_dump(exclude={"house_rules", "preset", "join_code", "kept_for"}))


class ThrowIn(Body):
    rolls: list[Whole | None] = Field(
        [], description="In the order that the tables ask. The site rolls the rest."
    )
    choices: list[
        Literal[
            "pay_fee",
            "add_bonus",
            "reroll",
            "take_second",
            "transcendence",
            "roll",
            "revive",
            "extra_reroll",
            "do",
        ]
    ] = Field([], description="The questions to answer yes to, such as pay_fee.")

    def throw(self) -> Throw:
        return Throw(tuple(self.rolls), frozenset(self.choices))


class TreasureIn(ThrowIn):
    table: str = Field("", description="A treasure table to roll on in place of the usual one, or its book.")
    gold: Whole | None = Field(None, description="In place of `rolls`: the gold, before any captain's share.")
    items: list[str] | None = Field(
        None, description="In place of `rolls`: names, such as Scroll of Fog or 2 Potions of Healing."
    )

    def throw(self) -> Throw:
        throw = on_table(super().throw(), self.table)
        if self.gold is None and self.items is None:
            return throw
        found = [f"{self.gold} gc"] * bool(self.gold) + (self.items or [])
        return replace(throw, outcome="; ".join(found).strip() or "nothing")


class CasualtyIn(ThrowIn):
    figure: str
    result: str = Field("", description="In place of `rolls`: such as dead, Close Call or Smashed Leg.")
    use: list[str] = Field([], max_length=20, description="What to use on the roll, such as Crystal Rose.")
    save: list[str] = Field([], max_length=20, description="The items to keep, where only some can be saved.")

    def throw(self) -> Throw:
        saved = (f"{SAVE}-{place}={fold(name)}" for place, name in enumerate(self.save, 1))
        choices = frozenset([*self.choices, *map(using, self.use), *saved])
        return Throw(tuple(self.rolls), choices, self.result.strip())


class FurtherIn(ThrowIn):
    figure: str = Field("", description="The id of the figure that it is for, where there is a choice.")

    def throw(self) -> Throw:
        whom = [f"{key}={self.figure}" for key in (SUBJECT, VICTIM) if self.figure]
        return Throw(tuple(self.rolls), frozenset([*self.choices, *whom]))


class AttemptIn(ThrowIn):
    spell: str
    caster: str = Field("wizard", description="wizard, apprentice, or a figure's id.")
    choice: str = Field("", description="One of the spell's options, where it has several.")

    def attempt(self) -> Attempt:
        return Attempt(spell=self.spell, caster=self.caster, choice=self.choice, throw=self.throw())


class BaseRollIn(ThrowIn):
    victim: str = Field("", description="The id of the figure that springs a trap.")

    def throw(self) -> Throw:
        return Throw(tuple(self.rolls), frozenset([*self.choices, f"{VICTIM}={self.victim}"]))


class AwardIn(Body):
    label: str = ""
    xp: Whole = 0
    gold: Whole = 0


class GameIn(Body):
    tallies: dict[str, Whole] = {}
    awards: list[AwardIn] = []
    casualties: list[CasualtyIn] = []
    treasure: list[TreasureIn | None] = []
    game: str | None = Field(None, description="The id of the campaign game that this reports.")
    scenario: str = ""
    played_on: date | None = None
    scenario_awards: dict[str, Whole] = Field(
        {}, description="Counts, by the labels of the scenario's awards."
    )
    award_xp: dict[str, Whole] = Field(
        {}, description="By label, the experience for each, where the scenario's amount is not known."
    )
    used: dict[str, Whole] = Field(
        {}, description="By item id: 1 for a potion or scroll, else the charges spent."
    )
    captain_kills: Whole = 0
    captain_caster_kills: Whole = 0
    kills: dict[str, Whole] = Field({}, max_length=1000, description="By figure id, for its career.")
    treasure_carried: dict[str, Whole] = Field(
        {}, max_length=1000, description="By figure id, the treasures that it carried off, for its career."
    )
    spells: list[AttemptIn] = Field([], max_length=100)
    central: bool = Field(False, description="Whether the first treasure was the central one.")
    base: BaseRollIn = BaseRollIn(rolls=[], choices=[], victim="")
    market: list[TreasureIn] = []
    further: dict[str, FurtherIn] = Field({}, description="By the names in the preview's `further`.")

    def check_names(self, change: Change) -> None:
        """A misspelt name would leave the player's dice and answers out."""
        if unknown := [name for name in self.further if name not in change.further]:
            raise Refusal(f"This post-game has no dice called {quoted(unknown[0])}. Its preview lists them.")
        if used := [name for casualty in self.casualties for name in casualty.use]:
            known = set(map(fold, SurvivalHooks(Change(change.warband, Action.GAME)).names))
            if unknown := [name for name in used if fold(name) not in known]:
                raise Refusal(f"The warband has nothing called {quoted(unknown[0])} for a survival roll.")

    def post_game(self) -> PostGame:
        return PostGame(
            tallies=self.tallies,
            awards=[Award(award.label, award.xp, award.gold) for award in self.awards],
            casualties=[Casualty(casualty.figure, casualty.throw()) for casualty in self.casualties],
            treasure=[token.throw() if token else None for token in self.treasure],
            meeting=self.game,
            scenario=self.scenario,
            played_on=self.played_on,
            scenario_awards=self.scenario_awards,
            award_xp=self.award_xp,
            used=self.used,
            captain_kills=self.captain_kills,
            captain_caster_kills=self.captain_caster_kills,
            kills=self.kills,
            treasure_carried=self.treasure_carried,
            spells=[spell.attempt() for spell in self.spells],
            central=self.central,
            base=self.base.throw(),
            market=[stall.throw() for stall in self.market],
            further={name: each.throw() for name, each in self.further.items()},
        )


class SheetIn(GameIn):
    """A post-game, and what was spent after it. Each list has names as people write them."""

    levels: list[str] = Field([], description="Each a stat, or a spell to improve or learn.")
    sold: list[str] = []
    bought: list[str] = Field([], description="Items, resources and a first base.")
    dismissed: list[str] = []
    hired: list[str] = Field([], description="Such as 2 Thugs, Archer (Wren) or Apprentice.")
    site_may_roll: bool = Field(False, description="Otherwise a roll that is missing is refused.")

    def sheet(self) -> Sheet:
        spending = {name: "; ".join(getattr(self, name)) for name in SPENDING}
        return Sheet(game=self.post_game(), site_may_roll=self.site_may_roll, **spending)


class LevelIn(Body):
    stat: str | None = None
    improve: str | None = None
    learn: str | None = None


class SpellIn(Body):
    spell: str


class SoldierIn(Body):
    type: str
    name: str | None = None


class ApprenticeIn(Body):
    name: str = ""


class LabelIn(Body):
    name: str | None = None
    notes: str | None = None


class OrderIn(Body):
    soldiers: list[str]


class AdjustmentIn(Body):
    reason: str
    gold: Whole = 0
    xp: Whole = 0
    figure: str = ""
    stat: str = ""
    stat_by: Whole = 0
    spell: str = ""
    spell_by: Whole = 0
    add_spell: str = ""
    remove_spell: str = ""
    add_item: str = ""
    item_spell: str = ""
    remove_item: str = ""
    add_injury: str = ""
    remove_injury: str = ""
    misses_next_game: bool | None = None
    captain_xp: Whole = 0
    add_attachment: str = Field("", description="A book's status or attachment, by name.")
    own_attachment: str = Field("", description="The name of one of your own, with `summary` and `mods`.")
    summary: str = ""
    mods: dict[str, Whole] = {}
    remove_attachment: str = Field("", description="Its id or name.")
    counter: str = ""
    counter_by: Whole = 0
