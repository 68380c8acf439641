import pytest

from tests.books.articles import attached, do, hire, reader, sell
from tests.support import throw
from warbands.roster.places import roster_places
from warbands.services import figures, games, items
from warbands.services._undertakings import Wish, undertake

BOOK = "The Red King"
RECRUIT = "Ragged warband: Take a recruit"


@pytest.fixture
def band(owner):
    return reader(owner, BOOK, options=["Recruits with a past"])


@pytest.fixture
def ragged(band):
    do(band, "Become a ragged warband")
    return band


def unlocked(band, name, to="wizard"):
    band.give(name, to=to)
    do(band, f"{name}: Unlock", 20)


def specialists(band):
    return roster_places(band.state).specialists


def test_the_central_treasure_may_be_raised_to_an_artefact_and_none_is_found_twice(band):
    band.play(treasure=[("table=The Red King", 11, 18, "add_bonus", 14)], central=True)
    band.play(treasure=[("table=The Red King", 1, 20, 14, 5)])
    band.play(treasure=[("table=The Red King", 11, 18)])
    assert band.vault == ["Ice-Crystal Pin", "Sword of Woe", "Wraith Bow"]


def test_an_artefact_does_nothing_until_a_will_roll_unlocks_it(band):
    sword = band.give("Sword of Woe", to="wizard")
    do(band, "Sword of Woe: Unlock", 13)
    assert band.stats("wizard") == (6, 2, 0, 10, 4, 14)
    with band.refused("Only 1 attempt"):
        do(band, "Sword of Woe: Unlock", 14)
    with band.refused("until it is unlocked"):
        band.do(items.sell, item=sword.pk)
    band.play()
    do(band, "Sword of Woe: Unlock", 14)
    assert band.stats("wizard") == (6, 4, 0, 10, 5, 14)
    assert band.do(items.sell, item=sword.pk).gold == 300


def test_the_ring_of_destiny_pays_beyond_the_cap_and_costs_a_point_of_survival(band):
    unlocked(band, "Ring of Destiny")
    assert band.play(400).xp == 320
    band.play(down={"wizard": [7]})
    assert band.card("wizard").misses_next_game


@pytest.mark.parametrize(("wearer", "lives"), [("wizard", False), ("apprentice", True)])
def test_the_mask_of_death_takes_the_bonus_only_from_a_wizard_who_wears_it(band, wearer, lives):
    unlocked(band, "Mask of Death", to=wearer)
    band.play(down={"wizard": [2, "add_bonus"]})
    assert bool(band.state.wizard) == lives


def test_the_amulet_of_charisma_makes_room_for_a_fifth_specialist(band):
    unlocked(band, "Amulet of Charisma")
    for _ in range(5):
        hire(band, "Archer")
    with band.refused("5 specialists"):
        hire(band, "Archer")


def test_a_mantle_makes_one_bear_standard_while_it_is_worn(band):
    band.teach("Animal Companion")
    for _ in range(4):
        hire(band, "Archer")
    mantle = band.give("Mantle of the Bear (or Leopard)", to="wizard")
    band.cast("Animal Companion", 20, choice="Bear")
    assert specialists(band) == 4
    with band.refused("4 specialists"):
        band.cast("Animal Companion", 20, choice="Snow Leopard", caster="apprentice")
    band.carry(mantle, None)
    assert specialists(band) == 5


def test_a_foulhorn_needs_its_book(band):
    with band.refused("Book of the Foulhorn"):
        hire(band, "Foulhorn")
    band.give("Book of the Foulhorn")
    assert hire(band, "Foulhorn").gold == -200


def test_wax_is_sold_by_the_dose(band):
    assert sell(band, "Enchanted Scroll Wax (6)") == 60
    wax = band.give("Enchanted Scroll Wax (6)")
    do(band, "Enchanted Scroll Wax (6): Seal a scroll")
    assert band.do(items.sell, item=wax.pk).gold == 50


def test_a_ragged_warband_neither_hires_nor_dismisses_nor_sells(ragged):
    potion = ragged.give("Potion of Healing")
    with ragged.refused("Ragged warband"):
        hire(ragged, "Thug")
    with ragged.refused("Ragged warband"):
        ragged.do(figures.dismiss, figure=ragged.card("Thug").id)
    with ragged.refused("Ragged warband"):
        ragged.do(items.sell, item=potion.pk)


def test_a_ragged_warband_buys_nothing_from_another_book(owner):
    band = reader(owner, BOOK, "The Wildwoods")
    do(band, "Buy supplies")
    do(band, "Become a ragged warband")
    with band.refused("Ragged warband"):
        do(band, "Buy supplies")


def test_recruits_are_free_and_fill_ten_places_whatever_their_rank(ragged):
    for _ in range(7):
        do(ragged, RECRUIT, 1, 15)
    assert (specialists(ragged), ragged.warband.gold) == (7, 2000)
    with ragged.refused("8 soldiers"):
        do(ragged, RECRUIT, 1, 1)
    ragged.play(down={"apprentice": [1]})
    do(ragged, RECRUIT, 15, 19)
    assert ragged.state.soldiers[-1].type_name == "Foulhorn"


def test_a_recruit_from_a_book_that_is_off_is_rolled_again(ragged):
    do(ragged, RECRUIT, 15, 2, 20)
    assert [soldier.type_name for soldier in ragged.state.soldiers] == ["Thug", "Vampire"]


def test_a_recruit_may_have_a_past(ragged):
    ragged.do(undertake, wish=Wish(rite=f"{RECRUIT} with a past", throw=throw(1, 3, 7)))
    assert ragged.stats("Thief") == (7, 1, 0, 10, 0, 8)


def test_a_separated_soldier_returns_once_the_warband_is_home(ragged):
    ragged.play(down={"Thug": [8]})
    assert ragged.state.soldiers == []
    with ragged.refused("Ragged warband"):
        do(ragged, "Welcome back a separated soldier")
    do(ragged, "Ragged warband: Come home")
    do(ragged, "Welcome back a separated soldier")
    assert (attached(ragged, "Thug"), attached(ragged, "wizard")) == ([], [])
    with ragged.refused("Nobody is waiting"):
        do(ragged, "Welcome back a separated soldier")


@pytest.mark.parametrize(
    ("scenario", "awards", "xp"),
    [
        ("The Squatter", {"Killed the troll": 1}, 40 + 100 + 20),
        ("The Veil of Unreality", {"The wizard escaped": 1, "Treasures secured": 2}, 110),
        ("Herded Like Cattle!", {"Soldiers that escaped": 20}, 340),
        ("Ringworld of the Red King", {"Key-masters killed": 9, "Every key-master died": 1}, 500),
    ],
)
def test_a_scenario_scores_in_its_own_way(band, scenario, awards, xp):
    game = games.PostGame(scenario=scenario, scenario_awards=awards, tallies={"spell_cast": 10})
    assert band.do(games.record_game, game=game).xp == xp
