"""The army builder: a count for each type, and then a row for each element."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlencode

from django import forms

from campaigns.kingdoms.forms.fields import TypesField
from campaigns.kingdoms.models import Army
from campaigns.kingdoms.rules.amounts import Points
from campaigns.kingdoms.rules.armies import (
    ELEMENT_NAME_LENGTH,
    MAX_ELEMENTS,
    Allowance,
    Choice,
    clean_choices,
)
from campaigns.kingdoms.rules.elements import ElementType, element_types
from common.forms import CountField, Form, LineField, show_refusal
from common.refusals import Refusal


def _keys(choices: Sequence[Choice]) -> list[str]:
    """Such as blades-0, so that a name stays with its element when another type's count changes."""
    seen: Counter[str] = Counter()
    keys = []
    for choice in choices:
        keys.append(f"{choice.type}-{seen[choice.type]}")
        seen[choice.type] += 1
    return keys


def as_typed(choices: Sequence[Choice]) -> dict[str, Any]:
    """The form's data for an army that exists."""
    data: dict[str, Any] = {
        f"count-{key}": str(count) for key, count in Counter(c.type for c in choices).items()
    }
    for key, choice in zip(_keys(choices), choices, strict=True):
        data |= {f"name-{key}": choice.name, f"mercenary-{key}": choice.mercenary}
        if choice.general:
            data["general"] = key
    return data


@dataclass(frozen=True)
class TypeRow:
    kind: ElementType
    field: forms.BoundField
    barred: bool
    needs: str
    most: int | None

    @property
    def closed(self) -> bool:
        return self.barred or bool(self.needs)


@dataclass(frozen=True)
class ElementRow:
    key: str
    choice: Choice
    kind: ElementType
    number: int


# This many AP, and then a switch to points, were points all along.
_MEANT_AS_POINTS = 500


class ElementsForm(Form):
    """Always bound. The elements' own inputs come and go with the counts, so they are read from the data."""

    name_length = ELEMENT_NAME_LENGTH

    def __init__(self, data: Any) -> None:
        super().__init__(data)
        self.choices: list[Choice] = []
        for kind in element_types().values():
            self.fields[f"count-{kind.id}"] = CountField(label=kind.name, high=MAX_ELEMENTS)

    def _typed(self, kind: str) -> list[Choice]:
        """When a count goes down, a plain element goes before one with a name or a mark."""
        count = self.cleaned_data.get(f"count-{kind}", 0)
        shown = sum(name.startswith(f"name-{kind}-") for name in self.data)
        choices = [
            Choice(
                type=kind,
                name=self.data.get(f"name-{key}", ""),
                general=self.data.get("general") == key,
                mercenary=bool(self.data.get(f"mercenary-{key}")),
            )
            for key in (f"{kind}-{place}" for place in range(max(count, shown)))
        ]
        by_worth = sorted(
            enumerate(choices), key=lambda row: (not row[1].general, not row[1].name, not row[1].mercenary)
        )
        return [choice for _, choice in sorted(by_worth[:count], key=lambda row: row[0])]

    def clean(self) -> None:
        typed = [choice for kind in element_types() for choice in self._typed(kind)]
        self.choices = typed[:MAX_ELEMENTS]
        try:
            self.choices = clean_choices(typed)
        except Refusal as refusal:
            show_refusal(self, refusal)

    def type_rows(self, allowance: Allowance) -> list[TypeRow]:
        return [
            TypeRow(
                kind,
                self[f"count-{key}"],
                key in allowance.barred,
                allowance.locked.get(key, ""),
                allowance.most.get(key),
            )
            for key, kind in allowance.types.items()
        ]

    def element_rows(self) -> list[ElementRow]:
        return [
            ElementRow(key, choice, element_types()[choice.type], int(key.rpartition("-")[2]) + 1)
            for key, choice in zip(_keys(self.choices), self.choices, strict=True)
        ]


class ArmyForm(ElementsForm):
    name = LineField(label="Army's name", required=False)
    budget = forms.CharField(
        error_messages={"required": "Type a budget, such as 1500 points or 18 AP."},
        widget=forms.TextInput(
            attrs={"class": "form-control", "inputmode": "decimal", "autocomplete": "off"}
        ),
    )
    unit = forms.ChoiceField(
        choices=[("bgfw", "BG:FW points"), ("hott", "HoTT AP")],
        required=False,
        widget=forms.Select(attrs={"class": "form-select", "aria-label": "The budget's unit"}),
    )
    barred = TypesField(label="")

    def __init__(self, data: Any) -> None:
        super().__init__(_in_the_chosen_unit(data))

    def clean_budget(self) -> Points:
        try:
            return Points.parse(self.cleaned_data["budget"], in_ap=self.data.get("unit") == "hott")
        except Refusal as refusal:
            raise forms.ValidationError(refusal.message) from None

    def details(self) -> dict[str, Any]:
        return {
            "choices": self.choices,
            **{name: self.cleaned_data[name] for name in ("name", "budget", "barred")},
        }


def _in_the_chosen_unit(data: Any) -> Any:
    """Convert the budget if only its unit has changed since it was `was_budget` in `was_unit`."""
    typed, unit, was_unit = data.get("budget", ""), data.get("unit"), data.get("was_unit")
    if not was_unit or was_unit == unit or data.get("was_budget") != typed:
        return data
    try:
        budget = Points.parse(typed, in_ap=was_unit == "hott")
    except Refusal:
        return data
    if unit == "hott" and not budget.army_points:
        return data  # points that buy no element were meant as AP: 18, and then the unit
    if was_unit == "hott" and budget.army_points >= _MEANT_AS_POINTS:
        return data
    converted = data.copy()
    converted["budget"] = budget.typed_in(ap=unit == "hott")
    return converted


def budget_as_typed(budget: Points) -> dict[str, str]:
    amount, _, unit = budget.typed.partition(" ")
    return {"budget": amount, "unit": "hott" if unit else "bgfw"}


def army_as_typed(army: Army) -> dict[str, Any]:
    return {
        "name": army.name,
        "barred": army.barred,
        **budget_as_typed(army.budget),
        **as_typed(army.choices),
    }


def as_draft(army: Army) -> str:
    """Return the shortest query from which the builder draws the same army."""
    fields = {"drafted": 1, "kingdom": army.kingdom_id, **army_as_typed(army)}
    return urlencode({name: value for name, value in fields.items() if value}, doseq=True)
