"""Names with no sure match, which a preview asks about."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeVar

T = TypeVar("T")

MOST_SEARCHES = 100  # each compares a name with a whole shelf, and a file may hold thousands


@dataclass(frozen=True)
class Question:
    noun: str
    written: str
    likely: Sequence[str]
    answer: str | None  # empty to keep it as written

    @property
    def key(self) -> str:
        return f"{self.noun}: {self.written}"

    @property
    def buttons(self) -> list[tuple[str, str, bool]]:
        """Each answer's label, the text that `Questions.answered` reads, and whether it was given."""
        labels = {name: name for name in self.likely} | {"": "Keep as written"}
        return [(label, f"{self.key}\t{name}", name == self.answer) for name, label in labels.items()]


class Questions:
    """Holds the answers so far, by each question's key, and gathers what an import asks."""

    def __init__(self, answers: Mapping[str, str] | None = None) -> None:
        self._answers = answers or {}
        self._asked: dict[str, Question] = {}
        self._searched: set[str] = set()

    @classmethod
    def answered(cls, buttons: Iterable[str]) -> "Questions":
        """Of two answers to one question, the later counts."""
        return cls({key: name for key, _, name in (text.partition("\t") for text in buttons)})

    @property
    def asked(self) -> list[Question]:
        return list(self._asked.values())

    def hint_for(self, written: str) -> str:
        """Return a sentence to add to a remark, for a name whose question has no answer."""
        question = next((one for one in self.asked if one.written == written and one.answer is None), None)
        return f" Did you mean {question.likely[0]}?" if question else ""

    def ask(self, noun: str, written: str, likely: Callable[[], Mapping[str, T]]) -> T | None:
        """Return the one that the player has chosen, if they have. `likely` finds them, by their labels."""
        key = Question(noun, written, (), None).key
        self._searched.add(key)
        if key not in self._asked and len(self._searched) > MOST_SEARCHES:
            return None
        if found := likely():
            answer = self._answers.get(key)
            self._asked[key] = Question(
                noun, written, list(found), answer if answer in ("", *found) else None
            )
        return found.get(self._answers.get(key, ""))
