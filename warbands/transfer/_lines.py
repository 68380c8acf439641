"""A journal line as a file holds it."""

from collections.abc import Iterable
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BaseModel, Field, model_validator

from common.dice import Roll
from common.transfer.columns import LONGEST_TEXT, Links, Typed
from common.transfer.documents import Node
from warbands.models import Line
from warbands.rules.lines import fault_in

MOST_LINES = 20_000
MOST_BOOKED = 10**8
MOST_IN_A_FACT = 10_000  # as many as the items that a warband may have, and so may lose at once
LARGEST_FACT = 10**9


class FileRoll(BaseModel):
    label: str
    value: int
    typed: bool


def _within_limits(fact: Any) -> Any:
    values = fact if isinstance(fact, list) else [fact]
    if len(values) > MOST_IN_A_FACT:
        raise ValueError(f"it can have {MOST_IN_A_FACT:,} entries at most")
    for value in values:
        if isinstance(value, str) and len(value) > LONGEST_TEXT:
            raise ValueError(f"it can have {LONGEST_TEXT:,} characters at most")
        if isinstance(value, int) and abs(value) > LARGEST_FACT:
            raise ValueError(f"it can be {LARGEST_FACT:,} at most, above or below 0")
    return fact


class FileLine(BaseModel):
    text: str
    section: str = ""
    gold: int = 0
    xp: int = 0
    dice: str = ""
    rolls: list[FileRoll] = []
    game: int = 0
    # From version 2.
    kind: str = ""
    facts: dict[str, Annotated[Any, AfterValidator(_within_limits)]] = {}
    in_summary: bool = False

    @model_validator(mode="after")
    def _has_the_facts_of_its_kind(self) -> Self:
        """So that code which reads a stored line can take them for granted."""
        if fault := fault_in(self.kind, self.facts):
            raise ValueError(fault)
        return self

    def line(self) -> Line:
        return Line(
            text=self.text,
            section=self.section,
            gold=self.gold,
            xp=self.xp,
            dice=self.dice,
            rolls=tuple(Roll(roll.label, roll.value, roll.typed) for roll in self.rolls),
            game=self.game,
            kind=self.kind,
            facts=self.facts,
            in_summary=self.in_summary,
        )


def _bookable(lines: list[FileLine]) -> list[FileLine]:
    """A correction books these amounts again, and they must fit the database."""
    if sum(abs(line.gold) + abs(line.xp) for line in lines) > MOST_BOOKED:
        raise ValueError(f"its amounts can come to {MOST_BOOKED:,} at most")
    return lines


class Lines(Typed):
    """An entry's `details`."""

    def __init__(self) -> None:
        super().__init__(Annotated[list[FileLine], Field(max_length=MOST_LINES), AfterValidator(_bookable)])

    def write(self, value: Iterable[dict[str, Any]], links: Links) -> list[dict[str, Any]]:
        travelling = FileLine.model_fields
        return [{name: stored[name] for name in travelling if name in stored} for stored in value]

    def read(self, node: Node, links: Links) -> list[dict[str, Any]]:
        return [written.line().stored() for written in super().read(node, links)]
