"""Twenty-sided dice: the player's own where they were typed in, and otherwise the site's."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from common.refusals import Refusal

SIDES = 20
MAX_ROLLS = 40


@dataclass(frozen=True)
class Throw:
    """What a player brings to one run through the tables. None leaves that die to the site."""

    rolls: tuple[int | None, ...] = ()
    choices: frozenset[str] = frozenset()
    outcome: str = ""  # in the player's words, in place of the rolls


@dataclass(frozen=True)
class Roll:
    label: str
    value: int
    typed: bool


@dataclass(frozen=True)
class Question:
    key: str
    text: str
    answer: bool


@dataclass(frozen=True)
class Selection:
    """A question with several answers. A throw gives one as "key=value"."""

    key: str
    text: str
    options: Mapping[str, str]
    answer: str


Step = Roll | Question | Selection


class TooHigh(Refusal):
    """A typed roll that its die does not have. `index` is its place in the throw."""

    def __init__(self, message: str, *, field: str, index: int) -> None:
        super().__init__(message, field=field)
        self.index = index


class Dice:
    """Hands out a throw's rolls and answers in the order that the tables ask, and remembers what was asked.

    The site's rolls follow from the seed alone, so a preview, the real thing and a second try after an
    undo all come out the same. `rolled` gives those that it has made before, perhaps with another seed.
    """

    def __init__(self, seed: str, throw: Throw, *, name: str = "", rolled: Sequence[int | None] = ()) -> None:
        if len(throw.rolls) > MAX_ROLLS:
            raise Refusal(f"No table needs more than {MAX_ROLLS} rolls.", field=name)
        if any(value is not None and not 1 <= value <= SIDES for value in throw.rolls):
            raise Refusal(f"A roll must be from 1 to {SIDES}.", field=name)
        self.name = name
        self.asked: list[Step] = []
        self._seed = seed
        self._throw = throw
        self._rolled = rolled

    @property
    def rolls(self) -> list[Roll]:
        return [step for step in self.asked if isinstance(step, Roll)]

    @property
    def choices(self) -> list[str]:
        """The answers that were given, as a throw gives them."""
        return [
            f"{step.key}={step.answer}" if isinstance(step, Selection) else step.key
            for step in self.asked
            if not isinstance(step, Roll) and step.answer
        ]

    def roll(self, label: str, sides: int = SIDES) -> int:
        index = len(self.rolls)
        typed = self._throw.rolls[index] if index < len(self._throw.rolls) else None
        label = label if sides == SIDES else f"{label} (d{sides})"
        if typed and typed > sides:
            raise TooHigh(f"The roll for {label} must be from 1 to {sides}.", field=self.name, index=index)
        roll = Roll(label, typed or self._site_roll(index, sides), typed=typed is not None)
        self.asked.append(roll)
        return roll.value

    def ask(self, key: str, text: str) -> bool:
        question = Question(key, text, answer=key in self._throw.choices)
        self.asked.append(question)
        return question.answer

    def select(self, key: str, text: str, options: Mapping[str, str]) -> str:
        """The option that the throw names, or else the first."""
        answer = next(
            (value for value in options if f"{key}={value}" in self._throw.choices), next(iter(options))
        )
        self.asked.append(Selection(key, text, options, answer))
        return answer

    def _site_roll(self, index: int, sides: int) -> int:
        if index < len(self._rolled) and (earlier := self._rolled[index]) and earlier <= sides:
            return earlier
        digest = hashlib.sha256(f"{self._seed}/{self.name}/{index}".encode()).digest()
        return int.from_bytes(digest) % sides + 1
