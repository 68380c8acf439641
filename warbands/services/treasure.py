"""Turning recovered treasure into gold and items."""

from collections.abc import Mapping

from common.dice import Throw
from common.numbers import plain
from common.refusals import Refusal
from common.text import counted, listed
from common.users import User
from warbands.models import Action, Entry, Warband
from warbands.rules.treasure import roll_treasure
from warbands.services.journal import Change, changing
from warbands.services.possessions import add_find


def treasure_dice(game: int, token: int) -> str:
    return f"treasure-{game}-{token}"


def open_token(change: Change, *, game: int, token: int, throw: Throw) -> None:
    dice = change.dice(treasure_dice(game, token), throw, game=game)
    haul = roll_treasure(change.rules.tables, dice)
    found = [f"{plain(haul.gold)} gc"] if haul.gold else []
    found += [add_find(change, find, after_game=game).name for find in haul.finds]
    change.note(listed(found), gold=haul.gold, dice=dice)


def apply_open_treasure(change: Change, throws: Mapping[str, Throw]) -> None:
    """`throws` are keyed by treasure id."""
    waiting = {str(treasure.pk): treasure for treasure in change.state.open_treasure}
    if not throws:
        raise Refusal(
            "Choose a treasure to roll for." if waiting else "There is no treasure left to roll for."
        )
    for key, throw in throws.items():
        if (treasure := waiting.get(key)) is None:
            raise Refusal("That treasure has already been rolled for.")
        open_token(change, game=treasure.game, token=treasure.token, throw=throw)
        change.set(treasure, rolled=True)
    change.entry.summary = f"Rolled for {counted(len(throws), 'treasure')}"


def roll_open_treasure(*, warband: Warband, throws: Mapping[str, Throw], by: User) -> Entry:
    with changing(warband, Action.TREASURE, by=by) as change:
        apply_open_treasure(change, throws)
    return change.entry


def roll_oldest_treasure(*, warband: Warband, throw: Throw, by: User) -> Entry:
    with changing(warband, Action.TREASURE, by=by) as change:
        apply_open_treasure(change, {str(oldest.pk): throw for oldest in change.state.open_treasure[:1]})
    return change.entry
