"""The difference between a game as it was recorded and as it should have been."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import count
from typing import Any

from warbands.models import (
    INTANGIBLE,
    Departure,
    Figure,
    Injury,
    Item,
    KnownSpell,
    Line,
    Marker,
    MarketOffer,
    Treasure,
    WarbandRow,
)
from warbands.rules.lines import LineKind
from warbands.services._netting import COUNTED, VOIDED, inverse, reasons, shifted, withdrawal
from warbands.services.games import in_order
from warbands.services.journal import Change
from warbands.services.snapshots import Fields, Snapshot, fields_of
from warbands.state import State

# What makes two rows that a game made the same thing. Their ids differ each time that it is played.
_SAME_IF: dict[type[WarbandRow], tuple[str, ...]] = {
    Figure: ("joined_after_game", "source_id", "called_by_id", "called_with"),
    Injury: ("game", "figure_id", "name"),
    Item: ("found_in_game", "source_id", "spell_id"),
    KnownSpell: ("source_id",),
    Marker: ("game", "figure_id", "mark", "name", "lifted"),
    MarketOffer: ("game", "source_id", "spell_id"),
    Treasure: ("game", "token", "perks", "rolled"),
}


def changed_lines(old: Sequence[Line], new: Sequence[Line]) -> list[Line]:
    """Under each heading, what no longer happened and then what happened instead."""
    gone, come = list(old), []
    for line in new:
        if line in gone:
            gone.remove(line)
        else:
            come.append(line)
    for place, line in enumerate(come):
        if alike := next((each for each in gone if _but_for_dice(each) == _but_for_dice(line)), None):
            gone.remove(alike)
            was, now = (
                "entered" if each.is_entered else " ".join(str(roll.value) for roll in each.rolls)
                for each in (alike, line)
            )
            facts: dict[str, Any] = {"part": "dice", "was": was, "now": now} | _mark_of(line)
            how = "No dice" if line.is_entered else "Dice" if alike.is_entered else "Other dice"
            text = f"{how}, and the same result: {line.text}"
            come[place] = replace(line, text=text, gold=0, xp=0, kind=LineKind.AMENDED.value, facts=facts)
    return in_order([*map(_no_longer, gone), *come])


def _but_for_dice(line: Line) -> Line:
    return replace(
        line, rolls=(), facts={name: fact for name, fact in line.facts.items() if name != "entered"}
    )


def _mark_of(line: Line) -> dict[str, Any]:
    return {"entered": True} if line.is_entered else {}


def _no_longer(line: Line) -> Line:
    text, kind = f"No longer: {line.text}", LineKind.NO_LONGER.value
    return replace(
        line, text=text, gold=-line.gold, xp=-line.xp, kind=kind, facts={"was": line.kind} | _mark_of(line)
    )


def alterations(old: Change, new: Change, before: State, booked: dict[str, Snapshot]) -> Iterator[Snapshot]:
    """To rows that were there before the game. `booked` is all that its entries have done to them so far."""
    for row in dict.fromkeys([*old.altered, *new.altered]):
        model: Any = type(row)
        first, was, now = (fields_of(state.row(model, row.pk)) for state in (before, old.state, new.state))
        # An earlier correction may have had to let something stand, and that must not be given back.
        as_booked = _as_booked(first, booked.get(str(row.pk)))
        was |= {name: as_booked[name] for name in COUNTED if was.get(name) != now.get(name)}
        yield Snapshot(model=row._meta.model_name or "", id=str(row.pk), before=was, after=now)


def alterations_from_booked(new: Change, before: State, booked: dict[str, Snapshot]) -> list[Snapshot]:
    """For a game whose entries are not what playing it gives, as after the first release's corrections."""
    changes = {key: inverse(taken) for key, taken in booked.items() if taken["before"] is not None}
    for row in new.altered:
        model: Any = type(row)
        first, key = fields_of(before.row(model, row.pk)), str(row.pk)
        was = _as_booked(first, booked.get(key))
        changes[key] = Snapshot(model=row._meta.model_name or "", id=key, before=was, after=fields_of(row))
    return list(changes.values())


def _as_booked(first: Fields, done: Snapshot | None) -> Fields:
    before, after = (done["before"] or {}, done["after"] or {}) if done else ({}, {})
    return first | {
        name: shifted(first[name], before[name], value) if name in COUNTED else value
        for name, value in after.items()
    }


def _same_if(row: WarbandRow) -> dict[str, Any]:
    is_intangible = isinstance(row, Item) and row.kind in INTANGIBLE
    names = _SAME_IF[type(row)] + ("source_key", "carrier_id", "amount") * is_intangible
    return {name: getattr(row, name) for name in names}


def _identity(row: WarbandRow, earlier: Mapping[str, Any] = {}) -> Hashable:
    return type(row), *(str(earlier.get(name, value)) for name, value in _same_if(row).items())


def _made_by(change: Change) -> list[WarbandRow]:
    return [row for row in change.added if type(row) in _SAME_IF and not getattr(row, "cured", False)]


def _beyond(rows: Sequence[WarbandRow], others: Sequence[WarbandRow]) -> list[WarbandRow]:
    """Of two like finds, the one from the same dice is taken for the other's match."""
    rest, spare = list(rows), list(others)
    for key in (lambda row: (_identity(row), getattr(row, "found_by_dice", "")), _identity):
        for row in list(rest):
            if match := next((other for other in spare if key(other) == key(row)), None):
                rest.remove(row)
                spare.remove(match)
    return rest


def _is_withdrawn(row: WarbandRow) -> bool:
    if isinstance(row, Figure):
        return (row.departure, row.left_after_game) == (Departure.LEFT, row.joined_after_game)
    return (
        VOIDED in reasons(row.gone)
        if isinstance(row, Item)
        else getattr(row, "withdrawn", getattr(row, "forgotten", False))
    )


def _counterpart(
    today: Change, like: WarbandRow, taken: set[str], swapped: Mapping[str, Fields], *, withdrawn: bool
) -> Snapshot | None:
    """The withdrawal of today's row for one that a replay made."""
    owned = type(like)._default_manager.filter(warband=today.warband)
    rows = list(owned.filter(**_same_if(like)))
    rows += [
        row for row in owned.filter(pk__in=swapped) if _identity(row, swapped[str(row.pk)]) == _identity(like)
    ]
    best = min(
        (row for row in rows if str(row.pk) not in taken and _is_withdrawn(row) == withdrawn),
        key=lambda row: (
            getattr(row, "found_by_dice", "") != getattr(like, "found_by_dice", ""),
            any(getattr(row, name, "") for name in ("gone", "departure", "cured", "taken")),
        ),
        default=None,
    )
    if best is None:
        return None
    taken.add(str(best.pk))
    return withdrawal(best._meta.model_name or "", best.pk, today.game)


def comings_and_goings(
    old: Change, new: Change, today: Change, *, swapped: Mapping[str, Fields] = {}
) -> tuple[list[Snapshot], list[WarbandRow]]:
    """Of the rows that the game made. One withdrawn before comes back, so that it cannot be sold twice."""
    was, now, taken = _made_by(old), _made_by(new), set[str]()
    gone = (_counterpart(today, row, taken, swapped, withdrawn=False) for row in _beyond(was, now))
    changes, fresh = list(filter(None, gone)), []
    for row in _beyond(now, was):
        if earlier := _counterpart(today, row, taken, swapped, withdrawn=True):
            changes.append(inverse(earlier))
        else:
            fresh.append(row)
    return changes, fresh


def number_recruits(played: Change, today: Change) -> None:
    """Give the figures that a replay's spells made the numbers that they have today, or will have."""
    everyone = today.state.everyone
    unmatched, spare = sorted(everyone, key=_is_withdrawn), count(len(everyone) + 1)
    numbers: dict[object, int] = {}
    for recruit in (row for row in played.added if isinstance(row, Figure)):
        if known := next((figure for figure in unmatched if _identity(figure) == _identity(recruit)), None):
            unmatched.remove(known)
            for attachment in played.state.attached_to(recruit):
                attachment.carrier_id = known.pk
        numbers[recruit.number] = known.number if known else next(spare)
        recruit.number = recruit.order = numbers[recruit.number]
    played.lines = [
        replace(line, facts=line.facts | {"target": numbers[target]})
        if isinstance(target := line.facts.get("target"), int) and target in numbers
        else line
        for line in played.lines
    ]
