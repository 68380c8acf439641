"""Short ways to play the smaller books' rules."""

from common.catalogue import key_of
from tests.support import found, found_second, throw
from warbands.services import figures, items
from warbands.services._undertakings import Wish, undertake


def reader(owner, *books, edition=2, options=(), gold=2000, **changes):
    rules = {"books": list(books), "options": list(options)}
    band = (found_second if edition == 2 else found)(
        owner, house_rules=rules, **{"soldiers": ["Thug"]} | changes
    )
    band.adjust(gold=gold - band.warband.gold)
    return band


def do(band, rite, *rolls, who="", choose="", times=1):
    figure = str(band.card(who).id) if who else ""
    wish = Wish(rite=rite, figure=figure, choose=[choose] * bool(choose), times=times, throw=throw(*rolls))
    return band.do(undertake, wish=wish)


def hire(band, kind, name=""):
    return band.do(figures.hire_soldier, kind=kind, name=name)


def buy(band, item):
    return band.do(items.buy, item=item)


def sell(band, name):
    """Return what it fetched."""
    return band.do(items.sell, item=band.give(name).pk).gold


def attached(band, who):
    return sorted(each.name for each in band.card(who).attachments)


def after(band, source, *values, who=""):
    """The further dice of a post-game, for one thing's first rite."""
    return {f"after-{band.card(who).number if who else 0}-{key_of(source)}-1-1": throw(*values)}
