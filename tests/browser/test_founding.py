import pytest
from playwright.sync_api import expect

from warbands.models import Warband

pytestmark = [pytest.mark.browser, pytest.mark.slow]

SCHOOLS = ("chronomancer", "necromancer", "soothsayer", "witch", "sigilist")


def test_founding_follows_the_books_and_the_school(phone, owner):
    page = phone(owner)
    page.goto("/warbands/new/?edition=2")
    bar = page.locator(".action-bar")
    page.get_by_role("button", name="More: Archer").click()
    page.locator("details.books > summary").click()
    page.get_by_role("checkbox", name="Blood Legacy 2021").check()
    page.get_by_role("checkbox", name="Vampire wizards").check()
    page.locator(".school-choice", has_text="Vampire").click()
    page.get_by_role("button", name="More: Archer").click()  # perhaps during the redraw
    expect(bar).to_contain_text("2 of 9 soldiers")
    expect(bar).to_contain_text("250 gc left")
    page.reload()
    expect(page.get_by_label("Archer", exact=True)).to_have_value("2")
    for school, spells in (("vampire", 3), *((name, 1) for name in SCHOOLS)):
        picks = page.locator(f"#spells .school-{school}")
        picks.evaluate("element => element.open = true")
        for place in range(spells):
            picks.get_by_role("checkbox").nth(place).check()
    page.get_by_role("button", name="Found warband").click()
    expect(page.get_by_text("Founded")).to_be_visible()
    warband = Warband.objects.get()
    assert (warband.school.name, warband.gold, warband.rules.options) == (
        "Vampire",
        250,
        ("Vampire wizards",),
    )


def test_founding_is_short_on_a_phone_and_counts_the_weapons(phone):
    page = phone()
    for query in ("edition=2", "edition=2&fill=example", "edition=1&fill=example", "edition=1"):
        page.goto(f"/warbands/new/?{query}")
        assert page.evaluate("document.documentElement.scrollHeight") <= 2470, query
    page.get_by_text("Apprentice's weapons").click()
    weapons, bar = page.locator("#apprentice_gear"), page.locator(".action-bar")
    weapons.locator("[value='Hand Weapon']").check()
    weapons.locator("[value=Bow]").check()
    expect(bar).to_contain_text("290 gc left")
    weapons.locator("[value=Staff]").uncheck()
    weapons.locator("[value=Crossbow]").check()
    weapons.locator("[value=Dagger]").check()
    expect(weapons.locator("[value=Staff]")).to_be_disabled()
    page.locator(".school-choice", has_text="Witch").click()
    expect(page.locator("#spells .school-witch")).to_be_visible()
    page.reload()
    expect(weapons.locator("summary")).to_contain_text("Hand Weapon, Dagger, Bow, Crossbow")
    expect(bar).to_contain_text("285 gc left")
