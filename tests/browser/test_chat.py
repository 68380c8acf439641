import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from campaigns.models import EventKind, Webhook
from campaigns.season._news import announce
from frostledger._server import sender
from tests.browser.test_every_page import WCAG
from tests.campaigns.chat.stand_in import StandIn, answer

pytestmark = [pytest.mark.browser, pytest.mark.slow]


def test_an_organiser_watches_a_test_fail_and_is_led_to_a_new_address(phone, campaign, organiser, settings):
    page = phone(organiser, width=360)
    page.goto(f"/campaigns/{campaign.pk}/chat/")
    with StandIn() as service:
        settings.CHAT_HOSTS, service.answers = [service.origin], [answer(404)]
        page.get_by_label("Webhook address").fill(service.discord)
        page.get_by_role("button", name="Connect").click()
        page.get_by_role("button", name="Send a test").click()
        expect(page.get_by_text("Waiting", exact=True)).to_be_visible()
        announce(campaign, EventKind.NOTICE, "W" * 200)
        sender.send_next(Webhook.objects.get().pk)
    page.get_by_role("link", name="Paste a new address").click()  # drawn without a reload
    expect(page.get_by_label("Webhook address")).to_be_in_viewport()
    assert not page.evaluate("document.documentElement.scrollWidth > innerWidth")
    assert Axe().run(page, options=WCAG).response["violations"] == []
