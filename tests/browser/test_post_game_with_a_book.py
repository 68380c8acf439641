"""A post-game after a scenario of Thaw of the Lich Lord, on a phone."""

import pytest
from playwright.sync_api import expect

from tests.books.post_game import THAW
from tests.support import found

pytestmark = [pytest.mark.browser, pytest.mark.slow]


def test_a_rose_an_unknown_award_the_books_table_and_a_broken_scroll(phone, owner):
    band = found(owner, {"books": [THAW]}, soldiers=["Thug", "Thief"])
    band.give("Crystal Rose", to="apprentice")
    band.give("Ivory Scroll (Fog)", to="wizard")
    band.teach("Lichdom")
    page = phone(owner)

    def onwards():
        page.get_by_role("button", name="Next").click()

    page.goto(band.url("post_game"))
    page.get_by_label("Tam Apprentice").check()
    dice = page.get_by_role("group", name="Dice for Tam")
    dice.get_by_label("Survival").fill("1")
    dice.get_by_label("Crystal Rose").check()
    dice.get_by_label("Re-roll").fill("20")
    expect(dice).to_contain_text("full recovery")
    onwards()
    page.get_by_role("checkbox", name="Ivory Scroll").check()
    onwards()
    page.get_by_label("Scenario", exact=True).select_option(label="3. Loot the Cart")
    page.get_by_role("textbox", name="Cultists and ghouls killed", exact=True).fill("3")
    page.get_by_role("textbox", name="Treasure").first.fill("2")
    onwards()
    expect(page.get_by_text("Enter it from your book")).to_be_visible()
    page.get_by_label("Experience for each").fill("5")
    expect(page.locator("#running-total")).to_contain_text("+115 XP")
    onwards()
    page.get_by_role("checkbox", name="Lichdom").check()
    expect(page.get_by_text("Failing does harm.")).to_be_visible()
    page.get_by_label("Needs 20").fill("20")
    expect(page.get_by_role("status").filter(has_text="gains Lich")).to_be_visible()
    onwards()
    dice = page.get_by_role("group", name="Dice for Treasure 1")
    dice.get_by_label("Table").select_option(label="Lich Lord treasure (1 a game)")
    dice.get_by_role("textbox", name="Lich Lord treasure").fill("17")
    expect(dice).to_contain_text("Book of the Rangifer")
    onwards()
    page.get_by_label("Breaks on 19 to 20").fill("19")
    expect(page.get_by_role("status").filter(has_text="and breaks")).to_be_visible()
    onwards()
    page.get_by_role("button", name="Confirm").click()
    expect(page.get_by_role("heading", name="Played game 1: Loot the Cart")).to_be_visible()
    assert (band.card("wizard").statuses, band.card("wizard").items, band.card("Tam").items) == (
        ["Lich"],
        [],
        [],
    )
    assert ("Book of the Rangifer" in band.vault, band.warband.xp_banked) == (True, 115)
