import pytest

from tests.books.articles import do, reader
from warbands.roster._rite_offers import find_offer
from warbands.roster._rites import cannot_choose

LEARN = "Learn a flourish"


@pytest.fixture
def band(owner):
    band = reader(owner, "Advanced Spellcraft", options=["Flourishes"])
    band.play(200)
    return band


def test_a_flourish_takes_a_level_and_a_grimoire_of_a_known_spell(band):
    with band.refused("Grimoire of Fog"):
        do(band, LEARN, choose="Choking Fog")
    band.give("Grimoire of Wall")
    with band.refused("Needs the spell Wall"):
        do(band, LEARN, choose="Spiked")
    band.give("Grimoire of Fog")
    do(band, LEARN, choose="Choking Fog")
    assert (band.warband.level, band.warband.xp_banked, band.vault) == (1, 140, ["Grimoire of Wall"])


def test_only_flourishes_with_a_grimoire_can_be_chosen(band):
    band.give("Grimoire of Fog")
    state = band.state
    rite, flourishes = find_offer(state, LEARN).rite, state.catalogue.group("Flourish")
    offered = [kind.name for kind in flourishes if not cannot_choose(state, rite, kind, state.wizard)]
    assert (len(flourishes), sorted(offered)) == (175, ["Choking Fog", "Extended Dimensions", "Lingering"])


def test_the_book_of_arcane_desire_serves_a_wizard_once(band):
    band.give("Book of Arcane Desire")
    do(band, f"Book of Arcane Desire: {LEARN}", choose="Lingering")
    with band.refused("already has"):
        do(band, f"Book of Arcane Desire: {LEARN}", choose="Choking Fog")
    assert (band.warband.level, band.vault) == (1, ["Book of Arcane Desire"])


@pytest.mark.parametrize(("over", "zombies"), [(0, 0), (1, 1)])
def test_a_declared_flourish_makes_the_casting_harder(band, over, zombies):
    band.give("Grimoire of Raise Zombie")
    do(band, LEARN, choose="Rusting Weapons")
    do(band, "Rusting Weapons: Declare it for the next casting", who="wizard")
    band.cast("Raise Zombie", band.spells["Raise Zombie"] + over)
    assert sum(card.type_name == "Zombie" for card in band.roster.figures) == zombies


def test_the_treasure_table_has_two_stages_and_the_ring_a_third(band):
    entry = band.play(treasure=[(10, 6, 4, "table=Advanced Spellcraft")])
    assert band.vault == ["Ring of Transformation"]
    assert any("animal is the Boar" in line.text for line in entry.lines)
