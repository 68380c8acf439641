import pytest

from tests.books.articles import after, do, reader


@pytest.fixture
def band(owner):
    band = reader(owner, "The Wildwoods", options=["Wolverine companions"], soldiers=["Thug", "Guide"])
    do(band, "Start a wilderness campaign")
    return band


def supplies(band):
    return band.state.counters["Supplies"]


def test_supplies_are_bought_at_one_and_sold_at_two_to_the_crown(band):
    assert (band.warband.gold, supplies(band)) == (2200, 50)
    do(band, "Supplies: Sell two for 1 gc", times=10)
    do(band, "Buy supplies", times=5)
    assert (band.warband.gold, supplies(band)) == (2205, 35)


def test_hunger_lasts_one_game(band):
    do(band, "Give one figure half rations", who="Thug")
    do(band, "Give one figure no rations", who="wizard")
    assert (band.stats("Thug")[4:], band.stats("wizard")[4:], supplies(band)) == ((-2, 8), (2, 9), 49)
    band.play()
    assert band.stats("wizard")[4:] == (4, 14)


def test_a_transports_tools_help_only_the_wizard(band):
    band.teach("Write Scroll")
    wizard, apprentice = band.needs("Write Scroll")
    do(band, "Buy a cargo transport", choose="Cargo Transport")
    do(band, "Cargo Transport: Upgrade it", choose="Travel Writing Desk")
    assert (band.needs("Write Scroll"), band.warband.gold) == ((wizard - 1, apprentice), 2000)
    with band.refused("price is not known"):
        do(band, "Cargo Transport: Upgrade it", choose="Silver Mirror, Travel Shrine or Bag of Bones")


def test_a_weapon_of_several_kinds_is_taken_as_one(band):
    band.give("Warming Blade")
    do(band, "Warming Blade: Take it as a Staff")
    assert band.vault == ["Warming Blade (Staff)"]


def test_a_wolverine_companion_can_wear_the_collar(band):
    band.teach("Animal Companion")
    band.cast("Animal Companion", 20, choice="Wolverine")
    band.give("Teleportation Collar", to="Wolverine")
    assert (band.stats("Wolverine"), band.vault) == ((6, 2, 0, 10, 8, 8), [])


def test_all_but_the_guide_eat_two_and_the_guide_forages_at_home(band):
    do(band, "Choose a guide's home terrain", choose="Bog Guide")
    band.play()
    assert supplies(band) == 44
    band.play(further=after(band, "Bog Guide", "do", who="Guide"))
    assert supplies(band) == 40


def test_too_little_is_left_for_the_player_to_share_out(band):
    do(band, "Supplies: Spend or lose some", times=45)
    entry = band.play()
    assert supplies(band) == 5
    assert any("Share out what there is" in line.text for line in entry.lines)


def test_treasure_in_the_wilderness_brings_supplies_until_the_warband_returns(band):
    band.play(treasure=[(2, 7)])
    assert (band.warband.gold, supplies(band)) == (2260, 51)
    do(band, "Wilderness Expedition: Return to the city")
    band.play()
    assert supplies(band) == 51


def test_the_starting_gold_is_given_once(band):
    do(band, "Wilderness Expedition: Return to the city")
    band.play()
    with band.refused("has done this once already"):
        do(band, "Start a wilderness campaign")
    do(band, "Go into the wilderness")
    assert band.warband.gold == 2200
