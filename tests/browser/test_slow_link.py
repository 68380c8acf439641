"""A tap that is waiting for its answer shows that it was noticed."""

import pytest

pytestmark = [pytest.mark.browser, pytest.mark.slow]

BAR = "getComputedStyle(document.body, '::before').animationName"


def test_a_bar_shows_while_a_fragment_or_a_form_is_on_its_way(phone, owner):
    page, held = phone(owner), []
    page.goto("/warbands/new/")
    assert page.evaluate(BAR) == "none"

    page.route("**/warbands/new/", lambda route: held.append(route))
    page.get_by_text("Witch", exact=True).first.click()
    page.locator(".htmx-request").wait_for()
    assert page.evaluate(BAR) == "waiting"
    while not held:
        page.wait_for_timeout(20)
    held.pop().continue_()
    page.get_by_text("Pick 3 from your own school").wait_for()
    assert page.evaluate(BAR) == "none"

    # An answer of 204 leaves the page in place, as if it were still waiting.
    page.route(lambda url: "/warbands/new/" in url, lambda route: route.fulfill(status=204))
    page.get_by_role("button", name="Found warband").click()
    assert page.evaluate(BAR) == "waiting"
