import pytest

from tests.books.articles import attached, buy, do, hire, reader
from tests.books.post_game import correct
from tests.support import throw
from warbands.services import games, items
from warbands.services._undertakings import Wish, undertake
from warbands.services.bases import move_to_base

SECOND = "Give a construct a second modification"


@pytest.fixture
def band(owner):
    """Its wizard casts Animate Construct on 10."""
    band = reader(owner, "Fireheart", options=["Second modifications"], gold=3000)
    band.teach("Animate Construct")
    band.adjust(spell="Animate Construct", spell_by=-4)
    return band


@pytest.fixture
def builder(band):
    band.cast("Animate Construct", 20, choice="Medium Construct")
    band.play()
    return band


@pytest.fixture
def limping(band):
    band.adjust(add_injury="Smashed Leg")
    do(band, "Fit an animated prosthetic", 10, who="wizard", choose="Animated leg")
    return band


def modify(band, roll, *choose, rite="Modify a construct", gold=0):
    return band.do(undertake, wish=Wish(rite=rite, choose=choose, gold=gold, throw=throw(roll)))


def test_a_modification_is_cast_at_minus_two_and_lowers_a_stat(builder):
    modify(builder, 11, "Armour Plating", "Lower Will")
    assert attached(builder, "Medium Construct") == []
    builder.play()
    assert modify(builder, 12, "Armour Plating", "Lower Will", gold=150).gold == -150
    assert builder.stats("Medium Construct") == (5, 3, 0, 13, -1, 12)


@pytest.mark.parametrize("pair", [("Wings", "No drawback"), ("Watertight", "Lower Move")])
def test_only_some_modifications_have_no_drawback(builder, pair):
    with builder.refused("cannot be combined with"):
        modify(builder, 20, *pair)


def test_a_second_modification_makes_a_specialist_and_there_is_no_third(builder):
    modify(builder, 20, "Watertight", "No drawback")
    builder.play()
    with builder.refused("Modification"):
        modify(builder, 20, "Wings", "Lower Will")
    modify(builder, 20, "Wings", "Lower Will", rite=SECOND)
    assert builder.card("Medium Construct").specialist
    builder.play()
    with builder.refused("Twice modified"):
        modify(builder, 20, "Swarm", "Lower Will", rite=SECOND)


def test_a_new_construct_adds_its_size_to_the_roll_and_must_suit_its_modification(band):
    large = "Animate a modified large construct"
    with band.refused("Large Construct"):
        modify(band, 20, "Improved Joints", "Lower Will", rite=large)
    modify(band, 17, "Projectile Weapon", "Lower Move", rite=large)
    modify(band, 20, "Projectile Weapon", "Lower Move", rite=f"{large}, by the apprentice")
    assert len(band.state.soldiers) == 2
    assert band.stats("Large Construct") == (3, 4, 2, 13, 0, 14)


def test_a_modification_that_makes_a_specialist_needs_a_place_for_one(builder):
    for _ in range(4):
        hire(builder, "Archer")
    with builder.refused("4 specialists"):
        modify(builder, 20, "Projectile Weapon", "Lower Will")
    with builder.refused("4 specialists"):
        modify(builder, 20, "Projectile Weapon", "Lower Will", rite="Animate a modified small construct")


def test_an_explosive_demise_is_hard_to_survive(builder):
    modify(builder, 20, "Explosive Demise", "Lower Will")
    builder.play(down={"Medium Construct": [8]})
    assert len(builder.state.soldiers) == 1


def test_a_construct_hound_is_built_for_nothing_and_takes_no_modification(band):
    assert do(band, "Animate a Construct Hound", 10).gold == 0
    band.play()
    assert band.card("Construct Hound")
    with band.refused("Construct Hound"):
        modify(band, 20, "Wings", "Lower Will")


def test_a_book_of_the_construct_adds_its_kind_with_no_penalty(band):
    band.play(treasure=[("table=Fireheart", 20)])
    do(band, "Book of the Construct (Fireheart): It describes the Glass Man")
    band.cast("Animate Construct", 10, choice="Large Glass Man")
    assert attached(band, "Large Glass Man") == ["Construct Hammer", "Distracting"]


def test_a_battery_powers_animate_construct_alone_and_sells_by_the_point(band):
    battery = band.give("Construct Battery")
    for _ in range(2):
        do(band, "Construct Battery: Draw a point of power")
    band.cast("Raise Zombie", 1)
    band.cast("Animate Construct", 8, choice="Small Construct")
    assert (band.state.soldiers[-1].type_name, band.state.counters) == ("Small Construct", {})
    assert band.do(items.sell, item=battery.pk).gold == 120


def test_a_prosthetic_cancels_its_injury_while_its_upkeep_is_paid(limping):
    assert limping.stats("wizard")[0] == 6
    [upkeep] = (name for name in preview(limping).throws if "animated-leg" in name)
    assert limping.play(further={upkeep: throw("do")}).gold == -10
    assert limping.stats("wizard")[0] == 6
    limping.play()
    assert limping.stats("wizard")[0] == 4


def preview(band):
    return games.preview_game(warband=band.warband, game=games.PostGame())


def test_the_same_injury_again_is_a_wound_that_wrecks_the_upgrades(limping):
    with limping.refused("Animated hand"):
        do(limping, "Upgrade a prosthetic", choose="Fighting Claws")
    assert do(limping, "Upgrade a prosthetic", choose="Shock Absorbers").gold == -500
    assert limping.card("wizard").slots_used == 2
    limping.play(down={"wizard": [3, 3]})
    wizard = limping.card("wizard")
    assert (wizard.injuries[0].times, wizard.misses_next_game, wizard.slots_used) == (1, True, 1)


def test_a_talking_head_teaches_only_within_the_cap(band):
    band.play()
    band.do(move_to_base, location="Inn")
    buy(band, "Talking Head")
    assert [band.play(xp).xp for xp in (0, 255, 400)] == [50, 300, 300]
    correct(band, 2, tallies={"spell_cast": 1})
    assert band.warband.xp_earned == 40 + 60 + 300 + 300


def test_a_haven_box_saves_one_item(band):
    band.play()
    band.do(move_to_base, location="Inn")
    buy(band, "Haven Box")
    band.give("Heartsapper", to="Thug")
    band.play(down={"Thug": [1, "use-havenbox"]})
    assert band.vault == ["Heartsapper"]
