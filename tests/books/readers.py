"""A warband of either edition with some books on, and short ways to play them."""

import pytest

from tests.support import found, found_second, throw
from warbands.models import Action
from warbands.rules.lines import LineKind
from warbands.services._undertakings import Wish, undertake
from warbands.services.figures import hire_soldier
from warbands.services.journal import changing

BOTH_EDITIONS = [1, pytest.param(2, marks=pytest.mark.slow)]


def reader(owner, edition, *books, options=(), **changes):
    """A Necromancer with an apprentice, a thug, a thief, a war hound and 1,000 gc."""
    rules = {"books": list(books), "options": list(options)}
    changes = {"house_rules": rules, "soldiers": ["Thug", "Thief", "War Hound"]} | changes
    band = (found if edition == 1 else found_second)(owner, **changes)
    band.adjust(gold=1000 - band.warband.gold)
    return band


def at_level(band, level):
    """Without the advances, which would only slow the test."""
    with changing(band.warband, Action.ADJUSTMENT, by=band.by) as change:
        change.gain_levels(level - band.warband.level)
        change.note("Levels", LineKind.ADJUSTED, part="xp", amount=0, reason="Earned long ago")


def rite(band, name, *rolls, who=None, **details):
    figure = str(band.card(who).id) if who else ""
    return band.do(undertake, wish=Wish(rite=name, figure=figure, throw=throw(*rolls), **details))


def hire(band, kind):
    """Returns what it cost."""
    return -band.do(hire_soldier, kind=kind).gold


def marks(band, who="wizard"):
    return sorted(each.name for each in band.card(who).attachments)


def gains(band, who):
    """What a soldier's stats are over those of its type."""
    profile = band.state.figure(band.card(who).id).profile
    return tuple(value.effective - profile[value.stat] for value in band.card(who).stats)


def types(band):
    return [figure.type_name for figure in band.state.figures if not figure.is_caster]


def find(band, book, *rolls):
    """Returns the vault after a game with one treasure, rolled on that book's table."""
    band.play(treasure=[(f"table={book}", *rolls)])
    return band.vault
