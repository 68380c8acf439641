"""Hiring, dismissing and looking after figures."""

from collections.abc import Sequence
from random import Random
from typing import Any

from common.refusals import Refusal
from common.text import clean_line, clean_notes
from common.users import User
from warbands.models import Action, Departure, Entry, Figure, Role, SoldierType, Warband
from warbands.roster.prices import cannot_hire, cannot_hire_apprentice, hire_price
from warbands.rules.lines import Facts, LineKind
from warbands.services._attaching import attach
from warbands.services.journal import Change, changing
from warbands.services.names import NameList, figure_name
from warbands.services.possessions import return_to_vault


def add_figure(change: Change, *, name: str = "", field: str = "name", **fields: Any) -> Figure:
    """A blank name gets a suggested one, which is the same in a preview and afterwards."""
    everyone = change.state.everyone
    number = len(everyone) + 1
    figure = Figure(number=number, order=number, joined_after_game=change.game, **fields)
    names: NameList = "casters" if figure.is_caster else "animals" if figure.effects.nature else "soldiers"
    figure.name = clean_line(name, field=field, required=False) or figure_name(
        names, Random(f"{change.warband.name}/{number}"), [other.name for other in everyone]
    )
    return change.add(figure)


def add_soldier(change: Change, kind: SoldierType, **fields: Any) -> Figure:
    copied = {name: getattr(kind, name) for name in ("profile", "gear", "summary", "item_slots", "traits")}
    soldier = add_figure(
        change, **{"role": Role.SOLDIER, "source": kind, "type_name": kind.name, **copied, **fields}
    )
    for name in soldier.effects.comes_with:
        attach(change, change.state.catalogue.attachment(name), soldier)
    return soldier


def _pay_for(change: Change, recruit: Figure, *, field: str | None = None) -> None:
    facts = Facts(figure=recruit.number, role=str(recruit.role), type=recruit.type_name)
    change.pay(recruit.paid, f"Hired {recruit}", LineKind.HIRED, field=field, **facts)


def enlist_soldier(change: Change, kind: SoldierType, *, name: str = "", field: str = "type") -> Figure:
    change.require(cannot_hire(change.state, kind), field=field)
    soldier = add_soldier(change, kind, name=name, paid=hire_price(change.state, kind))
    _pay_for(change, soldier, field=field)
    return soldier


def enlist_apprentice(change: Change, *, name: str, field: str = "name") -> Figure:
    if reason := cannot_hire_apprentice(change.state):
        raise Refusal(reason)
    apprentice = add_figure(
        change,
        name=name,
        field=field,
        role=Role.APPRENTICE,
        type_name="Apprentice",
        profile=dict(change.rules.apprentice_offset),
        gear=change.rules.starting_weapon,
        paid=change.rules.apprentice_price_at(change.warband.level),
    )
    _pay_for(change, apprentice)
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
        change.require(change.state.suspended("dismissing"))
        strike_off(change, leaver, Departure.DISMISSED)
        change.note(f"Dismissed {leaver}", LineKind.DISMISSED, figure=leaver.number, role=str(leaver.role))
        if carried := change.state.carried_by(leaver):
            text = f"Back in the vault: {return_to_vault(change, carried)}"
            change.note(text, LineKind.RETURNED, figure=leaver.number, items=[item.name for item in carried])
    return change.entry


def edit_figure(
    *, warband: Warband, figure: object, name: str | None = None, notes: str | None = None, by: User
) -> Entry:
    with changing(warband, Action.ROSTER, by=by) as change:
        relabel(change, change.state.figure(figure), name=name, notes=notes)
    return change.entry


def relabel(change: Change, row: Figure | Warband, *, name: str | None, notes: str | None) -> None:
    """None leaves a field as it is."""
    who = Facts(figure=row.number) if isinstance(row, Figure) else Facts()
    if name is not None and (name := clean_line(name)) != row.name:
        change.note(f"Renamed {row.name} to {name}", LineKind.RENAMED, **who | Facts(was=row.name, now=name))
        change.set(row, name=name)
    if notes is not None and (notes := clean_notes(notes)) != row.notes:
        change.note(f"Changed the notes on {row.name}", LineKind.EDITED, **who | Facts(part="notes"))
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
            change.note("Reordered the soldiers", LineKind.EDITED, part="order")
    return change.entry
