"""Content that players define for themselves, in the flat shape that its form and the API share."""

from itertools import pairwise
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from common.dice import SIDES
from common.numbers import signed
from common.refusals import Refusal
from common.text import NAME_LENGTH
from warbands.rules.rituals import Ritual
from warbands.rules.stats import Stat, describe_mods
from warbands.rules.tables import FindRow, TableTraits
from warbands.rules.traits import (
    Amount,
    Bonus,
    Boon,
    Count,
    CreatureTraits,
    ItemTraits,
    Nature,
    Points,
    ScenarioAward,
    ScenarioTraits,
    SoldierTraits,
    stored_traits,
)

MOST_SCENARIO_AWARDS = 8
MOST_TABLE_ROWS = SIDES
_MOST_KEYWORDS = 20

Score = Annotated[int, Field(ge=1, le=99)]
Text = Annotated[str, Field(max_length=200)]


class Definition(BaseModel):
    model_config = ConfigDict(extra="forbid")

    name: str = Field(max_length=60)
    summary: Text = Field("", title="What it does", description="One line, in your own words.")

    def columns(self) -> dict[str, Any]:
        """Its catalogue entry's fields, other than the name and summary."""
        raise NotImplementedError


class SoldierDefinition(Definition):
    """Once saved, this soldier can be hired like any other."""

    price: Amount | None = Field(
        0, description="Leave blank if unknown. Nobody can hire one without a price."
    )
    move: Score = 6
    fight: Bonus = 0
    shoot: Bonus = 0
    armour: Score = 10
    will: Bonus = 0
    health: Score = 10
    gear: Text = Field("", description="Separated by commas. Include the gear's bonuses in the stats.")
    item_slots: int = Field(1, ge=0, le=10, title="Item slots")
    nature: Nature = ""
    specialist: bool = False

    def columns(self) -> dict[str, Any]:
        traits = SoldierTraits(
            specialist=self.specialist, nature=self.nature, unknown=("price",) if self.price is None else ()
        )
        return self.model_dump(exclude={"name", "summary", "nature", "specialist"}) | {
            "price": self.price or 0,
            "traits": stored_traits(traits),
        }


class _WithMods(Definition):
    move: Bonus = Field(0, title="Move bonus")
    fight: Bonus = Field(0, title="Fight bonus")
    shoot: Bonus = Field(0, title="Shoot bonus")
    armour: Bonus = Field(0, title="Armour bonus")
    will: Bonus = Field(0, title="Will bonus")
    health: Bonus = Field(0, title="Health bonus")

    @property
    def mods(self) -> dict[Stat, int]:
        return {stat: getattr(self, stat) for stat in Stat if getattr(self, stat)}


class _Possession(_WithMods):
    price: Amount | None = Field(
        None, description="Leave blank if it is not for sale. You can still add it with an adjustment."
    )
    spell: Text = Field("", title="Helps to cast")
    spell_bonus: Bonus = Field(0, title="Casting bonus", description="Added to the casting roll.")

    @property
    def described(self) -> str:
        """Its summary, or else its bonuses in words."""
        bonuses = [
            describe_mods(self.mods),
            *(f"{signed(n)} to cast {name}" for name, n in self.casting.items()),
        ]
        return self.summary or ", ".join(filter(None, bonuses))[:200]

    @property
    def casting(self) -> dict[str, int]:
        return {self.spell: self.spell_bonus} if self.spell and self.spell_bonus else {}


class ItemDefinition(_Possession):
    """An item's bonuses go to the figure that carries it. A potion's are only listed in its description."""

    kind: Literal["magic_item", "weapon", "armour", "potion"] = "magic_item"
    sale_price: Amount = Field(0, title="Sells for", description="0 if it cannot be sold.")
    gear: Text = Field("", title="A magic version of")
    charges: Count = Field(0, description="For something that runs out, as an Orb of Power does.")

    def columns(self) -> dict[str, Any]:
        traits = ItemTraits(mods=self.mods, casting=self.casting, gear=self.gear, charges=self.charges)
        columns = self.model_dump(include={"kind", "price", "sale_price"})
        columns["summary"] = self.described
        if self.kind == "potion":
            return columns | {"traits": stored_traits(ItemTraits(brewable=True))}
        return columns | {"traits": stored_traits(traits)}


class HoldingDefinition(_Possession):
    """The stat bonuses of a base or resource go to every soldier."""

    kind: Literal["resource", "base"] = "resource"
    gold_per_game: Points = Field(0, title="Gold after each game")
    xp_per_game: Points = Field(0, title="Experience after each game")
    extra_places: Count = Field(0, title="Extra places for soldiers")
    soldier_discount: Amount = Field(0, title="Discount on each soldier")

    def columns(self) -> dict[str, Any]:
        numbers = self.model_dump(
            include={"gold_per_game", "xp_per_game", "extra_places", "soldier_discount"}
        )
        traits = ItemTraits(soldier_mods=self.mods, casting=self.casting, **numbers)
        return {
            "kind": self.kind,
            "price": self.price,
            "summary": self.described,
            "traits": stored_traits(traits),
        }


class SpellDefinition(_WithMods):
    """If the spell is cast before a game, the caster gets its stat bonuses for that game."""

    school: Text
    casting_number: int = Field(10, ge=1, le=40, title="Casting number")
    category: str = Field("", max_length=60, description="Such as line of sight, or touch.")
    cast: Literal["in a game", "before a game", "after a game"] = "in a game"

    def columns(self) -> dict[str, Any]:
        ritual = Ritual(
            when="before" if self.cast == "before a game" else "after",
            effects=("boon",),
            boon=Boon(mods=self.mods),
        )
        traits = {} if self.cast == "in a game" else stored_traits(ritual)
        return {
            "casting_number": self.casting_number,
            "category": self.category or (self.cast.capitalize() if traits else ""),
            "summary": self.summary or describe_mods(self.mods),
            "traits": traits,
        }


class AwardDefinition(BaseModel):
    model_config = ConfigDict(extra="forbid")

    label: str = Field(max_length=60, title="Awarded for")
    xp: Points = Field(0, title="Experience")
    gold: Points = 0
    most: int = Field(1, ge=1, le=50, title="Max times")


class ScenarioDefinition(Definition):
    """Each award becomes a tick box in the post-game, or a counter if it can be earned more than once."""

    awards: list[AwardDefinition] = Field([], max_length=MOST_SCENARIO_AWARDS)

    def columns(self) -> dict[str, Any]:
        awards = tuple(ScenarioAward(**award.model_dump()) for award in self.awards)
        return {"traits": stored_traits(ScenarioTraits(awards=awards))}


class CreatureDefinition(Definition):
    """A creature that warbands meet on the table. To let it join a warband, add it as a soldier too."""

    move: Score = 6
    fight: Bonus = 0
    shoot: Bonus = 0
    armour: Score = 10
    will: Bonus = 0
    health: Score = 10
    gear: Text = Field("", description="Separated by commas. Include the gear's bonuses in the stats.")
    keywords: Text = Field("", title="Traits", description="Separated by commas, such as Undead, Large.")
    damage: Bonus = Field(0, title="Damage bonus")
    bounty: Points = Field(0, title="Gold for killing it")
    xp: Points | None = Field(
        None, title="Experience for killing it", description="Blank for the usual amount."
    )

    def columns(self) -> dict[str, Any]:
        keywords = tuple(filter(None, (word.strip() for word in self.keywords.split(","))))
        if len(keywords) > _MOST_KEYWORDS or any(len(word) > NAME_LENGTH for word in keywords):
            raise Refusal(
                f"A creature can have {_MOST_KEYWORDS} traits, each of {NAME_LENGTH} characters at most.",
                field="keywords",
            )
        traits = CreatureTraits(keywords=keywords, damage=self.damage, bounty=self.bounty, xp=self.xp)
        return self.model_dump(include={*Stat, "gear"}) | {"traits": stored_traits(traits)}


class TableRowDefinition(BaseModel):
    model_config = ConfigDict(extra="forbid")

    up_to: int = Field(ge=1, le=SIDES, title="Highest roll")
    gold: Amount = 0
    gold_per_pip: Points = Field(0, title="d20 × gc")
    item: Text = ""
    count: int = Field(1, ge=1, le=10, title="How many")
    table: Literal["", "potions", "magic weapons and armour", "magic items", "treasure"] = Field(
        "", title="A roll on a core table"
    )


class TableDefinition(Definition):
    """After a game, players can roll on this table instead of the usual treasure table.

    Give each row the highest roll that it covers. The last row must go up to 20.
    A Scroll or Grimoire gets a random spell unless you name one, such as Scroll of Fog.
    """

    per_game: Annotated[int, Field(ge=1, le=50)] | None = Field(
        1, title="Max rolls per game", description="Blank for no limit."
    )
    black_market: bool = Field(False, title="The black market may roll on it too")
    rows: list[TableRowDefinition] = Field([], max_length=MOST_TABLE_ROWS)

    def columns(self) -> dict[str, Any]:
        """Its rows lack their items, which only the catalogue can find."""
        tops = [row.up_to for row in self.rows]
        if stuck := next(((last, top) for last, top in pairwise(tops) if top <= last), None):
            raise Refusal(
                f"Each row must go higher than the one before it, and {stuck[1]} follows {stuck[0]}."
            )
        if tops[-1:] != [SIDES]:
            raise Refusal(
                f"No row covers a roll of {max(tops, default=0) + 1}. The last must go up to {SIDES}."
            )
        rows = (
            FindRow(roll=(last + 1, row.up_to), **row.model_dump(exclude={"up_to", "item"}))
            for last, row in zip([0, *tops], self.rows, strict=False)
        )
        traits = TableTraits(
            rows=tuple(rows), use="treasure", per_game=self.per_game, black_market=self.black_market
        )
        return {"traits": stored_traits(traits)}
