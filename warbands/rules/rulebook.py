"""An edition's figures, with any house rules laid over them."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Annotated, Any

from pydantic import ConfigDict, Field, TypeAdapter, ValidationError, with_config

from common.editions import EDITIONS, read_edition
from common.refusals import Refusal
from common.text import quoted
from common.validation import explain
from warbands.rules.stats import Stat
from warbands.rules.tables import Tables

Amount = Annotated[int, Field(ge=0, le=100_000)]
Count = Annotated[int, Field(ge=0, le=50)]
StatNumber = Annotated[int, Field(ge=-20, le=99)]

TREASURE = "treasure_recovered"
TOOK_PART = "took_part"

_ONE_LINE = r"^[^\x00-\x1f]*$"
_FIXED = ("edition", "tables", "example")


@with_config(ConfigDict(extra="forbid"))
@dataclass(frozen=True, kw_only=True)
class XpLine:
    label: Annotated[str, Field(min_length=1, max_length=60, pattern=_ONE_LINE)]
    each: Annotated[int, Field(ge=0, le=9999)]
    hint: Annotated[str, Field(max_length=200, pattern=_ONE_LINE)] = ""
    by_wizard: bool = False
    max_per_game: Amount | None = None


@dataclass(frozen=True, kw_only=True)
class Example:
    name: str
    school: str
    spells: tuple[str, ...]
    soldiers: tuple[str, ...]


@with_config(ConfigDict(extra="forbid"))
@dataclass(frozen=True, kw_only=True)
class Rules:
    """None, for a limit, means that there is none."""

    edition: int
    tables: Tables
    example: Example

    starting_gold: Amount
    wizard_stats: Mapping[Stat, StatNumber]
    apprentice_offset: Mapping[Stat, StatNumber]
    apprentice_price: Amount
    apprentice_price_per_level: Amount
    max_soldiers: Count
    max_soldiers_without_apprentice: Count
    own_school_spells: Annotated[int, Field(ge=1, le=8)]
    min_neutral_spells: Annotated[int, Field(ge=0, le=5)]
    max_neutral_spells: Annotated[int, Field(ge=0, le=5)]

    xp: Annotated[Mapping[Annotated[str, Field(pattern=r"^[a-z0-9_]{1,40}$")], XpLine], Field(max_length=30)]
    xp_cap_per_game: Amount | None = None

    xp_per_level: Annotated[int, Field(ge=1, le=100_000)]
    stat_caps: Mapping[Stat, StatNumber]
    min_casting_number: Annotated[int, Field(ge=1, le=20)]
    stats_per_game: Count | None = None
    spells_per_game: Count | None = None
    grimoire_waits_a_game: bool
    learning_uses_grimoire: bool

    badly_wounded_fee: Amount
    wizard_survival_bonus: Annotated[int, Field(ge=0, le=19)]

    players_may_adjust: bool = True

    def __post_init__(self) -> None:
        if self.min_neutral_spells > self.max_neutral_spells:
            raise Refusal(
                "The fewest neutral spells cannot be more than the most.", field="min_neutral_spells"
            )

    @property
    def title(self) -> str:
        return EDITIONS[self.edition]

    def apprentice_price_at(self, level: int) -> int:
        return self.apprentice_price + self.apprentice_price_per_level * level

    def soldier_limit(self, *, has_apprentice: bool) -> int:
        return self.max_soldiers if has_apprentice else self.max_soldiers_without_apprentice


_ADAPTER = TypeAdapter(Rules)


def load_rules(edition: int, house_rules: Mapping[str, Any] | None = None) -> Rules:
    return _load(edition, json.dumps(house_rules or {}))


@cache
def _book(edition: int) -> dict[str, Any]:
    return read_edition(edition, "rules") | {"tables": read_edition(edition, "tables")}


@lru_cache(maxsize=256)
def _load(edition: int, house_rules: str) -> Rules:
    book, changes = _book(edition), json.loads(house_rules)
    if fixed := next((name for name in _FIXED if name in changes), None):
        raise Refusal(f"House rules cannot change {quoted(fixed)}.", field="house_rules")
    if isinstance(lines := changes.get("xp"), dict):
        changes["xp"] = {
            key: line if isinstance(line, dict) else {"each": line} for key, line in lines.items()
        }
    try:
        return _ADAPTER.validate_python(_laid_over(book, changes))
    except ValidationError as invalid:
        raise Refusal(explain(invalid.errors()[0]), field="house_rules") from None


def _laid_over(base: Any, changes: Any) -> Any:
    if isinstance(base, dict) and isinstance(changes, dict):
        return base | {key: _laid_over(base.get(key), value) for key, value in changes.items()}
    return changes
