"""The companion's taps.

A tap says what it changed, not why, so one that waited on a phone can always be booked and any can be taken
back. `_score.py` says what the keys mean. A tap with no `clock` is in the first release's form, which knew of
one side only: see `as_shared`.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field, field_validator

from common.text import clean_line
from warbands.rules.stats import Stat

WITH_A_TREASURE = 2
MAX_CLOCK = 1_000_000

TapId = Annotated[str, Field(pattern=r"^[a-z0-9]{8,32}$")]
# It ends in a slash for an award whose name has no letters.
Key = Annotated[str, Field(pattern=r"^[a-z]+(/[\w-]+){0,3}/?$", max_length=250)]
FigureKey = Annotated[str, Field(pattern=r"^(w|\d{1,2})-[a-z0-9]{1,32}$")]
Number = Annotated[int, Field(strict=True, ge=-9999, le=9999)]


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Summoned(_Strict):
    """`kind` is a creature in the catalogue, or empty for one whose numbers were typed."""

    name: str = Field(max_length=100)
    kind: str = Field(max_length=100)
    stats: dict[Stat, Number] = Field(min_length=len(Stat))

    _printable = field_validator("name", "kind")(lambda text: clean_line(text, limit=100, required=False))


class Tap(_Strict):
    id: TapId
    text: str = Field(max_length=1000)
    add: dict[Key, Number] = Field(default={}, max_length=20)
    set: dict[Key, Number | Summoned] = Field(default={}, max_length=30)
    undoes: TapId | None = None
    # One more than the highest that its phone had seen. It and the id put the taps in order.
    clock: int = Field(default=0, strict=True, ge=0, le=MAX_CLOCK)
    routine: bool = Field(default=False, strict=True)  # so the game's story leaves it out
    # For each figure that it hurts, the figure that did it.
    hits: dict[FigureKey, FigureKey] = Field(default={}, max_length=20)

    _printable = field_validator("text")(lambda text: clean_line(text, limit=1000, required=False))


_OF_A_FIGURE = ("health", "down", "left", "carrying", "activated", "change", "summoned")
_OF_A_SIDE = ("tally", "claim", "used", "captain", "claimed", "central")


def as_shared(tap: Tap, *, position: int, place: int, places: Mapping[str, int], sides: int) -> Tap:
    """A first-release tap from the side at `place`, with its keys for the whole table.

    `places` has each warband's, by its id.
    """
    if tap.clock:
        return tap
    others = [other for other in range(sides) if other != place]

    def keys(old: str) -> list[str]:
        match old.split("/"):
            case [topic, figure, *rest] if topic in _OF_A_FIGURE:
                return ["/".join([topic, f"{place}-{figure}", *rest])]
            case [topic, *_] if topic in _OF_A_SIDE:
                return [f"side/{place}/{old}"]
            case ["foe", warband, figure]:
                return [f"health/{places[warband]}-{figure}"] if warband in places else []
            case ["treasure", "theirs"]:
                return [f"side/{other}/tally/treasure_recovered" for other in others[:1]]
            case ["enemy", "gone"]:
                return [f"side/{other}/gone" for other in others]
        return [old]

    added = {key: amount for old, amount in tap.add.items() for key in keys(old)}
    settled = {key: value for old, value in tap.set.items() for key in keys(old)}
    ending = {"ended": 1} if "claimed" in tap.set else {}
    routine = tap.text.endswith((" activated.", " phase."))
    changes = {"add": added, "set": settled | ending, "clock": position + 1, "routine": routine}
    return tap.model_copy(update=changes)


def standing(taps: Sequence[Tap]) -> list[Tap]:
    """Those that count, in the order that they count in, whatever order they came in."""
    undone = {tap.undoes for tap in taps}
    kept = (tap for tap in taps if not tap.undoes and tap.id not in undone)
    return sorted(kept, key=lambda tap: (tap.clock, tap.id))


def counts_of(taps: Sequence[Tap]) -> Counter[str]:
    """The sum of each key, taking the taps in the order given."""
    undone = {tap.undoes for tap in taps}
    counts: Counter[str] = Counter()
    for tap in taps:
        if tap.id not in undone:
            counts.update(tap.add)
            for key, value in tap.set.items():
                if isinstance(value, int):
                    counts[key] = value
    return counts
