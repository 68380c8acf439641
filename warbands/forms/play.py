"""Starting the companion, reading its taps, and carrying its counts into the post-game."""

from typing import Any
from urllib.parse import parse_qsl, urlencode
from uuid import UUID

from django import forms
from django.http import QueryDict
from pydantic import Field, ValidationError

from common.api import Body
from common.forms import CountField, Form
from common.transfer.documents import MAX_REQUEST_VALUES, check_values
from common.validation import refusal_from
from warbands.forms.post_game import career_fields
from warbands.meetings import clubmates, open_meetings
from warbands.models import Play, Seat
from warbands.rules.experience import MAX_TALLY
from warbands.rules.rulebook import TREASURE
from warbands.rules.taps import Tap
from warbands.services._careers import with_careers, within_recovered
from warbands.services._table import scores_in
from warbands.services._wear import most_uses
from warbands.services.consumables import usable_in_game
from warbands.services.play import MAX_PLAYERS, MAX_TAPS, NO_ENCOUNTERS, begun_match, likeliest_meeting
from warbands.state import State

TAPS_AT_ONCE = 200
# The field that holds the counts as they were filled in.
COUNTED = "counted"
_DOWN = "down-"


class StartForm(Form):
    against = forms.ChoiceField(label="Which game are you playing?", required=False)
    scenario = forms.ChoiceField(required=False)
    players = CountField(label="Players", low=1, high=MAX_PLAYERS, blank=2, initial=2)
    cooperative = forms.BooleanField(
        label="Co-operative: we play together against the creatures", required=False
    )
    encounters = forms.ChoiceField(label="Random encounters", required=False)

    def __init__(self, data: Any, *, state: State, game: str = "") -> None:
        super().__init__(data)
        meetings = open_meetings(state.warband)
        self.begun = [meeting for meeting in meetings if begun_match(state.warband, meeting.id)]
        games = [
            *(
                (f"meeting {meeting.id}", ": ".join(filter(None, [meeting.title, meeting.scenario])))
                for meeting in meetings
            ),
            *((f"rival {other.pk}", f"A game with {other.name}") for other in clubmates(state.warband)),
            ("", "A game with someone else"),
            ("solo", "A solo game"),
        ]
        self.set_choices("against", games)
        named = [each for each in meetings if str(each.id) == game]
        likely = likeliest_meeting(state.warband, named or meetings)
        self.initial["against"] = f"meeting {likely.id}" if likely else ""
        standard = "As arranged, or standard" if meetings else "Standard, or not listed"
        self.set_choices(
            "scenario", [("", standard), *((known.key, known.name) for known in state.catalogue.scenarios)]
        )
        usual = [("", "Use the scenario's table"), (NO_ENCOUNTERS, "None")]
        tables = [(table.key, table.name) for table in state.catalogue.encounter_tables]
        self.set_choices("encounters", (usual if state.rules.encounter_roll else [("", "None")]) + tables)

    def details(self) -> dict[str, Any]:
        kind, _, key = self.cleaned_data["against"].partition(" ")
        names = ("scenario", "players", "cooperative", "encounters")
        chosen = {"players": 1} if kind == "solo" else {kind: key} if key else {}
        return {name: self.cleaned_data[name] for name in names} | chosen


class Batch(Body):
    """`have` is how many booked taps the phone holds already."""

    play: UUID
    have: int = Field(ge=0, le=MAX_TAPS)
    taps: list[Tap] = Field(max_length=TAPS_AT_ONCE)
    version: str = Field("", max_length=64)  # of the sides that it holds


def read_batch(body: bytes) -> Batch:
    check_values(body, MAX_REQUEST_VALUES, what="request")
    try:
        return Batch.model_validate_json(body)
    except ValidationError as invalid:
        raise refusal_from(invalid) from None


def fill_post_game(data: QueryDict, state: State, play: Play) -> None:
    follow_the_table(data, state, play.seat)


def follow_the_table(data: QueryDict, state: State, seat: Seat) -> bool:
    """Bring in the counts that have changed since `data` was filled in, and say whether any had.

    What a player has changed by hand stays, unless the table's count of that very thing has moved.
    """
    was, now = dict(parse_qsl(data.get(COUNTED, ""))), _counted(state, seat)
    down = set(data.getlist("down"))
    changed = [name for name in was.keys() | now.keys() if was.get(name) != now.get(name)]
    for name in changed:
        if name.startswith(_DOWN):
            (down.add if name in now else down.discard)(name.removeprefix(_DOWN))
        elif name in now:
            data[name] = now[name]
        else:
            data.pop(name, None)
    data.setlist("down", sorted(down))
    data[COUNTED] = urlencode(now) or "1"
    return bool(changed)


def _counted(state: State, seat: Seat) -> dict[str, str]:
    """Without the zeros, since a tick box would read "0" as ticked."""
    score = next(score for each, score in scores_in(seat.match) if each == seat)
    counts = score.counts
    fields = {
        **{f"tally-{key}": counts[f"tally/{key}"] for key in state.rules.xp},
        **{key.replace("/", "-"): count for key, count in counts.items() if key.startswith("claim/")},
        **{
            f"used-{item.pk}": min(counts[f"used/{item.pk}"], max(1, most_uses(item)))
            for item in usable_in_game(state)
        },
        **{f"captain_{name}": counts[f"captain/{name}"] for name in ("kills", "caster_kills")},
        "central": counts["central"] if counts[f"tally/{TREASURE}"] > 0 else 0,
        **{f"{_DOWN}{f.number}": int(f"{seat.place}-{f.number}" in score.down) for f in state.fielded},
    }
    carried = within_recovered(dict.fromkeys(score.carriers, 1), counts[f"tally/{TREASURE}"])
    for figure in with_careers(state):
        key = f"{seat.place}-{figure.number}"
        fields |= zip(career_fields(figure.number), (score.kills[key], carried.get(key, 0)), strict=True)
    return {name: str(min(count, MAX_TALLY)) for name, count in sorted(fields.items()) if count > 0}
