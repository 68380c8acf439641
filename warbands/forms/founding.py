from collections import Counter
from dataclasses import dataclass
from typing import Any

from django import forms
from django.forms.boundfield import BoundField

from common.forms import CountField, Form, LineField
from spells.casting import Relation
from spells.catalogue import school_shelf
from spells.listing import SchoolGroup, by_school
from spells.models import School
from warbands.catalogue import Catalogue
from warbands.models import SoldierType
from warbands.rules.picks import neutral_range
from warbands.services.founding import Plan


@dataclass(frozen=True)
class SpellPicks:
    """A school on the founding page, and how many may be picked from it."""

    group: SchoolGroup
    limit: int
    picked: list[str]


class WizardForm(Form):
    """A new wizard: name, school and spells."""

    wizard = LineField(label="Wizard's name")
    school = forms.ChoiceField(error_messages={"required": "Choose a school."})
    spells = forms.MultipleChoiceField(required=False)

    def __init__(self, *args: Any, catalogue: Catalogue, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.rules, self.catalogue = catalogue.rules, catalogue
        self.schools = list(school_shelf())
        self.set_choices("school", [(school.key, school.name) for school in self.schools])
        self.set_choices("spells", [(spell.key, spell.name) for spell in catalogue.spells])

    @property
    def chosen_school(self) -> School | None:
        return next((school for school in self.schools if school.key == self["school"].value()), None)

    @property
    def neutral_range(self) -> str:
        return neutral_range(self.rules)

    def spell_picks(self) -> list[SpellPicks]:
        if (school := self.chosen_school) is None:
            return []
        limits = {Relation.OWN: self.rules.own_school_spells, Relation.OPPOSED: 0}
        chosen = self["spells"].value() or []
        picks = []
        for group in by_school(self.catalogue.spells, school):
            limit = limits.get(school.relation_to(group.school), 1)
            picks.append(
                SpellPicks(
                    group,
                    limit,
                    [row.spell.name for row in group.spells if limit and row.spell.key in chosen],
                )
            )
        return picks


class FoundingForm(WizardForm):
    name = LineField(label="Warband's name")
    has_apprentice = forms.BooleanField(required=False)
    apprentice = LineField(label="Apprentice's name", required=False)
    # Never drawn as an input: it is where a refusal about the soldiers as a whole is shown.
    soldiers = forms.CharField(required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["has_apprentice"].label = f"Hire an apprentice for {self.rules.apprentice_price} gc"
        for kind in self.catalogue.recruits:
            self.fields[f"hire-{kind.key}"] = CountField(label=kind.name, high=self.most_soldiers)

    @property
    def most_soldiers(self) -> int:
        return max(self.rules.max_soldiers, self.rules.max_soldiers_without_apprentice)

    def soldier_rows(self) -> list[tuple[SoldierType, BoundField]]:
        return [(kind, self[f"hire-{kind.key}"]) for kind in self.catalogue.recruits]

    def plan(self) -> Plan:
        data = self.cleaned_data
        return Plan(
            name=data["name"],
            edition=self.rules.edition,
            school=data["school"],
            wizard=data["wizard"],
            apprentice=data["apprentice"] if data["has_apprentice"] else None,
            spells=data["spells"],
            soldiers=[kind.key for kind in self.catalogue.recruits for _ in range(data[f"hire-{kind.key}"])],
        )


def initial_from(plan: Plan, catalogue: Catalogue) -> dict[str, Any]:
    """A plan as the founding form's values, less anything that the catalogue no longer offers."""
    spells = {spell.name: spell.key for spell in catalogue.spells}
    hired = Counter(plan.soldiers)
    return {
        "name": plan.name,
        "wizard": plan.wizard,
        "school": next((school.key for school in school_shelf() if school.name == plan.school), ""),
        "spells": [spells[name] for name in plan.spells if name in spells],
        "has_apprentice": plan.apprentice is not None,
        "apprentice": plan.apprentice,
    } | {f"hire-{kind.key}": hired[kind.name] or None for kind in catalogue.recruits}
