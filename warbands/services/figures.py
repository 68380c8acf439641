"""Hiring, dismissing and looking after figures."""

from collections.abc import Sequence
from random import Random
from typing import Any, Literal

from common.refusals import Refusal
from common.text import clean_line, clean_notes, counted
from common.users import User
from warbands.models import Action, Departure, Entry, Figure, Role, SoldierType, Warband
from warbands.services.journal import Change, changing
from warbands.services.names import figure_name
from warbands.state import State


def no_place_for_soldier(state: State) -> str:
    limit = state.rules.soldier_limit(has_apprentice=state.apprentice is not None)
    return (
        f"The warband is full: it may have {counted(limit, 'soldier')}."
        if len(state.soldiers) >= limit
        else ""
    )


def no_place_for_apprentice(state: State) -> str:
    if state.apprentice:
        return f"The warband already has an apprentice, {state.apprentice.name}."
    if len(state.soldiers) > (limit := state.rules.soldier_limit(has_apprentice=True)):
        return f"With an apprentice the warband may have only {counted(limit, 'soldier')}. Dismiss one first."
    return ""


def add_figure(
    change: Change, *, name: str, names: Literal["casters", "soldiers", "animals"], field: str, **fields: Any
) -> Figure:
    """A blank name gets a suggested one."""
    everyone = change.state.everyone
    number = len(everyone) + 1
    name = clean_line(name, field=field, required=False) or figure_name(
        names, Random(f"{change.warband.dice_seed}/{number}"), [figure.name for figure in everyone]
    )
    return change.add(Figure(number=number, order=number, name=name, joined_after_game=change.game, **fields))


def enlist_soldier(change: Change, kind: SoldierType, *, name: str = "", field: str = "type") -> Figure:
    """Every route into the ranks comes through here, so all meet the same limit."""
    if reason := no_place_for_soldier(change.state):
        raise Refusal(reason, field=field)
    soldier = add_figure(
        change,
        name=name,
        names="soldiers" if kind.item_slots or kind.gear else "animals",
        field="name",
        role=Role.SOLDIER,
        source=kind,
        type_name=kind.name,
        profile=kind.profile,
        gear=kind.gear,
        summary=kind.summary,
        item_slots=kind.item_slots,
        paid=kind.price,
    )
    change.pay(kind.price, f"Hired {soldier}", field=field)
    return soldier


def enlist_apprentice(change: Change, *, name: str, field: str = "name") -> Figure:
    change.state.living_wizard()
    if reason := no_place_for_apprentice(change.state):
        raise Refusal(reason)
    price = change.rules.apprentice_price_at(change.warband.level)
    apprentice = add_figure(
        change,
        name=name,
        names="casters",
        field=field,
        role=Role.APPRENTICE,
        type_name="Apprentice",
        profile=dict(change.rules.apprentice_offset),
        paid=price,
    )
    change.pay(price, f"Hired {apprentice}")
    return apprentice


def strike_off(change: Change, figure: Figure, departure: Departure) -> None:
    change.set(figure, departure=departure, left_after_game=change.game)


def hire_soldier(*, warband: Warband, kind: str, name: str = "", by: User) -> Entry:
    with changing(warband, Action.ROSTER, by=by) as change:
        enlist_soldier(change, change.state.catalogue.soldiers.find(kind, field="type"), name=name)
    return change.entry


def hire_apprentice(*, warband: Warband, name: str = "", by: User) -> Entry:
    with changing(warband, Action.ROSTER, by=by) as change:
        enlist_apprentice(change, name=name)
    return change.entry


def dismiss(*, warband: Warband, figure: object, by: User) -> Entry:
    with changing(warband, Action.ROSTER, by=by) as change:
        leaver = change.state.figure(figure)
        if leaver.role == Role.WIZARD:
            raise Refusal("The wizard cannot be dismissed. Archive the warband instead.")
        strike_off(change, leaver, Departure.DISMISSED)
        change.note(f"Dismissed {leaver}")
    return change.entry


def edit_figure(
    *, warband: Warband, figure: object, name: str | None = None, notes: str | None = None, by: User
) -> Entry:
    with changing(warband, Action.ROSTER, by=by) as change:
        relabel(change, change.state.figure(figure), name=name, notes=notes)
    return change.entry


def relabel(change: Change, row: Figure | Warband, *, name: str | None, notes: str | None) -> None:
    """None leaves a field as it is."""
    if name is not None and (name := clean_line(name)) != row.name:
        change.note(f"Renamed {row.name} to {name}")
        change.set(row, name=name)
    if notes is not None and (notes := clean_notes(notes)) != row.notes:
        change.note(f"Changed the notes on {row.name}")
        change.set(row, notes=notes)


def reorder_soldiers(*, warband: Warband, order: Sequence[object], by: User) -> Entry:
    with changing(warband, Action.ROSTER, by=by) as change:
        current = change.state.soldiers
        wanted = [change.state.figure(figure) for figure in order[: len(current) + 1]]
        if len(wanted) != len(current) or set(wanted) != set(current):
            raise Refusal("The new order must name each soldier once.")
        if wanted != current:
            for soldier, place in zip(wanted, [soldier.order for soldier in current], strict=True):
                change.set(soldier, order=place)
            change.note("Reordered the soldiers")
    return change.entry
