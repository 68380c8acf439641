import pytest

from tests.books.articles import after, attached, buy, do, hire, reader, sell
from tests.support import found_second
from warbands.services.bases import move_to_base

BOOK = "Spellcaster Magazine"
DEBTS = "Debt markers"


def at_level(band, level):
    for number in range(band.warband.level, level):
        band.play(100)
        band.level(improve=("Teleport", "Elemental Bolt")[number % 2])
    return band


@pytest.fixture
def rider(owner):
    band = reader(owner, BOOK)
    band.play()
    band.do(move_to_base, location="Crypt")
    with band.refused("needs: Stable"):
        do(band, "Buy a horse", who="wizard", choose="Horse")
    buy(band, "Stable")
    do(band, "Buy a horse", who="wizard", choose="Horse")
    return band


@pytest.fixture
def debtor(owner):
    return at_level(reader(owner, BOOK, options=["Underworld favours"]), 3)


def test_one_legendary_soldier_for_each_ten_levels_leaves_room_for_three_specialists(owner):
    band = reader(owner, BOOK, soldiers=["Archer"] * 3)
    hire(band, "Dire Hound")
    with band.refused("3 specialists"):
        hire(band, "Archer")
    with at_level(band, 9).refused("1 legendary soldier at level 9"):
        hire(band, "Graverobber")
    hire(at_level(band, 10), "Graverobber")
    assert band.warband.gold == 1500


@pytest.mark.parametrize("edition", [1, 2])
def test_a_bookhound_gets_270_for_a_grimoire(owner, edition):
    band = reader(owner, BOOK, edition=edition)
    hire(band, "Bookhound")
    assert sell(band, "Grimoire of Fog") == 270


def test_a_new_knight_joins_one_order(owner):
    band = reader(owner, BOOK, soldiers=["Templar"])
    band.play()
    hire(band, "Knight")
    do(band, "Join a knightly order", who="Knight", choose="Order of the Lance")
    assert (band.stats("Knight")[1], band.card("Knight").slots) == (3, 2)
    with band.refused("1 Knightly order"):
        do(band, "Join a knightly order", who="Knight", choose="Order of the Sun")
    with band.refused("cannot choose that figure"):
        do(band, "Join a knightly order", who="Templar", choose="Order of the Sun")


def test_a_horse_and_its_barding_change_only_the_rider(rider):
    assert (rider.stats("wizard"), rider.warband.gold) == ((8, 3, 0, 8, 4, 14), 1500)
    do(rider, "Horse: Train or equip it (Morwen)", choose="Barding")
    assert (rider.stats("wizard"), rider.warband.gold) == ((6, 3, 0, 10, 4, 14), 900)
    assert rider.stats("apprentice") == (6, 0, 0, 10, 2, 12)
    with rider.refused("may have 1 Horse"):
        do(rider, "Buy a horse", who="Thug", choose="Horse")


def test_a_loan_is_held_to_the_wizards_level_and_costs_half_as_much_again(debtor):
    with debtor.refused("Debt markers can go no higher than 3 at level 3"):
        do(debtor, "Borrow from the underworld", times=4)
    assert do(debtor, "Borrow from the underworld", times=3).gold == 300
    assert do(debtor, "Debt markers: Pay one off", times=2).gold == -300
    assert debtor.state.counters[DEBTS] == 1


def test_a_component_helps_one_casting(owner):
    band = reader(owner, BOOK)
    band.give("Zombie Troll Bones")
    do(band, "Zombie Troll Bones: Use it on the next casting", who="wizard")
    band.cast("Raise Zombie", band.spells["Raise Zombie"] - 1)
    assert (band.card("Zombie").type_name, band.vault, attached(band, "wizard")) == ("Zombie", [], [])


def test_a_monster_hunter_gets_5_more_for_a_prize(owner):
    band = reader(owner, BOOK)
    hire(band, "Monster Hunter")
    assert sell(band, "Foulhorn Horn") == 30


def test_a_wizard_needs_the_book_for_a_rangifer_and_pays_in_full(owner):
    band = reader(owner, BOOK, "Thaw of the Lich Lord")
    with band.refused("Book of the Rangifer"):
        hire(band, "Rangifer Hewer")
    band.give("Book of the Rangifer")
    assert hire(band, "Rangifer Hewer").gold == -140
    band.give("Superior Flint Two-Handed Weapon (+1 Fight)", to="Rangifer Hewer")
    assert band.stats("Rangifer Hewer")[1] == 5


@pytest.fixture
def shaman(owner):
    rules = {"books": [BOOK], "options": ["Rangifer shamans"]}
    spells, soldiers = ["Antler Shard", "Briar", "Fire Spice", "Mend"], ["Rangifer Hewer", "Rangifer Boar"]
    return found_second(
        owner, house_rules=rules, school="Rangifer", apprentice=None, spells=spells, soldiers=soldiers
    )


def test_a_shaman_starts_with_200_gc_and_leads_five_cheap_rangifers(shaman):
    assert (shaman.stats("wizard"), shaman.warband.gold) == ((7, 2, 0, 12, 3, 12), 130)
    for _ in range(3):
        hire(shaman, "Rangifer Herdsman")
    with shaman.refused("5 soldiers"):
        hire(shaman, "Rangifer Boar")
    assert shaman.warband.gold == 70


def test_a_shaman_learns_only_rangifer_spells_and_needs_no_grimoire(shaman):
    shaman.give("Grimoire of Fog")
    shaman.play(200)
    with shaman.refused("Rangifer Shaman"):
        shaman.level(learn="Fog")
    shaman.level(learn="Sunder")
    assert shaman.spells["Sunder"] == 8


def test_a_shamans_band_has_its_own_treasure_and_spices(shaman):
    shaman.play(treasure=[(18,), (15,)])
    shaman.carry(shaman.item("Iron Cauldron"), "wizard")
    shaman.cast("Fire Spice", 9, choice=f"rite-{shaman.card('Rangifer Hewer').number}")
    assert (shaman.vault, shaman.stats("Rangifer Hewer")) == (["Talisman of Will"], (7, 5, 0, 12, 3, 14))


@pytest.mark.parametrize(("roll", "move", "has"), [(9, 8, ["Horse"]), (5, 6, ["Horse"]), (4, 6, [])])
def test_a_horse_survives_as_a_soldier_does(rider, roll, move, has):
    rider.play(further=after(rider, "Horse", "do", roll, who="wizard"))
    assert (rider.stats("wizard")[0], attached(rider, "wizard")) == (move, has)


@pytest.mark.parametrize(("rolls", "injuries"), [((3,), []), ((2, 19, 5, 7), ["Crushed Arm"])])
def test_the_collectors_come_on_a_roll_no_higher_than_the_markers(debtor, rolls, injuries):
    do(debtor, "Borrow from the underworld", times=2)
    debtor.play(further=after(debtor, DEBTS, *rolls))
    assert [injury.name for injury in debtor.card("wizard").injuries] == injuries


def test_two_soldiers_are_borrowed_for_one_game_and_a_death_costs_a_marker(debtor):
    do(debtor, "Borrow a Thug")
    do(debtor, "Borrow a Thief")
    with debtor.refused("2 borrowed soldiers"):
        do(debtor, "Borrow a Thug")
    debtor.play(down={"Borrowed Thug": [1]}, further=after(debtor, DEBTS, 20))
    assert ([each.type_name for each in debtor.state.soldiers], debtor.state.counters[DEBTS]) == (["Thug"], 3)
