"""Form fields from JSON schema, so that a page asks for just what the validated type accepts."""

from collections.abc import Mapping
from typing import Any

from django import forms

from common.forms import LineField, WholeNumberField


def field_for(
    schema: Mapping[str, Any], *, label: str, help_text: str = "", options: Mapping[str, str] | None = None
) -> forms.Field:
    kinds = schema.get("anyOf", [schema])
    optional = any(kind.get("type") == "null" for kind in kinds)
    kind, shared = kinds[0], {"label": label, "help_text": help_text}
    values = options or {
        value: value.replace("_", " ").capitalize() or "None" for value in kind.get("enum", ())
    }
    if values:
        return forms.ChoiceField(
            choices=list(values.items()), required="" not in values, label=label, help_text=help_text
        )
    if kind["type"] == "boolean":
        return forms.BooleanField(required=False, label=label, help_text=help_text)
    if kind["type"] == "integer":
        # An empty box is 0 only where that is what it would have been anyway.
        blank = None if optional else 0
        required = not optional and schema.get("default") != 0
        return WholeNumberField(
            low=kind["minimum"], high=kind["maximum"], blank=blank, required=required, **shared
        )
    return LineField(limit=kind["maxLength"], required="default" not in schema, **shared)
