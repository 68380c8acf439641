"""A club night for seven, from the first In to the gazette."""

import pytest
from playwright.sync_api import expect

from campaigns.season._nights import Night
from tests.campaigns.either import Warbands
from tests.support import pdf_pages

pytestmark = [pytest.mark.browser, pytest.mark.slow]


def press(page, name, role="button"):
    page.get_by_role(role, name=name, exact=True).first.click()


def tick(page, player, answer):
    page.get_by_role("radiogroup", name=player).get_by_label(answer).check()


def test_seven_come_are_paired_report_and_read_the_gazette(phone, organiser):
    club = Warbands(organiser).grow_to(7)
    club.ids["Yew"] = club.enter(organiser, "Yew", kept_for="Paper Player")
    desk = phone(organiser)
    desk.goto(club.url())
    press(desk, "Plan the next round", "link")
    desk.get_by_label("Time").fill("19:30")
    desk.get_by_label("Place").fill("The back room")
    desk.get_by_label("Briefing").fill("Bring **dice**.")
    press(desk, "Ask who is coming")
    round_ = club.campaign.rounds.get()

    ash, gorse = (phone(club.users[name]) for name in ("Ash", "Gorse"))
    for page, answer in ((ash, "In"), (gorse, "Out")):
        page.goto(club.url())
        press(page, answer)
        expect(page.get_by_role("button", name=answer, exact=True)).to_have_attribute("aria-pressed", "true")

    # The register was drawn before those two answered, and must keep what they said.
    for player in ("beech", "cedar", "dogwood", "elm", "Paper Player"):
        tick(desk, player, "In")
    press(desk, "Pair everyone who is here")
    expect(desk.locator(".night-table")).to_have_count(3)
    before = club.tables(round_)

    screen = phone(organiser, width=1280)
    screen.clock.install()
    screen.goto(club.url("tonight/?screen"))
    tick(desk, "fir", "In")
    press(desk, "Fit in latecomers")
    expect(desk.locator(".notice.success")).to_contain_text("fir")
    assert {
        n: [name for name in names if name != "Fir"] for n, names in club.tables(round_).items()
    } == before
    screen.clock.run_for(11_000)
    expect(screen.locator(".night-table .split-line")).to_have_count(7)
    expect(screen.locator("#tables")).not_to_contain_text("gorse")

    ash.goto(club.url())
    expect(ash.locator(".next-game")).to_contain_text("The back room")
    expect(ash.locator(".next-game .table-number")).to_contain_text(str(club.game_of(round_, "Ash").table))
    press(ash, "Open the game", "link")
    press(ash, "Record the post-game", "link")
    expect(ash).to_have_url(f"{ash.url.partition('?')[0]}?game={club.game_of(round_, 'Ash').id}")
    for game, side in Night(round_).owing:
        if side.name != "Yew":
            club.band(side.name).play(meeting=game.id, treasure_recovered=1 + (side == game.sides[0]))

    desk.reload()
    expect(desk.get_by_role("link", name="Enter sheet")).to_have_count(1)
    desk.get_by_role("link", name="Enter sheet of Yew").click()
    desk.fill(
        f"#box-survival-{club.band('Yew').state.figure(club.band('Yew').card('Tracker').id).number}", "dead"
    )
    desk.fill("[name=tally-treasure_recovered]", "3")
    desk.fill("#box-treasure-1", "190 gc and a Potion of Healing")
    expect(desk.locator("#box-treasure-1-note")).to_contain_text("Potion of Healing")
    press(desk, "Save")
    expect(desk.locator(".notice.success")).to_contain_text("Saved Yew")
    expect(desk.locator("#tables")).not_to_contain_text("Still to report")
    assert len(club.news("result")) == 3

    press(desk, "Read the gazette", "link")
    press(desk, "Write an editorial", "link")
    desk.get_by_role("textbox").fill("What a night.")
    desk.get_by_role("button", name="Save").click()
    press(desk, "Post this issue")
    gorse.goto(club.url())
    press(gorse, "The gazette for round 1 is out.", "link")
    for words in ("What a night.", "The fallen", "Yew", "Potion of Healing"):
        expect(gorse.locator("main")).to_contain_text(words)
    assert "What a night." in pdf_pages(gorse.request.get(f"{gorse.url}gazette.pdf").body())[0]
