from typing import Any

from django import forms
from django.forms.boundfield import BoundField

from common.dice import SIDES, Throw
from common.forms import CountField, Form, LineField, WholeNumberField
from common.text import REASON_LENGTH
from warbands.models import Report, Role
from warbands.rules.experience import MAX_AWARD, MAX_TALLY, Award
from warbands.rules.rulebook import TOOK_PART, TREASURE
from warbands.services.corrections import Correction
from warbands.services.games import Casualty
from warbands.state import State


class ReasonForm(Form):
    reason = LineField(label="Reason", limit=REASON_LENGTH, help_text="Shown in the journal.")


class CorrectionForm(ReasonForm):
    """A correction in one post, with no steps."""

    void = forms.BooleanField(label="Void this warband's side of the game altogether", required=False)

    def __init__(self, *args: Any, state: State, report: Report, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._tallies = [
            key
            for key, line in report.revision.rules.xp.items()
            if key == TREASURE or key in report.tallies or (line.each and key != TOOK_PART)
        ]
        for key in self._tallies:
            label = report.revision.rules.xp[key].label
            self.fields[f"tally-{key}"] = CountField(
                label=label, high=MAX_TALLY, initial=report.tallies.get(key)
            )
        self._awards = len(report.awards) + 1
        awards: list[dict[str, Any]] = [*report.awards, {}]
        for row, award in enumerate(awards):
            self.fields[f"award-{row}"] = LineField(label="For", required=False, initial=award.get("label"))
            for unit, label in (("xp", "Experience"), ("gold", "Gold")):
                self.fields[f"award-{row}-{unit}"] = WholeNumberField(
                    label=label, low=0, high=MAX_AWARD, initial=award.get(unit)
                )
        self._fell = report.casualties
        self._figures = [
            figure
            for figure in state.everyone
            if str(figure.pk) in self._fell
            or (
                not figure.departure
                and figure.joined_after_game < report.number
                and figure.role != Role.SUMMONED
            )
        ]
        for figure in self._figures:
            fell = str(figure.pk) in self._fell
            self.fields[f"down-{figure.number}"] = forms.BooleanField(
                label=str(figure), required=False, initial=fell
            )
            if not fell:
                roll = WholeNumberField(
                    label="Survival roll, or empty for the site's", low=1, high=SIDES, blank=None
                )
                self.fields[f"roll-{figure.number}"] = roll

    def tally_fields(self) -> list[BoundField]:
        return [self[f"tally-{key}"] for key in self._tallies]

    def award_rows(self) -> list[list[BoundField]]:
        return [[self[f"award-{row}{part}"] for part in ("", "-xp", "-gold")] for row in range(self._awards)]

    def casualty_rows(self) -> list[tuple[BoundField, BoundField | None]]:
        return [
            (
                self[f"down-{figure.number}"],
                None if str(figure.pk) in self._fell else self[f"roll-{figure.number}"],
            )
            for figure in self._figures
        ]

    def correction(self) -> Correction:
        data = self.cleaned_data
        awards = (Award(*(data[field.name] for field in row)) for row in self.award_rows())
        return Correction(
            reason=data["reason"],
            void=data["void"],
            tallies={key: data[f"tally-{key}"] for key in self._tallies},
            awards=[award for award in awards if award != Award("")],
            casualties=[
                Casualty(figure.pk, Throw((roll,) if (roll := data.get(f"roll-{figure.number}")) else ()))
                for figure in self._figures
                if data[f"down-{figure.number}"]
            ],
        )
