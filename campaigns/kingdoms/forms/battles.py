"""Rounds, a battle's terms, and its report."""

from dataclasses import replace
from typing import Any

from django import forms
from django.http import QueryDict

from campaigns.forms import games
from campaigns.kingdoms.forms.fields import EITHER_UNIT, PointsField, by_id
from campaigns.kingdoms.models import Battle, Ending, KingdomsCampaign, Outcome
from campaigns.kingdoms.rules.combat import ROLES
from campaigns.kingdoms.services.battles import Terms, terms_in_words
from campaigns.kingdoms.services.reports import Report, armies_changed, draft
from common.forms import DayField, Form, LineField, NotesField
from common.text import REASON_LENGTH


class RoundForm(games.RoundForm):
    size = PointsField(
        label="Battle size", required=True, help_text="Type points (1500) or army points (18 AP)."
    )

    field_order = ["size", *games.RoundForm.field_order]


class NewRoundForm(RoundForm):
    pay_income = forms.BooleanField(label="Pay this round's income now", required=False, initial=True)
    pair_kingdoms = forms.BooleanField(
        label="Pair every kingdom now",
        required=False,
        initial=True,
        help_text="Pairs by rank and avoids rematches. On a map, neighbours come first. "
        "With an odd number, one sits out. Untick this to ask who is coming, and pair on the night.",
    )

    def arguments(self) -> dict[str, Any]:
        return super().arguments() | {
            name: self.cleaned_data[name] for name in ("pay_income", "pair_kingdoms")
        }


class TermsForm(Form):
    attacker = forms.ChoiceField()
    defender = forms.ChoiceField()
    round = forms.TypedChoiceField(required=False, coerce=int, empty_value=None)
    size = PointsField(label="Battle size, if not in a round", help_text=EITHER_UNIT)
    territory = forms.ChoiceField(required=False, help_text="The winner holds it afterwards.")
    wager = PointsField(label="Points at stake", help_text="The loser pays the winner.")

    def __init__(
        self, *args: Any, campaign: KingdomsCampaign, battle: Battle | None = None, **kwargs: Any
    ) -> None:
        super().__init__(*args, **kwargs)
        fighting = [force.kingdom for force in battle.sides.values()] if battle else []
        kingdoms = [
            kingdom for kingdom in campaign.kingdoms.all() if not kingdom.has_left or kingdom in fighting
        ]
        for role in ROLES:
            self.set_choices(role, by_id(kingdoms, "Choose one"))
        rounds = campaign.battle_rounds.reverse()
        self.set_choices(
            "round",
            [*((str(r.number), f"Round {r.number}: {r.size}") for r in rounds), ("", "Outside any round")],
        )
        territories = campaign.territories.select_related("holder").order_by("holder__name", "name")
        self.set_choices(
            "territory",
            [("", "None"), *((str(t.pk), f"{t.name} ({t.holder or 'unclaimed'})") for t in territories)],
        )
        land, noun = self.fields["territory"], campaign.land_word.capitalize()
        land.label = f"{noun} at stake"
        if battle and battle.is_conquest:
            del self.fields["territory"]  # each side chooses its own, on the map
        elif not battle and campaign.rules.conquest:
            land.label = f"{noun} to attack"
            land.help_text = f"You can choose it later, on the {campaign.board_word}. So can your opponent."
        if battle:
            self.initial = {role: kingdom.pk for role, kingdom in zip(ROLES, fighting, strict=True)} | {
                "round": battle.round.number if battle.round else "",
                "size": None if battle.round else battle.size,
                "territory": battle.territory_id,
                "wager": battle.wager,
            }

    def terms(self) -> Terms:
        return replace(Terms(**self.cleaned_data), size=self.cleaned_data["size"] or None)


class ReportForm(Form):
    outcome = forms.ChoiceField(
        label="Who won?", widget=forms.RadioSelect, error_messages={"required": "Say who won."}
    )
    ending = forms.ChoiceField(
        label="How did it end?",
        choices=Ending.choices,
        widget=forms.RadioSelect,
        error_messages={"required": "Say how it ended."},
    )

    def __init__(self, data: Any, *, battle: Battle) -> None:
        report = draft(battle)
        super().__init__(data, initial=vars(report) | {str(role): lost for role, lost in report.lost.items()})
        names = [(role, f"{force.kingdom.name}, the {role}") for role, force in battle.sides.items()]
        self.set_choices("outcome", [*names, (Outcome.DRAW, "Nobody: a draw")])
        for role, force in battle.sides.items():
            if army := force.army:
                self.fields[role] = forms.TypedMultipleChoiceField(
                    label=f"Elements that {force.kingdom.name} lost",
                    choices=[
                        (place, f"{element.title} · {element.profile.ap}\N{NO-BREAK SPACE}AP")
                        for place, element in enumerate(army.elements)
                    ],
                    coerce=int,
                    required=False,
                    widget=forms.CheckboxSelectMultiple,
                )
        self.fields["played_on"] = DayField(label="Date", required=False, help_text="Leave blank for today.")
        self.fields["story"] = NotesField(label="Notes on the battle")
        if battle.outcome:
            self.fields["reason"] = LineField(label="Reason for the correction", limit=REASON_LENGTH)

    @classmethod
    def after_new_terms(cls, sent: QueryDict, *, battle: Battle) -> "ReportForm":
        """Return what was sent, refused with the new terms. What they give another meaning is asked again."""
        data, seen = sent.copy(), sent.get("terms", "")
        has_same_sides, mustered = battle.has_sides_of(seen), battle.mustered_since(seen)
        for name in [force.role for force in mustered] if has_same_sides else ["outcome", *ROLES]:
            data.pop(name, None)
        form = cls(data, battle=battle)
        if not battle.has_terms_of(seen):
            form.add_error(
                None,
                f"The battle's terms have changed. {terms_in_words(battle)} If that is right, send it again.",
            )
        if has_same_sides and mustered:
            form.add_error(None, armies_changed(mustered))
        return form

    def losses(self) -> list[forms.BoundField]:
        return [self[role] for role in ROLES if role in self.fields]

    def report(self) -> Report:
        data = self.cleaned_data
        details = {name: data[name] for name in ("outcome", "ending", "played_on", "story")}
        return Report(lost={role: data.get(role, []) for role in ROLES}, **details)
