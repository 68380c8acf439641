"""What must not move, or change its meaning, under a player's finger."""

import pytest
from playwright.sync_api import expect

from campaigns.kingdoms.rules.armies import Trait

pytestmark = [pytest.mark.browser, pytest.mark.slow]


def places_of_the_bids(page):
    return [button.bounding_box() for button in page.locator(".bids button").all()]


def at_the_table(phone, war, user, width=390):
    for kingdom in (war.north, war.south):
        war.list_for(kingdom, traits=[Trait(name="Rally", cost=1)])
    war.engage(battle := war.battle())
    page = phone(user, width=width)
    page.goto(f"{battle.get_absolute_url()}table/")
    return battle, page


@pytest.mark.parametrize("scene", ["at the top", "scrolled to the steps", "after a refusal"])
def test_the_bid_buttons_stay_put_when_the_opponent_seals_a_bid(phone, war, owner, clubmate, scene):
    battle, page = at_the_table(phone, war, clubmate, width=360)
    if scene == "scrolled to the steps":
        page.get_by_text("The latest steps").click()
        page.evaluate("scrollTo({ top: document.body.scrollHeight, behavior: 'instant' })")
    if scene == "after a refusal":
        page.locator(".bids button").last.evaluate("button => { button.value = 9; button.click(); }")
        expect(page.locator("#refusal")).to_contain_text("That costs 9 CAs")
    before = places_of_the_bids(page)
    war.tap(battle, "bid", side="attacker", plus=2, by=owner)
    expect(page.locator(".duel")).to_contain_text("Bid sealed")
    assert len(before) == 5
    assert places_of_the_bids(page) == before


def test_typed_dice_outlast_the_opponents_trait(phone, war, owner, clubmate):
    battle, page = at_the_table(phone, war, clubmate)
    war.tap(battle, "bid", side="attacker", plus=0)
    war.tap(battle, "bid", side="defender", plus=0)
    page.get_by_label("The die of North").fill("6")
    war.tap(battle, "spend", side="attacker", use="trait-0", by=owner)
    expect(page.locator(".cas")).to_have_text(["3 CAs", "4 CAs"])
    expect(page.get_by_label("The die of North")).to_have_value("6")
    page.get_by_role("button", name="Rally").click()
    expect(page.locator(".cas")).to_have_text(["3 CAs", "3 CAs"])


def test_switching_the_unit_converts_a_typed_budget(phone):
    page = phone()
    page.goto("/armies/new/")
    budget, unit = page.locator("#id_budget"), page.get_by_label("The budget's unit")
    budget.fill("1500")
    unit.select_option("hott")
    expect(budget).to_have_value("18")
    budget.fill("19")
    unit.select_option("bgfw")
    expect(budget).to_have_value("1583⅓")
    page.reload()
    expect(page.locator("#both-units")).to_have_text("1,583⅓ points are 19 AP.")
    budget.fill("24")
    unit.select_option("hott")
    expect(page.locator("#both-units")).to_have_text("2,000 points are 24 AP.")


@pytest.mark.parametrize("by_land", [False, True])
def test_a_standings_row_takes_two_lines_on_a_phone(phone, war, owner, organiser, by_land):
    war.rules(rank_by_land=by_land)
    war.found(organiser, "The Most Serene Margraviate of the Eastern Marches", kept_for="Bartholomew " * 4)
    war.report(war.battle(), defender=[1, 2, 4])
    page = phone(owner, width=360)
    page.goto(war.url("standings/"))
    lines = page.locator(".realm .row-link").evaluate_all(
        """links => links.map((link) => [...link.children].filter((line) => line.offsetHeight).map(
            (line) => Math.round(line.offsetHeight / parseFloat(getComputedStyle(line).lineHeight))))"""
    )
    assert lines == [[1, 1]] * 3
    assert page.evaluate("document.documentElement.scrollWidth") == 360
