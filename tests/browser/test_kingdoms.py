import pytest
from playwright.sync_api import expect

pytestmark = [pytest.mark.browser, pytest.mark.slow]

DOUBLE_TAP_MS = 300


def tap(page, name, role="button"):
    """On the battle page it takes its time, or two taps in one place would be a double tap."""
    page.get_by_role(role, name=name).first.click(delay=DOUBLE_TAP_MS * page.url.endswith("/table/"))


def muster(page, war, **counts):
    page.goto(war.url())
    tap(page, "Muster your army", "link")
    for name, count in counts.items():
        for _ in range(count):
            page.get_by_role("button", name=f"More: {name}", exact=True).click()
    expect(page.locator(".element")).to_have_count(sum(counts.values()))
    expect(page.locator("#verdict")).to_contain_text("needs a general")
    page.locator(".chip", has_text="General").first.click()
    expect(page.locator("#verdict")).to_contain_text("A legal army")
    tap(page, "Muster")
    expect(page.locator(".notice.success")).to_contain_text("is mustered")


def test_two_players_muster_bid_in_secret_and_report(phone, war, owner, clubmate):
    war.territory("Vale", "South")
    war.round(pair_kingdoms=False)
    war.battle(round=1, territory="Vale", wager=250, choices=None)
    north, south = phone(owner), phone(clubmate)
    muster(north, war, Blades=2, Knights=1)
    muster(south, war, Spears=2, Hordes=2)
    north.reload()
    for page in (north, south):
        tap(page, "Start the battle", "link")

    tap(south, "South")
    tap(south, "One element or group")
    tap(south, "End the bound, saving 3 CAs")
    expect(north.locator(".cas")).to_have_text(["4 CAs", "3 CAs"])
    north.get_by_text("Fight a combat").click()
    north.get_by_label("The element of North").select_option(index=2)
    north.get_by_label("The element of South").select_option(index=1)
    tap(north, "Fewer: Tactical factors of South")
    tap(north, "Start bidding")
    tap(north, "+2")
    expect(south.locator(".duel")).to_contain_text("Bid sealed")
    expect(south.locator(".total")).to_have_text(["Total 5", "Total 4"])
    expect(south.locator(".cas")).to_have_text(["4 CAs", "3 CAs"])
    tap(south, "+1")
    expect(north.locator(".total")).to_have_text(["Total 7", "Total 5"])
    north.get_by_label("The die of North").fill("6")
    north.get_by_label("The die of South").fill("1")
    tap(north, "Roll")
    tap(north, "+1")
    tap(south, "+1")
    expect(north.locator(".answer")).to_contain_text("Spears 1: doubled")
    expect(north.locator(".total")).to_have_text(["Total 14", "Total 7"])
    tap(north, "Finish the combat")

    expect(south.locator("#table")).to_contain_text("South is beaten")
    tap(south, "Report the battle", "link")
    tap(south, "Send the report")
    expect(north.locator(".accent")).to_contain_text("North took Vale")
    tap(north, "See the standings", "link")
    expect(north.locator("tr.mine")).to_contain_text("1 won, 0 drawn, 0 lost")
    expect(north.locator("tr.mine .num").last).to_have_text("3")
    north.locator("tr.mine a").click()
    expect(north.locator(".totals dd")).to_have_text(["1,250", "100", "1"])


def test_one_phone_is_passed_between_the_bids(phone, war, owner):
    war.engage(battle := war.battle())
    page = phone(owner)
    page.goto(f"{battle.get_absolute_url()}table/")
    tap(page, "Share one phone")
    expect(page.get_by_role("button", name="Use two phones")).to_be_visible()
    tap(page, "+3")
    expect(page.locator(".duel")).to_contain_text("Bid sealed")
    expect(page.locator(".bids")).to_be_hidden()
    page.get_by_text("Pass the phone to South").click()
    tap(page, "+1")
    expect(page.locator(".total")).to_have_text(["Total 8", "Total 6"])


def test_quick_taps_on_a_slow_connection_all_count(phone, war, owner):
    war.tap(battle := war.battle(), "begin", side="attacker")
    page, held = phone(owner), []
    page.goto(f"{battle.get_absolute_url()}table/")
    page.route("**/table/", lambda route: held.append(route), times=1)
    for _ in range(3):
        tap(page, "One element or group")
    held[0].continue_()
    expect(page.locator(".cas").first).to_have_text("1 CA")


def test_an_organiser_corrects_a_battle_and_the_players_choose_a_new_stake(
    phone, war, organiser, owner, stranger
):
    war.found(stranger, "East")
    war.territory("Vale", income=300)
    war.territory("Moor")
    fought = war.report(war.battle(territory="Vale"))
    war.round(pair_kingdoms=False)
    war.battle("East", "North", territory="Vale")

    page = phone(organiser)
    page.goto(fought.get_absolute_url())
    tap(page, "Correct the report", "link")
    page.get_by_label("South, the defender").check()
    page.get_by_label("Reason for the correction").fill("The other way round")
    tap(page, "Preview the correction")
    expect(page.locator("main")).to_contain_text("that Vale paid in round 1 go from North to South")
    tap(page, "Correct the report")
    expect(page.locator("main")).to_contain_text("South took Vale")

    north = phone(owner)
    north.goto(war.url())
    tap(north, "Choose a new stake", "link")
    tap(north, "Choose another stake", "link")
    north.get_by_label("Territory at stake").select_option(label="Moor (unclaimed)")
    tap(north, "Save")
    expect(north.locator("main")).to_contain_text("Moor is proposed in its place")
    assert war.treasuries() == [1000, 1300]
