"""An edition's figures, with any house rules laid over them."""

import json
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache
from typing import Annotated, Any, Literal

from pydantic import Field, TypeAdapter, ValidationError

from common.books import books_for
from common.dice import Dice
from common.editions import EDITIONS, read_edition
from common.refusals import Refusal
from common.text import fold, quoted
from common.validation import refusal_from
from warbands.rules._bounds import Places
from warbands.rules._by_the_book import NOT_HOUSE_RULES
from warbands.rules.rituals import Ritual
from warbands.rules.stats import Mods, Stat
from warbands.rules.tables import Harm, InjuryRow, Tables, row_for
from warbands.rules.traits import Amount, Count, Points, ScenarioAward, strict

StatNumber = Annotated[int, Field(ge=-20, le=99)]
Percent = Annotated[int, Field(ge=0, le=100)]
Line = Annotated[str, Field(max_length=200, pattern=r"^[^\x00-\x1f]*$")]
Pips = Annotated[int, Field(ge=1, le=20)]
ShelfName = Literal["spells", "soldiers", "items", "creatures", "scenarios", "tables", "rites", "options"]

MOST_AMENDMENTS = 1000

TREASURE = "treasure_recovered"
TOOK_PART = "took_part"

# The sets of rulings on doubtful points. A warband or campaign keeps the set that it began with.
FIRST_RULINGS, LATEST_RULINGS = 1, 2

_FROM_FILES = ("tables", "rituals")
FIXED = (
    *_FROM_FILES,
    "captain",
    "edition",
    "example",
    "gear",
    "bounties",
    "presets",
    "rulings",
    "unconfirmed",
    "wizard_stats",
    "apprentice_offset",
)


@strict
@dataclass(frozen=True, kw_only=True)
class XpLine:
    label: Annotated[Line, Field(min_length=1, max_length=60)]
    each: Points
    hint: Line = ""
    by_wizard: bool = False
    max_per_game: Amount | None = None

    @property
    def terms(self) -> str:
        worth = f"{self.each} XP each" + ("" if self.max_per_game is None else f", up to {self.max_per_game}")
        return f"{worth}. {self.hint}" if self.hint else worth


@strict
@dataclass(frozen=True, kw_only=True)
class Gear:
    """An ordinary weapon or piece of armour."""

    use: Literal["melee", "missile", "body", "shield"] = "melee"
    price: int = 0
    slots: int = 1
    damage: int = 0
    guard: int = 0  # taken off the enemy's melee damage
    mods: Mods = field(default_factory=dict)
    free_choice: bool = False
    two_handed: bool = False
    small: bool = False
    bars_shield: bool = False
    pairs_with: str = ""

    @property
    def is_armour(self) -> bool:
        return self.use in ("body", "shield")


@dataclass(frozen=True, kw_only=True)
class Captain:
    book: str
    stats: Mapping[Stat, int]
    starting_bonuses: Mapping[Stat, int]
    starting_tricks: int
    item_slots: int
    free_gear: tuple[str, ...]
    advances: Mapping[Stat, int]
    # Injuries that work differently for a captain, who can have each of these only once.
    injuries: Mapping[str, Harm]
    tricks: Mapping[str, str]


@dataclass(frozen=True, kw_only=True)
class Example:
    name: str
    school: str
    spells: tuple[str, ...]
    soldiers: tuple[str, ...]


@strict
@dataclass(frozen=True, kw_only=True)
class Rules:
    """A default is what the editions share. None, for a limit, means that there is none."""

    edition: int
    rulings: int = LATEST_RULINGS
    tables: Tables
    rituals: Mapping[str, Ritual]
    captain: Captain
    gear: Mapping[str, Gear]
    example: Example
    wizard_stats: Mapping[Stat, int]
    apprentice_offset: Mapping[Stat, int]
    bounties: tuple[ScenarioAward, ...] = ()
    presets: Mapping[str, dict[str, Any]] = field(default_factory=dict)
    unconfirmed: frozenset[str]

    xp: Annotated[Mapping[Annotated[str, Field(pattern=r"^[a-z0-9_]{1,40}$")], XpLine], Field(max_length=30)]
    xp_cap_per_game: Amount | None = None

    xp_per_level: Annotated[int, Field(ge=1, le=100_000)] = 100
    stat_caps: Mapping[Stat, StatNumber] = field(
        default_factory=lambda: {Stat.FIGHT: 5, Stat.SHOOT: 5, Stat.WILL: 8, Stat.HEALTH: 20}
    )
    min_casting_number: Pips = 5
    stats_per_game: Count | None = None
    spells_per_game: Count | None = None
    grimoire_waits_a_game: bool
    learning_uses_grimoire: bool
    transcendence: bool = True

    starting_gold: Amount
    starting_xp: Amount = 0
    starting_items: Annotated[tuple[Line, ...], Field(max_length=20)] = ()
    own_school_spells: Annotated[int, Field(ge=1, le=8)] = 3
    min_neutral_spells: Annotated[int, Field(ge=0, le=5)]
    max_neutral_spells: Annotated[int, Field(ge=0, le=5)] = 2

    max_soldiers: Places = 8
    max_soldiers_without_apprentice: Places
    max_specialists: Places | None = None
    apprentice_price: Amount
    apprentice_price_per_level: Points = 10
    wounded_keep_their_place: bool = True
    phantom_takes_a_place: bool = False
    big_companions_are_specialists: bool = False
    books: Annotated[tuple[Line, ...], Field(max_length=50)] = ()
    options: Annotated[tuple[Line, ...], Field(max_length=100)] = ()
    # The club's own numbers, by an entry's key and the number's path; see `warbands.rules._amendments`.
    amendments: Mapping[ShelfName, Mapping[Line, Mapping[Line, int]]] = field(default_factory=dict)

    badly_wounded_fee: Amount
    apothecary_discount: Amount
    apothecary_niggling_discount: Amount = 10
    fee_may_cause_debt: bool = True
    wizard_survival_bonus: Annotated[int, Field(ge=0, le=19)]
    injury_on_a_six: Literal["Smashed Leg", "Crushed Arm"]
    injury_misses_a_game: bool = False
    apprentice_shares_injuries: bool = False
    creatures_roll_survival: bool = True
    dead_soldiers_lose_items: bool = True
    dead_casters_lose_items: bool = True
    close_call_keeps: Literal["all", "free", "none"]

    wizard_death: Literal["book", "injury", "heir"] = "book"
    promotion_min_level: Count
    promotion_level_loss: Count
    promotion_casting_penalty: Annotated[int, Field(ge=0, le=10)]
    promotion_keeps_experience: bool = True

    wizard_slots: Count = 5
    apprentice_slots: Count = 4
    two_handed_slots: Count = 2
    first_dagger_is_free: bool
    two_weapon_bonus: Annotated[int, Field(ge=0, le=5)]
    casters_may_wear_armour: bool = False
    soldiers_need_matching_gear: bool = True
    one_item_of_each_type: bool
    max_armour: Annotated[int, Field(ge=10, le=99)] | None = None

    central_treasure_reroll: bool
    spell_column_starts: tuple[Pips, Pips, Pips, Pips] = (1, 6, 11, 16)
    sell_only_known_grimoires: bool = True
    sell_only_known_scrolls: bool
    black_market_rolls: Annotated[int, Field(ge=0, le=8)] = 0
    black_market_percent: Annotated[int, Field(ge=0, le=1000)] = 100
    black_market_sells_once: bool = True
    black_market_lapses: bool = True
    may_change_base: bool = True
    new_base_keeps_resources: bool = False

    spell_attempts: Annotated[int, Field(ge=0, le=5)] = 1
    out_of_game_empowering: Annotated[int, Field(ge=0, le=19)] = 0
    familiar_stays: bool = False
    scrolls_work_between_games: bool = True
    scrolls_make_any_construct: bool = False
    greater_potions_empowered: bool = True

    captain_price: Amount = 100
    captain_takes_a_place: bool = True
    captain_is_specialist: bool = True
    captain_share: Percent = 10
    captain_max_level: Count = 10
    captain_xp_per_level: Annotated[int, Field(ge=1, le=100_000)] = 100
    captain_xp_game: Points = 10
    captain_xp_standing: Points = 10
    captain_xp_kill: Points = 10
    captain_xp_caster: Points = 20

    table_treasures: Count = 0
    treasures_per_player: Count = 0
    loose_treasure_roll: Pips = 1
    treasure_hinders_the_lightly_armed: bool = True
    easy_casting_number: Count = 0
    health_to_empower: Annotated[int, Field(ge=1, le=10)] = 1
    most_empowered: Count | None = None
    max_support_bonus: Count | None = None
    support_cancels_out: bool = False
    max_roll_bonus: Count | None = None
    large_target_bonus: Count = 2
    critical_hits: bool = False
    wounded_at: Count = 0
    encounter_roll: Annotated[int, Field(ge=0, le=20)] = 0

    players_may_adjust: bool = True
    dice_required: bool = False

    def __post_init__(self) -> None:
        if self.min_neutral_spells > self.max_neutral_spells:
            raise Refusal(
                "The fewest neutral spells cannot be more than the most.", field="min_neutral_spells"
            )
        if fixed := next((stat for stat in (Stat.MOVE, Stat.ARMOUR) if stat in self.stat_caps), None):
            raise Refusal(f"{fixed.label} never rises with a level, so it has no cap.", field="stat_caps")
        if len({fold(line.label) or line.label for line in self.xp.values()}) < len(self.xp):
            raise Refusal("Each line of experience needs a name of its own.", field="xp")
        if (starts := list(self.spell_column_starts)) != sorted({1, *starts}):
            raise Refusal("The spell columns must start at 1 and go upwards.", field="spell_column_starts")
        entries = [changes for shelf in self.amendments.values() for changes in shelf.values()]
        if sum(len(changes) or 1 for changes in entries) > MOST_AMENDMENTS:
            raise Refusal(f"House rules can change {MOST_AMENDMENTS:,} of the books' numbers at most.")

    @property
    def title(self) -> str:
        return EDITIONS[self.edition]

    @property
    def has_house_rules(self) -> bool:
        book = load_rules(self.edition, rulings=self.rulings)
        return self != replace(book, **{name: getattr(self, name) for name in NOT_HOUSE_RULES})

    @property
    def has_captains(self) -> bool:
        return self.captain.book in self.books

    @property
    def starting_weapon(self) -> str:
        return next(name for name, gear in self.gear.items() if gear.free_choice)

    def tallies(self, *, wizard_plays: bool) -> dict[str, XpLine]:
        """The lines that a player counts. Treasure is counted even where it earns nothing."""
        return {
            key: line
            for key, line in self.xp.items()
            if key == TREASURE or (line.each and key != TOOK_PART and (wizard_plays or not line.by_wizard))
        }

    def apprentice_price_at(self, level: int) -> int:
        return self.apprentice_price + self.apprentice_price_per_level * level

    def soldier_limit(self, *, has_apprentice: bool) -> int:
        return self.max_soldiers if has_apprentice else self.max_soldiers_without_apprentice

    def injury_named(self, name: str) -> InjuryRow:
        return next(row for row in self.tables.injuries if row.name == name)

    def injury_for(self, roll: int) -> InjuryRow:
        """The printed table gives a 6 to two injuries."""
        return self.injury_named(self.injury_on_a_six) if roll == 6 else row_for(self.tables.injuries, roll)

    def roll_injury(self, dice: Dice, spent: Collection[str]) -> InjuryRow:
        """Roll until it is not one of `spent`, which must leave at least one."""
        injury = self.injury_for(dice.roll("Injury"))
        while injury.name in spent:
            injury = self.injury_for(dice.roll("Injury, again"))
        return injury


RULES = TypeAdapter(Rules)


def load_rules(
    edition: int, house_rules: Mapping[str, Any] | None = None, *, rulings: int = LATEST_RULINGS
) -> Rules:
    return _load(edition, json.dumps(house_rules or {}), rulings)


@cache
def book_values(edition: int, rulings: int = LATEST_RULINGS) -> dict[str, Any]:
    """The edition as plain data, defaults included. Shared between callers, so never change it."""
    shipped = read_edition(edition, "rules") | {topic: read_edition(edition, topic) for topic in _FROM_FILES}
    shipped = laid_over(shipped, shipped.pop("earlier_rulings").get(str(rulings), {}))
    captain = next(book for book in books_for(edition) if book.has("captain")).values("captain", edition)
    return values_of(RULES.validate_python(shipped | {"captain": captain, "rulings": rulings}))


def values_of(rules: Rules) -> dict[str, Any]:
    values: dict[str, Any] = RULES.dump_python(rules, mode="json")
    return values


@lru_cache(maxsize=256)
def _load(edition: int, house_rules: str, rulings: int) -> Rules:
    book, changes = book_values(edition, rulings), json.loads(house_rules)
    if fixed := next((name for name in FIXED if name in changes), None):
        raise Refusal(f"House rules cannot change {quoted(fixed)}.", field="house_rules")
    try:
        return RULES.validate_python(laid_over(book, spelt_out(changes)))
    except ValidationError as invalid:
        raise refusal_from(invalid) from None


def spelt_out(house_rules: dict[str, Any]) -> dict[str, Any]:
    """A line of experience may be given as a bare number."""
    if not isinstance(lines := house_rules.get("xp"), dict):
        return house_rules
    return house_rules | {
        "xp": {key: line if isinstance(line, dict) else {"each": line} for key, line in lines.items()}
    }


def laid_over(base: Any, changes: Any) -> Any:
    if isinstance(base, dict) and isinstance(changes, dict):
        return base | {key: laid_over(base.get(key), value) for key, value in changes.items()}
    return changes


def house_rules_of(rules: Rules) -> dict[str, Any]:
    """Only what differs from the book, so that a corrected book still shows through the rest."""
    return _changed(
        book_values(rules.edition, rules.rulings),
        {k: v for k, v in values_of(rules).items() if k not in FIXED},
    )


def _changed(base: dict[str, Any], values: dict[str, Any]) -> dict[str, Any]:
    return {
        key: _changed(base[key], value) if isinstance(base.get(key), dict) else value
        for key, value in values.items()
        if key not in base or base[key] != value
    }
