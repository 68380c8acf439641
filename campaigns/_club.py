"""What a warband's changes ask of its campaign; see `warbands.meetings.Club`."""

from collections.abc import Callable

from warbands.models import Entry, Warband


def hold(warband: Warband) -> None:
    pass


def settle(warband: Warband, entry: Entry) -> None:
    pass


def outlook(warband: Warband, act: Callable[[], object]) -> list[str]:
    return []
