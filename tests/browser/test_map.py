import pytest
from playwright.sync_api import expect

from campaigns.kingdoms.models import KingdomsCampaign
from campaigns.kingdoms.realm import Realm

pytestmark = [pytest.mark.browser, pytest.mark.slow]


class Taps:
    """Counts what a finger does. Typing in a box costs the tap that opens it, and a list takes two."""

    def __init__(self, page):
        self.page, self.count = page, 0

    def __call__(self, name, role="link"):
        self.page.get_by_role(role, name=name).first.click()
        self.count += 1

    def type(self, label, text):
        self.page.get_by_label(label).first.fill(text)
        self.count += 1

    def choose(self, label, option):
        self.page.get_by_label(label).select_option(option)
        self.count += 2


def province(page, name):
    return page.locator(f'.map a[aria-label^="{name},"]')


def test_from_nothing_to_a_paired_round_and_a_conquest(phone, organiser, owner, clubmate):
    page = phone(organiser)
    page.goto("/")
    tap = Taps(page)
    tap("Campaigns"), tap("Start a campaign"), tap("Kingdoms")
    tap.type("Campaign's name", "Crowns")
    tap.choose("How many", "2")
    tap("Create the campaign", "button"), tap("Copy", "button")
    invitation = page.get_by_label("Invitation link").input_value()

    north, south = phone(owner), phone(clubmate)
    for player, name in ((north, "North"), (south, "South")):
        player.goto(invitation)
        player.get_by_label("Kingdom's name").fill(name)
        player.get_by_role("radio", name="Orc Army").check()
        player.get_by_role("button", name="Create the kingdom").click()
        expect(player.locator(".notice.success")).to_contain_text("has joined Crowns")

    tap("Plan the first round"), tap("Plan", "button")
    expect(page.locator("main")).to_contain_text("South")
    campaign = KingdomsCampaign.objects.get()
    battle = campaign.battle_rounds.get().battles.get()
    assert tap.count <= 10

    own = campaign.kingdoms.get(name="North")
    prize = Realm(campaign).frontier.open_to(own)[-1]
    north.goto(battle.get_absolute_url())
    north.get_by_role("link", name="Choose on the map").click()
    expect(province(north, prize.name)).not_to_have_attribute("data-colour", own.colour)
    province(north, prize.name).focus()
    north.keyboard.press("Enter")
    north.get_by_role("button", name="Fight South for it").first.click()
    expect(north.locator(".notice.success")).to_contain_text(f"North takes {prize.name} if it wins")

    south.goto(f"{battle.get_absolute_url()}report/")
    south.get_by_label("North, the").check()
    south.get_by_label("The loser conceded").check()
    south.get_by_role("button", name="Send the report").click()
    expect(south.locator("main")).to_contain_text(f"North took {prize.name}")
    south.goto(f"/campaigns/{campaign.pk}/board/")
    expect(province(south, prize.name)).to_have_attribute("data-colour", own.colour)
