"""Starting a game, taking a seat at it, booking its taps and leaving it."""

from collections.abc import Sequence
from uuid import UUID

from django.db import transaction

from common.numbers import check_range
from common.refusals import Refusal
from common.users import User
from warbands.meetings import Meeting, club, clubmates, open_meeting, open_meetings
from warbands.models import Match, Play, PlayTap, Report, Seat, Warband
from warbands.roster.places import table_places
from warbands.rules.play import COOPERATIVE_TREASURES, SOLO_TREASURES
from warbands.rules.taps import Tap
from warbands.services._scenarios import known_scenario, scenario_named
from warbands.services._table import current_play as current_play
from warbands.services._table import figures_touched, seats_in
from warbands.services.journal import check_not_archived, locked_warband
from warbands.state import State

MAX_PLAYERS = 12
MAX_TAPS = 5000
NO_ENCOUNTERS = "none"


class GameOver(Refusal):
    def __init__(self) -> None:
        super().__init__("This game has already been recorded or discarded, so it cannot be changed.")


@transaction.atomic
def start_play(
    *,
    warband: Warband,
    meeting: object = None,
    rival: object = None,
    scenario: str = "",
    players: int = 2,
    cooperative: bool = False,
    encounters: str = "",
    by: User | None = None,
) -> Play:
    """An arranged game brings its own sides, and is joined if another of them has started it.

    If a game is in progress already, that is the answer. `encounters` names a table, or `NO_ENCOUNTERS`.
    """
    check_not_archived(warband := locked_warband(warband))
    if play := current_play(warband):
        return play
    state = _ready_to_play(warband)
    players = check_range(players, 1, MAX_PLAYERS, what="The players", field="players")
    clubmate = _clubmate(warband, rival) if rival and not meeting else None
    arranged = open_meeting(warband, meeting) if meeting else clubmate and _due_between(warband, clubmate)
    if arranged and (begun := begun_match(warband, arranged.id)):
        return _sit(warband, _own_seat(begun, warband, arranged))

    match = Match(warband=warband, cooperative=cooperative)
    if arranged:
        match.meeting, match.cooperative = arranged.id, arranged.cooperative
        others: list[UUID | str] = [*arranged.rivals, *arranged.allies, *arranged.guests]
    else:
        others = [clubmate.pk] if clubmate else []
        others += [f"Player {place + 1}" for place in range(len(others) + 1, players)]
    match.scenario = scenario_named(state, scenario or (arranged.scenario if arranged else ""))[0]
    match.treasures = _treasures(state, sides=len(others) + 1, cooperative=match.cooperative)
    match.encounters = _encounter_table(state, match.scenario, encounters)
    match.save()
    seats = [
        Seat.objects.create(
            match=match, place=place, **{"guest" if isinstance(side, str) else "warband_id": side}
        )
        for place, side in enumerate([warband.pk, *others])
    ]
    if clubmate and not arranged:
        _arrange(match, seats[1], clubmate, by or warband.owner)
    return _sit(warband, seats[0])


def _ready_to_play(warband: Warband) -> State:
    state = State(warband)
    state.living_wizard()
    if excess := table_places(state).excess:
        raise Refusal(f"Only {excess} may play. Choose who stays behind first.")
    return state


def _clubmate(warband: Warband, wanted: object) -> Warband:
    if (other := next((other for other in clubmates(warband) if str(other.pk) == str(wanted)), None)) is None:
        raise Refusal("That warband is not in your campaign.")
    return other


def _due_between(warband: Warband, other: Warband) -> Meeting | None:
    """One that both still owe and that has begun or is due, so that choosing each other makes no second."""
    theirs = {meeting.id for meeting in open_meetings(other)}
    both = [meeting for meeting in open_meetings(warband) if meeting.id in theirs]
    begun = [meeting for meeting in both if begun_match(warband, meeting.id)]
    due = [meeting for meeting in both if meeting.is_due and len(meeting.rivals + meeting.allies) == 1]
    return next(iter(begun + due), None)


def waiting_seat(warband: Warband, meeting: UUID) -> Seat | None:
    """Its seat at a campaign's game that has been started."""
    return Seat.objects.filter(warband=warband, match__meeting=meeting).order_by("match__started").last()


def likeliest_meeting(warband: Warband, meetings: Sequence[Meeting]) -> Meeting | None:
    """Return the game that another side has begun, or else the first that is due, or else the next."""
    return min(meetings, key=lambda each: (not waiting_seat(warband, each.id), not each.is_due), default=None)


def begun_match(warband: Warband, meeting: UUID) -> Match | None:
    """The table of a game that waits for it, even if it became one of the sides after the start."""
    if seat := waiting_seat(warband, meeting):
        return seat.match
    match = Match.objects.filter(meeting=meeting).last()
    return match if match and match.seats.count() < MAX_PLAYERS else None


def _own_seat(match: Match, warband: Warband, meeting: Meeting) -> Seat:
    """A late side takes the seat of one that the game has dropped, or else a new one."""
    seats = list(match.seats.all())
    if own := next((seat for seat in seats if seat.warband_id == warband.pk), None):
        return own

    def is_dropped(seat: Seat) -> bool:
        if not seat.warband_id:
            return seat.guest_name not in meeting.guests
        is_spoken_for = seat.guest or seat.warband_id in (*meeting.rivals, *meeting.allies)
        return not (is_spoken_for or Play.objects.filter(seat=seat).exists()) and _is_untouched(match, seat)

    seat = next(filter(is_dropped, seats), Seat(match=match, place=len(seats)))
    seat.warband, seat.guest, seat.sheet = warband, "", {}
    seat.save()
    return seat


def _arranged_at(match: Match, warband: Warband) -> Meeting | None:
    """The match's game, if that waits for this warband and there is room for it."""
    meeting = next((each for each in open_meetings(warband) if each.id == match.meeting), None)
    return meeting if meeting and begun_match(warband, meeting.id) == match else None


def _treasures(state: State, *, sides: int, cooperative: bool) -> int:
    if sides == 1 or cooperative:
        return SOLO_TREASURES if sides == 1 else COOPERATIVE_TREASURES
    return state.rules.table_treasures + state.rules.treasures_per_player * sides


def _encounter_table(state: State, scenario: str, wanted: str) -> str:
    """Where the rule is on: the scenario's table, or else its book's, or else the core's."""
    tables = state.catalogue.tables
    if wanted == NO_ENCOUNTERS or not (wanted or state.rules.encounter_roll):
        return ""
    known = known_scenario(state, scenario)
    if name := wanted or (known and known.effects.encounters):
        return tables.find(name, field="encounters").key
    books = (known.book if known else "", "")
    return next((t.key for book in books for t in state.catalogue.encounter_tables if t.book == book), "")


def _arrange(match: Match, seat: Seat, warband: Warband, by: User) -> None:
    plays = list(Play.objects.filter(seat__match=match).select_related("warband"))
    # A new game would ask a second report of a side that has made one, or that owes it to another game.
    if not match.meeting and any(play.meeting or play != current_play(play.warband) for play in plays):
        return
    was, match.meeting = match.meeting, club().arrange(match, seat, warband.pk, by)
    match.made_its_meeting = bool(match.meeting) and (match.made_its_meeting or not was)
    match.save(update_fields=["meeting", "made_its_meeting"])
    for play in plays:
        if play.meeting != match.meeting:
            play.meeting = _if_awaited(play.warband, match.meeting)
            play.save(update_fields=["meeting"])


def _if_awaited(warband: Warband, meeting: UUID | None) -> UUID | None:
    """A warband from outside the campaign reports a game of its own."""
    return next((each.id for each in open_meetings(warband) if each.id == meeting), None)


def _sit(warband: Warband, seat: Seat) -> Play:
    match = seat.match
    sides = list(match.seats.values_list("warband", flat=True))
    # In a game from the first release, only its starter's `Play` names the campaign's game.
    meeting = match.meeting or match.seats.values_list("play__meeting", flat=True).first()
    # An earlier sitting is one that a later game has covered over.
    Play.objects.filter(seat=seat).delete()
    play = Play.objects.create(
        warband=warband,
        seat=seat,
        number=warband.games_played + 1,
        meeting=_if_awaited(warband, meeting),
        scenario=match.scenario,
        players=len(sides),
        rivals=[] if match.cooperative else [str(side) for side in sides if side and side != warband.pk],
    )
    Seat.objects.filter(pk=seat.pk).update(stamp=0)
    seats_in(match)
    return play


def _locked_match(match_id: UUID, warband: Warband) -> tuple[Match, Warband]:
    """With the host's campaign too, since the seats are the sides of its game."""
    hosts = Match.objects.filter(pk=match_id).exclude(warband=None).values_list("warband", flat=True)
    club().hold(warband, *hosts)
    warband = locked_warband(warband)
    if (match := Match.objects.select_for_update().filter(pk=match_id).first()) is None:
        raise Refusal("That game has been discarded.")
    return match, warband


def cannot_join(match: Match, warband: Warband) -> str:
    seats = list(match.seats.select_related("warband__revision").defer("sheet"))
    play = current_play(warband)
    if play and play.seat.match_id == match.pk:
        return ""
    if play:
        return "This warband has another game in progress. Record or discard that game first."
    has_reported = match.meeting and Report.objects.filter(warband=warband, meeting=match.meeting).exists()
    if has_reported or Play.objects.filter(warband=warband, seat__match=match).exists():
        return "This warband has already recorded this game."
    if any(seat.warband_id == warband.pk for seat in seats) or _arranged_at(match, warband):
        return ""
    if all(seat.warband for seat in seats):
        return "The game is full."
    if not any(
        seat.warband and (own := current_play(seat.warband)) and own.seat_id == seat.pk for seat in seats
    ):
        return "That game is over."
    if any(seat.warband and seat.warband.revision.edition != warband.revision.edition for seat in seats):
        return "This warband uses a different edition."
    return ""


@transaction.atomic
def join_match(*, match: Match, warband: Warband, place: int | None = None, by: User) -> Play:
    """It takes its own seat, or else the guest's at `place`, or else the first that is free."""
    match, warband = _locked_match(match.pk, warband)
    check_not_archived(warband)
    if reason := cannot_join(match, warband):
        raise Refusal(f"{warband.name} cannot join. {reason}")
    if play := current_play(warband):
        return play
    _ready_to_play(warband)
    if arranged := _arranged_at(match, warband):
        return _sit(warband, _own_seat(match, warband, arranged))
    if (seat := match.seats.filter(warband=warband).first()) is None:
        seat = min(match.seats.filter(warband=None), key=lambda free: (free.place != place, free.place))
        seat.warband, seat.sheet = warband, {}
        seat.save()
        _arrange(match, seat, warband, by)
    seat.match = match
    return _sit(warband, seat)


@transaction.atomic
def book_taps(*, warband: Warband, play_id: object, taps: Sequence[Tap]) -> Play:
    """A tap that has been booked already is passed over."""
    play = current_play(Warband.objects.get(pk=warband.pk))
    if play is None or str(play.pk) != str(play_id):
        raise GameOver
    if not taps:
        return play
    match = Match.objects.select_for_update(of=["self"]).filter(seats__play=play).first()
    # Leaving takes the same lock.
    if match is None or not Play.objects.filter(pk=play.pk).exists():
        raise GameOver
    booked = set(match.taps.values_list("key", flat=True))
    new = {tap.id: tap for tap in taps if tap.id not in booked}
    if len(booked) + len(new) > MAX_TAPS:
        raise Refusal(f"A game can have {MAX_TAPS:,} taps at most.")
    PlayTap.objects.bulk_create(
        PlayTap(
            match=match,
            seat_id=play.seat_id,
            play=play,
            position=position,
            key=key,
            body=tap.model_dump(mode="json", exclude_defaults=True),
        )
        for position, (key, tap) in enumerate(new.items(), start=len(booked))
    )
    return play


def taps_of(play: Play) -> list[Tap]:
    """Those that this side's phones sent, as they sent them."""
    return [Tap.model_validate(body) for body in play.taps.values_list("body", flat=True)]


def is_shared(play: Play) -> bool:
    """Whether another side is at the table or has reported, so that the game outlasts this one's leaving."""
    match = play.seat.match
    has_report = match.meeting and Report.objects.filter(meeting=match.meeting).exists()
    return bool(has_report) or Play.objects.filter(seat__match=match).exclude(pk=play.pk).exists()


@transaction.atomic
def discard_play(*, warband: Warband, play_id: object = None, by: User | None = None) -> None:
    """Leave the table. The last to leave takes the game with them. With `play_id`, only that game."""
    play = current_play(Warband.objects.get(pk=warband.pk))
    if play is None or (play_id and str(play_id) != str(play.pk)):
        return
    match, warband = _locked_match(play.seat.match_id, warband)
    if play != current_play(warband):
        return
    if not is_shared(play):
        if match.meeting and match.made_its_meeting:
            club().call_off(match.meeting)
        match.delete()
        return
    seat = play.seat
    play.delete()
    # So that the wrong warband can make way.
    if seat.guest and _is_untouched(match, seat):
        seat.warband, seat.sheet, seat.stamp = None, {}, 0
        seat.save()
        _arrange(match, seat, warband, by or warband.owner)


def _is_untouched(match: Match, seat: Seat) -> bool:
    touched = figures_touched(match, seats_in(match))
    return not (seat.taps.exists() or any(key.startswith(f"{seat.place}-") for key in touched))


def forget_matches_of(warbands: Sequence[Warband]) -> None:
    """Before these are deleted. A game that others played keeps its log, but not their figures."""
    seats = Seat.objects.filter(warband__in=warbands)
    matches = list(seats.values_list("match", flat=True))
    seats.update(warband=None, sheet={}, stamp=0)
    Match.objects.filter(pk__in=matches).exclude(seats__warband__isnull=False).delete()
