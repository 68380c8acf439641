"""One paper sheet, typed in by an organiser. A tap is a press on a link, button or box; typing is not."""

import pytest
from playwright.sync_api import expect

from tests.warbands.test_paper_sheets import Night

pytestmark = [pytest.mark.browser, pytest.mark.slow]

# Two figures went down, and there are three tallies and two treasures.
SURVIVAL = {4: ["2"], 9: ["12"]}
TALLIES = {"spell_cast": "4", "treasure_recovered": "2", "soldier_killed": "1"}
TREASURE = {1: ["13", "4", "7"], 2: ["2", "9"]}


class Finger:
    def __init__(self, page):
        self.page, self.taps = page, 0

    def tap(self, selector, text=None):
        self.taps += 1
        self.page.locator(selector).first.click()
        if text:
            self.page.keyboard.type(text)

    def press(self, name, role="button"):
        self.taps += 1
        self.page.get_by_role(role, name=name).first.click()
        self.page.wait_for_load_state()


def through_the_post_game(finger, band):
    """From this warband's first page, until the game is booked."""
    for number, rolls in SURVIVAL.items():
        finger.tap(f"[name=down][value='{number}']")
        finger.tap(f"#survival-{number}-die-1", rolls[0])
    finger.press("Next")
    for key, count in TALLIES.items():
        finger.tap(f"[name=tally-{key}]", count)
    finger.press("Next")
    for token, rolls in TREASURE.items():
        for place, roll in enumerate(rolls, 1):
            finger.tap(f"#treasure-1-{token}-die-{place}", roll)
    finger.press("Next")
    finger.press("Confirm")
    expect(finger.page.get_by_role("heading", level=1)).to_contain_text("Played game 1")


def test_a_sheet_takes_half_the_taps_of_the_post_game(phone, organiser):
    night = Night(organiser)
    page = phone(organiser)
    page.goto(f"{night.bands[0].url('post_game')}?game={night.games[0].pk}")
    guided = Finger(page)
    through_the_post_game(guided, night.bands[0])
    guided.press("See the game's result", "link")
    guided.press("Record the post-game", "link")

    page.goto(night.url(1))
    sheet = Finger(page)
    for number, rolls in SURVIVAL.items():
        sheet.tap(f"#box-survival-{number}", " ".join(rolls))
    for key, count in TALLIES.items():
        sheet.tap(f"[name=tally-{key}]", count)
    for token, rolls in TREASURE.items():
        sheet.tap(f"#box-treasure-{token}", " ".join(rolls))
    expect(page.locator("#box-treasure-1-note")).to_contain_text("Grimoire of Imp")
    sheet.press("Save and next")
    expect(page.get_by_role("heading", level=1)).to_have_text("C")

    first, second = ((band.warband.gold, band.warband.xp_earned, band.vault) for band in night.bands[:2])
    assert first == second
    assert (guided.taps, sheet.taps) == (18, 8)


def test_a_sheet_answers_as_it_is_typed_and_survives_a_reload(phone, organiser):
    night = Night(organiser)
    page = phone(organiser)
    page.goto(night.url(0))
    page.fill("#box-survival-1", "badly wounded")
    page.get_by_label("Pay 100 gc").check()
    expect(page.locator("#box-survival-1-note")).to_contain_text("pays to be fit")
    page.fill("#box-survival-4", "x")
    page.get_by_label("Let the site roll").check()
    expect(page.locator("#box-survival-4-note")).to_contain_text("the site's dice")
    page.reload()
    page.get_by_role("button", name="Save and next").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("B")
    assert night.bands[0].warband.gold == -100


def test_the_post_game_swaps_its_dice_for_an_outcome(phone, band):
    page = phone(band.by)
    page.goto(band.url("post_game"))
    page.get_by_role("checkbox", name="Tracker").check()
    page.fill("#survival-9-die-1", "20")
    page.fill("[name=survival-9-outcome]", "dead")
    expect(page.locator("#survival-9")).to_contain_text("is dead")
    page.fill("[name=survival-9-outcome]", "")
    expect(page.locator("#survival-9")).to_contain_text("full recovery")
