"""The map on a phone and by keyboard."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from campaigns.kingdoms.realm import Realm
from campaigns.kingdoms.services import _maps
from campaigns.services.setup import edit_campaign
from tests.browser.test_every_page import WCAG

pytestmark = [pytest.mark.browser, pytest.mark.slow]


def roll(war, players):
    _maps.roll_map(campaign=war.campaign, players=players, seed=1, by=war.organiser)


def province(page, land):
    return page.locator(f'.map a[aria-label^="{land.name},"]')


def test_attacking_for_a_province_is_two_taps(phone, war):
    roll(war, 2)
    war.round()
    land = Realm(war.campaign).frontier.open_to(war.north, war.south)[-1]
    page = phone(war.north.owner, has_touch=True)
    page.goto(war.url("board/"))
    province(page, land).tap()
    card = page.get_by_role("region", name="The chosen province")
    expect(card).to_be_in_viewport(ratio=1)
    expect(card).to_contain_text("Next to")
    card.get_by_role("button", name="Fight South for it").tap()
    expect(page.locator(".map-opening.chosen")).to_have_count(1)
    assert war.north.forces.get().aim == land


def test_zooming_makes_every_name_on_the_largest_map_legible_and_a_drag_is_no_tap(phone, war):
    roll(war, 16)
    page = phone(war.north.owner, width=360)
    page.goto(war.url("board/"))
    expect(page.locator(".map-name").first).to_be_hidden()
    for _ in range(3):
        page.get_by_role("button", name="Zoom in").click()
    expect(page.locator(".map-name").first).to_be_visible()
    assert min(page.locator(".map-name").evaluate_all("all => all.map(name => 10 * name.getCTM().a)")) > 11
    assert page.evaluate("document.documentElement.scrollWidth") == 360

    view = page.locator(".map-view")
    left, top = view.evaluate("view => view.scrollLeft"), view.bounding_box()["y"]
    page.mouse.move(200, top + 150)
    page.mouse.down()
    page.mouse.move(140, top + 150, steps=3)
    page.mouse.up()
    assert view.evaluate("view => view.scrollLeft") == left + 60
    expect(page.locator(".map-card")).to_be_hidden()


def test_the_keyboard_moves_between_provinces_and_opens_and_closes_the_card(phone, war):
    roll(war, 5)
    centre = war.campaign.territories.get(kind="centre")
    page = phone(war.north.owner, width=1280)
    page.goto(war.url("board/"))
    province(page, centre).focus()
    page.keyboard.press("ArrowLeft")
    name = page.locator(":focus").get_attribute("aria-label").split(",")[0]
    assert name != centre.name
    assert page.locator(":focus").bounding_box()["x"] < province(page, centre).bounding_box()["x"]
    page.keyboard.press("Enter")
    expect(page.locator(".map-card:focus .land-name")).to_contain_text(name)
    page.keyboard.press("Escape")
    expect(page.locator(".map-card")).to_be_hidden()
    page.keyboard.press("Shift+Tab")
    expect(page.get_by_role("button", name="Zoom in")).to_be_focused()


def test_without_scripts_a_province_leads_to_its_page(phone, war):
    roll(war, 2)
    land = war.campaign.territories.get(kind="centre")
    page = phone(war.north.owner, java_script_enabled=False)
    page.goto(war.url("board/"))
    expect(page.get_by_role("button", name="Zoom in")).to_be_hidden()
    province(page, land).click()
    assert page.url.endswith(f"/provinces/{land.pk}/")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_pages_with_a_map_are_accessible_and_fit_a_small_phone(phone, war, scheme):
    for number in range(14):
        war.found(war.organiser, "W" * 50 + str(number), kept_for="A guest")
    roll(war, 16)
    war.round()
    land = Realm(war.campaign).frontier.open_to(war.north)[0]
    war.territory("W" * 30, row=land, keep_holder=True)
    edit_campaign(campaign=war.campaign, published=True, shows_season=True)
    page = phone(war.north.owner, width=360, color_scheme=scheme)
    for url in (war.url("board/"), f"/clubs/{war.campaign.public_token}/"):
        page.goto(url)
        province(page, land).press("Enter")
        page.locator(".holdings summary").first.click()
        expect(page.locator(".map-card")).to_contain_text(land.name)
        assert page.evaluate("document.documentElement.scrollWidth") == 360
        violations = Axe().run(page, options=WCAG).response["violations"]
        assert [(each["id"], each["nodes"][0]["html"]) for each in violations] == []
