"""Keeper's home rules as ours."""

from collections.abc import Mapping
from typing import Any

from common.text import listed
from common.transfer.documents import Node
from warbands.rules._amendments import numbers_in
from warbands.rules._bounds import MOST_PLACES
from warbands.rules._options import with_statuses
from warbands.rules._status import Status
from warbands.rules.description import MOST_TOTAL
from warbands.rules.rulebook import Rules
from warbands.transfer.keeper.values import Reading, in_words, number, part, worded

# Each of its limits, with the rules that it is here and the range that they can have.
_LIMITS = {
    "max_soldiers": (("max_soldiers", "max_soldiers_without_apprentice"), 0, MOST_PLACES),
    "max_specialists": (("max_specialists",), 0, MOST_PLACES),
    "wizard_min_casting_number": (("min_casting_number",), 1, 20),
}
# Each with the level at which it first changes anything.
_AT_HIGH_LEVELS = {
    "hlw_max_health": ("More Health at high levels", 10),
    "hlw_specialist_allowance": ("More specialists at high levels", 20),
    "hlw_item_slots": ("More item slots at high levels", 30),
    "hlw_casting_min": ("Easier spells at level 100", 100),
}
_OFF_BY_DEFAULT = (
    "soldier_leveling_enabled",
    "soldier_permanent_injuries_enabled",
    "ragged_warbands_enabled",
    "wildwoods_supplies_enabled",
    "black_market_enabled",
)


def house_rules(
    theirs: Node, book: Rules, statuses: Mapping[str, Status], reading: Reading
) -> dict[str, Any]:
    """Keeper writes a status into its limits, so those that the wizard's explains are no house rule.

    `statuses` are the wizard's, by key.
    """
    with_status = with_statuses(book, statuses.values(), 0)
    ours: dict[str, Any] = {}
    for key, (names, low, high) in _LIMITS.items():
        value = _within(theirs.get(key), low, high, reading)
        if value not in (None, *(getattr(rules, names[-1]) for rules in (book, with_status))):
            ours |= dict.fromkeys(names, value)
    for stat, usual in book.stat_caps.items():
        cap = _within(part(theirs, "wizard_stat_limits").get(stat), 0, 99, reading)
        if cap not in (None, usual, with_status.stat_caps.get(stat)):
            ours.setdefault("stat_caps", {})[stat.value] = cap
    if ours:
        reading.remarks.append(
            "Keeper's limits differ from the book's, and become this warband's house rules."
        )
    if amended := {key: ones for key, status in statuses.items() if (ones := _overridden_by(status, ours))}:
        ours["amendments"] = {"items": amended}
    switched_on = [
        worded(key.removesuffix("_enabled")).lower() for key in _OFF_BY_DEFAULT if theirs.get(key).value
    ]
    if switched_on:
        reading.remarks.append(f"These options of Keeper's are not carried over: {listed(switched_on)}.")
    return ours


def _overridden_by(status: Status, ours: Mapping[str, Any]) -> dict[str, int]:
    """A status replaces a house rule, so its own number has to change too."""
    limits = {**ours, **{f"stat_caps.{stat}": cap for stat, cap in ours.get("stat_caps", {}).items()}}
    paths = (number.path for number in numbers_in(status) if number.value is not None)
    return {f"status.{path}": limits[path] for path in paths if path in limits}


def options_in_use(document: Node, level: int) -> dict[str, list[str]]:
    """Keeper has nearly every option on, so only those that already change this warband are carried over."""
    theirs, wizard = part(document, "homerules"), part(document, "wizard")
    is_used = {
        "Underworld favours": in_words(wizard.get("underworld_favors").value),
        "Monster hunting": in_words([document.get("monster_hunting").value, wizard.get("components").value]),
    }
    if part(theirs, "enabled_sources").get("Blood Legacy").value:
        is_used |= {
            name: "yes"
            for key, (name, start) in _AT_HIGH_LEVELS.items()
            if level >= start and theirs.get(key).value
        }
    names = [name for name, said in is_used.items() if said]
    return {"options": names} if names else {}


def _within(node: Node, low: int, high: int, reading: Reading) -> int | None:
    if (value := number(node, -MOST_TOTAL, MOST_TOTAL)) is None:
        return None
    if (nearest := min(max(value, low), high)) != value:
        reading.remarks.append(f"The limit {node.name} is {value:,}, and the nearest here is {nearest}.")
    return nearest
