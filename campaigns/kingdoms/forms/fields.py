from collections.abc import Iterable
from typing import Any

from django import forms

from campaigns.kingdoms.rules.amounts import NOTHING, Points
from campaigns.kingdoms.rules.elements import element_types
from campaigns.kingdoms.services.names import Named
from common.refusals import Refusal

EITHER_UNIT = "Type points (500) or army points (6 AP)."


class PointsField(forms.CharField):
    def __init__(self, *, signed: bool = False, **kwargs: Any) -> None:
        self.signed = signed
        widget = forms.TextInput(
            attrs={"autocomplete": "off", "placeholder": "" if kwargs.get("required") else "0"}
        )
        super().__init__(**{"required": False, "widget": widget, **kwargs})

    def prepare_value(self, value: Any) -> Any:
        return (value.typed if value else "") if isinstance(value, Points) else value

    def to_python(self, value: Any) -> Any:
        if not (text := super().to_python(value)):
            return None if self.required else NOTHING
        try:
            return Points.parse(text, signed=self.signed)
        except Refusal as refusal:
            raise forms.ValidationError(refusal.message) from None


class TypesField(forms.MultipleChoiceField):
    def __init__(self, **kwargs: Any) -> None:
        choices = [(kind.id, kind.name) for kind in element_types().values()]
        super().__init__(choices=choices, required=False, widget=forms.CheckboxSelectMultiple, **kwargs)


def by_id(rows: Iterable[Named], blank: str | None = None) -> list[tuple[str, str]]:
    return [*([] if blank is None else [("", blank)]), *((str(row.pk), row.name) for row in rows)]
