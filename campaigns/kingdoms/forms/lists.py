"""What an organiser defines: rules, factions, buildings and territories."""

import re
from dataclasses import dataclass
from typing import Any

from django import forms

from campaigns.kingdoms.forms._territory import TerritoryForm as TerritoryForm
from campaigns.kingdoms.forms.fields import EITHER_UNIT, PointsField, TypesField, by_id
from campaigns.kingdoms.models import Building, Faction
from campaigns.kingdoms.rules._provinces import FEWEST_PLAYERS, MOST_PLAYERS, USUAL_PLAYERS
from campaigns.kingdoms.rules._round_sizes import parse_round_sizes, typed_round_sizes
from campaigns.kingdoms.rules.armies import MAX_ELEMENTS, Trait
from campaigns.kingdoms.rules.elements import ElementType, element_types
from campaigns.kingdoms.rules.settings import Rules
from campaigns.kingdoms.rules.table import MAX_COST
from campaigns.kingdoms.services.setup import MAX_TRAITS
from common.forms import Form, LineField, NotesField, WholeNumberField
from common.refusals import Refusal
from common.schema_forms import field_for
from common.text import REASON_LENGTH

SPARE_TRAITS = 2
_LETTERS_A_ROW = 26


class CampaignForm(Form):
    name = LineField(label="Campaign's name")


class StarterForm(CampaignForm):
    """A post that does not say how many play asks for a blank campaign, as its second button does."""

    players = WholeNumberField(
        label="How many will play?",
        low=FEWEST_PLAYERS,
        high=MOST_PLAYERS,
        required=True,
        initial=USUAL_PLAYERS,
        widget=forms.Select(choices=[(count, count) for count in range(FEWEST_PLAYERS, MOST_PLAYERS + 1)]),
        help_text="The map gets a homeland for each player. You can roll a new map until the first battle.",
    )

    def __init__(self, data: Any = None) -> None:
        super().__init__(data)
        self.is_blank = data is not None and ("blank" in data or "players" not in data)
        self.fields["players"].required = not self.is_blank


class RoundSizesField(forms.CharField):
    widget = forms.Textarea(attrs={"autocomplete": "off", "rows": 2})

    def prepare_value(self, value: Any) -> Any:
        return typed_round_sizes(value) if isinstance(value, tuple) else value

    def to_python(self, value: Any) -> Any:
        try:
            return parse_round_sizes(super().to_python(value) or "")
        except Refusal as refusal:
            raise forms.ValidationError(refusal.message) from None


class RulesForm(Form):
    sections = {
        "per_win": "Standings",
        "starting_treasury": "Treasuries",
        "round_sizes": "Rounds and land",
        "cas_a_bound": "Armies and battles",
    }

    def __init__(self, data: Any, *, rules: Rules) -> None:
        super().__init__(data, initial=dict(rules))
        for name, schema in Rules.model_json_schema()["properties"].items():
            label, help_text = schema["title"], schema.get("description", "")
            if schema.get("format") == "points":
                self.fields[name] = PointsField(label=label)
            elif schema.get("format") == "round-sizes":
                self.fields[name] = RoundSizesField(label=label, help_text=help_text, required=False)
            else:
                self.fields[name] = field_for(schema, label=label, help_text=help_text)


@dataclass(frozen=True)
class TypeFields:
    kind: ElementType
    barred: forms.BoundField
    most: forms.BoundField
    units: forms.BoundField


class FactionForm(Form):
    name = LineField(label="Faction's name")
    note = NotesField(label="Other restrictions or notes")

    def __init__(self, data: Any, *, faction: Faction) -> None:
        super().__init__(data, initial={"name": faction.name, "note": faction.note})
        self._units: dict[str, list[str]] = faction.units
        for kind in element_types().values():
            self.fields[f"barred-{kind.id}"] = forms.BooleanField(
                required=False, initial=kind.id in faction.barred
            )
            most = WholeNumberField(
                label=kind.name, low=0, high=MAX_ELEMENTS, blank=None, initial=faction.most.get(kind.id)
            )
            most.widget.attrs |= {
                "class": "form-control seat",
                "placeholder": "Any",
                "aria-label": f"Most {kind.name}",
            }
            self.fields[f"most-{kind.id}"] = most
            names = ", ".join(faction.units.get(kind.id, ()))
            self.fields[f"units-{kind.id}"] = forms.CharField(
                label=kind.name,
                required=False,
                initial=names,
                widget=forms.Textarea(
                    attrs={"class": "form-control", "rows": 1 + len(names) // _LETTERS_A_ROW}
                ),
            )
        self._trait_rows = min(MAX_TRAITS, len(faction.traits) + SPARE_TRAITS)
        for row in range(self._trait_rows):
            self.fields[f"trait-{row}-name"] = LineField(label="Trait", required=False)
            self.fields[f"trait-{row}-cost"] = WholeNumberField(label="CAs", low=0, high=MAX_COST)
            self.fields[f"trait-{row}-effect"] = LineField(
                label="What it does", required=False, limit=REASON_LENGTH
            )
        for row, trait in enumerate(faction.traits):
            self.initial.update({f"trait-{row}-{part}": value for part, value in trait})

    def type_rows(self) -> list[tuple[forms.BoundField, forms.BoundField]]:
        """Kept for templates that were written against the first release."""
        return [(self[f"barred-{key}"], self[f"most-{key}"]) for key in element_types()]

    def types(self) -> list[TypeFields]:
        return [
            TypeFields(kind, *(self[f"{part}-{key}"] for part in ("barred", "most", "units")))
            for key, kind in element_types().items()
        ]

    def parts_to_unfold(self) -> set[str]:
        """Return the first word of the name of each field that is wrong, or newly typed in."""
        typed_in = [name for name in self.changed_data if self.data.get(name)]
        return {name.partition("-")[0] for name in (*self.errors, *typed_in)}

    def _typed_units(self, key: str) -> list[str]:
        """A box that was left alone, or not sent, keeps its names, even one that holds a comma."""
        box = self[f"units-{key}"]
        if box.name in self.data and box.name in self.changed_data:
            return re.split(r"[,;\r\n]", self.cleaned_data[box.name])
        return self._units.get(key, [])

    def trait_rows(self) -> list[dict[str, forms.BoundField]]:
        return [
            {part: self[f"trait-{row}-{part}"] for part in Trait.model_fields}
            for row in range(self._trait_rows)
        ]

    def details(self) -> dict[str, Any]:
        data = self.cleaned_data
        traits = [
            Trait(**{part: data[field.name] for part, field in row.items()}) for row in self.trait_rows()
        ]
        return {
            "name": data["name"],
            "note": data["note"],
            "barred": [key for key in element_types() if data[f"barred-{key}"]],
            "most": {key: most for key in element_types() if (most := data[f"most-{key}"]) is not None},
            "traits": [trait for trait in traits if trait.name or trait.effect],
            "units": {key: self._typed_units(key) for key in element_types()},
        }


class BuildingForm(Form):
    name = LineField(label="Building's name")
    cost = PointsField(help_text=EITHER_UNIT)
    income = PointsField(label="Adds to income each round")
    budget = PointsField(label="Adds to the army's budget in each battle")
    note = LineField(label="Other effects", required=False, limit=REASON_LENGTH)
    requires = forms.MultipleChoiceField(
        label="Needs these buildings first", required=False, widget=forms.CheckboxSelectMultiple
    )
    unlocks = TypesField(
        help_text="A kingdom can field a ticked type only once it has a building that unlocks it."
    )

    def __init__(self, data: Any, *, building: Building) -> None:
        initial = {name: getattr(building, name) for name in self.base_fields if name != "requires"}
        super().__init__(
            data, initial=initial | {"requires": [str(needed.pk) for needed in building.requires.all()]}
        )
        if others := by_id(building.campaign.buildings.exclude(pk=building.pk)):
            self.set_choices("requires", others)
        else:
            del self.fields["requires"]
