from tests.limits import taken_back
from tests.support import found, throw
from warbands.rules.experience import Award
from warbands.services.corrections import Correction, correct_game, preview_correction
from warbands.services.games import Casualty, PostGame, record_game


def test_a_wound_found_late_costs_the_next_game_only_if_that_is_unplayed(owner):
    band = found(owner, apprentice=None, soldiers=["Thug"])
    wound = Correction(reason="A slip", casualties=[Casualty(band.state.soldiers[0].pk, throw(5))])
    for misses in (2, None, None):
        band.play()
        with taken_back():
            band.do(correct_game, number=1, correction=wound)
            assert band.state.soldiers[0].misses_game == misses


def test_a_correction_warns_of_debt_only_below_nothing(owner):
    band = found(owner, apprentice=None, soldiers=[])
    band.do(record_game, game=PostGame(awards=[Award("Wells", gold=50)]))
    void = Correction(reason="A slip", void=True)
    for purse, debts in ((51, []), (50, []), (49, ["The warband will owe 1 gc."])):
        band.adjust(gold=purse - band.warband.gold)
        assert preview_correction(warband=band.warband, number=1, correction=void).debts == debts
