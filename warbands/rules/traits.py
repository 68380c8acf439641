"""What catalogue entries do, beyond a name and a price. Stored as JSON, and copied onto a warband's rows."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Annotated, Any, Literal, TypeVar

from pydantic import Field, TypeAdapter

from warbands.rules._bounds import MAX_AMOUNT as MAX_AMOUNT
from warbands.rules._bounds import MAX_POINTS as MAX_POINTS
from warbands.rules._bounds import Amount as Amount
from warbands.rules._bounds import Bonus as Bonus
from warbands.rules._bounds import Count as Count
from warbands.rules._bounds import Gain, Name, Names, Score
from warbands.rules._bounds import Nature as Nature
from warbands.rules._bounds import Points as Points
from warbands.rules._bounds import strict as strict
from warbands.rules._needs import Limit, Needs
from warbands.rules._rites import Result, Rite, SurvivalHook
from warbands.rules._status import Status
from warbands.rules.stats import Stat

_Rites = Annotated[tuple[Rite, ...], Field(max_length=10)]
_Pips = Annotated[int, Field(ge=1, le=20)]


@strict
@dataclass(frozen=True, kw_only=True)
class _Mechanisms:
    """What a soldier, an item and an attachment can all have."""

    needs: Needs | None = None
    limits: Annotated[tuple[Limit, ...], Field(max_length=5)] = ()
    keywords: Names = ()  # such as Poison: shown on the figure, and tags of it
    holds: Mapping[Name, Count] = field(default_factory=dict)  # items with that tag, in no slot
    status: Status | None = None
    survival: SurvivalHook | None = None
    rites: _Rites = ()  # for the player to do between games
    after_game: _Rites = ()  # part of each post-game
    # The numbers that no source gave, such as "price". The club must enter one before it is used.
    unknown: tuple[Literal["price", "ingredients"], ...] = ()


@strict
@dataclass(frozen=True, kw_only=True)
class ItemTraits(_Mechanisms):
    # While carried or attached.
    mods: Mapping[Stat, Bonus] = field(default_factory=dict)
    damage: Bonus = 0
    gear: str = ""  # the ordinary weapon or armour that this is a magic version of
    group: str = ""  # such as Ring, where a figure may have only one of each
    carried_by: Literal["anyone", "casters", "big_constructs"] = "anyone"
    charges: Count = 0
    sale_per_spell: Mapping[Name, Gain] = field(default_factory=dict)  # for each known, by school
    sold_by_charge: bool = False  # its sale price falls with its charges
    power: Count = 0  # points that refill between games
    own_spell_bonus: Bonus = 0
    stops_casting: bool = False
    slots: Count | None = None  # by default an item's is 1 or its gear's, and an attachment's is 0
    extra_slots: Bonus = 0
    cancels: Names = ()  # injuries: it takes away the penalty of the first that the bearer has
    rank: Literal["", "specialist", "standard"] = ""  # what its bearer counts as
    per_game: Count = 0  # uses in each game
    breaks_on: tuple[_Pips, _Pips] | None = None  # a roll in this range, after a use
    in_vault: bool = False  # it works for the warband without being carried
    unlock: Annotated[int, Field(ge=0, le=60)] = 0  # the Will Roll without which it does nothing
    spell: Name = ""  # the spell that it teaches, holds or is attached to

    # Attachments.
    lasting: Mapping[Stat, Bonus] = field(default_factory=dict)  # to the levelled stat, as a level is
    sets: Mapping[Stat, Score] = field(default_factory=dict)
    at_least: Mapping[Stat, Score] = field(default_factory=dict)
    nature: Nature = ""
    roll_modifier: Bonus = 0  # on a spell: to the casting roll, when the caster chooses to use it
    next_casting: Bonus = 0  # to its bearer's next casting roll out of game, which uses it up
    before_a_game_only: bool = False  # that roll
    of_the_warband: bool = False  # it is only listed on the wizard, so it passes to an heir

    # While carried or, for a base or resource, while owned.
    casting: Mapping[str, Bonus] = field(default_factory=dict)  # by a spell's key or shipped name
    out_of_game_only: bool = False

    # Making it, and using it between games.
    brewable: bool = False
    ingredients: Amount = 0
    embeddable: bool = False
    use: Literal["", "revive", "cure", "preserve", "oil", "dreams"] = ""

    # Bases and resources.
    extra_places: Count = 0
    reserve_only: bool = False  # the extra soldiers may be kept, but not fielded
    kennel: bool = False
    soldier_discount: Amount = 0
    soldier_mods: Mapping[Stat, Bonus] = field(default_factory=dict)
    heals_wizard: bool = False
    niggling_discount: Amount = 0
    gold_per_game: Points = 0
    xp_per_game: Points = 0
    xp_within_cap: Points = 0  # after each game too
    table: str = ""  # rolled on after each game
    optional_roll: bool = False
    repeatable: bool = False  # a resource or attachment that can be had more than once


@strict
@dataclass(frozen=True, kw_only=True)
class Surcharge:
    """Added to a soldier's price if the warband has any of these. Below 0, it is a discount."""

    gold: Annotated[int, Field(ge=-MAX_AMOUNT, le=MAX_AMOUNT)]
    spells: tuple[str, ...] = ()
    school: str = ""
    resource: str = ""
    owns: Names = ()  # tags


@strict
@dataclass(frozen=True, kw_only=True)
class SoldierTraits(_Mechanisms):
    specialist: bool = False
    nature: Nature = ""
    fits_kennel: bool = False
    apothecary: bool = False
    big_companion: bool = False
    big_construct: bool = False
    phantom: bool = False
    needs_resource: str = ""  # one for each such soldier
    needs_spell: str = ""
    helps_cast: tuple[str, ...] = ()
    captain: bool = False
    surcharges: tuple[Surcharge, ...] = ()
    large: bool = False
    damage: Bonus = 0
    damage_times: Annotated[int, Field(ge=1, le=5)] = 1
    group: Name = ""  # a tag, such as "legendary soldier"
    takes_no_place: bool = False
    carries: Names = ()  # only items with one of these tags
    comes_with: Names = ()  # attachments
    stays_while: Needs | None = None  # it leaves after a game or a rite if this no longer holds


@strict
@dataclass(frozen=True, kw_only=True)
class CreatureTraits:
    keywords: Names = ()
    damage: Bonus = 0
    damage_times: Annotated[int, Field(ge=1, le=5)] = 1
    spells: Mapping[Name, _Pips] = field(default_factory=dict)
    bounty: Points = 0
    xp: Points | None = None  # for killing it, where that is not the edition's usual amount


@strict
@dataclass(frozen=True, kw_only=True)
class SchoolTraits:
    """For a book's school. Its relations run one way, so it also says how the core schools see it."""

    playable: Needs | None = None  # if a wizard can start in it
    aligned_for: Names = ()
    opposed_for: Names = ()
    # Where its wizards start differently.
    attach: Names = ()
    stats: Mapping[Stat, Score] = field(default_factory=dict)
    starting_gold: Amount | None = None
    own_school_spells: Annotated[int, Field(ge=1, le=8)] | None = None
    neutral_spells: Annotated[int, Field(ge=0, le=5)] | None = None


@strict
@dataclass(frozen=True, kw_only=True)
class ScenarioAward:
    """Claimed up to `most` times: once makes it a tick box."""

    label: str
    xp: Points = 0
    gold: Points = 0
    most: Annotated[int, Field(ge=1, le=50)] = 1
    treasure_rolls: Annotated[int, Field(ge=-1, le=5)] = 0
    xp_unknown: bool = False  # so the player is asked for it, unless the club has entered it
    raises_cap_to: Points = 0
    result: Result | None = None  # for the wizard, each time that it is claimed

    @property
    def terms(self) -> str:
        rolls = (
            "in place of its roll"
            if self.treasure_rolls < 0
            else f"{self.treasure_rolls} more treasure rolls"
        )
        gains = (self.xp and f"{self.xp} XP", self.gold and f"{self.gold} gc", self.treasure_rolls and rolls)
        terms = ", ".join(gain for gain in gains if gain)
        terms += " each" * bool(terms and self.most > 1)
        return ". ".join(filter(None, [terms, "Its experience is in your book" * self.xp_unknown]))


@strict
@dataclass(frozen=True, kw_only=True)
class ScenarioTraits:
    awards: tuple[ScenarioAward, ...] = ()
    central_reroll: bool = True
    rich_in_books: bool = False  # a scroll with the central treasure, and a second try at books on the rest
    number: Count = 0  # its place in its book
    arc: Name = ""
    optional: bool = False  # a linked campaign may skip it
    solo: bool = False
    awards_unknown: bool = False  # it has some that are not listed
    xp_cap: Points | None = None
    tallies: Mapping[Name, Points] = field(default_factory=dict)  # experience for each, in place of the usual
    only_awards: bool = False  # the usual tallies earn nothing
    awards_outside_cap: bool = False
    survival_rolls: bool = True
    treasure_table: Name = ""  # every roll is on this
    central_table: Name = ""  # the central treasure's roll is on this
    book_rolls: Count | None = None  # on its book's table, in place of the table's own limit
    rolls_twice: bool = False  # for each treasure, keeping either
    encounters: Name = ""


@strict
@dataclass(frozen=True, kw_only=True)
class Boon:
    """Something that holds for the coming game."""

    text: str = ""
    mods: Mapping[Stat, Bonus] = field(default_factory=dict)
    xp: int = 0
    second_treasure_roll: bool = False
    familiar: bool = False


T = TypeVar("T")


_adapter: Callable[[type], TypeAdapter[Any]] = cache(TypeAdapter)


def read_traits(kind: type[T], stored: Any) -> T:
    traits: T = _adapter(kind).validate_python(stored)
    return traits


def stored_traits(traits: object) -> dict[str, Any]:
    stored: dict[str, Any] = _adapter(type(traits)).dump_python(traits, mode="json", exclude_defaults=True)
    return stored
