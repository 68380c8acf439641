from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby
from typing import Any

from django import forms
from django.forms.boundfield import BoundField

from common.forms import CountField, Form, LineField
from common.numbers import signed
from common.text import listed
from spells.casting import Relation
from spells.listing import ListedSpell, SchoolGroup, by_school
from spells.models import School
from warbands.catalogue import Catalogue
from warbands.forms._founding_picks import SpellSections, WeaponPicks, WeaponRow
from warbands.models import Item, SoldierType
from warbands.roster._starting import (
    cannot_start_in,
    cannot_start_with,
    is_playable,
    open_schools,
    rules_at_start,
    starting_spells,
)
from warbands.roster.kit import kit_of
from warbands.roster.prices import cannot_hire, hire_price, price_unknown
from warbands.rules._describing import describe
from warbands.rules.picks import neutral_range
from warbands.rules.rulebook import Gear
from warbands.rules.stats import describe_mods
from warbands.services.founding import Plan, draft_warband
from warbands.state import State

_HIRE = "hire-"


@dataclass(frozen=True)
class SpellPicks:
    """A school on the founding page, and how many may be picked from it."""

    group: SchoolGroup
    limit: int
    picked: list[str]
    # Each spell, with any reason that it alone is closed.
    rows: tuple[tuple[ListedSpell, str], ...] = ()


@dataclass(frozen=True, kw_only=True)
class Recruit:
    """A soldier on the founding page, as this wizard would find them."""

    kind: SoldierType
    field: BoundField
    price: int | None
    closed: str
    is_specialist: bool = False

    @property
    def is_chosen(self) -> bool:
        return str(self.field.value() or "0") != "0"

    @property
    def has_counter(self) -> bool:
        """One that was chosen before it closed must still be possible to put back."""
        return not self.closed or self.is_chosen


class WizardForm(Form):
    """A new wizard: name, school and spells."""

    wizard = LineField(label="Wizard's name")
    school = forms.ChoiceField(
        error_messages={
            "required": "Choose a school.",
            "invalid_choice": "That school is not on offer with these books. Choose another.",
        }
    )
    spells = forms.MultipleChoiceField(
        required=False,
        error_messages={
            "invalid_choice": "One of those spells is not on offer with these books. Choose again."
        },
    )

    def __init__(self, *args: Any, catalogue: Catalogue, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.catalogue = catalogue
        self.schools = sorted(open_schools(catalogue), key=lambda school: school.book)
        self.set_choices("school", [(school.key, school.name) for school in self.schools])
        self.set_choices("spells", [(spell.key, spell.name) for spell in catalogue.spells])
        self.rules = rules_at_start(self._draft)

    @cached_property
    def _draft(self) -> State:
        return draft_warband(self.catalogue, self.chosen_school, self["spells"].value() or [])

    @property
    def chosen_school(self) -> School | None:
        return next((school for school in self.schools if school.key == self["school"].value()), None)

    @property
    def closed_schools(self) -> list[tuple[str, str]]:
        """The names of those that share a reason, and the reason."""
        by_reason = defaultdict(list)
        for school in filter(is_playable, self.catalogue.schools):
            if reason := cannot_start_in(self.catalogue, school):
                by_reason[reason].append(school.name)
        return [(listed(names), reason) for reason, names in by_reason.items()]

    @property
    def statuses(self) -> list[tuple[Item, list[str]]]:
        """What a wizard of the chosen school starts as, and what that does."""
        attached = self._draft.attached_to(self._draft.latest_wizard)
        return [(item, describe(item.effects, without=("needs", "rites", "after_game"))) for item in attached]

    @property
    def neutral_range(self) -> str:
        return neutral_range(self.rules)

    def spell_picks(self) -> list[SpellPicks]:
        if (school := self.chosen_school) is None:
            return []
        limits = {
            Relation.OWN: self.rules.own_school_spells,
            Relation.ALIGNED: 1,
            Relation.NEUTRAL: min(1, self.rules.max_neutral_spells),
            Relation.OPPOSED: 0,
        }
        chosen = self["spells"].value() or []
        picks = []
        for group in by_school(starting_spells(self._draft), school):
            rows = tuple((row, cannot_start_with(self._draft, row.spell)) for row in group.spells)
            allowed = [row.spell for row, closed in rows if not closed]
            limit = limits[school.relation_to(group.school)] if allowed else 0
            picked = [spell.name for spell in allowed if limit and spell.key in chosen]
            picks.append(SpellPicks(group, limit, picked, rows))
        return picks

    def spell_sections(self) -> SpellSections:
        sections = SpellSections([], [])
        for picks in self.spell_picks():
            is_required = picks.group.relation in (Relation.OWN, Relation.ALIGNED)
            (sections.required if is_required else sections.others).append(picks)
        return sections


class FoundingForm(WizardForm):
    name = LineField(label="Warband's name")
    has_apprentice = forms.BooleanField(required=False)
    apprentice = LineField(label="Apprentice's name", required=False)
    wizard_gear = forms.MultipleChoiceField(label="Wizard's weapons", required=False)
    apprentice_gear = forms.MultipleChoiceField(label="Apprentice's weapons", required=False)
    # Never drawn as an input: it is where a refusal about the soldiers as a whole is shown.
    soldiers = forms.CharField(required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["has_apprentice"].label = f"Hire an apprentice for {self.rules.apprentice_price} gc"
        for name in ("wizard_gear", "apprentice_gear"):
            self.set_choices(name, [(gear, gear) for gear in self.rules.gear])
        for kind in self.catalogue.recruits:
            self.fields[f"{_HIRE}{kind.key}"] = CountField(label=kind.name, high=self.most_soldiers)

    def clean(self) -> None:
        gone = (name for name in self.data if name.startswith(_HIRE) and name not in self.fields)
        if any(self.data[name].strip() not in ("", "0") for name in gone):
            self.add_error(
                "soldiers", "A soldier that you chose is not on offer with these books, and is taken out."
            )

    @property
    def most_soldiers(self) -> int:
        return max(self.rules.max_soldiers, self.rules.max_soldiers_without_apprentice)

    @property
    def no_apprentice(self) -> str:
        return self._draft.suspended("apprentice") or self._draft.suspended("hiring")

    @property
    def hiring_follows_spells(self) -> bool:
        """Whether a choice of spell can change a soldier's price, or open one."""
        return any(
            traits.needs_spell or traits.surcharges or (traits.needs and traits.needs.spells)
            for traits in (kind.effects for kind in self.catalogue.recruits)
        )

    def wizard_weapons(self) -> WeaponPicks:
        unarmed = replace(kit_of(self._draft, self._draft.latest_wizard), gear=())
        return self._weapons("wizard_gear", slots=unarmed.slots - unarmed.slots_used)

    def apprentice_weapons(self) -> WeaponPicks:
        return self._weapons("apprentice_gear", slots=self.rules.apprentice_slots)

    def _weapons(self, name: str, *, slots: int) -> WeaponPicks:
        rows = [
            self._weapon_row(weapon, gear)
            for weapon, gear in self.rules.gear.items()
            if self.rules.casters_may_wear_armour or not gear.is_armour
        ]
        chosen = [row.name for row in rows if row.name in (self[name].value() or ())]
        return WeaponPicks(
            field=self[name], slots=slots, chosen=chosen or [self.rules.starting_weapon], rows=rows
        )

    def _weapon_row(self, name: str, gear: Gear) -> WeaponRow:
        slots = self.rules.two_handed_slots if gear.two_handed else gear.slots
        bonus = self.rules.two_weapon_bonus if gear.pairs_with else 0
        facts = [
            describe_mods(gear.mods),
            gear.damage and f"{signed(gear.damage)} damage",
            gear.guard and f"enemy {signed(-gear.guard)} damage in melee",
            bonus and f"{signed(bonus)} Fight with a {gear.pairs_with.lower()}",
            slots != 1 and f"{slots} slots",
            gear.small and self.rules.first_dagger_is_free and "takes no slot",
        ]
        return WeaponRow(name=name, gear=gear, slots=slots, facts=", ".join(fact for fact in facts if fact))

    @property
    def free_weapons(self) -> str:
        """Those of which each caster has one for nothing, where weapons have a price."""
        free = [name.lower() for name, gear in self.rules.gear.items() if gear.free_choice and gear.price]
        return listed(free, "or")

    def soldier_rows(self) -> list[tuple[SoldierType, BoundField]]:
        return [(kind, self[f"{_HIRE}{kind.key}"]) for kind in self.catalogue.recruits]

    def recruits(self) -> list[Recruit]:
        """Book by book, specialists last, and of each sort those who can be hired first."""
        found = [
            Recruit(
                kind=kind,
                field=field,
                price=None if price_unknown(kind) else hire_price(self._draft, kind),
                closed=cannot_hire(self._draft, kind),
                is_specialist=kind.effects.specialist and self.rules.max_specialists is not None,
            )
            for kind, field in self.soldier_rows()
        ]
        return sorted(found, key=lambda each: (each.kind.book, each.is_specialist, bool(each.closed)))

    def recruits_by_book(self) -> list[tuple[str, list[Recruit], bool]]:
        """With whether any of the book's has been chosen, so that it must not be folded away."""
        books = [(book, list(rows)) for book, rows in groupby(self.recruits(), lambda each: each.kind.book)]
        return [(book, rows, any(row.is_chosen for row in rows)) for book, rows in books]

    def plan(self) -> Plan:
        data = self.cleaned_data
        return Plan(
            name=data["name"],
            edition=self.rules.edition,
            school=data["school"],
            wizard=data["wizard"],
            apprentice=data["apprentice"] if data["has_apprentice"] else None,
            spells=data["spells"],
            wizard_gear=data["wizard_gear"],
            apprentice_gear=data["apprentice_gear"] if data["has_apprentice"] else (),
            soldiers=[kind.key for kind, field in self.soldier_rows() for _ in range(data[field.name])],
        )


def initial_from(plan: Plan, catalogue: Catalogue) -> dict[str, Any]:
    """A plan as the founding form's values, less anything that the catalogue no longer offers."""
    school = catalogue.schools.on_offer(plan.school)
    hired = Counter(kind.key for kind in map(catalogue.soldiers.on_offer, plan.soldiers) if kind)
    return {
        "name": plan.name,
        "wizard": plan.wizard,
        "school": school.key if school else "",
        "spells": [spell.key for spell in map(catalogue.spells.on_offer, plan.spells) if spell],
        "has_apprentice": plan.apprentice is not None,
        "apprentice": plan.apprentice,
        "wizard_gear": plan.wizard_gear,
        "apprentice_gear": plan.apprentice_gear,
    } | {f"{_HIRE}{kind.key}": hired[kind.key] or None for kind in catalogue.recruits}
