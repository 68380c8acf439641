import json

import pytest
from playwright.sync_api import expect

from tests.warbands.moving.support import keeper_file

pytestmark = pytest.mark.browser


def test_a_sheet_survives_reload_and_back_and_its_slips_are_mended(phone, owner):
    page = phone(owner)
    page.goto("/warbands/")
    page.locator("main a[href='/warbands/import/']").first.click()
    page.get_by_role("link", name="Type in a warband").click()
    typed = {"name": "Ember Company", "spell1_name": "Bannish", "soldier1_type": "Man-at-arms WOUNDED"}
    typed |= {
        "wizard_items": "Staff, Orb of Power (5), Moon Lantern, lich",
        "vault": "Ring of Wil\nFate Stone",
    }
    for name, text in typed.items():
        page.fill(f"[name={name}]", text)
    page.select_option("[name=school]", "Necromancer")
    page.reload()
    page.get_by_role("button", name="Preview").click()
    expect(page.get_by_text("Did you mean?")).to_be_visible()
    page.go_back()
    assert {name: page.input_value(f"[name={name}]") for name in typed} == typed
    page.press("[name=name]", "Enter")
    page.get_by_role("button", name="Banish", exact=True).click()
    expect(page.get_by_role("button", name="Banish", pressed=True)).to_be_visible()
    page.get_by_role("button", name="Ring of Will", exact=True).click()
    expect(page.get_by_role("button", pressed=True)).to_have_count(2)
    page.get_by_role("button", name="Import").click()
    expect(page.get_by_text("Imported Ember Company")).to_be_visible()
    for text in ("Banish", "Ring of Will", "5 left"):
        expect(page.get_by_role("main")).to_contain_text(text)


def test_a_keeper_file_is_previewed_with_its_books_and_questions(phone, owner):
    document = keeper_file(vault_items=["Crystal Rse"], supply_points=8)
    document["wizard"] |= {"state": {"kind": "lich"}, "mutations": [{"number": 3, "name": "Prehensile Feet"}]}
    page = phone(owner, width=1200)
    page.goto("/warbands/")
    page.locator("main a[href='/warbands/import/']").first.click()
    file = {"name": "a.warbands", "mimeType": "application/json", "buffer": json.dumps(document).encode()}
    page.set_input_files("[name=file]", file)
    page.get_by_role("button", name="Preview").click()
    expect(page.get_by_text("Grave Mutations, Thaw of the Lich Lord")).to_be_visible()
    page.fill("[name=games_played]", "7")
    page.get_by_role("button", name="Crystal Rose", exact=True).click()
    expect(page.get_by_role("button", pressed=True)).to_have_text("Crystal Rose")
    page.get_by_role("button", name="Import").click()
    expect(page.get_by_text("Imported Les Égarés")).to_be_visible()
    expect(page.get_by_role("main")).to_contain_text("Crystal Rose")
    assert owner.warbands.get().games_played == 7
