"""Starting the companion, reading its taps, and carrying its counts into the post-game."""

from typing import Any
from uuid import UUID

from django import forms
from django.http import QueryDict
from pydantic import Field, ValidationError

from common.api import Body
from common.forms import CountField, Form
from common.transfer.documents import MAX_REQUEST_VALUES, check_values
from common.validation import refusal_from
from warbands.meetings import clubmates, open_meetings
from warbands.models import Play
from warbands.roster.figures import figure_card
from warbands.rules.experience import MAX_TALLY
from warbands.rules.rulebook import TREASURE
from warbands.rules.stats import Stat
from warbands.rules.taps import WITH_A_TREASURE, Tap, counts_of
from warbands.services.consumables import usable_in_game
from warbands.services.play import MAX_PLAYERS, MAX_TAPS, taps_of
from warbands.state import State

TAPS_AT_ONCE = 200
COUNTED = "counted"


class StartForm(Form):
    against = forms.ChoiceField(label="Which game is it?", required=False)
    scenario = forms.ChoiceField(required=False)
    players = CountField(label="Players", low=1, high=MAX_PLAYERS, blank=2, initial=2)

    def __init__(self, data: Any, *, state: State) -> None:
        super().__init__(data)
        meetings = open_meetings(state.warband)
        games = [
            *(
                (f"meeting {meeting.id}", ": ".join(filter(None, [meeting.title, meeting.scenario])))
                for meeting in meetings
            ),
            ("", "Another game"),
            *(
                (f"rival {other.pk}", f"Another game, against {other.name}")
                for other in clubmates(state.warband)
            ),
        ]
        self.set_choices("against", games)
        self.initial["against"] = next(
            (f"meeting {meeting.id}" for meeting in meetings if meeting.is_due), ""
        )
        if len(games) == 1:
            del self.fields["against"]
        standard = "As arranged, or a standard game" if meetings else "A standard game, or another"
        self.set_choices(
            "scenario", [("", standard), *((known.key, known.name) for known in state.catalogue.scenarios)]
        )

    def details(self) -> dict[str, Any]:
        kind, _, key = self.cleaned_data.get("against", "").partition(" ")
        return {name: self.cleaned_data[name] for name in ("scenario", "players")} | (
            {kind: key} if key else {}
        )


class Batch(Body):
    """`have` is how many booked taps the phone holds already."""

    play: UUID
    have: int = Field(ge=0, le=MAX_TAPS)
    taps: list[Tap] = Field(max_length=TAPS_AT_ONCE)


def read_batch(body: bytes) -> Batch:
    check_values(body, MAX_REQUEST_VALUES, what="request")
    try:
        return Batch.model_validate_json(body)
    except ValidationError as invalid:
        raise refusal_from(invalid) from None


def fill_post_game(data: QueryDict, state: State, play: Play) -> None:
    counts = counts_of(taps_of(play))
    carried_off = sum(key.startswith("left/") and how == WITH_A_TREASURE for key, how in counts.items())
    counts[f"tally/{TREASURE}"] += carried_off + counts["claimed"]
    fields = {
        **{f"tally-{key}": counts[f"tally/{key}"] for key in state.rules.xp},
        **{key.replace("/", "-"): count for key, count in counts.items() if key.startswith("claim/")},
        **{
            f"used-{item.pk}": min(counts[f"used/{item.pk}"], item.charges or 1)
            for item in usable_in_game(state)
        },
        **{f"captain_{name}": counts[f"captain/{name}"] for name in ("kills", "caster_kills")},
        "central": counts["central"] if counts[f"tally/{TREASURE}"] > 0 else 0,
    }
    # A tick box would read "0" as ticked.
    data.update({name: str(min(count, MAX_TALLY)) for name, count in fields.items() if count > 0})
    down = (
        f
        for f in state.fielded
        if counts[f"down/{f.number}"]
        or figure_card(state, f).stat(Stat.HEALTH).effective + counts[f"health/{f.number}"] <= 0
    )
    data.setlist("down", [str(figure.number) for figure in down])
    data[COUNTED] = "1"
