"""Dice on a page: a box for each roll as the tables call for it, and a button for the site's own."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

from django.http import QueryDict

from common.dice import MAX_ROLLS, SIDES, Question, Roll, Selection, Step, Throw, TooHigh
from common.numbers import check_range, parse_whole_number
from common.refusals import Refusal
from warbands.models import Line
from warbands.services.journal import Change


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
    """

    def __init__(
        self, data: QueryDict, name: str, *, title: str, first_roll: str, blind: bool = False
    ) -> None:
        self.name, self.title, self.blind = name, title, blind
        self.error = ""
        self.later = f"{name}-later" in data
        self.shown = not blind and (f"{name}-shown" in data or data.get("roll") == name)
        self._typed = [text.strip() for text in data.getlist(name)[:MAX_ROLLS]]
        self._drawn_before = len(data.getlist(f"{name}-step"))
        self._asked: list[Step] = [Roll(first_roll, 0, typed=False)]
        self._lines: list[Line] | None = None
        self.is_refused = False  # whatever is thrown
        self.throw = Throw(tuple(map(self._read, self._typed)), frozenset(data.getlist(f"{name}-choice")))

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
            self.throw = replace(was, choices=frozenset())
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
        return self._lines is not None and not self.error and (self.shown or self._first_untyped is None)

    @property
    def outcome(self) -> list[Line]:
        return (self._lines or []) if self.settled else []

    @property
    def steps(self) -> list[Box | Question | Selection]:
        """Until the site's dice are shown, only as far as the first empty box."""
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
        untyped = self._first_untyped
        unseen = [
            i for i, step in enumerate(self._asked) if i >= self._drawn_before and not isinstance(step, Roll)
        ]
        if unseen:
            self.shown |= untyped is None or untyped < unseen[-1]
            return True
        return bool(untyped and untyped >= self._drawn_before)


def playing(play: Callable[[], Change], panels: Iterable[DicePanel]) -> Change:
    """Play, with any refusal of a panel's throw shown on that panel."""
    by_name = {panel.name: panel for panel in panels}
    while True:
        try:
            return play()
        except Refusal as refusal:
            panel = by_name.get(refusal.field or "")
            if not (panel and panel.take_blame(refusal)):
                raise
