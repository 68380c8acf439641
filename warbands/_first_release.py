"""Reading the lines that the first release wrote, which have no kind. Nothing else goes by wording."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from warbands.models import Line

# As that release worded them, whatever they are called now.
_REMARK_SECTIONS = ("Not taken as it stands", "Not in the catalogue", "Outside the rules")
_SURVIVAL_DICE = re.compile(r"survival-(\d{1,9})", re.ASCII)
# Each follows a figure's name and type.
_FATES = {
    "dead": re.compile(r"\) is dead$|, which counts as death$"),
    "recovered": re.compile(r"\) makes a full recovery$"),
    "injured": re.compile(r"\) is injured for good: "),
    "badly_wounded": re.compile(r"\) is Badly Wounded, "),
    "close_call": re.compile(r"\) has a Close Call, "),
}
_INJURY = re.compile(r"\) is injured for good: ([^,(]+)(?:, twice)? \(")


def is_in_summary(line: "Line", summary: str) -> bool:
    return line.text == summary


def is_remark(line: "Line") -> bool:
    return line.section in _REMARK_SECTIONS


def starting_gold(founding: Sequence["Line"]) -> int:
    return next((line.gold for line in founding if line.gold > 0), 0)


def is_cast(line: "Line") -> bool:
    return line.section == "Spells"


def survivals(stored: Iterable[Mapping[str, Any]]) -> dict[int, dict[str, Any]]:
    """Return the facts that each figure's last survival roll would have today, by the figure's number."""
    found = {}
    for line in stored:
        if not line.get("kind") and (dice := _SURVIVAL_DICE.fullmatch(line["dice"])):
            fate = next((fate for fate, words in _FATES.items() if words.search(line["text"])), None)
            if fate:
                found[int(dice[1])] = {"fate": fate, "injuries": _INJURY.findall(line["text"])}
    return found


def likeness(line: "Line", replayed: "Line") -> tuple[bool, bool, bool]:
    """Whether a game that is played again gives the same words, gold and dice."""
    return replayed.text == line.text, replayed.gold == line.gold, replayed.rolls == line.rolls


def mentions(line: "Line", name: str) -> bool:
    return name in line.text
