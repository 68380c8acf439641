"""Typing in a warband from its roster sheet."""

from typing import Any

from django import forms
from django.http import QueryDict
from pydantic import ValidationError

from common.editions import EDITIONS
from common.forms import CountField, Form, NotesField, WholeNumberField
from common.text import NAME_LENGTH, clean_notes, fold
from common.validation import refusal_from
from warbands.catalogue import Catalogue
from warbands.forms.paper_fields import CastingNumberField, ListField, NameField, StatLineField, count_in
from warbands.models import ItemKind
from warbands.roster._starting import is_playable
from warbands.rules import description as limits
from warbands.rules.description import Description
from warbands.rules.rulebook import Rules, load_rules
from warbands.rules.stats import Stat

Row = dict[str, Any]

_LEADERS = ("wizard", "apprentice", "captain")
_TOTALS = ("level", "xp_earned", "xp_banked", "games_played", "gold")
_SPELL = ("name", "casting_number")
_SOLDIER = ("type", "name", "items", "stats", "misses_next_game")
_CARRIES = "Gear, items and any status or mutation, separated by commas."
_SHOWN_ROWS = 8
_SPARE_ROWS = 6


def _total(label: str, high: int = limits.MOST_TOTAL, **options: Any) -> WholeNumberField:
    return WholeNumberField(**{"label": label, "low": 0, "high": high, **options})


class PaperForm(Form):
    """Spare rows are drawn after the last one in use, so each check of the page makes room for more."""

    name = NameField(label="Warband's name", required=True)
    edition = forms.ChoiceField(choices=EDITIONS, required=False)
    school = forms.ChoiceField()
    level = _total("Level", limits.MOST_LEVELS)
    games_played = _total("Games", limits.MOST_GAMES)
    gold = _total("Gold", low=-limits.MOST_TOTAL)
    xp_earned = _total("XP earned", blank=None)
    xp_banked = _total("XP banked", blank=None)
    captain_level = _total("Level", limits.MOST_LEVELS)
    captain_xp_banked = _total("XP banked")
    captain_tricks = ListField(label="Tricks", most=limits.MOST_TRICKS, limit=NAME_LENGTH)
    vault = ListField(
        label="Grimoires and items that nobody carries",
        most=limits.MOST_STORED,
        rows=5,
        help_text="One on each line, such as “Grimoire of Fog” or “2 x Potion of Healing”.",
    )
    base = NameField(label="Base", suggestions="bases")
    resources = forms.MultipleChoiceField(required=False, widget=forms.CheckboxSelectMultiple)
    other_resources = ListField(most=limits.MOST_RESOURCES // 2, limit=NAME_LENGTH)
    notes = NotesField()

    def __init__(
        self, data: QueryDict | None, *, catalogue: Catalogue, draft: QueryDict | None = None
    ) -> None:
        """`draft` is what the page's address kept of a half-filled form."""
        draft = draft or QueryDict()
        super().__init__(data, initial=draft.dict() | {"resources": draft.getlist("resources")})
        self._typed = draft if data is None else data
        self.catalogue, self.rules = catalogue, catalogue.rules
        self.initial["edition"] = self.rules.edition
        self.set_choices("school", [("", "Choose…"), *self._schools()])
        self.set_choices("resources", [(one.name, one.name) for one in catalogue.items_of(ItemKind.RESOURCE)])
        self._add_leaders()
        self._spell_rows = self._rows_for("spell", _SPELL, limits.MOST_SPELLS)
        self._soldier_rows = self._rows_for("soldier", _SOLDIER, limits.MOST_SOLDIERS)
        for n, row in enumerate(self._spell_rows, 1):
            self.fields[f"{row}_name"] = NameField(label=f"Spell {n}", suggestions="spells")
            self.fields[f"{row}_casting_number"] = CastingNumberField()
        for n, row in enumerate(self._soldier_rows, 1):
            self.fields[f"{row}_type"] = NameField(label=f"Soldier {n}", suggestions="soldiers")
            self.fields[f"{row}_type"].widget.attrs["placeholder"] = "Type"
            self.fields[f"{row}_stats"] = StatLineField(label="Stats, if not the usual ones")
            self._add_figure(row)

    def _schools(self) -> list[tuple[str, str]]:
        """The core's, then the books' that a wizard can be of."""
        return [
            (school.name, f"{school.name} ({school.book})" if school.book else school.name)
            for school in self.catalogue.schools.everywhere
            if is_playable(school)
        ]

    def _rows_for(self, kind: str, parts: tuple[str, ...], most: int) -> list[str]:
        used = [n for n in range(1, most + 1) if self._typed_in(f"{kind}{n}", parts)]
        return [f"{kind}{n}" for n in range(1, min(most, max([_SHOWN_ROWS, *used]) + _SPARE_ROWS) + 1)]

    def _typed_in(self, row: str, parts: tuple[str, ...]) -> bool:
        return any(str(self._typed.get(f"{row}_{part}", "")).strip() not in ("", "0") for part in parts)

    def _usual_gear(self, who: str, rules: Rules) -> str:
        return ", ".join(rules.captain.free_gear if who == "captain" else [rules.starting_weapon])

    def _is_in_use(self, who: str) -> bool:
        """Whether anything about the figure differs from a blank form's, of either edition."""
        injuries = (fold(injury.name) for injury in self.rules.tables.injuries)
        parts = ("name", "tricks", "level", "xp_banked", "misses_next_game", *Stat, *injuries)
        blank = ["", *(fold(self._usual_gear(who, load_rules(edition))) for edition in EDITIONS)]
        return self._typed_in(who, parts) or fold(self._typed.get(f"{who}_items", "")) not in blank

    def _add_figure(self, who: str, **items: Any) -> None:
        self.fields[f"{who}_name"] = NameField(label="Name")
        self.fields[f"{who}_items"] = ListField(label="Carries", most=limits.MOST_CARRIED, **items)
        self.fields[f"{who}_misses_next_game"] = forms.BooleanField(
            label="Misses the next game", required=False
        )

    def _add_leaders(self) -> None:
        rules = self.rules
        for who in _LEADERS:
            self._add_figure(who, initial=self._usual_gear(who, rules), help_text=_CARRIES)
            for injury in rules.tables.injuries:
                self.fields[f"{who}_{fold(injury.name)}"] = CountField(label=injury.name, high=2)
        for who, usual in (("wizard", rules.wizard_stats), ("captain", rules.captain.stats)):
            for stat in Stat:
                field = _total(stat.label, limits.HIGHEST_STAT, low=limits.lowest(stat), blank=None)
                field.widget.attrs |= {"placeholder": stat.written(usual[stat]), "inputmode": "numeric"}
                self.fields[f"{who}_{stat}"] = field
        for who in ("apprentice", "captain"):
            self.fields[f"{who}_name"].help_text = f"If there is no {who}, leave this part as it is."

    def _drawn(self, row: str, parts: tuple[str, ...]) -> Row:
        return {part: self[f"{row}_{part}"] for part in parts}

    def leaders(self) -> dict[str, Row]:
        injuries = tuple(fold(injury.name) for injury in self.rules.tables.injuries)
        return {
            who: self._drawn(who, ("name", "items", "misses_next_game"))
            | {
                "stats": [self[name] for stat in Stat if (name := f"{who}_{stat}") in self.fields],
                "injuries": list(self._drawn(who, injuries).values()),
                "is_hurt": self._typed_in(who, (*injuries, "misses_next_game")),
                "in_use": self._is_in_use(who),
            }
            for who in _LEADERS
        }

    def spells(self) -> dict[str, list[Row]]:
        return _shown_and_spare([self._drawn(row, _SPELL) for row in self._spell_rows])

    def soldiers(self) -> dict[str, list[Row]]:
        return _shown_and_spare(
            [
                self._drawn(row, _SOLDIER) | {"has_more": self._typed_in(row, _SOLDIER[2:])}
                for row in self._soldier_rows
            ]
        )

    def suggestions(self) -> dict[str, list[str]]:
        catalogue = self.catalogue
        return {
            "spells": sorted({spell.name for spell in catalogue.spells.everywhere}),
            "soldiers": sorted({kind.name for kind in catalogue.soldiers.everywhere}),
            "bases": [base.name for base in catalogue.items_of(ItemKind.BASE)],
        }

    def clean(self) -> None:
        """A row with something typed in it is never passed over in silence."""
        needed = [
            *((f"{row}_name", "Name this spell.") for row in self._spell_rows if self._typed_in(row, _SPELL)),
            *(
                (f"{row}_type", "Enter this soldier's type.")
                for row in self._soldier_rows
                if self._typed_in(row, _SOLDIER)
            ),
        ]
        for field, problem in needed:
            if self.cleaned_data.get(field) == "":
                self.add_error(field, problem)

    def _values(self, row: str, parts: tuple[str, ...]) -> Row:
        return {part: self.cleaned_data[f"{row}_{part}"] for part in parts}

    def _leader(self, who: str, *extra: str) -> Row:
        data = self.cleaned_data
        return self._values(who, ("name", "misses_next_game", *extra)) | {
            "items": data[f"{who}_items"] or None,
            "stats": {stat: value for stat in Stat if (value := data.get(f"{who}_{stat}")) is not None},
            "injuries": [
                row.name for row in self.rules.tables.injuries for _ in range(data[f"{who}_{fold(row.name)}"])
            ],
        }

    def _alike(self, row: str) -> list[Row]:
        """A row may count several. Only the first gets its name, item and wound."""
        first = self._values(row, _SOLDIER)
        count, first["type"] = count_in(first["type"])
        return [first, *[{"type": first["type"], "stats": first["stats"]}] * (count - 1)][:count]

    def description(self) -> Description:
        data = self.cleaned_data
        captain = self._leader("captain", "level", "xp_banked", "tricks")
        values = {name: data[name] for name in ("name", "school", "vault", "base", *_TOTALS)} | {
            "edition": self.rules.edition,
            "notes": clean_notes(data["notes"]),
            "resources": data["resources"] + data["other_resources"],
            "wizard": self._leader("wizard"),
            "apprentice": self._leader("apprentice") if self._is_in_use("apprentice") else None,
            "captain": captain if self._is_in_use("captain") else None,
            "spells": [self._values(row, _SPELL) for row in self._spell_rows if data[f"{row}_name"]],
            "soldiers": [
                one for row in self._soldier_rows if data[f"{row}_type"] for one in self._alike(row)
            ],
        }
        try:
            return Description.model_validate(values)
        except ValidationError as invalid:
            raise refusal_from(invalid) from None


def _shown_and_spare(rows: list[Row]) -> dict[str, list[Row]]:
    used = [
        n
        for n, row in enumerate(rows, 1)
        if any(isinstance(field, forms.BoundField) and field.value() for field in row.values())
    ]
    shown = max([_SHOWN_ROWS, *used])
    return {"shown": rows[:shown], "spare": rows[shown:]}
