"""Dice on a page: a box for each roll as the tables call for it, and a button for the site's own."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import TypeVar

from django.http import QueryDict

from common.dice import MAX_ROLLS, SIDES, Question, Roll, Selection, Step, Throw, TooHigh
from common.numbers import check_range, parse_whole_number
from common.refusals import Refusal
from warbands.models import Line
from warbands.rules.rulebook import Rules
from warbands.services.journal import Change

_T = TypeVar("_T")

STATED = "outcome"
A_FIND = "190 gc and a Potion of Healing"


@dataclass(frozen=True)
class Box:
    """A roll as drawn: what was typed in it, or else the site's roll once that is shown."""

    label: str
    typed: str
    rolled: int | None

    @property
    def die(self) -> str:
        return found[1] if (found := re.search(r"\((d\d+)\)$", self.label)) else f"d{SIDES}"


class DicePanel:
    """One run through the tables. It reads its throw from the request, then follows a preview of it.

    A `blind` one never shows the site's dice, for a roll that the player could choose not to make.
    With an `example` of an outcome, it has a box for one, which then stands in for the dice.
    """

    def __init__(
        self,
        data: QueryDict,
        name: str,
        *,
        title: str,
        first_roll: str,
        blind: bool = False,
        example: str = "",
    ) -> None:
        self.name, self.title, self.blind = name, title, blind
        self.error = ""
        self.later = f"{name}-later" in data
        self.shown = not blind and (f"{name}-shown" in data or data.get("roll") == name)
        self._typed = [text.strip() for text in data.getlist(name)[:MAX_ROLLS]]
        self.example, self.suggestions = example, list[str]()
        self.written = data.get(f"{name}-outcome", "").strip() if example else ""
        # Steps that were drawn for dice say nothing of what has been seen for an outcome.
        self._drawn_before = sum(
            (step == STATED) == bool(self.written) for step in data.getlist(f"{name}-step")
        )
        self._asked: list[Step] = [] if self.written else [Roll(first_roll, 0, typed=False)]
        self._lines: list[Line] | None = None
        self.is_refused = False  # whatever is thrown
        rolls = () if self.written else tuple(map(self._read, self._typed))
        self.throw = Throw(rolls, frozenset(data.getlist(f"{name}-choice")), self.written)

    @property
    def step_mark(self) -> str:
        return STATED if self.written else ""

    @property
    def rolls_set_aside(self) -> list[str]:
        """They come back if the outcome is cleared."""
        return self._typed if self.written else []

    def _read(self, text: str) -> int | None:
        try:
            return check_range(parse_whole_number(text), 1, SIDES, what="A roll") if text else None
        except Refusal as refusal:
            self.error = refusal.message
            return None

    def take_blame(self, refusal: Refusal) -> bool:
        """Show a refusal of this throw, and leave out its cause. False once nothing more can be left out."""
        was = self.throw
        if isinstance(refusal, TooHigh):
            rolls = (None if place == refusal.index else roll for place, roll in enumerate(was.rolls))
            self.throw = replace(was, rolls=tuple(rolls))
        else:
            self.throw = replace(was, choices=frozenset(), outcome="")
        self.error = self.error or refusal.message
        was_refused, self.is_refused = self.is_refused, self.throw == was
        return not (was_refused and self.is_refused)

    def follow(self, preview: Change, dice_name: str = "") -> None:
        if dice := preview.throws.get(dice_name or self.name):
            self._asked = dice.asked
            self._lines = [line for line in preview.lines if line.dice == dice.name]

    @property
    def _first_untyped(self) -> int | None:
        return next(
            (i for i, step in enumerate(self._asked) if isinstance(step, Roll) and not step.typed), None
        )

    @property
    def settled(self) -> bool:
        has_its_dice = self.shown or bool(self.written) or self._first_untyped is None
        return self._lines is not None and not self.error and has_its_dice

    @property
    def outcome(self) -> list[Line]:
        return (self._lines or []) if self.settled else []

    @property
    def steps(self) -> list[Box | Question | Selection]:
        """Until the site's dice are shown, only as far as the first empty box."""
        if self.written:
            return [] if self.error else [step for step in self._asked if not isinstance(step, Roll)]
        last = None if self.settled or self._first_untyped is None else self._first_untyped + 1
        if self.error and self.shown:
            last = None
        typed = iter(self._typed)
        return [
            Box(step.label, next(typed, ""), step.value if self.settled and not step.typed else None)
            if isinstance(step, Roll)
            else step
            for step in self._asked[:last]
        ]

    def needs_another_look(self) -> bool:
        """True if moving on would skip a question, or a box that follows the player's own roll.

        An unseen question shows the site's dice that lead up to it.
        """
        if self.written:
            return len(self.steps) > self._drawn_before
        untyped = self._first_untyped
        unseen = [
            i for i, step in enumerate(self._asked) if i >= self._drawn_before and not isinstance(step, Roll)
        ]
        if unseen:
            self.shown |= untyped is None or untyped < unseen[-1]
            return True
        return bool(untyped and untyped >= self._drawn_before)


def takes_an_outcome(rules: Rules, data: QueryDict, name: str) -> bool:
    """One that is there already keeps its box, so that it is refused or kept, and never dropped unseen."""
    return not rules.dice_required or bool(data.get(f"{name}-outcome"))


def playing(play: Callable[[], _T], panels: Iterable[DicePanel]) -> _T:
    """Play, with any refusal of a panel's throw shown on that panel."""
    by_name = {panel.name: panel for panel in panels}
    while True:
        try:
            return play()
        except Refusal as refusal:
            panel = by_name.get(refusal.field or "")
            if not (panel and panel.take_blame(refusal)):
                raise
