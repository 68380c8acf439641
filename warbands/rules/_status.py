"""How a wizard's status, or anything else that a warband has, changes the rules that it plays by."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, Literal

from pydantic import Field

from warbands.rules._bounds import Amount, Bonus, Count, Gain, Name, Names, Places, Points, Score, strict
from warbands.rules._needs import Growth
from warbands.rules.stats import Stat

Activity = Literal["hiring", "dismissing", "buying", "selling", "base", "apprentice"]


@strict
@dataclass(frozen=True, kw_only=True)
class Status:
    from_level: Points = 0

    # Each of these replaces the rule of the same name.
    xp_per_level: Annotated[int, Field(ge=1, le=100_000)] | None = None
    xp_cap_per_game: Amount | None = None
    min_casting_number: Annotated[int, Field(ge=1, le=20)] | None = None
    health_to_empower: Annotated[int, Field(ge=1, le=10)] | None = None
    max_soldiers: Places | None = None
    max_soldiers_without_apprentice: Places | None = None
    max_specialists: Places | None = None
    wizard_survival_bonus: Annotated[int, Field(ge=0, le=19)] | None = None
    stat_caps: Mapping[Literal[Stat.FIGHT, Stat.SHOOT, Stat.WILL, Stat.HEALTH], Score] = field(
        default_factory=dict
    )
    closed_stats: Annotated[tuple[Stat, ...], Field(max_length=6)] = ()

    # These add to it.
    extra_soldiers: Growth | None = None
    extra_specialists: Growth | None = None
    extra_caster_slots: Growth | None = None
    extra_health_cap: Growth | None = None
    extra_fielded: Annotated[int, Field(ge=-5, le=5)] = 0
    extra_companions: Count = 0  # for each caster
    counts_as_standard: Names = ()  # one soldier, of any of these types

    # Prices.
    soldier_price: Gain = 0
    price_exempt: Names = ()  # tags of the soldiers that `soldier_price` passes over
    apprentice_price: Gain = 0
    ingredients_price: Gain = 0
    sale_prices: Mapping[Name, Gain] = field(default_factory=dict)  # by an item's tag

    # Treasure, after each game.
    treasure_rolls: Annotated[int, Field(ge=-5, le=5)] = 0
    treasure_rerolls: Count = 0
    treasure_table: Name = ""  # in place of the core's

    # Spells.
    closed_spells: Names = ()  # or whole schools: never learned or cast
    open_spells: Names = ()  # or whole schools: learned without a grimoire
    open_from: Name = ""  # the item that they are learned from, if any
    # By spell: more creatures that it can add, each with its modifier to the roll.
    creatures: Mapping[Name, Mapping[Name, Bonus]] = field(default_factory=dict)
    # By spell: an attachment for each creature that it adds.
    creatures_get: Mapping[Name, Name] = field(default_factory=dict)

    suspends: tuple[Activity, ...] = ()
