"""A club's own numbers, laid over the catalogue's shipped entries. `Rules.amendments` holds them."""

from collections.abc import Mapping
from copy import copy
from typing import Any

from django.core.validators import MaxValueValidator, MinValueValidator

from common.catalogue import CatalogueEntry, EditionEntry, EntryT
from spells.models import Spell
from warbands.models import (
    HOLDINGS,
    INTANGIBLE,
    Creature,
    DiceTable,
    ItemKind,
    ItemType,
    RiteType,
    Scenario,
    SoldierType,
)
from warbands.rules._amendments import Number, amend, numbers_in, with_awards
from warbands.rules.rituals import Ritual
from warbands.rules.rulebook import Rules, ShelfName
from warbands.rules.stats import Stat
from warbands.rules.traits import read_traits, stored_traits

MODELS: dict[ShelfName, type[EditionEntry]] = {
    "spells": Spell,
    "soldiers": SoldierType,
    "items": ItemType,
    "creatures": Creature,
    "scenarios": Scenario,
    "tables": DiceTable,
    "rites": RiteType,
}
SHELVES: dict[type[CatalogueEntry], ShelfName] = {model: shelf for shelf, model in MODELS.items()}


def typed_traits(entry: Any) -> object:
    if isinstance(entry, Spell):
        return read_traits(Ritual, entry.traits) if entry.traits else None
    return entry.effects


def numbers_of(entry: EditionEntry, changes: Mapping[str, int]) -> list[Number]:
    """Return all that a club may change, as they ship. `changes` may add awards to a scenario."""
    return [*_in_columns(entry), *numbers_in(with_awards(typed_traits(entry), changes))]


def amended(entry: EntryT, rules: Rules) -> EntryT:
    """Return the entry, or a copy of it with the club's numbers. A copy must never be saved."""
    shelf = SHELVES.get(type(entry))
    changes = shelf and rules.amendments.get(shelf, {}).get(entry.key)
    if not changes or not isinstance(entry, EditionEntry) or entry.library_id:
        return entry
    ours, traits = copy(entry), amend(typed_traits(entry), changes)
    ours.traits = stored_traits(traits) if traits else {}
    vars(ours).pop("effects", None)
    for number in _in_columns(entry):
        if number.path in changes and number.allows(changes[number.path]):
            setattr(ours, number.path, changes[number.path])
            if number.is_unknown:
                ours.traits["unknown"] = [name for name in ours.traits["unknown"] if name != number.path]
    return ours


def _in_columns(entry: EditionEntry) -> list[Number]:
    return [_in_column(entry, name, label) for name, label in _column_labels(entry).items()]


def _column_labels(entry: EditionEntry) -> dict[str, str]:
    stats = {stat.value: stat.label for stat in Stat}
    match entry:
        case Spell():
            return {"casting_number": "Casting number"}
        case SoldierType():
            return ({"price": "Price"} if entry.for_hire else {}) | stats | {"item_slots": "Item slots"}
        case Creature():
            return stats
        case ItemType() if entry.kind in (ItemKind.RESOURCE, ItemKind.ATTACHMENT):
            return {"price": "Price"}
        case ItemType() if entry.kind not in (*HOLDINGS, *INTANGIBLE):
            return {"price": "Price", "sale_price": "Sale price"}
    return {}


def _in_column(entry: Any, name: str, label: str) -> Number:
    validators = entry._meta.get_field(name).validators
    lows = [each.limit_value for each in validators if isinstance(each, MinValueValidator)]
    highs = [each.limit_value for each in validators if isinstance(each, MaxValueValidator)]
    is_unknown = name in entry.traits.get("unknown", ())
    value = None if is_unknown else getattr(entry, name)
    return Number(path=name, label=label, value=value, low=max(lows), high=min(highs), is_unknown=is_unknown)
