import pytest
from playwright.sync_api import expect

from tests.support import found
from warbands.services.settings import set_archived

pytestmark = [pytest.mark.browser, pytest.mark.slow]

SAVED = "async () => (await (await caches.open('rosters')).keys()).map(({ url }) => new URL(url).pathname)"


def save_rosters(page):
    page.context.set_offline(False)
    page.goto("/warbands/")
    expect(page.locator("[data-when-saved]")).to_be_visible()


def test_own_rosters_are_read_offline_and_follow_their_warbands(phone, band, owner):
    other = found(owner, name="The Other Lot")
    page = phone(owner, service_workers="allow")
    save_rosters(page)
    band.adjust(gold=4000)
    other.do(set_archived, archived=True)
    save_rosters(page)
    assert other.url("roster") not in page.evaluate(SAVED)

    page.context.set_offline(True)
    page.goto("/")
    expect(page.locator("h1")).to_have_text("You're offline")
    page.get_by_role("link", name="The Pale Hand").click()
    expect(page.locator("main")).to_contain_text("your saved copy")
    expect(page.locator(".crest")).to_contain_text("4,000")
    expect(page.locator("main")).to_contain_text("Bone Dart")
    assert page.evaluate("[...document.styleSheets].every((sheet) => sheet.cssRules.length)")

    # "Try again" is never answered with the copy, or a slow connection could not get past it.
    page.get_by_role("link", name="Try again").click()
    expect(page.locator("h1")).to_have_text("You're offline")
    page.context.set_offline(False)
    page.get_by_role("link", name="Try again").click()
    expect(page.locator(".crest")).to_contain_text("4,000")
    expect(page.locator("main")).not_to_contain_text("your saved copy")


def test_a_slow_roster_is_waited_for_only_after_a_form(phone, band, owner):
    band.adjust(gold=4000)
    page = phone(owner, service_workers="allow")
    save_rosters(page)
    (worker,) = page.context.service_workers
    worker.evaluate("() => { self.setTimeout = (resolve, delay, saved) => resolve(saved); }")  # no patience

    band.adjust(gold=1)
    page.goto(band.url("journal"))
    page.get_by_role("button", name="Undo").first.evaluate(
        "(button, next) => { button.form.action = `${next}undo/?next=${next}`; }", band.url("roster")
    )
    page.get_by_role("button", name="Undo").first.click()
    expect(page).to_have_url(band.url("roster"))
    expect(page.locator("main .notice.success")).to_be_visible()
    expect(page.locator("main")).not_to_contain_text("your saved copy")

    page.reload()
    expect(page.locator("main")).to_contain_text("your saved copy")


@pytest.mark.parametrize("ending", ["signing out", "running out"])
def test_they_are_forgotten_when_the_sign_in_ends(phone, band, owner, ending):
    page = phone(owner, service_workers="allow")
    save_rosters(page)
    if ending == "signing out":
        page.goto("/accounts/")
        page.get_by_role("button", name="Sign out").click()
    else:
        page.context.clear_cookies()
        page.goto("/odds/")
    page.wait_for_load_state("networkidle")
    assert page.evaluate("caches.keys()") == []
