"""Names with no sure match, which a preview asks about."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass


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

    def ask(self, noun: str, written: str, likely: Sequence[str]) -> str:
        """Return the one of `likely` that the player has chosen, if they have."""
        if not likely:
            return ""
        key = Question(noun, written, likely, None).key
        answer = self._answers.get(key)
        self._asked[key] = Question(noun, written, likely, answer if answer in ("", *likely) else None)
        return self._asked[key].answer or ""
