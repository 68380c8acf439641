"""The numbers in an entry's traits that a club may change, and the traits once it has.

A number goes by its path, such as "xp_cap", "status.xp_per_level" or "awards.Opened the door.xp".
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, fields, is_dataclass, replace
from functools import cache
from typing import Any, TypeVar, get_type_hints

from pydantic import TypeAdapter

from common.text import NAME_LENGTH, fold, printable
from warbands.rules._needs import Growth, Limit, Needs
from warbands.rules._rites import Cost, Failure, Result, Rite, Roll, SurvivalHook
from warbands.rules._status import Status
from warbands.rules.rituals import Ritual
from warbands.rules.stats import Stat
from warbands.rules.tables import TableTraits
from warbands.rules.traits import CreatureTraits, ItemTraits, ScenarioAward, ScenarioTraits, SoldierTraits

T = TypeVar("T")

MOST_ADDED_AWARDS = 12


@dataclass(frozen=True, kw_only=True)
class Number:
    path: str
    label: str
    value: int | None  # None if it is unknown, or if there is none
    low: int
    high: int
    is_unknown: bool = False
    # Whether the entry has it. Any other can be changed too, but a form would be too long with them all.
    is_given: bool = True

    def allows(self, value: int) -> bool:
        return self.low <= value <= self.high


_RESULT = {"gold": "gold", "xp": "experience", "levels_lost": "levels lost", "counters": "{}"}
_GROWTH = {"base": "to begin with", "per_levels": "levels for each one more", "most": "at most"}
_MECHANISMS = dict.fromkeys(("needs", "limits", "status", "survival", "rites"), "") | {
    "after_game": "after a game"
}
_DAMAGE = {"damage": "damage bonus"}

# A field that holds other traits labels all the numbers in them. "{}" is a mapping's key.
_LABELS: dict[type, dict[str, str]] = {
    Needs: {"level": "level needed"},
    Growth: _GROWTH,
    Limit: _GROWTH,
    Status: {
        "from_level": "from level",
        "xp_per_level": "experience for a level",
        "xp_cap_per_game": "most experience from a game",
        "min_casting_number": "lowest casting number",
        "health_to_empower": "Health for a point of empowering",
        "max_soldiers": "soldiers, with an apprentice",
        "max_soldiers_without_apprentice": "soldiers, without an apprentice",
        "max_specialists": "specialists",
        "wizard_survival_bonus": "the wizard's bonus to survival",
        "stat_caps": "highest {}",
        "extra_soldiers": "extra soldiers",
        "extra_specialists": "extra specialists",
        "extra_caster_slots": "extra item slots",
        "extra_health_cap": "extra on the highest Health",
        "soldier_price": "added to a soldier's price",
        "apprentice_price": "added to an apprentice's price",
        "ingredients_price": "added to the cost of ingredients",
        "sale_prices": "added to the sale of {}",
    },
    Result: _RESULT,
    Failure: {"by": "missed by at least"} | _RESULT,
    Cost: {"gold": "cost in gold", "xp": "cost in experience", "counters": "cost in {}"},
    Roll: {"needs": "roll needed"},
    Rite: dict.fromkeys(("needs", "cost", "roll"), "")
    | {"modifier": "added to the roll", "per_game": "tries between games"}
    | {"success": "result", "failures": "failure", "unpaid": "if unpaid"},
    SurvivalHook: {"bonus": "bonus to survival"},
    Ritual: {"xp": "experience", "creatures": "modifier for {}", "rite": ""},
    ItemTraits: {
        "ingredients": "cost of ingredients",
        "mods": "{} bonus",
        "lasting": "lasting change to {}",
        "sets": "{}",
        **_DAMAGE,
        "casting": "bonus to {}",
        "roll_modifier": "added to the casting roll",
        "charges": "charges",
        "power": "power",
        "per_game": "uses in a game",
        "unlock": "Will Roll to unlock it",
        "extra_places": "extra places for soldiers",
        "soldier_discount": "off a soldier's price",
        "gold_per_game": "gold after each game",
        "xp_per_game": "experience after each game",
        "xp_within_cap": "experience after each game, within the cap",
        **_MECHANISMS,
    },
    SoldierTraits: _DAMAGE | _MECHANISMS,
    CreatureTraits: _DAMAGE | {"bounty": "bounty", "xp": "experience for killing it"},
    TableTraits: {"per_game": "rolls on it in a game", "central_bonus": "bonus for the central treasure"},
    ScenarioAward: {"xp": "experience", "gold": "gold", "most": "most times", "raises_cap_to": "cap with it"},
    ScenarioTraits: {
        "awards": "",
        "xp_cap": "most experience from the game",
        "tallies": "experience for {}",
        "book_rolls": "rolls on its book's treasure table",
    },
}
_ALWAYS_GIVEN = {ScenarioAward: ("xp", "gold", "most"), ScenarioTraits: ("xp_cap",)}

# Gives a number's new value, or None to leave it.
_Visit = Callable[[Number], int | None]


def numbers_in(traits: object) -> list[Number]:
    found: list[Number] = []
    _walk(traits, found.append, (), ())
    return found


def amend(traits: T, changes: Mapping[str, int]) -> T:
    """Return the traits with those changes. One that names no number or is out of range is passed over."""

    def change(number: Number) -> int | None:
        value = changes.get(number.path)
        return value if value is not None and number.allows(value) else None

    return _walk(with_awards(traits, changes), change, (), ())


def with_awards(traits: T, changes: Mapping[str, int]) -> T:
    """Return a scenario with an empty award for each that the changes name and it lacks."""
    if not isinstance(traits, ScenarioTraits):
        return traits
    known = {fold(award.label) for award in traits.awards}
    labels = {fold(label): label for label in map(award_in, changes) if _is_tidy(label)}
    added = [ScenarioAward(label=label) for key, label in labels.items() if key and key not in known]
    if not added:
        return traits
    return replace(traits, awards=(*traits.awards, *added[:MOST_ADDED_AWARDS]), awards_unknown=False)


def _is_tidy(label: str) -> bool:
    return label == " ".join(printable(label).split())[:NAME_LENGTH]


def award_in(path: str) -> str:
    """Return the label of the award that a path names, if it names one."""
    return path.removeprefix("awards.").rpartition(".")[0] if path.startswith("awards.") else ""


def _walk(traits: T, visit: _Visit, path: tuple[str, ...], labels: tuple[str, ...]) -> T:
    changes: dict[str, Any] = {}
    for name, label in _LABELS.get(type(traits), {}).items():
        held, here = getattr(traits, name), (*path, name)
        if is_dataclass(held):
            changes[name] = _walk(held, visit, here, (*labels, label))
        elif isinstance(held, tuple):
            changes[name] = tuple(
                _walk(each, visit, (*here, _name_of(each) or place), (*labels, *_titles(each, label, place)))
                for place, each in ((str(at), each) for at, each in enumerate(held, 1))
            )
        elif isinstance(held, Mapping):
            changes[name] = {}
            for key, value in held.items():
                words = label.format(key.label if isinstance(key, Stat) else key.replace("_", " "))
                new = visit(_number(traits, name, (*here, key), (*labels, words), value))
                changes[name][key] = value if new is None else new
        elif _bounds(type(traits), name):
            new = visit(_number(traits, name, here, (*labels, label), held))
            changes |= {} if new is None else {name: new} | _now_known(traits, name)
    return replace(traits, **changes) if changes else traits  # type: ignore[type-var]


def _name_of(part: object) -> str:
    return getattr(part, "label", "") or getattr(part, "name", "") or getattr(part, "of", "")


def _titles(part: object, label: str, place: str) -> tuple[str, ...]:
    if isinstance(part, Limit):
        return (f"limit on {part.of}",)
    return (label, _name_of(part)) if _name_of(part) or place == "1" else (f"{label} {place}".strip(),)


def _now_known(traits: object, name: str) -> dict[str, Any]:
    """Return the changes that take away a number's mark of being unknown, if it has one."""
    if getattr(traits, f"{name}_unknown", False):
        return {f"{name}_unknown": False}
    unknown = getattr(traits, "unknown", ())
    return {"unknown": tuple(each for each in unknown if each != name)} if name in unknown else {}


def _number(traits: Any, name: str, path: tuple[str, ...], labels: tuple[str, ...], value: Any) -> Number:
    is_unknown, label = bool(_now_known(traits, name)), ": ".join(filter(None, labels))
    default = next(field.default for field in fields(traits) if field.name == name)
    low, high = _bounds(type(traits), name) or (value, value)
    return Number(
        path=".".join(path),
        label=label[:1].upper() + label[1:],
        value=None if is_unknown else value,
        low=low,
        high=high,
        is_unknown=is_unknown,
        is_given=is_unknown or value != default or name in _ALWAYS_GIVEN.get(type(traits), ()),
    )


def _bounds_of(kind: type, name: str) -> tuple[int, int] | None:
    """Return the range that the field's own type allows, or None if it holds no number."""
    schema = TypeAdapter(get_type_hints(kind, include_extras=True)[name]).json_schema()
    for part in (schema, *schema.get("anyOf", ()), schema.get("additionalProperties")):
        if isinstance(part, dict) and part.get("type") == "integer":
            return part.get("minimum", -20), part.get("maximum", 20)
    values = next(iter(schema.get("patternProperties", {}).values()), None)
    return (values["minimum"], values["maximum"]) if values else None


_bounds: Callable[[type, str], tuple[int, int] | None] = cache(_bounds_of)
