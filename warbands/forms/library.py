from typing import Any

from django.forms.boundfield import BoundField

from common.forms import Form
from common.models import Library
from common.schema_forms import field_for
from spells.catalogue import school_shelf, spell_shelf
from warbands.rules.definitions import MOST_SCENARIO_AWARDS, AwardDefinition, Definition, ItemDefinition
from warbands.rules.rulebook import load_rules

SPARE_AWARDS = 3

_FIRST = ("name", "summary", "kind", "school", "casting_number", "category", "cast", "price", "sale_price")


class DefinitionForm(Form):
    def __init__(
        self,
        *args: Any,
        definition: type[Definition],
        library: Library,
        stored: dict[str, Any],
        **kwargs: Any,
    ) -> None:
        super().__init__(*args, **kwargs)
        properties = dict(definition.model_json_schema()["properties"])
        self.award_count = 0
        if properties.pop("awards", None):
            self._add_awards(stored.get("awards", []))
        for name in sorted(
            properties, key=lambda name: _FIRST.index(name) if name in _FIRST else len(_FIRST)
        ):
            self._add(name, properties[name], stored.get(name), _options(name, definition, library))
            if name in stored:  # a price that was left blank stays so
                self.initial[name] = stored[name]
        self.plain_fields = [self[name] for name in self.fields if not name.startswith("award-")]

    def _add(
        self, name: str, schema: dict[str, Any], value: Any, options: dict[str, str] | None = None
    ) -> None:
        self.fields[name] = field_for(
            schema, label=schema["title"], help_text=schema.get("description", ""), options=options
        )
        self.fields[name].initial = schema.get("default") if value is None else value

    def _add_awards(self, awards: list[dict[str, Any]]) -> None:
        self.award_count = min(MOST_SCENARIO_AWARDS, len(awards) + SPARE_AWARDS)
        for row, award in enumerate([*awards, *[{}] * SPARE_AWARDS][: self.award_count]):
            for name, schema in AwardDefinition.model_json_schema()["properties"].items():
                self._add(f"award-{row}-{name}", {"default": "", **schema}, award.get(name))

    def award_rows(self) -> list[list[BoundField]]:
        return [
            [self[f"award-{row}-{name}"] for name in AwardDefinition.model_fields]
            for row in range(self.award_count)
        ]

    def values(self) -> dict[str, Any]:
        values = {field.name: self.cleaned_data[field.name] for field in self.plain_fields}
        awards = [
            {name: self.cleaned_data[f"award-{row}-{name}"] for name in AwardDefinition.model_fields}
            for row in range(self.award_count)
        ]
        return values | (
            {"awards": [a for a in awards if a["label"] or a["xp"] or a["gold"]]} if awards else {}
        )


def _options(name: str, definition: type[Definition], library: Library) -> dict[str, str] | None:
    if name == "school":
        return {school.name: school.name for school in school_shelf()}
    if name == "spell":
        return {"": "None"} | {spell.name: spell.name for spell in spell_shelf(library.edition, library.pk)}
    if name == "gear" and definition is ItemDefinition:
        return {"": "Nothing"} | {gear: gear for gear in load_rules(library.edition).gear}
    return None
