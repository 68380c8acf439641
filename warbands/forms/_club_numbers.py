import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from django import forms

from common.forms import Form, LineField, WholeNumberField
from common.numbers import plain
from common.refusals import Refusal
from common.text import clean_line, fold
from warbands.rules._amendments import Number, award_in, numbers_in
from warbands.rules.traits import ScenarioAward
from warbands.services._club_numbers import Amendable, Changes

_SPARE_AWARDS = 2
_AWARD_NUMBERS = [number for number in numbers_in(ScenarioAward(label="")) if number.is_given]


@dataclass(frozen=True)
class Box:
    subject: Amendable
    number: Number

    @property
    def name(self) -> str:
        """The same in a tab that was drawn before other numbers were changed."""
        named = f"{self.subject.shelf} {self.subject.key} {self.number.path}"
        return f"n{hashlib.sha256(named.encode()).hexdigest()[:12]}"


class _LabelField(LineField):
    def to_python(self, value: Any) -> str:
        try:
            return clean_line(super().to_python(value) or "", required=False)
        except Refusal as refusal:
            raise forms.ValidationError(refusal.message) from None


class NumbersForm(Form):
    """Only the boxes that were changed are saved, so that an old tab puts back nothing of anyone else's."""

    def __init__(self, *args: Any, subjects: Sequence[Amendable], only_unknown: bool, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.subjects = subjects
        self._boxes = [
            Box(subject, number)
            for subject in subjects
            for number in subject.numbers
            if number.is_unknown or (not only_unknown and (number.is_given or number.path in subject.changes))
        ]
        for box in self._boxes:
            self.fields[box.name] = _field_for(box.number, initial=box.subject.changes.get(box.number.path))
            self.fields[box.name].help_text = _hint(box)
        takes_awards = not only_unknown and subjects[0].shelf == "scenarios"
        self._award_rows = [f"award-{row}" for row in range(_SPARE_AWARDS * takes_awards)]
        for row in self._award_rows:
            self.fields[row] = _LabelField(label="Awarded for", required=False)
            self.fields |= {f"{row}-{number.path}": _field_for(number) for number in _AWARD_NUMBERS}
            self.fields[f"{row}-xp"].label = "XP"  # a third of a phone's width

    def by_subject(self) -> Iterator[tuple[Amendable, list[forms.BoundField]]]:
        for subject in self.subjects:
            yield subject, [self[box.name] for box in self._boxes if box.subject is subject]

    def new_awards(self) -> list[list[forms.BoundField]]:
        return [[self[row], *(self[f"{row}-{n.path}"] for n in _AWARD_NUMBERS)] for row in self._award_rows]

    def clean(self) -> None:
        data = self.cleaned_data
        taken = {fold(award_in(box.number.path)) for box in self._boxes}
        for row in (row for row in self._award_rows if row in data):
            label, is_worth = fold(data[row]), data.get(f"{row}-xp") or data.get(f"{row}-gold")
            if is_worth and not label:
                self.add_error(row, "Say what this award is for.")
            elif label and label in taken:
                self.add_error(row, "The scenario already has an award of that name.")
            elif label and not is_worth:
                self.add_error(row, "Give this award some experience or gold.")
            taken.add(label)

    def changes(self) -> Changes:
        data = self.cleaned_data
        typed = [(b.subject, b.number.path, data[b.name]) for b in self._boxes if b.name in self.changed_data]
        for row in self._award_rows:
            if label := data[row]:
                subject = self.subjects[0]
                typed += [
                    (subject, f"awards.{label}.{n.path}", data[f"{row}-{n.path}"]) for n in _AWARD_NUMBERS
                ]
        changes: dict[Any, dict[str, dict[str, int | None]]] = {}
        for subject, path, value in typed:
            changes.setdefault(subject.shelf, {}).setdefault(subject.key, {})[path] = value
        return changes


def _field_for(number: Number, initial: int | None = None) -> WholeNumberField:
    field = WholeNumberField(
        label=number.label,
        low=number.low,
        high=number.high,
        blank=None,
        initial=initial,
        show_hidden_initial=True,
    )
    shown = "?" if number.is_unknown else "" if number.value is None else number.value
    field.widget.attrs |= {"class": "form-control", "placeholder": shown}
    return field


def _hint(box: Box) -> str:
    if award_in(box.number.path) and not box.subject.ships_award(award_in(box.number.path)):
        return "Your own award. To remove it, clear all its boxes."
    if box.number.is_unknown:
        return "Look it up in your book."
    return "No default." if box.number.value is None else f"Default: {plain(box.number.value)}"
