"""Made-up entries for the post-game's tests, and short ways to play with them."""

from common.catalogue import key_of
from tests.support import throw
from warbands.models import DiceTable, ItemType, Report, Scenario
from warbands.services.corrections import Correction, correct_game
from warbands.services.past_games import PastGame

THAW = "Thaw of the Lich Lord"


def ship(model, name, edition=1, **fields):
    entry = model(name=name, key=key_of(name), edition=edition, **fields)
    entry.clean()
    entry.save()
    return entry


def item(name, kind="magic_item", edition=1, **traits):
    return ship(ItemType, name, edition, kind=kind, traits=traits)


def table(name, *rows, edition=1, **traits):
    """The rows share the die equally."""
    step = traits.get("die", 20) // len(rows)
    rows = [{"roll": [place * step + 1, (place + 1) * step]} | row for place, row in enumerate(rows)]
    return ship(DiceTable, name, edition, traits={"rows": rows} | traits)


def scenario(name, edition=1, book="", **traits):
    return ship(Scenario, name, edition, book=book, traits=traits)


def texts(entry, section=None):
    return [line.text for line in entry.lines if section in (None, line.section)]


def throws(**by_name):
    return {name.replace("_", "-"): throw(*values) for name, values in by_name.items()}


def correct(band, number=1, **others):
    return band.do(correct_game, number=number, correction=Correction(reason="A slip", others=others))


def void(band, number=1):
    return band.do(correct_game, number=number, correction=Correction(reason="Disputed", void=True))


def replayed(band, number=1):
    """The lines of a game that is played again from what its report kept."""
    past = PastGame(band.warband, Report.objects.get(warband=band.id, number=number))
    return [line.text for line in past.preview(past.recorded).lines]
