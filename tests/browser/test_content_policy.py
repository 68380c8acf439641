"""The pages that others' code draws. The `phone` fixture watches the policy on all the rest."""

import pytest
from playwright.sync_api import expect

from campaigns.services.setup import edit_campaign
from frostledger.accounts.models import User
from warbands.models import SoldierType

pytestmark = [pytest.mark.browser, pytest.mark.slow]


def test_inline_code_is_stopped_and_noticed(phone):
    page = phone()
    page.goto("/")
    page.evaluate("""() => new Promise((resolve) => {
      document.body.append(Object.assign(document.createElement("script"), { text: "window.ran = true" }));
      document.body.setAttribute("style", "color: red");
      setTimeout(resolve, 500);
    })""")
    assert page.evaluate("window.ran") is None
    assert sorted(fault.split()[2] for fault in phone.faults) == ["script-src-elem", "style-src-attr"]
    phone.faults.clear()


def test_the_apis_docs_page_sends_a_request(phone):
    page = phone(width=1280)
    page.set_default_timeout(60_000)  # it draws every route again on each click
    page.goto("/api/v1/docs")
    page.locator('[data-path="/api/v1/armies/elements"]').click()
    page.get_by_role("button", name="Try it out").click()
    page.get_by_role("button", name="Execute").click()
    expect(page.locator(".live-responses-table")).to_contain_text("Blades", timeout=60_000)


def test_the_admin(phone):
    host = User.objects.create_superuser("host")
    page = phone(host, width=1280)
    soldier = SoldierType.objects.first()
    for path in (
        "",
        f"accounts/user/{host.pk}/",
        "accounts/user/add/",
        f"warbands/soldiertype/{soldier.pk}/",
    ):
        assert page.goto(f"/admin/{path}").status == 200
    page.goto("/admin/accounts/user/")
    page.locator("#action-toggle").check()
    page.locator("select[name=action]").select_option("make_reset_links")
    page.get_by_role("button", name="Go").click()
    expect(page.locator(".messagelist")).to_contain_text("/accounts/reset/")


def test_another_site_can_frame_the_standings(phone, campaign, live_server, tmp_path):
    edit_campaign(campaign=campaign, published=True)
    club_site = tmp_path / "club.html"
    club_site.write_text(f'<iframe src="{live_server.url}/clubs/{campaign.public_token}/embed/"></iframe>')
    page = phone()
    page.goto(club_site.as_uri())
    expect(page.frame_locator("iframe").locator("table")).to_contain_text("The Pale Hand")
