"""Dice that a post-game calls for only because of what the warband has or claims."""

from collections.abc import Mapping
from itertools import count

from common.catalogue import key_of
from common.dice import Dice, Throw
from warbands.services.journal import Change


def further_dice(change: Change, throws: Mapping[str, Throw], title: str, *parts: object) -> Dice:
    """They are named after `parts`, so those must be the same in a replay and in an imported copy."""
    stem = "-".join(["after", *(key_of(str(part))[:60] for part in parts)])
    name = next(name for copy in count(1) if (name := f"{stem}-{copy}") not in change.throws)
    return dice_called(change, throws, title, name)


def dice_called(change: Change, throws: Mapping[str, Throw], title: str, name: str) -> Dice:
    change.further[name] = title
    return change.dice(name, throws.get(name, Throw()))
