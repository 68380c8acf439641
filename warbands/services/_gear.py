"""Giving a caster or captain their ordinary weapons and armour."""

from collections.abc import Sequence
from dataclasses import replace

from common._names import respelt
from common.refusals import Refusal
from common.text import fold, listed, quoted
from warbands.models import Figure
from warbands.roster.kit import kit_of
from warbands.rules.lines import LineKind
from warbands.rules.rulebook import Rules
from warbands.services.journal import Change


def gear_named(rules: Rules, names: Sequence[str], *, field: str = "gear") -> tuple[str, ...]:
    """Return it as the rules spell and order it."""
    table = rules.gear
    names = [respelt(name, table) for name in dict.fromkeys(names)]
    if unknown := next((name for name in names if fold(name) not in map(fold, table)), None):
        raise Refusal(f"{quoted(unknown)} is not ordinary gear. Choose from {listed(table)}.", field=field)
    return tuple(name for name in table if fold(name) in map(fold, names))


def outfit(change: Change, figure: Figure, wanted: tuple[str, ...], *, field: str = "gear") -> None:
    """Replace what the figure has, paying for what is new."""
    kit = kit_of(change.state, figure)
    if set(wanted) != set(kit.gear):
        change.require(kit.new_problem_in(replace(kit, gear=wanted)), field=field)
        change.pay(
            kit.price_of(wanted),
            f"{figure.name} now has {listed(wanted) or 'no ordinary gear'}",
            LineKind.GEAR,
            field=field,
            figure=figure.number,
            items=list(wanted),
        )
        change.set(figure, gear=", ".join(wanted))
