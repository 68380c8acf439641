from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from django.forms.boundfield import BoundField
from pydantic import BaseModel

from common.catalogue import CatalogueEntry
from common.forms import Form
from common.models import Library
from common.schema_forms import field_for
from warbands.models import HOLDINGS
from warbands.rules.definitions import (
    MOST_SCENARIO_AWARDS,
    MOST_TABLE_ROWS,
    AwardDefinition,
    Definition,
    ItemDefinition,
    TableRowDefinition,
)
from warbands.services._naming import catalogue_of

SPARE_AWARDS = 3

_FIRST = ("name", "summary", "kind", "school", "casting_number", "category", "cast", "price", "sale_price")


@dataclass(frozen=True)
class _Rows:
    """A list within a definition, such as a scenario's awards."""

    name: str
    noun: str
    definition: type[BaseModel]
    most: int


_LISTS = (
    _Rows("awards", "award", AwardDefinition, MOST_SCENARIO_AWARDS),
    _Rows("rows", "row", TableRowDefinition, MOST_TABLE_ROWS),
)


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
        self._catalogue, self._definition = catalogue_of(library), definition
        properties = dict(definition.model_json_schema()["properties"])
        self._list = next((each for each in _LISTS if properties.pop(each.name, None)), None)
        for name in sorted(
            properties, key=lambda name: _FIRST.index(name) if name in _FIRST else len(_FIRST)
        ):
            self._add(name, properties[name], stored.get(name), self._options(name, stored.get(name)))
            if name in stored:  # a price that was left blank stays so
                self.initial[name] = stored[name]
        self.plain_fields = [self[name] for name in self.fields]
        self._rows: list[dict[str, BoundField]] = []
        if self._list:
            self._add_rows(self._list, stored.get(self._list.name, []))
        self.award_count = len(self._rows)

    def _add(
        self, name: str, schema: dict[str, Any], value: Any, options: dict[str, str] | None = None
    ) -> None:
        self.fields[name] = field_for(
            schema, label=schema["title"], help_text=schema.get("description", ""), options=options
        )
        self.fields[name].initial = schema.get("default") if value is None else value

    def _add_rows(self, rows: _Rows, stored: list[dict[str, Any]]) -> None:
        properties = rows.definition.model_json_schema()["properties"]
        for place, row in enumerate([*stored, *[{}] * rows.most][: rows.most]):
            names = {name: f"{rows.noun}-{place}-{name}" for name in properties}
            for name, schema in properties.items():
                value = row.get(name) or None
                self._add(names[name], schema | {"default": None}, value)
                self.fields[names[name]].required = False
            if "item" in names:
                self.fields[names["item"]].widget.attrs["list"] = "items"
            self._rows.append({name: self[field] for name, field in names.items()})

    def _options(self, name: str, chosen: object) -> dict[str, str] | None:
        catalogue = self._catalogue
        kept = {chosen: chosen} if chosen and isinstance(chosen, str) else {}  # though its book is off now
        if name == "school":
            return kept | _by_name(catalogue.schools)
        if name == "spell":
            return {"": "None"} | kept | _by_name(catalogue.spells)
        if name == "gear" and self._definition is ItemDefinition:
            return {"": "Nothing"} | {gear: gear for gear in catalogue.rules.gear}
        return None

    @property
    def row_noun(self) -> str:
        return self._list.noun.capitalize() if self._list else ""

    @property
    def item_names(self) -> list[str]:
        is_needed = any("item" in row for row in self._rows)
        return [kind.name for kind in self._catalogue.items if kind.kind not in HOLDINGS] if is_needed else []

    def award_rows(self) -> list[list[BoundField]]:
        return [list(row.values()) for row in self._rows]

    @property
    def rows_shown(self) -> int:
        """Those in use and a few more. The rest are folded away."""
        used = (place for place, row in enumerate(self._rows, 1) if any(f.value() for f in row.values()))
        return max(used, default=0) + SPARE_AWARDS

    def values(self) -> dict[str, Any]:
        values = {field.name: self.cleaned_data[field.name] for field in self.plain_fields}
        if self._list is None:
            return values
        typed = [{name: self.cleaned_data[field.name] for name, field in row.items()} for row in self._rows]
        # An empty box takes the default, and a row with nothing but a count is no row.
        rows = [{name: value for name, value in row.items() if value} for row in typed]
        return values | {self._list.name: [row for row in rows if row.keys() - {"most", "count"}]}


def _by_name(entries: Iterable[CatalogueEntry]) -> dict[str, str]:
    return {entry.name: entry.name for entry in entries}
