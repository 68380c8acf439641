"""Adding up and reversing what entries did to rows."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from warbands.models import Departure, Entry
from warbands.services.snapshots import Fields, Snapshot

VOIDED = "voided"
ENDED_BY = {
    "injury": "withdrawn",
    "treasure": "rolled",
    "marker": "lifted",
    "marketoffer": "withdrawn",
    "knownspell": "forgotten",
}
# Other entries move these too, so a change to one is its difference, and not its new value.
COUNTED = ("xp", "charges", "gone")


def reasons(gone: str) -> Counter[str]:
    return Counter(filter(None, gone.split(", ")))


def shifted(value: Any, before: Any, after: Any) -> Any:
    """A counted field's value, changed by as much as from `before` to `after`."""
    if isinstance(value, str):
        was, now = reasons(before), reasons(after)
        return ", ".join((reasons(value) - (was - now) + (now - was)).elements())
    return value + after - before


def withdrawal(model: str, row_id: object, game: int) -> Snapshot:
    """Of a row that a game made. Only an undo removes rows, so it is marked as ended."""
    before: Fields
    after: Fields
    if model == "item":
        before, after = {"gone": ""}, {"gone": VOIDED}
    elif model == "figure":
        before = {"departure": "", "left_after_game": None}
        after = {"departure": Departure.LEFT.value, "left_after_game": game}
    else:
        before, after = {ENDED_BY[model]: False}, {ENDED_BY[model]: True}
    return Snapshot(model=model, id=str(row_id), before=before, after=after)


def inverse(taken: Snapshot) -> Snapshot:
    return Snapshot(model=taken["model"], id=taken["id"], before=taken["after"], after=taken["before"])


def net_of(entries: Iterable[Entry]) -> dict[str, Snapshot]:
    """What these did in all, by row."""
    net: dict[str, Any] = {}
    for entry in entries:
        for taken in entry.changes:
            before, after = taken["before"], taken["after"]
            row = net.setdefault(taken["id"], taken | {"before": before and {}, "after": {}})
            if row["before"] is None:
                continue
            for name, value in after.items():
                row["before"].setdefault(name, before[name])
                is_counted = name in COUNTED and name in row["after"]
                row["after"][name] = shifted(row["after"][name], before[name], value) if is_counted else value
    return net


def taking_back(entries: Sequence[Entry]) -> dict[str, Snapshot]:
    """By row, the opposite of all that a game's entries did. Its report is for the caller."""
    return {
        key: withdrawal(taken["model"], key, entries[0].game) if taken["before"] is None else inverse(taken)
        for key, taken in net_of(entries).items()
        if taken["model"] != "report"
    }
