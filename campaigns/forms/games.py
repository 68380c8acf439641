import math
from collections.abc import Sequence
from itertools import count
from typing import Any

from django import forms
from django.forms.boundfield import BoundField

from campaigns.models import Enrolment
from campaigns.season.games import GameView
from campaigns.services._nights import Evening
from campaigns.services.games import MAX_SIDES, GameDetails, Guest
from common.forms import DayField, Form, LineField, NotesField, WholeNumberField
from common.text import REASON_LENGTH
from warbands.rules.experience import MAX_TALLY

SPARE_GUESTS = 3
_EVENING = ("starts_at", "place", "briefing")


class _WithScenario(Form):
    scenario = LineField(label="Scenario", required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["scenario"].widget.attrs["list"] = "scenarios"


def _shared_result(view: GameView) -> str:
    """Return the choice that leaves a co-operative game's result as it is."""
    if not view.game.cooperative:
        return "won"
    if view.game.declared:
        return "won" if any(side.declared_winner for side in view.sides) else "lost"
    return "won" if len(view.sides) > 1 else ""


class GameForm(_WithScenario):
    played_on = DayField(label="Date", required=False)
    warbands = forms.MultipleChoiceField(required=False)
    winners = forms.MultipleChoiceField(required=False)
    cooperative = forms.BooleanField(label="Co-operative: the sides win or lose together", required=False)
    shared_result = forms.ChoiceField(
        choices=[("won", "Won"), ("lost", "Lost")], required=False, initial="won"
    )
    declared = forms.BooleanField(
        label="The scenario decided the result",
        required=False,
        help_text="Then tick the winners above. Otherwise the side with most treasure wins.",
    )
    story = NotesField(label="Notes on the game")

    def __init__(
        self, *args: Any, entrants: Sequence[Enrolment], view: GameView | None = None, **kwargs: Any
    ) -> None:
        super().__init__(*args, **kwargs)
        self.entrants = entrants
        for name in ("warbands", "winners"):
            self.set_choices(name, [(str(entrant.warband_id), entrant.warband.name) for entrant in entrants])
        guests = [side for side in view.sides if not side.enrolment] if view else []
        self.has_guests = bool(guests) or any(self.data.get(f"guest-{row}") for row in range(MAX_SIDES))
        self._guest_rows = min(MAX_SIDES - 1, len(guests) + SPARE_GUESTS)
        for row in range(self._guest_rows):
            self.fields[f"guest-{row}"] = LineField(label="Guest", required=False)
            self.fields[f"guest-{row}-treasures"] = WholeNumberField(label="Treasures", low=0, high=MAX_TALLY)
            self.fields[f"guest-{row}-won"] = forms.BooleanField(label="Won", required=False)
        initial: dict[str, Any] = {}
        for row, guest in enumerate(guests):
            initial |= {
                f"guest-{row}": guest.name,
                f"guest-{row}-treasures": guest.treasures,
                f"guest-{row}-won": guest.declared_winner,
            }
        if view:
            members = [
                (str(side.enrolment.warband_id), side.declared_winner)
                for side in view.sides
                if side.enrolment
            ]
            initial |= {
                name: getattr(view.game, name)
                for name in ("scenario", "played_on", "cooperative", "declared", "story")
            }
            initial |= {
                "warbands": [key for key, _ in members],
                "winners": [key for key, won in members if won],
                "shared_result": _shared_result(view),
            }
        self.initial.update(initial)

    def entrant_rows(self) -> list[tuple[Enrolment, bool, bool]]:
        playing, won = self["warbands"].value() or [], self["winners"].value() or []
        return [
            (entrant, str(entrant.warband_id) in playing, str(entrant.warband_id) in won)
            for entrant in self.entrants
        ]

    def guest_rows(self) -> list[list[BoundField]]:
        return [
            [self[f"guest-{row}{part}"] for part in ("", "-treasures", "-won")]
            for row in range(self._guest_rows)
        ]

    def details(self) -> GameDetails:
        data = self.cleaned_data
        guests = [[data[field.name] for field in row] for row in self.guest_rows() if data[row[0].name]]
        return GameDetails(
            warbands=data["warbands"],
            guests=[Guest(name, treasures) for name, treasures, _ in guests],
            played_on=data["played_on"],
            scenario=data["scenario"],
            cooperative=data["cooperative"],
            winners=self._winners(guests),
            story=data["story"],
        )

    def _winners(self, guests: list[list[Any]]) -> list[str] | None:
        """Return the winners to declare, or None to let the treasures or the alliance decide."""
        data = self.cleaned_data
        sides = [*data["warbands"], *(name for name, _, _ in guests)]
        ticked = [key for key in data["winners"] if key in data["warbands"]]
        ticked += [name for name, _, won in guests if won]
        shared = data["shared_result"] if data["cooperative"] else ""
        if shared == "lost":
            return []
        # Allies win without a declaration, but a lone side does not.
        if shared == "won" and (data["declared"] or len(sides) == 1):
            return ticked or sides
        return ticked if data["declared"] else None


class RoundForm(_WithScenario):
    starts_on = DayField(label="Date")
    ends_on = DayField(label="Until", required=False, help_text="Leave blank for a one-day round.")
    starts_at = forms.TimeField(
        label="Time",
        required=False,
        input_formats=["%H:%M", "%H:%M:%S", "%H.%M", "%I%p", "%I %p", "%I:%M%p", "%I:%M %p", "%I.%M%p"],
        widget=forms.TimeInput(format="%H:%M", attrs={"type": "time"}),
    )
    place = LineField(label="Place", required=False, limit=REASON_LENGTH)
    briefing = NotesField(
        label="Briefing", help_text="Only members can see the briefing and the place. You can use Markdown."
    )

    field_order = ["starts_on", "ends_on", "starts_at", "place", "scenario", "briefing"]

    def dates_and_scenario(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in self.field_order if name not in _EVENING}

    def arguments(self) -> dict[str, Any]:
        """Return what describes the round, as its services take it."""
        return self.dates_and_scenario() | {
            "evening": Evening(**{name: self.cleaned_data[name] for name in _EVENING})
        }


class PairingsForm(RoundForm):
    """Warbands with the same table number play each other."""

    def __init__(
        self,
        *args: Any,
        entrants: Sequence[Enrolment],
        tables: Sequence[Sequence[object]],
        numbers: Sequence[int] = (),
        **kwargs: Any,
    ) -> None:
        super().__init__(*args, **kwargs)
        seats = {
            key: number for number, table in zip(numbers or count(1), tables, strict=False) for key in table
        }
        self.entrants = sorted(entrants, key=lambda entrant: seats.get(entrant.warband_id, math.inf))
        for entrant in entrants:
            field = WholeNumberField(
                label=entrant.warband.name, low=1, high=999, blank=None, initial=seats.get(entrant.warband_id)
            )
            field.widget.attrs |= {"class": "form-control seat", "placeholder": "Out"}
            self.fields[f"table-{entrant.warband_id}"] = field

    def seat_rows(self) -> list[tuple[Enrolment, BoundField]]:
        return [(entrant, self[f"table-{entrant.warband_id}"]) for entrant in self.entrants]

    def _seats(self) -> list[tuple[object, int | None]]:
        return [(entrant.warband_id, self.cleaned_data[field.name]) for entrant, field in self.seat_rows()]

    def sitting_out(self) -> list[object]:
        return [key for key, seat in self._seats() if seat is None]

    def numbered_tables(self) -> dict[int, list[object]]:
        numbers = sorted({seat for _, seat in self._seats() if seat})
        return {number: [key for key, seat in self._seats() if seat == number] for number in numbers}

    def tables(self) -> list[list[object]]:
        """Kept only as a released name. The site uses `numbered_tables`."""
        return list(self.numbered_tables().values())
