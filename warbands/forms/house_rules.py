import re
from dataclasses import dataclass
from functools import cache
from typing import Any

from django import forms
from django.forms.boundfield import BoundField
from django.utils.text import slugify

from common.forms import Form, LineField, WholeNumberField
from common.numbers import parse_whole_number
from common.refusals import Refusal
from common.schema_forms import field_for
from warbands.catalogue import Catalogue
from warbands.rules._options import options_for
from warbands.rules.rulebook import RULES, Rules, book_values, values_of
from warbands.rules.settings import CAMPAIGN, GROUPS, Setting, compare_with_book
from warbands.rules.traits import MAX_AMOUNT, MAX_POINTS
from warbands.services._club_numbers import in_force

SPARE_LINES = 2


@dataclass(frozen=True)
class Group:
    name: str
    fields: list[BoundField]
    changes: int
    has_errors: bool


@cache
def _schema() -> dict[str, Any]:
    properties: dict[str, Any] = RULES.json_schema()["properties"]
    return properties


class HouseRulesForm(Form):
    """Drawn from `rules`. What it has no field for, such as a line's hint, carries over from them."""

    def __init__(
        self, *args: Any, rules: Rules, catalogue: Catalogue, for_campaign: bool, **kwargs: Any
    ) -> None:
        super().__init__(*args, **kwargs)
        self.rules, self._values, self._book = (
            rules,
            values_of(rules),
            book_values(rules.edition, rules.rulings),
        )
        self._groups = {
            name: settings for name, settings in GROUPS.items() if for_campaign or name != CAMPAIGN
        }
        for settings in self._groups.values():
            for setting in settings:
                self._add_setting(setting, catalogue)
        own = [key for key in rules.xp if key not in self._book["xp"]]
        self._own_lines: list[str | None] = [*own, *[None] * SPARE_LINES]
        for key in self._book["xp"]:
            self._add_line(f"xp-{key}", self._values["xp"][key])
        for row, own_key in enumerate(self._own_lines):
            line = self._values["xp"][own_key] if own_key else {}
            self.fields[f"own-{row}"] = LineField(
                label="Custom XP award", required=False, initial=line.get("label")
            )
            self._add_line(f"own-{row}", line)

    def _add_line(self, prefix: str, line: dict[str, Any]) -> None:
        self.fields[f"{prefix}-each"] = WholeNumberField(
            label="XP each", low=0, high=MAX_POINTS, initial=line.get("each")
        )
        self.fields[f"{prefix}-most"] = WholeNumberField(
            label="Max per game", low=0, high=MAX_AMOUNT, blank=None, initial=line.get("max_per_game")
        )

    def _add_setting(self, setting: Setting, catalogue: Catalogue) -> None:
        value = setting.value_in(self._values)
        doubt = " Check your book." if setting.name in self.rules.unconfirmed else ""
        help_text = f"{setting.help} Default: {setting.written(setting.value_in(self._book))}.{doubt}".strip()
        field: forms.Field
        if setting.name in ("books", "options"):
            books = [(book, book) for book in catalogue.books]
            options = [(each.name, f"{each.name} ({each.book})") for each in options_for(self.rules.edition)]
            field = forms.MultipleChoiceField(
                choices=books if setting.name == "books" else options,
                required=False,
                widget=forms.CheckboxSelectMultiple,
            )
        elif setting.name == "starting_items":
            field, value = (
                forms.CharField(required=False, widget=forms.Textarea(attrs={"rows": 3})),
                "\n".join(value),
            )
        elif setting.name == "spell_column_starts":
            field, value = LineField(), setting.written(value)
        else:
            schema = _schema()[setting.name.partition(".")[0]]
            field = field_for(schema.get("additionalProperties", schema), label="", options=setting.options)
        field.label, field.help_text, field.initial = setting.label, help_text, value
        self.fields[setting.name] = field

    def clean_starting_items(self) -> list[str]:
        return [line.strip() for line in self.cleaned_data["starting_items"].splitlines() if line.strip()]

    def clean_spell_column_starts(self) -> list[int]:
        try:
            starts = [
                parse_whole_number(part)
                for part in re.split(r"[,;\s]+", self.cleaned_data["spell_column_starts"])
            ]
        except Refusal as refusal:
            raise forms.ValidationError(refusal.message) from None
        if len(starts) != len(self._book["spell_column_starts"]):
            raise forms.ValidationError("Give four rolls, such as 1, 6, 11, 16.")
        return starts

    def clean(self) -> None:
        for row, key in enumerate(self._own_lines):
            if (
                not key
                and self.cleaned_data.get(f"own-{row}-each")
                and not self.cleaned_data.get(f"own-{row}")
            ):
                self.add_error(f"own-{row}", "Say what this experience is for.")

    def groups(self) -> list[Group]:
        differences = [row.group for row in compare_with_book(self.rules) if row.differs]
        groups = []
        for place, (name, settings) in enumerate(self._groups.items()):
            fields = [self[setting.name] for setting in settings]
            in_table = not place and any(field.startswith(("xp-", "own-")) for field in self.errors)
            groups.append(
                Group(
                    name, fields, differences.count(name), in_table or any(field.errors for field in fields)
                )
            )
        return groups

    def book_lines(self) -> list[tuple[str, int, BoundField, BoundField]]:
        lines = self._book["xp"].items()
        return [
            (line["label"], line["each"], self[f"xp-{key}-each"], self[f"xp-{key}-most"])
            for key, line in lines
        ]

    def own_lines(self) -> list[list[BoundField]]:
        return [
            [self[f"own-{row}{part}"] for part in ("", "-each", "-most")]
            for row in range(len(self._own_lines))
        ]

    def house_rules(self) -> dict[str, Any]:
        data = self.cleaned_data
        values: dict[str, Any] = {}
        for settings in self._groups.values():
            for setting in settings:
                first, _, rest = setting.name.partition(".")
                values[first] = (
                    {**values.get(first, {}), rest: data[setting.name]} if rest else data[setting.name]
                )

        def numbers(prefix: str) -> dict[str, Any]:
            return {"each": data[f"{prefix}-each"], "max_per_game": data[f"{prefix}-most"]}

        lines = {key: self._values["xp"][key] | numbers(f"xp-{key}") for key in self._book["xp"]}
        for row, key in enumerate(self._own_lines):
            if label := " ".join(data[f"own-{row}"].split()):
                key = key or _new_key(label, {*lines, *self.rules.xp})
                lines[key] = self._values["xp"].get(key, {}) | {"label": label} | numbers(f"own-{row}")
        return values | {"xp": lines, "amendments": in_force(self.rules)}


def _new_key(label: str, taken: set[str]) -> str:
    """The line's name as a tally in the API."""
    stem = slugify(label).replace("-", "_")[:32] or "line"
    return next(key for key in (stem, *(f"{stem}_{n}" for n in range(2, len(taken) + 3))) if key not in taken)
