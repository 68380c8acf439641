"""An organiser corrects a game on a phone."""

import pytest
from playwright.sync_api import expect

pytestmark = [pytest.mark.browser, pytest.mark.slow]


def test_a_death_becomes_an_injury_and_a_soldier_is_revived(phone, band, owner):
    band.give("Elixir of Life", to="apprentice")
    band.give("Ring of Will", to="wizard")
    band.play(down={"wizard": [1], "Tracker": [2]}, treasure=[(), (2, 10)], spell_cast=3)
    page = phone(owner)
    page.goto(band.url("game", 1))
    page.get_by_role("link", name="Correct the report").click()
    dice = page.get_by_role("group", name="Dice for Morwen")
    expect(dice).to_contain_text("is dead")
    dice.get_by_label("Survival").fill("3")
    dice.get_by_label("Injury").fill("1")
    expect(dice).to_contain_text("Lost Toes")
    tracker = page.get_by_role("group", name="Dice for Cobb")
    tracker.get_by_label("Use the Elixir of Life").check()
    expect(tracker.get_by_role("status").last).to_contain_text("lives again")
    page.get_by_role("button", name="Preview").click()
    expect(page.get_by_text("Morwen has Ring of Will")).to_be_visible()
    page.get_by_label("Reason").fill("Read the wrong die")
    page.get_by_label("Reason").press("Enter")
    expect(page.get_by_text("This game has been corrected")).to_be_visible()
    assert (band.card("wizard").injuries[0].name, len(band.state.soldiers)) == ("Lost Toes", 8)
