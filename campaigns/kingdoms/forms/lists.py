"""What an organiser defines: rules, factions, buildings and territories."""

from typing import Any

from django import forms

from campaigns.kingdoms.forms.fields import EITHER_UNIT, PointsField, TypesField, by_id
from campaigns.kingdoms.models import TERRITORY_NAME_LENGTH, Building, Faction, Territory
from campaigns.kingdoms.rules.armies import MAX_ELEMENTS, Trait
from campaigns.kingdoms.rules.elements import element_types
from campaigns.kingdoms.rules.settings import Rules
from campaigns.kingdoms.rules.table import MAX_COST
from campaigns.kingdoms.services.setup import MAX_TRAITS
from campaigns.kingdoms.services.territories import MAX_TERRITORIES
from common.forms import Form, LineField, NotesField, WholeNumberField
from common.schema_forms import field_for
from common.text import REASON_LENGTH

SPARE_TRAITS = 2


class CampaignForm(Form):
    name = LineField(label="Campaign's name")


class RulesForm(Form):
    sections = {
        "per_win": "Standings",
        "starting_treasury": "Treasuries",
        "cas_a_bound": "Armies and battles",
    }

    def __init__(self, data: Any, *, rules: Rules) -> None:
        super().__init__(data, initial=dict(rules))
        for name, schema in Rules.model_json_schema()["properties"].items():
            self.fields[name] = (
                PointsField(label=schema["title"])
                if schema.get("format") == "points"
                else field_for(schema, label=schema["title"], help_text=schema.get("description", ""))
            )


class FactionForm(Form):
    name = LineField(label="Faction's name")
    note = NotesField(label="Any other restriction, in words")

    def __init__(self, data: Any, *, faction: Faction) -> None:
        super().__init__(data, initial={"name": faction.name, "note": faction.note})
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
        return [(self[f"barred-{key}"], self[f"most-{key}"]) for key in element_types()]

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
        }


class BuildingForm(Form):
    name = LineField(label="Building's name")
    cost = PointsField(help_text=EITHER_UNIT)
    income = PointsField(label="Adds to income each round")
    budget = PointsField(label="Adds to the army's budget in each battle")
    note = LineField(label="Anything else that it does", required=False, limit=REASON_LENGTH)
    requires = forms.MultipleChoiceField(
        label="Needs first", required=False, widget=forms.CheckboxSelectMultiple
    )
    unlocks = TypesField(help_text="A type that any building unlocks is closed to the kingdoms without one.")

    def __init__(self, data: Any, *, building: Building) -> None:
        initial = {name: getattr(building, name) for name in self.base_fields if name != "requires"}
        super().__init__(
            data, initial=initial | {"requires": [str(needed.pk) for needed in building.requires.all()]}
        )
        if others := by_id(building.campaign.buildings.exclude(pk=building.pk)):
            self.set_choices("requires", others)
        else:
            del self.fields["requires"]


class TerritoryForm(Form):
    name = LineField(label="Territory's name", limit=TERRITORY_NAME_LENGTH)
    income = PointsField(label="Income each round", help_text=EITHER_UNIT)
    holder = forms.ChoiceField(label="Held by", required=False, show_hidden_initial=True)
    place = WholeNumberField(
        label="Place on the board",
        low=1,
        high=MAX_TERRITORIES,
        blank=None,
        help_text="Counted along the rows. Blank puts a new one last.",
    )

    def __init__(self, data: Any, *, territory: Territory) -> None:
        initial = {name: getattr(territory, name) for name in ("name", "income", "place")}
        super().__init__(data, initial=initial | {"holder": territory.holder_id})
        self.set_choices("holder", by_id(territory.campaign.kingdoms.filter(has_left=False), "Nobody"))

    def details(self) -> dict[str, Any]:
        """A form that was drawn before a battle must not hand the territory back."""
        return self.cleaned_data | {"keep_holder": "holder" not in self.changed_data}
