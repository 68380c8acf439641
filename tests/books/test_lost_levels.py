"""Levels that a game took, when that game is corrected after an advance has been given up."""

import pytest

from tests.books.post_game import THAW, correct, void
from tests.support import attempt, found
from warbands.services._lost_levels import ADVANCES_OWED, give_up_advance
from warbands.services.corrections import Correction, correct_game, reinstate_report


@pytest.fixture
def scarred(owner):
    """It lost three levels in game 2, and has given up one advance."""
    band = found(owner, {"books": [THAW]})
    band.teach("Lichdom")
    band.play(500)
    for choice in ({"stat": "will"}, {"stat": "fight"}, {"improve": "Fog"}):
        band.level(**choice)
    band.play(spells=[attempt("Lichdom", 12, 1)])
    band.do(give_up_advance, advance="Will")
    return band


def owed(band):
    return band.warband.level, band.state.counters[ADVANCES_OWED]


@pytest.mark.parametrize("corrections", [["void"], ["no spell"], ["a near miss", "no spell", "void"]])
def test_the_next_lost_level_still_costs_an_advance(scarred, corrections):
    spells = {"no spell": [], "a near miss": [attempt("Lichdom", 19)]}
    for each in corrections:
        void(scarred, 2) if each == "void" else correct(scarred, 2, spells=spells[each])
    assert owed(scarred) == (3, 0)
    scarred.play(spells=[attempt("Lichdom", 19)])
    assert owed(scarred) == (2, 1)


def test_reinstating_the_game_remembers_what_was_given_up(scarred):
    scarred.do(
        correct_game, number=2, correction=Correction(reason="Disputed", void=True, with_its_game=True)
    )
    scarred.play()
    scarred.do(reinstate_report, number=2)
    assert owed(scarred) == (0, 2)
