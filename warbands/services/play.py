"""Starting a game in progress, and booking its taps."""

from collections.abc import Sequence

from django.db import transaction

from common.numbers import check_range
from common.refusals import Refusal
from warbands.meetings import clubmates, open_meeting, open_meetings
from warbands.models import Play, PlayTap, Warband
from warbands.roster.places import table_places
from warbands.rules.taps import Tap
from warbands.services.games import scenario_named
from warbands.services.journal import check_not_archived, locked_warband
from warbands.state import State

MAX_PLAYERS = 12
MAX_TAPS = 5000


def current_play(warband: Warband) -> Play | None:
    """It is over once its post-game is recorded, and back if that is undone.

    One for an arranged game outlasts the report of some other game.
    """
    play = warband.plays.filter(number__lte=warband.games_played + 1).last()
    if play is None or play.number > warband.games_played:
        return play
    return (
        play
        if play.meeting and any(meeting.id == play.meeting for meeting in open_meetings(warband))
        else None
    )


@transaction.atomic
def start_play(
    *, warband: Warband, meeting: object = None, rival: object = None, scenario: str = "", players: int = 2
) -> Play:
    """An arranged game brings its own sides. If a game is in progress already, that is the answer."""
    check_not_archived(warband := locked_warband(warband))
    if play := current_play(warband):
        return play
    state = State(warband)
    state.living_wizard()
    if excess := table_places(state).excess:
        raise Refusal(f"Only {excess} may play. First say who stays behind.")
    play = Play(
        warband=warband,
        number=state.next_game,
        players=check_range(players, 1, MAX_PLAYERS, what="The players", field="players"),
    )
    if meeting:
        arranged = open_meeting(warband, meeting)
        play.meeting, play.players, play.rivals = arranged.id, arranged.sides, list(map(str, arranged.rivals))
        scenario = scenario or arranged.scenario
    elif rival:
        if str(rival) not in (str(other.pk) for other in clubmates(warband)):
            raise Refusal("That warband is not in this one's campaign.")
        play.players, play.rivals = max(2, players), [str(rival)]
    play.scenario = scenario_named(state, scenario)[0]
    play.save()
    return play


@transaction.atomic
def book_taps(*, warband: Warband, play_id: object, taps: Sequence[Tap]) -> Play:
    """A tap that has been booked already is passed over."""
    play = current_play(locked_warband(warband))
    if play is None or str(play.pk) != str(play_id):
        raise Refusal("This game has been recorded or thrown away since, so it takes no more taps.")
    booked = set(play.taps.values_list("key", flat=True))
    new = {tap.id: tap for tap in taps if tap.id not in booked}
    if len(booked) + len(new) > MAX_TAPS:
        raise Refusal(f"A game can have {MAX_TAPS:,} taps at most.")
    PlayTap.objects.bulk_create(
        PlayTap(
            play=play, position=position, key=key, body=tap.model_dump(mode="json", exclude_defaults=True)
        )
        for position, (key, tap) in enumerate(new.items(), start=len(booked))
    )
    return play


def taps_of(play: Play) -> list[Tap]:
    return [Tap.model_validate(body) for body in play.taps.values_list("body", flat=True)]


@transaction.atomic
def discard_play(*, warband: Warband) -> None:
    if play := current_play(locked_warband(warband)):
        play.delete()
