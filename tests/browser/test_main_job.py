import pytest
from playwright.sync_api import expect

from tests.support import PASSWORD, pdf_pages
from warbands.models import Warband

pytestmark = pytest.mark.browser


def button(page, name):
    return page.get_by_role("button", name=name)


def test_from_a_first_visit_to_the_printed_sheet(phone):
    page = phone()
    page.goto("/warbands/new/")
    page.get_by_role("link", name="Use the example").click()
    expect(page.locator(".action-bar")).to_contain_text("0 gc left")
    button(page, "Found warband").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("The Pale Hand")
    page.get_by_role("link", name="Sign up to keep it").click()
    page.get_by_label("Username").fill("newcomer")
    for field in page.locator("[type=password]").all():
        field.fill(PASSWORD)
    button(page, "Sign up").click()
    expect(page.get_by_text("The Pale Hand is now in your account.")).to_be_visible()
    Warband.objects.update(dice_seed="seed")

    post_game = [
        page.get_by_role("link", name="Record a game"),
        page.get_by_role("checkbox", name="Tracker"),
        page.get_by_role("checkbox", name="War Hound"),
        button(page, "Next"),
        *[button(page, "More: Spells cast")] * 4,
        *[button(page, "More: Treasures recovered")] * 2,
        button(page, "More: Enemy apprentices"),  # so that there is experience for two levels
    ]
    rest = [
        button(page, "Next"),
        button(page, "Next"),
        button(page, "Confirm"),
        page.get_by_role("link", name="2 levels to spend"),
        button(page, "Fight +2 to +3"),
        button(page, "Leap Casts on 9 (was 10), 60%"),
    ]
    for target in post_game:
        target.click()
    expect(page.locator(".action-bar")).to_contain_text("+220 XP")
    for target in rest:
        target.click()
    assert len(post_game + rest) <= 20

    page.get_by_role("link", name="Back to the roster").click()
    link = page.get_by_role("link", name="PDF sheet, A4").get_attribute("href")
    sheet = " ".join(pdf_pages(page.request.get(link).body()))
    assert "Leap Summoner 9 11" in sheet
    warband = Warband.objects.get()
    assert (warband.level, warband.xp_earned, warband.games_played) == (2, 220, 1)


@pytest.mark.slow
def test_the_founding_page_counts_as_you_pick(phone, owner):
    page = phone(owner)
    page.goto("/warbands/new/")
    page.locator(".school-choice", has_text="Witch").click()
    for spell in ("Curse", "Familiar", "Fog"):
        page.get_by_role("checkbox", name=spell).first.check()
    expect(page.get_by_role("checkbox", name="Mud")).to_be_disabled()
    for _ in range(3):
        button(page, "More: Knight").click()
    page.reload()
    expect(button(page, "More: Thug")).to_be_disabled()
    expect(page.locator(".action-bar")).to_contain_text("0 gc left3 of 7 spells · 3 of 8 soldiers")
    button(page, "Found warband").click()
    expect(page.get_by_role("alert").first).to_contain_text("none from Enchanter, Necromancer or Summoner")
    expect(page.get_by_label("Knight", exact=True)).to_have_value("3")


@pytest.mark.slow
def test_typed_dice_lead_through_the_sub_tables(phone, band):
    page = phone(band.by)
    page.goto(band.url("post_game"))
    button(page, "Next").click()
    button(page, "More: Treasures recovered").click()
    button(page, "Next").click()
    for label, roll in (("Treasure", "13"), ("Spell row", "4"), ("Spell column", "7")):
        page.get_by_role("textbox", name=label, exact=True).press_sequentially(
            roll, delay=400 * (len(roll) - 1)
        )
    expect(page.locator(".outcome")).to_have_text("20 gc and Grimoire of Imp")
    button(page, "Next").click()
    expect(button(page, "Confirm")).to_be_visible()  # going back mid-navigation is an error
    page.go_back()
    expect(page.locator(".outcome")).to_have_text("20 gc and Grimoire of Imp")
    page.goto(band.url("post_game"))
    page.get_by_role("link", name="Continue where you left off").click()
    expect(page.locator(".outcome")).to_be_visible()
    page.reload()
    button(page, "Next").click()
    button(page, "Confirm").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Played game 1")
    assert band.vault == ["Grimoire of Imp"]


@pytest.mark.slow
def test_a_second_edition_evening(phone, second):
    second.teach("Write Scroll")
    page = phone(second.by)
    page.goto(second.url("roster"))
    page.get_by_role("link", name="Prepare and play").click()
    page.get_by_label("Your roll").first.fill("15")
    button(page, "Cast").first.click()
    expect(page.get_by_role("status")).to_contain_text("(Zombie) joins the warband")
    page.get_by_role("link", name="Record the game").click()
    page.get_by_role("checkbox", name="Morwen").check()
    page.get_by_role("textbox", name="Survival").fill("2")
    page.get_by_role("checkbox", name="Add the wizard's +1").check()
    page.get_by_role("textbox", name="Injury").fill("8")
    expect(page.locator(".outcome")).to_contain_text("Crushed Arm")
    button(page, "Next").click()
    page.get_by_label("Scenario", exact=True).select_option("The Keep")
    page.get_by_role("checkbox", name="The wizard travelled").check()
    expect(page.locator(".action-bar")).to_contain_text("+70 XP")
    button(page, "Next").click()
    page.get_by_role("checkbox", name="Write Scroll Morwen").check()
    page.get_by_role("textbox", name="Needs 16").fill("16")
    expect(page.locator(".outcome:visible")).to_contain_text("Scroll of Bone Dart")
    page.get_by_role("combobox").select_option("Leap")
    expect(page.locator(".outcome:visible")).to_contain_text("Scroll of Leap")
    button(page, "Next").click()
    button(page, "Confirm").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Played game 1: The Keep")
    assert (second.vault, second.stats("wizard")[1], second.roster.summoned) == (["Scroll of Leap"], 1, [])
