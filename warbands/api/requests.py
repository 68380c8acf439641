from datetime import date
from typing import Literal

from pydantic import Field

from common.api import Body, Whole
from common.dice import Throw
from common.editions import DEFAULT_EDITION
from warbands.rules.experience import Award
from warbands.services.games import Casualty, PostGame


class FoundingIn(Body):
    name: str
    edition: Whole = DEFAULT_EDITION
    school: str
    wizard: str
    apprentice: str | None = None
    spells: list[str]
    soldiers: list[str] = []


class ThrowIn(Body):
    rolls: list[Whole | None] = Field(
        [], description="In the order that the tables ask. The site rolls the rest."
    )
    choices: list[Literal["pay_fee", "add_bonus"]] = Field(
        [], description="The questions to answer yes to, such as pay_fee."
    )

    def throw(self) -> Throw:
        return Throw(tuple(self.rolls), frozenset(self.choices))


class CasualtyIn(ThrowIn):
    figure: str


class AwardIn(Body):
    label: str = ""
    xp: Whole = 0
    gold: Whole = 0


class GameIn(Body):
    tallies: dict[str, Whole] = {}
    awards: list[AwardIn] = []
    casualties: list[CasualtyIn] = []
    treasure: list[ThrowIn | None] = []
    scenario: str = ""
    played_on: date | None = None

    def post_game(self) -> PostGame:
        return PostGame(
            tallies=self.tallies,
            awards=[Award(award.label, award.xp, award.gold) for award in self.awards],
            casualties=[Casualty(casualty.figure, casualty.throw()) for casualty in self.casualties],
            treasure=[token.throw() if token else None for token in self.treasure],
            scenario=self.scenario,
            played_on=self.played_on,
        )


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
