"""The roster on a phone."""

import pytest
from playwright.sync_api import expect

from warbands.services.settings import share

pytestmark = [pytest.mark.browser, pytest.mark.slow]


def test_each_part_is_one_tap_away_with_no_script(phone, band):
    page = phone(java_script_enabled=False)
    page.goto(share(warband=band.warband))
    bar = page.get_by_role("navigation", name="On this page")
    for link, heading in ("Vault", "Vault"), ("Figures", "Spellcasters"), ("Spells", "Spells"):
        expect(bar).to_be_in_viewport(ratio=1)
        bar.get_by_role("link", name=link).click()
        expect(page.get_by_role("heading", name=heading, exact=True)).to_be_in_viewport()


def test_the_roster_and_vault_fit_a_small_phone_with_text_at_twice_the_size(phone, owner, band):
    band.play(1500, down={"wizard": [3, 8], "Thief": [1]}, treasure=[None])
    band.give("Crossbow (+2 Damage)", to="Crossbowman")
    band.give("Potion of Invulnerability")
    page = phone(owner, width=360)
    for name in "roster", "vault":
        page.goto(band.url(name))
        page.evaluate("document.documentElement.style.fontSize = '200%'")
        page.locator("main details").evaluate_all("all => all.forEach((each) => { each.open = true })")
        assert page.locator("main").evaluate("main => main.scrollWidth") <= 360
