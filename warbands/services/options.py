"""One thing that a spell, scroll or potion could do, ready to be offered and carried out."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Unpack

from common.refusals import Refusal
from common.text import fold, listed, quoted
from warbands.models import KnownSpell
from warbands.rules.lines import Facts
from warbands.services.journal import Change


class Outcome(str):
    """What an option did, in words, with the facts for its journal line."""

    facts: Facts
    gold = 0
    xp = 0

    def __new__(cls, text: str, **facts: Unpack[Facts]) -> "Outcome":
        outcome = super().__new__(cls, text)
        outcome.facts = facts
        return outcome


@dataclass(frozen=True)
class Option:
    """`then` makes it so, given the margin by which the roll succeeded, and says what happened."""

    name: str
    then: Callable[[Change, int], Outcome]
    key: str = ""
    closed: str = ""
    modifier: int = 0
    price: int = 0
    xp: int = 0
    then_cast: KnownSpell | None = None
    # What a failed roll does, given its margin and the die.
    otherwise: Callable[[Change, int, int], Outcome] | None = None
    rolls_further: bool = False

    @property
    def value(self) -> str:
        """Tells apart options that read the same, such as two figures with one name."""
        return self.key or fold(self.name)


def named_option(options: Sequence[Option], choice: str) -> Option | None:
    """With no choice, the only option there is."""
    if not choice:
        return options[0] if len(options) == 1 else None
    return next(
        (
            option
            for option in options
            if choice == option.value or fold(choice) in (option.value, fold(option.name))
        ),
        None,
    )


def choose_option(options: Sequence[Option], choice: str, *, what: str) -> Option:
    if not options:
        raise Refusal(f"{what} has no valid target.")
    if (option := named_option(options, choice)) is None:
        raise Refusal(
            f"Choose what {what} does: {listed((quoted(o.name) for o in options), 'or')}.", field="choice"
        )
    if option.closed:
        raise Refusal(option.closed, field="choice")
    return option
