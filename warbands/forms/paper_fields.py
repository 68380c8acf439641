"""Fields that take several values in one box, as a roster sheet has them."""

import re
from typing import Any

from django import forms

from common.forms import LineField, WholeNumberField
from common.numbers import check_range, parse_whole_number
from common.refusals import Refusal
from common.text import REASON_LENGTH, clean_line
from warbands.rules.description import HIGHEST_CASTING_NUMBER, HIGHEST_STAT, lowest
from warbands.rules.stats import Stat

# But not inside brackets. The bound keeps a long line from being searched again at every comma.
_SEPARATOR = re.compile(rf"[,;\n](?![^()\n]{{0,{REASON_LENGTH}}}+\))")
_COUNTS = [
    re.compile(shape, re.IGNORECASE)
    for shape in (
        r"(?P<count>\d{1,3}) ?[x×] ?(?P<name>.+)",
        r"(?P<name>.+) [x×] ?(?P<count>\d{1,3})",
        r"(?P<name>.+) \([x×] ?(?P<count>\d{1,3})\)",
        r"(?P<count>1?\d) (?!handed|h\b|gc\b|gold\b)(?P<name>.+)",
        r"(?P<name>[^(]+(?:s|men)) \((?P<count>\d)\)",  # not "Orb of Power (8)"
    )
]
_LONGEST = 20_000


def count_in(written: str) -> tuple[int, str]:
    """Each of "2 x Thug", "Thug x2", "2 thugs" and "Thugs (2)" is two, but "2 handed weapon" is one."""
    many = next(filter(None, (shape.fullmatch(written) for shape in _COUNTS)), None)
    return (int(many["count"]), many["name"]) if many else (1, written)


class CastingNumberField(WholeNumberField):
    def __init__(self) -> None:
        super().__init__(label="Cast on", low=1, high=HIGHEST_CASTING_NUMBER, blank=None)

    def to_python(self, value: Any) -> Any:
        return super().to_python(re.sub(r"(?<=\d) ?\+\s*$", "", value or ""))  # "14+"


class NameField(LineField):
    def __init__(self, *, suggestions: str = "", **kwargs: Any) -> None:
        super().__init__(**{"required": False, **kwargs})
        if suggestions:
            self.widget.attrs["list"] = suggestions

    def to_python(self, value: Any) -> str:
        try:
            return clean_line(super().to_python(value) or "", required=False)
        except Refusal as refusal:
            raise forms.ValidationError(refusal.message) from None


class ListField(forms.CharField):
    """Names between commas or on lines of their own. "2 x Potion of Healing" is two."""

    def __init__(self, *, most: int, limit: int = REASON_LENGTH, rows: int = 1, **kwargs: Any) -> None:
        self.most, self.limit = most, limit
        widget = forms.Textarea(attrs={"rows": rows}) if rows > 1 else forms.TextInput()
        super().__init__(required=False, widget=widget, max_length=_LONGEST, **kwargs)

    def clean(self, value: Any) -> list[str]:
        names: list[str] = []
        for written in _SEPARATOR.split(super().clean(value)):
            try:
                name = clean_line(written, limit=self.limit, required=False)
            except Refusal as refusal:
                raise forms.ValidationError(refusal.message) from None
            count, name = count_in(name)
            names += [name] * count if name else []
            if len(names) > self.most:
                raise forms.ValidationError(f"You can list at most {self.most} here.")
        return names


class StatLineField(forms.CharField):
    def __init__(self, **kwargs: Any) -> None:
        widget = forms.TextInput(attrs={"placeholder": "M F S A W H"})
        super().__init__(required=False, widget=widget, max_length=80, **kwargs)

    def clean(self, value: Any) -> dict[Stat, int]:
        written = re.findall(r"(?:[-+−–]\s*)?[^\s,/]+", super().clean(value))
        if written and len(written) != len(Stat):
            raise forms.ValidationError("Type all six stats in order, such as 6 +2 +0 10 −1 10.")
        try:
            return {
                stat: check_range(parse_whole_number(number), lowest(stat), HIGHEST_STAT, what=stat.label)
                for stat, number in zip(Stat, written, strict=False)
            }
        except Refusal as refusal:
            raise forms.ValidationError(refusal.message) from None
