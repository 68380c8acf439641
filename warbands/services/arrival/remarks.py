"""What the player is told about a warband that has moved in. Each remark is a line of its journal entry."""

from enum import StrEnum

from warbands import _first_release
from warbands.models import Action, Line, Warband
from warbands.rules.lines import LineKind
from warbands.services.journal import Change

# On every advance, which keeps it outside the limits after each game.
BROUGHT_IN = "brought in"
HISTORY = "Earlier history"


class Topic(StrEnum):
    FILE = "Not taken as it stands"
    CATALOGUE = "Not in the catalogue"
    RULES = "Outside the rules"


def remark(change: Change, topic: Topic, text: str) -> None:
    line = Line(text, topic.value, kind=LineKind.REMARK.value, facts={"topic": topic.name.lower()})
    if all(other.text != text for other in change.lines):
        change.lines.append(line)


def remarks_on(warband: Warband) -> list[Line]:
    """Those of its latest import."""
    entry = warband.entries.filter(action=Action.IMPORT).defer("changes").last()
    return [line for line in entry.lines if _is_remark(line)] if entry else []


def _is_remark(line: Line) -> bool:
    return line.kind == LineKind.REMARK if line.kind else _first_release.is_remark(line)
