"""Each way of spending gold, against a purse that is one over, exact and one short."""

from dataclasses import replace

import pytest

from tests.limits import check_least, refused, taken_back
from tests.support import EXAMPLE, found, found_second
from warbands.services.captains import hire_captain
from warbands.services.figures import hire_apprentice, hire_soldier
from warbands.services.founding import found_warband
from warbands.services.house_rules import library_of, new_revision
from warbands.services.items import buy, buy_offer, choose_gear
from warbands.services.overruling import overruling
from warbands.services.preparation import pay_injury_fee


def check_price(band, price, spend):
    for left in (1, 0):
        with taken_back():
            band.adjust(gold=price + left - band.warband.gold)
            spend()
            assert band.warband.gold == left
    with taken_back():
        band.adjust(gold=price - 1 - band.warband.gold)
        with refused(f"That costs {price} gc, and the warband has {price - 1} gc."):
            spend()


@pytest.fixture
def loner(owner):
    return found(owner, {"books": ["Sellsword"], "starting_gold": 5000}, apprentice=None, soldiers=[])


def test_hiring_may_take_the_last_crown(loner):
    check_price(loner, 20, lambda: loner.do(hire_soldier, kind="Thug"))
    check_price(loner, 200, lambda: loner.do(hire_apprentice))
    check_price(loner, 100, lambda: loner.do(hire_captain, bonus="fight", tricks=["Brace", "Dodge"]))


def test_buying_may_take_the_last_crown(loner):
    wizard = loner.state.wizard.pk
    check_price(loner, 50, lambda: loner.do(buy, item="Potion of Healing"))
    check_price(loner, 5, lambda: loner.do(choose_gear, figure=wizard, gear=["Staff", "Dagger"]))
    loner.adjust(add_injury="Niggling Injury")
    check_price(loner, 30, lambda: loner.do(pay_injury_fee, figure=wizard))


def test_the_black_market_may_take_the_last_crown(owner):
    band = found(owner, {"black_market_rolls": 8}, soldiers=[])
    band.play()
    offer = next(offer for offer in band.state.market_offers if offer.price < 1000)
    check_price(band, offer.price, lambda: band.do(buy_offer, offer=offer.pk))


def test_ingredients_may_take_the_last_crown(owner):
    band = found_second(owner)
    band.teach("Brew Potion")
    band.adjust(spell="Brew Potion", spell_by=-5)
    check_price(band, 200, lambda: band.cast("Brew Potion", 20, choice="Shrinking Potion"))


def test_a_founding_may_take_the_last_crown(owner):
    rules = {gold: new_revision(library_of(owner, 1), {"starting_gold": gold}) for gold in (219, 220, 221)}
    check_least(
        lambda gold: found_warband(plan=replace(EXAMPLE, soldiers=["Thug"]), revision=rules[gold], by=owner),
        220,
        "This warband costs 220 gc, and you have 219.",
    )


def test_without_credit_a_wound_is_paid_for_only_from_a_full_purse(owner):
    band = found(owner, {"fee_may_cause_debt": False}, soldiers=[])
    for purse, left, misses in ((101, 1, None), (100, 0, None), (99, 99, 2)):
        with taken_back():
            band.adjust(gold=purse - band.warband.gold)
            band.play(down={"wizard": [5, "pay_fee"]})
            assert (band.warband.gold, band.state.wizard.misses_game) == (left, misses)


def test_only_an_entry_that_broke_a_rule_is_marked_as_overruled(loner):
    loner.adjust(gold=20 - loner.warband.gold)
    with overruling("A gift", warband=loner.warband, by=loner.by):
        for _ in range(2):
            loner.do(hire_soldier, kind="Thug")
    *_, paid, overruled = loner.warband.entries.all()
    assert (paid.overruled, overruled.overruled, loner.warband.gold) == (False, True, -20)
    assert (
        overruled.lines[-1].text == "Overruled “That costs 20 gc, and the warband has 0 gc.” because: A gift"
    )
