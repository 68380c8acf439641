import pytest

from tests.support import found, found_second, words
from warbands.services.captains import hire_captain
from warbands.services.figures import hire_soldier
from warbands.services.preparation import pay_injury_fee


def test_a_zombie_joins_a_full_warband_for_one_game(band):
    assert band.cast("Raise Zombie", 7).summary == "Morwen fails Raise Zombie, with 7 against 8"
    with band.refused("no attempts left"):
        band.cast("Raise Zombie", 20)
    band.cast("Raise Zombie", 10, caster="apprentice")
    assert band.stats("Zombie") == (4, 0, 0, 12, 0, 6)
    band.play()
    assert (band.roster.summoned, band.roster.departed, band.warband.xp_earned) == ([], [], 0)
    band.cast("Raise Zombie", 8)
    with band.refused("already has"):
        band.cast("Raise Zombie", 20, caster="apprentice")


def test_the_sites_roll_is_the_same_after_an_undo_whatever_is_chosen(band):
    band.teach("Brew Potion")
    first = band.cast("Brew Potion", choice="Potion of Healing").lines[0].rolls
    band.undo()
    assert band.cast("Brew Potion", choice="Elixir of Speed").lines[0].rolls == first


def test_every_route_into_the_ranks_meets_the_same_limit(band):
    band.house_rules(books=["Sellsword"])
    band.adjust(gold=500)
    band.teach("Animal Companion", "Animate Construct")
    for route in (
        lambda: band.do(hire_soldier, kind="Thug"),
        lambda: band.do(hire_captain, bonus="fight", tricks=["Brace", "Dodge"]),
        lambda: band.cast("Animal Companion", 20, choice="Wolf"),
        lambda: band.cast("Animate Construct", 20, choice="Small Construct"),
    ):
        with band.refused("The warband is full: it may have 8 soldiers."):
            route()


def test_each_caster_has_one_companion_for_good(owner):
    band = found(owner, soldiers=[])
    band.teach("Animal Companion")
    band.cast("Animal Companion", 10, choice="Bear")
    band.play()
    assert band.stats("Bear") == (6, 4, 0, 10, 2, 14)
    with band.refused("already has a companion"):
        band.cast("Animal Companion", 20, choice="Wolf")
    band.cast("Animal Companion", 12, choice="Wolf", caster="apprentice")
    assert (band.roster.places.taken, band.warband.gold) == (2, 300)


@pytest.mark.parametrize(("roll", "joins"), [(19, False), (20, True)])
def test_a_large_construct_is_six_harder_and_a_specialist(second, roll, joins):
    second.teach("Animate Construct")
    second.cast("Animate Construct", roll, choice="Large Construct")
    assert second.roster.places.specialists == 1 + joins


def test_a_phantom_copies_a_core_soldier(second):
    second.teach("Illusionary Soldier")
    with second.refused("Choose what"):
        second.cast("Illusionary Soldier", 20, choice="Apothecary")
    second.cast("Illusionary Soldier", 20, choice="Knight")
    assert (second.stats("Illusionary Knight")[3], second.roster.places.taken) == (13, 3)


@pytest.mark.parametrize(
    ("stays", "falls", "health"), [(False, False, 10), (True, False, 12), (True, True, 10)]
)
def test_a_familiar_helps_its_caster_for_the_game(band, stays, falls, health):
    band.house_rules(familiar_stays=stays)
    band.teach("Familiar")
    band.cast("Familiar", 20, caster="apprentice")
    assert (band.stats("wizard")[5], band.stats("apprentice")[5]) == (14, 12)
    band.play(down={"apprentice": [20]} if falls else {})
    assert band.stats("apprentice")[5] == health


def test_brewing(band, second):
    band.teach("Brew Potion")
    with band.refused("Choose what"):
        band.cast("Brew Potion", 20, choice="Elixir of Life")
    band.give("Giant Cauldron")
    band.cast("Brew Potion", 13, choice="Demon in a Bottle")
    assert band.vault == ["Demon in a Bottle"]

    second.teach("Brew Potion")
    with second.refused("Choose what"):
        second.cast("Brew Potion", 20, choice="Shrinking Potion", caster="apprentice")
    with second.refused("costs 750 gc"):
        second.cast("Brew Potion", 20, choice="Potion of Restoration")
    assert (second.cast("Brew Potion", 17, choice="Shrinking Potion").gold, second.vault) == (-200, [])


def test_reveal_secret_earns_a_second_roll_on_one_plain_treasure(second):
    second.teach("Reveal Secret")
    second.cast("Reveal Secret", 20)
    take = (1, 3, 10, "take_second")
    assert [line.gold for line in second.play(central=True, treasure=[take] * 3).lines if line.dice] == [
        50,
        200,
        50,
    ]


@pytest.mark.parametrize(
    ("rolls", "demon"), [((14, 12), ["Imp"]), ((20, 12), ["Minor Demon"]), ((20, 11), []), ((13,), [])]
)
def test_a_summoning_circle_takes_two_spells(band, rolls, demon):
    band.teach("Summon Demon", "Bind Demon")
    with band.refused("cannot cast Summon Demon before a game"):
        band.cast("Summon Demon", *rolls)
    band.give("Summoning Circle")
    band.cast("Summon Demon", *rolls)
    assert [card.type_name for card in band.roster.summoned] == demon


def test_a_caster_who_sits_out_casts_nothing(band):
    band.play(down={"wizard": [5]})
    with band.refused("misses this game"):
        band.cast("Raise Zombie", 20)


def test_a_niggling_injury_costs_health_or_a_fee_each_game(owner):
    band = found_second(owner, soldiers=["Apothecary"])
    band.play(down={"wizard": [3, 17]})
    assert band.stats("wizard")[5] == 11
    assert band.do(pay_injury_fee, figure=band.card("wizard").id).gold == -20
    assert band.stats("wizard")[5] == 14
    with band.refused("no fee to pay"):
        band.do(pay_injury_fee, figure=band.card("wizard").id)
    band.play(down={"wizard": [3, 18]})
    assert band.stats("wizard")[5] == 10


def test_the_page_casts_and_keeps_a_bad_roll(band, web):
    name = "cast-1-raise-zombie-0"
    refused = web.post(band.url("before_game"), {"cast": name, f"{name}-roll-0": "21"})
    assert "must be from 1 to 20" in words(refused)
    assert b'value="21"' in refused.content
    assert "casts Raise Zombie" in words(
        web.post(band.url("before_game"), {"cast": name, f"{name}-roll-0": "8"}, follow=True)
    )
    assert "already been tried" in words(web.post(band.url("before_game"), {"cast": name}, follow=True))


def test_a_tinkerer_helps_one_roll_and_a_banner_stops_them_all(owner, band):
    tinkering = found_second(owner, house_rules={"books": ["Fireheart"]}, soldiers=["Tinkerer"])
    tinkering.teach("Animate Construct")
    for caster, roll in (("wizard", 13), ("apprentice", 15)):
        tinkering.cast("Animate Construct", roll, caster=caster, choice="Small Construct")
    assert tinkering.roster.places.taken == 2
    band.give("Banner of Courage", to="wizard")
    with band.refused("while carrying the Banner"):
        band.cast("Raise Zombie", 20)
