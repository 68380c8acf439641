import pytest

from tests.books.articles import do, reader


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
