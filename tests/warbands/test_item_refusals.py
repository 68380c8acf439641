"""Items and bases."""

import pytest

from tests.limits import check_between, check_most, refused
from tests.support import found
from warbands.roster.kit import cannot_carry
from warbands.services.bases import move_to_base
from warbands.services.consumables import mark_used, use_item
from warbands.services.figures import hire_soldier
from warbands.services.items import buy, buy_offer, choose_gear, sell
from warbands.services.library import KINDS, define


@pytest.fixture
def rich(owner):
    band = found(owner, {"starting_gold": 5000}, soldiers=["Thug"])
    define(library=band.warband.revision.library, kind=KINDS["items"], values={"name": "Pebble"})
    return band


def test_what_cannot_be_bought_says_why(rich):
    for item, words in [
        ("Inn", "The Inn is a base. Move into it instead."),
        ("Kennel", "Resources need a base."),
        ("Pebble", "Pebble is never for sale."),
        (
            "Crow Roost",
            "Crow Roost is from Thaw of the Lich Lord, which the house rules have not switched on.",
        ),
    ]:
        with refused(words):
            rich.do(buy, item=item)
    with refused("That is no longer on offer."):
        rich.do(buy_offer, offer="gone")


def test_what_cannot_be_sold_says_why(rich):
    orb, pebble = rich.give("Orb of Power (8)"), rich.give("Pebble")
    rich.do(mark_used, item=orb.pk, count=8)
    for item, words in [
        (orb.pk, "Orb of Power (8) is empty, so it cannot be sold."),
        (pebble.pk, "Pebble cannot be sold."),
        ("gone", "The warband does not have that item."),
    ]:
        with refused(words):
            rich.do(sell, item=item)


def test_what_cannot_be_carried_says_why(rich):
    grimoire, stone = rich.give("Grimoire of Imp"), rich.give("Fate Stone", to="wizard")
    rich.cast("Raise Zombie", 20)
    with refused("A grimoire stays in the vault."):
        rich.carry(grimoire, "wizard")
    with refused(f"{rich.card('Zombie').name} cannot carry items."):
        rich.carry(stone, "Zombie")
    state = rich.state
    assert cannot_carry(state, state.wizard, state.item(stone.pk)) == "Morwen already carries this."
    with refused("A soldier's ordinary gear comes with the job, and cannot be changed."):
        rich.do(choose_gear, figure=state.soldiers[0].pk, gear=["Bow"])
    with refused("“Lance” is not ordinary gear. Choose from Staff, … and Mail Armour."):
        rich.do(choose_gear, figure=state.wizard.pk, gear=["Lance"])


def test_an_item_is_used_only_as_often_as_it_can_be(rich):
    orb, potion, stone = map(rich.give, ("Orb of Power (8)", "Potion of Healing", "Fate Stone"))
    check_between(
        lambda n: rich.do(mark_used, item=orb.pk, count=n),
        0,
        8,
        "The uses of Orb of Power (8) must be from 0 to 8.",
    )
    check_most(
        lambda n: rich.do(mark_used, item=potion.pk, count=n),
        1,
        "The uses of Potion of Healing must be from 0 to 1.",
    )
    with refused("Fate Stone does not run out."):
        rich.do(mark_used, item=stone.pk)
    with refused("Fate Stone has no valid target."):
        rich.do(use_item, item=stone.pk)


def test_armour_stops_at_the_highest_that_the_rules_allow(rich):
    rich.house_rules(max_armour=12)
    armour = []
    for item in ("Ring of Protection", "Cloak of Protection", "Ring of Protection"):
        rich.give(item, to="wizard")
        armour.append(rich.stats("wizard")[3])
    assert armour == [11, 12, 12]


def test_a_move_to_another_base_says_why_it_is_closed(band):
    band.adjust(gold=100, add_item="Inn")
    band.do(hire_soldier, kind="Thug")
    for location, words in [
        ("Kennel", "Kennel is not a base."),
        ("Inn", "This is your base."),
        ("Crypt", "With that base the warband could have only 8 soldiers. Dismiss one first."),
    ]:
        with refused(words):
            band.do(move_to_base, location=location)
    band.house_rules(may_change_base=False)
    with refused("These rules do not let a warband change its base."):
        band.do(move_to_base, location="Crypt")
