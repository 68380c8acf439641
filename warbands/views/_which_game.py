"""Which of a warband's games a post-game is for, and what is filled in because of that."""

from collections.abc import Sequence

from django.http import QueryDict
from django.utils import timezone

from warbands.forms.play import COUNTED, follow_the_table
from warbands.meetings import Meeting
from warbands.models import Seat, Warband
from warbands.services.play import current_play, likeliest_meeting, waiting_seat
from warbands.state import State

# The field that names the game whose scenario and date are filled in.
_FILLED_FOR = "filled-for"


def begin_report(data: QueryDict, state: State, meetings: Sequence[Meeting]) -> None:
    """Fill in a new report for the game that the link named, or else the likeliest."""
    if "game" not in data:
        data["game"] = _likeliest(state.warband, meetings)
    for details in _known_of(data.get("game", ""), state, meetings):
        for name, value in details.items():
            data.setdefault(name, value)
    if seat := seat_for(data, state.warband, meetings):
        follow_the_table(data, state, seat)


def _likeliest(warband: Warband, meetings: Sequence[Meeting]) -> str:
    """Return the id of the game in progress, or one that another side began, or is due, or comes next."""
    if play := current_play(warband):
        return str(play.meeting or "")
    likeliest = likeliest_meeting(warband, meetings)
    return str(likeliest.id) if likeliest else ""


def follow_the_game(data: QueryDict, state: State, meetings: Sequence[Meeting]) -> bool:
    """Bring a report up to date with the chosen game. Return whether the companion's counts were new."""
    chosen = data.get("game", "")
    is_another = data.get(_FILLED_FOR, chosen) != chosen
    if is_another:
        _swap_details(data, state, meetings)
    has_counts = COUNTED in data or (is_another and chosen)
    is_this_game = has_counts and data["number"] == str(state.next_game)
    seat = seat_for(data, state.warband, meetings) if is_this_game else None
    return bool(seat and follow_the_table(data, state, seat))


def _swap_details(data: QueryDict, state: State, meetings: Sequence[Meeting]) -> None:
    """Put the chosen game's scenario and date in place of the last one's, unless the player changed them."""
    old, new = (_known_of(data.get(name, ""), state, meetings) for name in (_FILLED_FOR, "game"))
    for was, now in zip(old, new, strict=True):
        if all(data.get(name, "") == value for name, value in was.items()):
            for name, value in now.items():
                data[name] = value
    data[_FILLED_FOR] = data.get("game", "")


def _known_of(game: str, state: State, meetings: Sequence[Meeting]) -> list[dict[str, str]]:
    """Return the fields for its date, and those for its scenario."""
    meeting, today = _named(game, meetings), timezone.localdate()
    seat = _seat_at(meeting, state.warband)
    scenario = (seat.match.scenario if seat else "") or (meeting.scenario if meeting else "")
    listed = state.catalogue.scenarios.on_offer(scenario) if scenario else None
    return [
        {"played_on": min((meeting and meeting.played_on) or today, today).isoformat()},
        {"scenario": listed.key if listed else "", "other_scenario": "" if listed else scenario},
    ]


def _named(game: str, meetings: Sequence[Meeting]) -> Meeting | None:
    return next((meeting for meeting in meetings if str(meeting.id) == game), None)


def seat_for(data: QueryDict, warband: Warband, meetings: Sequence[Meeting]) -> Seat | None:
    """Return where the game that is being reported was played, on this side's phone or another's."""
    return _seat_at(_named(data.get("game", ""), meetings), warband)


def _seat_at(meeting: Meeting | None, warband: Warband) -> Seat | None:
    play = current_play(warband)
    if meeting is None:
        return play.seat if play else None
    if play and play.meeting == meeting.id:
        return play.seat
    if seat := waiting_seat(warband, meeting.id):
        return seat
    return play.seat if play and not play.meeting else None
