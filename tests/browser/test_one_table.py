"""Whole games, on a network that misbehaves."""

import pytest
from playwright.sync_api import expect

from campaigns.models import Game
from campaigns.season.games import view_of
from tests.browser.companion import Table, playing
from tests.support import Band, found_second
from warbands.models import PlayTap, Report, Warband
from warbands.services.figures import edit_figure

pytestmark = [pytest.mark.browser, pytest.mark.slow]

BOAR = 8  # on the first level of the second edition's encounters
LOG = "**/log/**"
DELAY = """
const prompt = fetch;
window.fetch = (...request) => new Promise((go) => setTimeout(go, 600)).then(() => prompt(...request));
"""


def spoil_a_tap(table, how):
    """The next that it sends."""
    waiting = [how]

    def handle(route):
        if waiting and route.request.method == "POST":
            waiting.pop()(route)
        else:
            route.continue_()

    table.page.route(LOG, handle)
    return waiting


def lose_the_answer(route):
    route.fetch()
    route.abort()


def bad_gateway(route):
    route.fulfill(status=502, body="<h1>Bad Gateway</h1>")


def name(band, **names):
    for who, called in names.items():
        band.do(edit_figure, figure=band.card(who).id, name=called)


def test_one_game_on_two_phones(phone, band, campaign, clubmate):
    rivals = Band(Warband.objects.get(name="The Rivals"), clubmate)
    name(band, Tracker="Wren", Crossbowman="Bolt")
    name(rivals, wizard="Orla", apprentice="Pip", Thug="Grub", Thief="Sly")
    ours, theirs = (Table(phone(each.by), each) for each in (band, rivals))
    theirs.page.add_init_script(DELAY)
    ours.page.goto(band.url("before_game"))
    ours.page.get_by_label("Which game are you playing?").select_option(label="A game with The Rivals")
    ours.tap("Start the game")
    theirs.page.goto(rivals.url("roster"))
    theirs.page.get_by_role("link", name="Join your game").click()
    theirs.tap("Join the game")

    ours.tap("Start turn 1")
    ours.dice(9, 9)
    ours.tap("Roll again")
    ours.dice(4, 12)
    ours.tap("Confirm")
    theirs.says("You go first")

    # A double tap, whose answer is lost.
    ours.has_sent_all()
    spoiling = spoil_a_tap(ours, lose_the_answer)
    ours.on("Morwen", "Cast", "Bone Dart")
    ours.dice(6)
    ours.tap("Empower +2 to cast it", "and attack at +5", "Grub")
    expect(ours.sheet.locator("tbody tr").first).to_have_text("Morwen +561.75%55.5%28.5%")
    ours.dice(10, 3)
    ours.double_tap("Confirm")
    expect(theirs.health("Grub")).to_have_text("5", timeout=15_000)
    assert not spoiling

    # Both phones hurt one figure while one is offline, and a proxy fails the other.
    ours.page.context.set_offline(True)
    ours.on("Wren", "Pick up treasure")
    ours.on("Wren", "Carry the treasure off")
    ours.on("Morwen", "Grub")
    ours.dice(12, 1)
    ours.tap("Confirm")
    ours.says("3 taps unsent")
    spoil_a_tap(theirs, bad_gateway)
    theirs.on("Grub", "Less: Health", "Less: Health", "Close")
    theirs.says("The site cannot be reached")
    theirs.has_sent_all()
    assert [url.endswith("/log/") for url in phone.faults] == [True]
    phone.faults.clear()
    ours.page.context.set_offline(False)
    expect(theirs.row("Grub")).to_contain_text("Out of action", timeout=15_000)

    # One side takes the other's tap back, and then really loses the figure.
    theirs.on("Orla", "Bolt")
    theirs.dice(20, 1)
    theirs.tap("Confirm")
    expect(ours.row("Bolt")).to_contain_text("Out of action", timeout=15_000)
    ours.tap("Undo")
    theirs.says("The Pale Hand undid")
    theirs.on("Sly", "Bolt")
    theirs.dice(20, 1)
    theirs.tap("Confirm")
    for carrier in ("Sly", "Pip"):
        theirs.on(carrier, "Pick up treasure")
        theirs.on(carrier, "Carry the treasure off")

    ours.says("Pip left the table")
    ours.show("Score")
    ours.tap("End the game")
    ours.double_tap("Go to the post-game")
    ours.confirm()
    assert (rivals.warband.games_played, rivals.card("Grub").name) == (0, "Grub")
    theirs.says("The Pale Hand: 1 treasure; The Rivals: 2 treasures")
    theirs.tap("Post-game")
    expect(theirs.page.get_by_role("checkbox", name="Grub")).to_be_checked(timeout=15_000)
    theirs.confirm()

    # A spell, a treasure and a soldier, against two treasures.
    assert (band.warband.xp_earned, rivals.warband.xp_earned) == (10 + 50 + 40, 100)
    assert [side.outcome for side in view_of(Game.objects.get()).sides] == ["loss", "win"]
    assert PlayTap.objects.filter(body__text__startswith="Bone Dart").count() == 1
    expect(ours.page.locator("main")).to_contain_text("Bolt")
    expect(ours.page.locator(".turns")).to_contain_text("Morwen hits Grub for 5 damage")


def test_a_blow_shows_on_the_other_phone_within_a_poll(phone, band, campaign, clubmate):
    rivals = Band(Warband.objects.get(name="The Rivals"), clubmate)
    ours = playing(phone, band, rival=rivals.id)
    theirs = playing(phone, rivals, begun=False, rival=band.id)
    ours.show("The Rivals")
    ours.on("Tam")
    with theirs.page.expect_response(lambda answer: "/log/" in answer.url and "on 9" in answer.text()):
        ours.tap("Less: Health")
    expect(theirs.health("Tam")).to_have_text("9")


def test_a_solo_game_with_an_encounter(phone, owner):
    band = found_second(owner, house_rules={"encounter_roll": 10})
    name(band, Archer="Fletch", Thug="Grub")
    table = Table(phone(owner), band)
    table.page.add_init_script(DELAY)
    table.page.goto(band.url("before_game"))
    table.page.get_by_label("Which game are you playing?").select_option(label="A solo game")
    table.tap("Start the game")
    spoil_a_tap(table, lose_the_answer)
    table.double_tap("Start turn 1")
    table.on("Grub", "Pick up treasure")
    table.dice(10)
    table.tap("Roll for the creature")
    table.dice(1)
    table.tap("Roll on that table")
    table.dice(BOAR)
    table.double_tap("Confirm")
    table.has_sent_all()
    spoil_a_tap(table, bad_gateway)
    table.tap("Next phase", "Next phase", "Next phase")
    table.says("To act: Boar.")
    table.has_sent_all()
    phone.faults.clear()

    table.page.context.set_offline(True)
    table.on("Boar", "Grub")
    table.dice(20, 1)
    table.tap("Confirm", "New turn")
    table.on("Fletch", "Boar", "Shoot")
    table.dice(19, 1)
    table.tap("Confirm")
    table.on("Fletch", "Pick up treasure", "Close")
    table.on("Fletch", "Carry the treasure off")
    table.show("Score")
    table.tap("End the game", "Go to the post-game")
    table.says("The post-game opens when they are sent")
    table.page.context.set_offline(False)
    expect(table.page.get_by_role("checkbox", name="Grub")).to_be_checked(timeout=15_000)
    table.confirm()
    assert (band.warband.xp_earned, Report.objects.get().treasures) == (40 + 40 + 5, 1)
    expect(table.page.locator("main")).to_contain_text("Boars killed")
