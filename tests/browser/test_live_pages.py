"""Live pages on a bad connection."""

import re

import pytest
from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from tests.support import found, signed_in

pytestmark = [pytest.mark.browser, pytest.mark.slow]

PATIENCE_MS = 8000
TAPS = "**/table/"
POLLS = re.compile(r"since=")
MOVE = "One element or group"
# What Safari 15 lacks. Its FormData also ignores a second argument.
OLD_SAFARI = """
delete AbortSignal.timeout; delete SubmitEvent.prototype.submitter; delete window.structuredClone;
window.FormData = class extends FormData { constructor(form) { super(form); } };
"""
# Holds back each answer, whichever way it was asked for.
DELAY = """
const [ask, post] = [fetch, XMLHttpRequest.prototype.send];
window.fetch = (...sent) => ask(...sent).then((answer) => new Promise((go) => setTimeout(go, 600, answer)));
XMLHttpRequest.prototype.send = function (body) {
  setTimeout(() => this.readyState === 1 && post.call(this, body), 600);
};
"""


def button(page, name):
    return page.get_by_role("button", name=name).first


def expect_trouble(page, words):
    expect(page.get_by_role("alert").filter(has_text=words)).to_be_visible()


def expect_cas(page, words):
    expect(page.locator(".cas").first).to_have_text(words)


def hang_once(page, address):
    """Gives a list, which holds the request's route once it is made."""
    hung = []
    page.route(address, lambda route: route.fallback() if hung else hung.append(route))
    return hung


def wait_for(page, hung):
    for _ in range(200):
        if hung:
            return
        page.wait_for_timeout(50)
    pytest.fail("The request was never made.")


def lose_the_answer(route):
    route.fetch()
    route.abort()


@pytest.fixture
def battle(war):
    war.tap(battle := war.battle(), "begin", side="attacker")
    return battle


@pytest.fixture
def table(phone, battle, owner):
    page = phone(owner)
    page.clock.install()
    page.goto(f"{battle.get_absolute_url()}table/")
    return page


def test_a_hung_poll_or_tap_is_given_up_on(table, war, battle):
    wait_for(table, hang_once(table, POLLS))
    war.tap(battle, "spend", side="attacker", use="move")
    table.clock.fast_forward(PATIENCE_MS)
    expect_trouble(table, "cannot be reached")
    expect_cas(table, "3 CAs")

    hang_once(table, TAPS)
    button(table, MOVE).click()
    button(table, "100 paces").click()
    expect_trouble(table, "Sending 2 taps")
    table.clock.fast_forward(PATIENCE_MS)
    expect_cas(table, "1 CA")


def test_a_tap_is_booked_once_through_a_502_a_lost_answer_and_time_offline(table, phone, battle):
    table.route(TAPS, lose_the_answer, times=1)
    table.route(TAPS, lambda route: route.fulfill(status=502), times=1)
    button(table, MOVE).click()
    expect_trouble(table, "1 tap is waiting")
    table.wait_for_event("requestfailed")
    table.context.set_offline(True)
    button(table, "100 paces").click()
    expect_trouble(table, "2 taps are waiting")
    table.context.set_offline(False)
    expect(table.get_by_role("alert")).to_have_count(0)
    expect_cas(table, "2 CAs")
    assert battle.taps.count() == 3
    phone.faults.remove(table.url)


def test_a_double_tap_is_booked_once_on_an_old_iphone(table, battle):
    table.add_init_script(OLD_SAFARI)
    table.reload()
    button(table, MOVE).dblclick(delay=60)
    button(table, "End the bound").click()
    expect(table.get_by_text("It is the bound of South")).to_be_visible()
    expect_cas(table, "3 CAs")


def test_the_battle_page_waits_for_a_sign_in_and_says_when_its_battle_is_gone(table, battle, owner):
    Session.objects.all().delete()
    button(table, MOVE).click()
    expect_trouble(table, "You have been signed out")
    # Signing in changes the CSRF secret too.
    cookies = {"sessionid": signed_in(owner).cookies["sessionid"].value, "csrftoken": "a" * 32}
    site = table.evaluate("location.origin")
    table.context.add_cookies(
        [{"name": name, "value": value, "url": site} for name, value in cookies.items()]
    )
    expect_cas(table, "3 CAs")

    battle.delete()
    expect_trouble(table, "This battle has been removed")
    expect(button(table, MOVE)).to_be_hidden()


def test_a_refused_tap_is_told_and_holds_up_no_other(table, war, battle):
    type(battle).objects.update(one_phone=True)
    war.tap(battle, "end_bound", side="attacker")
    expect(button(table, "End the bound")).to_have_attribute("value", "defender")
    table.context.set_offline(True)
    type(battle).objects.update(one_phone=False)
    button(table, MOVE).click()
    table.locator("#attacker-element-1").click()
    table.context.set_offline(False)
    expect(table.locator("#attacker-element-1")).to_have_attribute("aria-pressed", "true")
    expect_trouble(table, "That is for the other player's phone")


def test_the_builder_loses_no_taps_or_letters_on_a_slow_connection(phone):
    page = phone()
    page.add_init_script(DELAY)
    page.goto("/armies/new/")
    more = page.get_by_role("button", name="More: Blades", exact=True)
    page.get_by_label("Army's name").fill("Host")
    for _ in range(4):
        more.click(delay=250)
    expect(page.locator(".element")).to_have_count(4)
    more.click()
    page.get_by_label("A name for Blades 1").press_sequentially("The Old Guard", delay=100)
    page.locator(".chip", has_text="General").first.click()
    expect(page.locator("#verdict")).to_contain_text("A legal army")
    expect(page.locator(".element")).to_have_count(5)
    expect(page.get_by_label("A name for Blades 1")).to_have_value("The Old Guard")

    page.get_by_label("A name for Blades 5").fill("Rearguard")
    page.get_by_role("button", name="Fewer: Blades", exact=True).click()
    expect(page.locator(".element")).to_have_count(4)
    expect(page.get_by_label("A name for Blades 4")).to_have_value("Rearguard")


def test_a_search_is_tried_again_and_says_so(phone):
    page = phone()
    page.goto("/spells/")
    page.route("**/spells/?*", lambda route: route.fulfill(status=502), times=1)
    page.locator("[name=q]").fill("bone dart")
    expect_trouble(page, "cannot be reached")
    expect(page.locator("#found")).to_contain_text("1 spell,")
    expect(page.get_by_role("alert")).to_have_count(0)
    phone.faults.pop()


def test_the_builder_catches_up_after_time_offline(phone):
    page = phone()
    page.goto("/armies/new/")
    page.context.set_offline(True)
    page.get_by_role("button", name="More: Blades", exact=True).click(click_count=3)
    expect_trouble(page, "cannot be reached")
    page.context.set_offline(False)
    expect(page.locator(".element")).to_have_count(3)
    expect(page.get_by_role("alert")).to_have_count(0)
    page.reload()
    expect(page.locator(".element")).to_have_count(3)


def test_a_late_answer_is_not_drawn_over_a_die_typed_since(phone, band):
    page = phone(band.warband.owner)
    page.goto(band.url("post_game"))
    page.get_by_label("Tam Apprentice").check()
    dice = page.get_by_role("group", name="Dice for Tam")
    first, second = dice.get_by_role("textbox").first, dice.get_by_role("textbox").nth(1)
    first.fill("3")
    expect(second).to_be_visible()
    late = hang_once(page, "**/games/new/?*")
    first.fill("4")
    wait_for(page, late)
    # With its own request still to come, as when the answer beats the pause after a key.
    second.evaluate("box => box.addEventListener('htmx:confirm', (event) => event.preventDefault())")
    second.fill("1")
    with page.expect_response(re.compile(r"=4&.*=1(&|$)")):
        late[0].continue_()
    expect(dice.get_by_role("status").first).to_be_visible()
    expect(second).to_have_value("1")
    expect(second).to_be_focused()


def test_a_hung_redraw_of_the_founding_page_is_asked_for_again(phone, owner):
    page = phone(owner)
    page.goto("/warbands/new/?edition=2")
    page.evaluate("htmx.config.timeout /= 4")
    hang_once(page, "**/warbands/new/*")
    page.locator(".school-choice", has_text="Witch").click()
    expect_trouble(page, "cannot be reached")
    expect(page.locator("#spells .school-witch")).to_be_visible(timeout=PATIENCE_MS * 2)
    expect(page.get_by_role("alert")).to_have_count(0)


def test_soldiers_are_reordered_with_no_connection(phone, owner):
    band = found(owner, soldiers=["Thug", "Thief", "Archer"])
    page = phone(owner)
    page.goto(band.url("reorder"))
    names = page.locator("#order strong")
    first, second, third = names.all_text_contents()
    page.context.set_offline(True)
    for move in (f"{third} up", f"{third} up", f"{first} down"):
        button(page, f"Move {move}").click()
    expect(button(page, f"Move {third} up")).to_be_disabled()
    page.context.set_offline(False)
    button(page, "Save the order").click()
    page.wait_for_url(f"**{band.warband.get_absolute_url()}")
    page.goto(band.url("reorder"))
    expect(names).to_have_text([third, second, first])


def test_the_address_catches_up_when_safari_refuses_a_change(phone):
    page = phone()
    page.goto("/convert/")
    page.evaluate("() => { history.replaceState = () => { throw new Error('SecurityError') } }")
    page.locator("[name=amount]").fill("1500")
    expect(page.locator("#answer")).to_contain_text("18")
    page.evaluate("delete history.replaceState")
    expect(page).to_have_url(re.compile("amount=1500"))


def test_reload_and_back_keep_a_tools_form_and_its_results(phone, band, owner):
    page = phone(owner)
    for path, field, typed, results in [
        ("/odds/", ".stepper input", "7", "#headline"),
        ("/spells/", "[name=q]", "bone dart", "#found"),
        ("/convert/", "[name=amount]", "1500", "#answer"),
        ("/reference/", "[name=q]", "thug", "#found"),
        (band.url("numbers"), "[name=q]", "thug", "#found"),
    ]:
        page.goto(path)
        box, shown = page.locator(field).first, page.locator(results)
        before = shown.text_content()
        box.fill(typed)
        expect(shown).not_to_have_text(before)
        after = shown.text_content()
        page.goto("/")
        for come_back in (page.go_back, page.reload):
            come_back()
            expect(box).to_have_value(typed)
            expect(shown).to_have_text(after)
