import pytest
from playwright.sync_api import expect

from tests.books.post_game import THAW
from tests.support import found

pytestmark = [pytest.mark.browser, pytest.mark.slow]


def test_the_shop_is_searched_as_the_player_types(phone, owner):
    band = found(owner, {"books": [THAW]})
    band.adjust(gold=1000)
    page = phone(owner)
    page.goto(band.url("shop"))
    page.get_by_role("searchbox").fill("rose")
    expect(page.get_by_text("Magic weapons")).to_have_count(0)
    page.get_by_role("button", name="Crystal Rose").click()
    expect(page.get_by_text("Bought Crystal Rose")).to_be_visible()
