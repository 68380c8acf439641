from datetime import date

import pytest

from tests.support import GRIMOIRE_OF_IMP, found, found_second, throw
from warbands.models import Report
from warbands.services import games
from warbands.services.figures import hire_soldier
from warbands.services.treasure import roll_oldest_treasure


def test_a_first_game(band):
    entry = band.play(
        spell_cast=4, soldier_killed=1, down={"Thug": [19]}, treasure=[GRIMOIRE_OF_IMP, (9, 1), None]
    )
    warband = band.warband
    assert (warband.xp_earned, warband.xp_banked, warband.level, warband.gold) == (230, 230, 0, 60)
    assert band.vault == ["Grimoire of Imp", "Hand Weapon (+1 Fight)"]
    assert band.roster.treasure_to_roll == 1
    assert entry.lines[0].whose_dice == "own dice"


def test_the_badly_wounded_keep_their_place_and_miss_one_game(band):
    band.play(down={"Tracker": [5]}, treasure=[(3, 20)])
    assert band.card("Tracker").misses_next_game
    with band.refused("is full"):
        band.do(hire_soldier, kind="Thug")
    with band.refused("missed this game"):
        band.play(down={"Tracker": [1]})
    band.play()
    assert not band.card("Tracker").misses_next_game


def test_a_caster_may_pay_the_fee_instead_even_into_debt(band):
    band.play(down={"wizard": [5, "pay_fee"], "apprentice": [6], "Thug": [1]})
    assert [card.misses_next_game for card in band.roster.casters] == [False, True]
    assert band.warband.gold == -100
    with band.refused("owes 100 gc"):
        band.do(hire_soldier, kind="Thug")


def test_an_injury_stays_with_the_wizard_and_a_level_passes_to_the_apprentice(band):
    band.play(100, down={"wizard": [3, 13]})
    band.level(stat="health")
    assert (band.stats("wizard", "levelled")[5], band.stats("wizard")[5], band.stats("apprentice")[5]) == (
        15,
        14,
        11,
    )
    assert band.card("wizard").stats[5].working == "14 start, +1 after game 1, −1 Never Quite as Strong"


def test_lost_toes_take_half_an_inch(band):
    band.play(down={"wizard": [3, 1]})
    assert band.json["wizard"]["effective"]["move"] == 5.5


def test_a_smashed_jaw_hinders_only_its_own_caster(band):
    band.play(down={"wizard": [3, 19]})
    dart = band.roster.spells[0]
    assert (dart.casting_number, dart.wizard.needs, dart.apprentice.needs) == (8, 9, 10)


def test_a_second_lost_eye_is_death(band):
    band.play(down={"apprentice": [3, 20]})
    band.play(down={"apprentice": [3, 20]})
    assert band.roster.apprentice is None


def test_a_third_injury_of_a_kind_is_rolled_again(band):
    for _ in range(3):
        band.play(down={"wizard": [3, 8, 15]})
    assert sorted(band.json["wizard"]["injuries"]) == ["Crushed Arm", "Crushed Arm", "Psychological Scars"]
    assert band.stats("wizard") == (6, 0, 0, 10, 3, 14)


def test_an_apothecary_lowers_the_second_editions_fee(owner):
    band = found_second(owner, soldiers=["Apothecary"])
    assert band.play(down={"Apothecary": [1], "wizard": [5, "pay_fee"]}).gold == -50
    assert band.play(down={"wizard": [5, "pay_fee"]}).gold == -150


def test_second_edition_experience(second):
    assert second.play(creature_killed=14, spell_failed_with_damage=2, wizard_killed=1).xp == 40 + 50 + 10
    assert second.play(400, down={"wizard": [5]}).xp == 300
    assert second.play(spell_cast=1).xp == 10  # the wizard took no part


def test_scenario_awards(band, second):
    entry = band.play(scenario="the mausoleum", scenario_awards={"Mausoleum treasures recovered": 2})
    assert (entry.summary, entry.xp, entry.gold) == ("Played game 1: The Mausoleum", 40, 100)
    band.play(
        scenario="The Silent Tower", treasure=[None], scenario_awards={"Recovered the tower's treasure": 1}
    )
    assert band.roster.treasure_to_roll == 3
    with band.refused("must be from 0 to 6"):
        band.play(scenario="The Living Museum", scenario_awards={"Statues destroyed": 7})
    with band.refused("no award called"):
        band.play(scenario="A game of our own", scenario_awards={"Statues destroyed": 1})
    claims = {"One of the treasures was the lamp": 1, "Boars killed": 2}
    entry = second.play(scenario="Genie in the Bottle", treasure_recovered=1, scenario_awards=claims)
    assert (entry.xp, entry.gold, second.roster.treasure_to_roll) == (80, 270, 0)


def test_only_the_central_treasure_may_be_rolled_again_even_later(second):
    assert second.play(central=True, treasure=[None, (1, 3, 1, "reroll")]).gold == 50
    assert second.do(roll_oldest_treasure, throw=throw(1, 3, 1, "reroll")).gold == 20
    assert second.play(central=True, scenario="The Mausoleum", treasure=[(1, 3, 1, "reroll")]).gold == 50


def test_a_dead_wizard_plays_and_levels_no_more(band):
    band.play(100, down={"wizard": [1]})
    assert band.json["wizard"] is None
    with band.refused("Morwen is dead"):
        band.level(stat="fight")
    with band.refused("Morwen is dead"):
        band.play()


def test_the_sites_dice_are_the_same_in_a_preview_after_an_undo_and_rolled_later(band):
    game = games.PostGame(tallies={"treasure_recovered": 2}, treasure=[throw(), throw()])
    previewed = games.preview_game(warband=band.warband, game=game).lines
    assert band.warband.games_played == 0
    assert band.do(games.record_game, game=game).lines == previewed
    haul = band.vault, band.warband.gold
    band.undo()
    band.play(treasure=[None, None])
    band.play()
    for _ in range(2):
        band.do(roll_oldest_treasure, throw=throw())
    assert (band.vault, band.warband.gold) == haul
    with band.refused("no treasure left"):
        band.do(roll_oldest_treasure, throw=throw())


def test_a_change_of_rules_never_rescores_a_played_game(band):
    band.play(spell_cast=3)
    band.house_rules(xp={"spell_cast": 20})
    band.play(spell_cast=3)
    assert [report.xp_booked for report in Report.objects.all()] == [30, 60]
    assert band.warband.xp_earned == 90


def test_nonsense_reports_are_refused(band, owner):
    thug = games.Casualty(band.card("Thug").id)
    for game, reason in [
        (games.PostGame(casualties=[thug, thug]), "twice"),
        (games.PostGame(casualties=[games.Casualty(found(owner).card("Thug").id)]), "not in this warband"),
        (games.PostGame(treasure=[throw()]), "rolls for 1 treasure, but 0 recovered"),
        (games.PostGame(played_on=date(2999, 1, 1)), "before it is played"),
    ]:
        with band.refused(reason):
            band.do(games.record_game, game=game)


@pytest.mark.parametrize(("number", "reason"), [(1, "already recorded"), (3, "now game 2")])
def test_a_report_is_for_one_game_number(band, number, reason):
    band.play()
    with band.refused(reason):
        band.do(games.record_game, game=games.PostGame(), number=number)


def test_an_absent_wizard_makes_no_kills(band):
    band.play(down={"wizard": [5]})
    with band.refused("missed this game"):
        band.play(wizard_killed=1)
