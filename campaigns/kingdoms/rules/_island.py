"""Rolls a fair island of provinces."""

from functools import cache
from random import Random

from campaigns.kingdoms.rules._island_checks import is_clear
from campaigns.kingdoms.rules._island_land import spread
from campaigns.kingdoms.rules._island_outlines import place_label, room_across, roughen
from campaigns.kingdoms.rules._island_plan import Plan, roll_plan
from campaigns.kingdoms.rules._provinces import Point, Province, ProvinceKind, Shape
from common.assets import read_fixture


@cache
def province_names() -> tuple[str, ...]:
    return tuple(read_fixture("kingdoms/provinces.toml")["names"])


def roll_island(players: int, seed: int) -> list[Province]:
    """Return five provinces for each player and a centre. The same seed gives the same island.

    Each homeland comes in turn, capital first; then the unclaimed land; then the centre.
    """
    dice = Random(f"{players} {seed}")
    plan, first_home, outlines = _roll_until_clear(players, dice)
    labels = [place_label(outline) for outline in outlines]
    names = _deal_names(list(map(room_across, outlines, labels)), dice)
    homelands = {plan.turned(cell, wedge): wedge + 1 for wedge in range(players) for cell in first_home}
    kinds = {plan.turned(first_home[0], wedge): ProvinceKind.CAPITAL for wedge in range(players)}
    kinds[plan.centre] = ProvinceKind.CENTRE
    order = [*homelands, *(cell for cell in range(len(plan.cells)) if cell not in homelands)]
    return [
        Province(
            name=names[cell],
            kind=kinds.get(cell, ProvinceKind.PROVINCE),
            homeland=homelands.get(cell),
            neighbours=frozenset(map(order.index, plan.neighbours[cell])),
            shape=Shape(outline=[_point(place) for place in outlines[cell]], label=_point(labels[cell])),
        )
        for cell in order
    ]


def _roll_until_clear(players: int, dice: Random) -> tuple[Plan, tuple[int, ...], list[list[complex]]]:
    # Most first rolls are clear, and a tamer coast nearly always is, so this soon ends.
    wildness = 1.0
    while True:
        plan, first_home = roll_plan(players, dice)
        places = spread(plan, dice, wildness=wildness)
        outlines = roughen([[places[corner] for corner in cell] for cell in plan.cells], dice)
        if is_clear(outlines, plan.neighbours):
            return plan, first_home, outlines
        wildness *= 0.6


def _deal_names(widths: list[float], dice: Random) -> dict[int, str]:
    """Name each province, giving the shortest names to the narrowest."""
    names = sorted(dice.sample(province_names(), len(widths)), key=len)
    return dict(zip(sorted(range(len(widths)), key=widths.__getitem__), names, strict=True))


def _point(place: complex) -> Point:
    return int(place.real), int(place.imag)
