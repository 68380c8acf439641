"""Reading the lines that the first release wrote, which have no kind. Nothing else goes by wording."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from warbands.models import Line

# As that release worded them, whatever they are called now.
_REMARK_SECTIONS = ("Not taken as it stands", "Not in the catalogue", "Outside the rules")


def is_in_summary(line: "Line", summary: str) -> bool:
    return line.text == summary


def is_remark(line: "Line") -> bool:
    return line.section in _REMARK_SECTIONS


def starting_gold(founding: Sequence["Line"]) -> int:
    return next((line.gold for line in founding if line.gold > 0), 0)


def is_cast(line: "Line") -> bool:
    return line.section == "Spells"


def likeness(line: "Line", replayed: "Line") -> tuple[bool, bool, bool]:
    """Whether a game that is played again gives the same words, gold and dice."""
    return replayed.text == line.text, replayed.gold == line.gold, replayed.rolls == line.rolls


def mentions(line: "Line", name: str) -> bool:
    return name in line.text
