"""One phone at the table."""

import json

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.urls import reverse
from playwright.sync_api import expect

from tests.browser.companion import Table, playing
from tests.browser.test_every_page import WCAG
from tests.support import found_second
from tests.table.support import post_game, tallies, tap
from warbands.models import PlayTap, Warband
from warbands.services.play import start_play

pytestmark = [pytest.mark.browser, pytest.mark.slow]

IOS_15 = """
for (const name of ["at", "findLast", "toSorted"]) delete Array.prototype[name];
for (const name of ["showModal", "close"]) delete HTMLDialogElement.prototype[name];
delete AbortSignal.timeout;
delete window.structuredClone;
delete Object.hasOwn;
delete Crypto.prototype.randomUUID;
delete Navigator.prototype.wakeLock;
"""
IS_KEPT = "() => navigator.serviceWorker.controller && caches.match(location.href).then(Boolean)"


def count_a_spell(table):
    table.show("Score")
    table.tap("More: Spells cast")


def wait_until_kept(table):
    for _ in range(100):
        if table.page.evaluate(IS_KEPT):
            return
        table.page.wait_for_timeout(100)
    pytest.fail("The page was not kept.")


def test_a_whole_warband_fits_on_one_screen(phone, band):
    table = playing(phone, band)
    table.page.locator(".turn").evaluate("turn => turn.scrollIntoView({behavior: 'instant'})")
    rows = table.page.locator(".figure-rows")
    assert rows.locator("li").count() == 10
    assert sum(rows.bounding_box()[edge] for edge in ("y", "height")) <= table.bar.bounding_box()["y"]


def test_unsent_taps_are_sent_before_the_post_game(phone, band):
    table = playing(phone, band)
    table.has_sent_all()
    table.page.context.set_offline(True)
    count_a_spell(table)
    table.tap("More: Carried off by The Pale Hand", "End the game", "Go to the post-game")
    table.page.goto("about:blank")
    table.page.context.set_offline(False)
    table.page.goto(band.url("post_game"))
    expect(table.page.locator("[name=tally-treasure_recovered]")).to_have_value("1")
    table.confirm()
    assert band.warband.xp_earned == 60


def test_the_first_releases_unsent_taps_are_sent(phone, band):
    play, page = start_play(warband=band.warband), phone(band.by)
    unsent = [{"id": "0123456789ab", "text": "A spell.", "add": {"tally/spell_cast": 2}}]
    page.goto(band.url("roster"))
    kept = [f"play {band.url('taps')}", json.dumps({"id": str(play.pk), "booked": [], "unsent": unsent})]
    page.evaluate("([key, game]) => localStorage.setItem(key, game)", kept)
    page.goto(band.url("play"))
    Table(page, band).says("A spell.")
    assert tallies(post_game(band)) == {"spell_cast": 2}


def test_a_draft_is_carried_on_as_the_game_ended(phone, band):
    table = playing(phone, band)
    table.has_sent_all()
    table.page.goto(band.url("post_game"))
    table.page.get_by_role("checkbox", name="Tam").check()
    table.page.goto(band.url("play"))
    table.on("Morwen")
    table.sheet.get_by_text("Other damage").click()
    table.tap("Out of action")
    table.has_sent_all()
    table.page.goto(band.url("post_game"))
    table.page.get_by_role("link", name="Continue where you left off").click()
    for name in ("Morwen", "Tam"):
        expect(table.page.get_by_role("checkbox", name=name)).to_be_checked()


def test_taking_back_an_old_wound_does_not_revive_a_casualty(phone, band):
    table = playing(phone, band)
    table.on("Morwen", "Less: Health of Morwen")
    table.sheet.get_by_text("Other damage").click()
    table.tap("Out of action", "All taps", "Undo: Morwen is on 13", "Close")
    expect(table.row("Morwen")).to_contain_text("Out of action")


def test_no_treasure_is_lifted_that_was_not_placed(phone, band):
    table = playing(phone, band, players=1)
    for name in ("Morwen", "Tam"):
        table.on(name, "Pick up treasure")
    thug = band.card("Thug").name
    table.on(thug)
    expect(table.button("Pick up treasure")).to_be_disabled()
    table.tap("Close")
    table.show("Score")
    expect(table.button("More: Carried off")).to_be_disabled()
    table.tap("More: Treasures placed")
    table.show("The Pale Hand")
    table.on(thug, "Pick up treasure")
    expect(table.row(thug)).to_contain_text("Treasure")


def test_what_a_spell_costs_and_earns(phone, band):
    band.teach("Strike Dead")
    table = playing(phone, band, begun=False, players=1)
    for roll, after in ((1, []), (20, ["Add to the game"])):
        table.on("Morwen", "Cast", "Raise Zombie")
        table.dice(roll)
        table.tap("Confirm", *after)
    expect(table.health("Morwen")).to_have_text("14")
    table.tap("Start turn 1")
    table.on("Morwen", "Cast", "Raise Zombie")
    expect(table.sheet).to_contain_text("only one at a time")
    table.tap("Close")

    table.on("Morwen", "Cast", "Bone Dart")
    table.dice(2)
    table.tap("Empower +6")
    table.dice(12)
    table.press(table.sheet.get_by_role("button", name="Confirm", exact=True))
    expect(table.health("Morwen")).to_have_text("14")
    table.on("Morwen", "Cast", "Strike Dead")
    table.dice(20)
    table.tap("Confirm")
    expect(table.health("Morwen")).to_have_text("13")
    table.has_sent_all()
    assert tallies(post_game(band)) == {"spell_cast": 2}


def test_it_works_without_what_ios_15_lacks(phone, band):
    start_play(warband=band.warband)
    table = Table(phone(band.by), band)
    table.page.add_init_script(IOS_15)
    table.page.goto(band.url("play"))
    table.on("Morwen", "Less: Health", "Close")
    expect(table.sheet).to_have_count(0)
    table.has_sent_all()
    assert PlayTap.objects.count() == 1


def test_a_reload_with_no_network_and_none_after_signing_out(phone, band):
    table = playing(phone, band, workers="allow")
    page = table.page
    wait_until_kept(table)
    page.context.set_offline(True)
    count_a_spell(table)
    page.reload()
    table.says("Spells cast, for The Pale Hand: 1")
    page.context.set_offline(False)
    table.has_sent_all()
    page.goto("/accounts/")
    page.get_by_role("button", name="Sign out").click()
    expect(page.locator("main")).to_contain_text("You are signed out")
    page.wait_for_load_state("networkidle")
    assert page.evaluate("async () => [localStorage.length, await caches.keys()]") == [0, []]


def test_a_slow_page_is_the_new_game_and_a_502_is_offline(phone, band):
    table = playing(phone, band, workers="allow")
    page = table.page
    wait_until_kept(table)
    table.has_sent_all()
    page.context.route("**/play/", lambda route: route.fulfill(status=502), times=1)
    page.reload()
    table.says("Turn 1")

    def slowly(route):
        page.wait_for_timeout(4500)
        route.continue_()

    band.play()
    page.goto(band.url("before_game"))
    page.context.route("**/play/?game=*", slowly, times=1)
    table.tap("Start the game")
    table.says("Setting up")


def test_the_longest_post_game_takes_five_taps(phone, owner):
    """The wizard's survival and the central treasure each ask a question, and there is a spell to offer."""
    band = found_second(owner)
    band.adjust(add_spell="Write Scroll")
    band.give("Potion of Healing", "wizard")
    Warband.objects.update(dice_seed="four")
    table = playing(phone, band)
    table.on("Morwen")
    table.sheet.get_by_text("Other damage").click()
    table.tap("Out of action")
    table.on(band.card("Archer").name, "Pick up treasure")
    table.show("Player 2")
    table.tap("no figures left", "End the game")
    table.dice(15, 14, 20, 1)
    table.sheet.get_by_label("Who has the central treasure?").select_option(label="The Pale Hand")
    expect(table.sheet).to_contain_text("3 treasures")
    table.tap("Go to the post-game")
    assert table.confirm() <= 5
    assert band.warband.xp_earned == 40 + 3 * 40


def test_each_sheet_is_accessible_and_fits_a_small_phone(phone, band, campaign):
    table = playing(phone, band, width=360, rival=Warband.objects.get(name="The Rivals").pk)
    axe, faults = Axe(), []

    def check(name):
        violations = axe.run(table.page, options=WCAG).response["violations"]
        faults.extend((name, violation["id"], violation["nodes"][0]["html"]) for violation in violations)
        assert table.page.evaluate("document.documentElement.scrollWidth <= innerWidth"), name
        if table.sheet.count():
            assert table.sheet.evaluate("sheet => sheet.scrollWidth <= sheet.clientWidth"), name
            table.tap("Close")

    for taps in ([], ["Cast", "Bone Dart", "Roll for me"], ["Tam", "Roll for me"], ["Someone else"]):
        table.on("Morwen", *taps)
        check(taps)
    table.show("Creatures")
    table.tap("Add a creature")
    check("creature")
    table.show("Score")
    check("score")
    table.tap("End the game")
    check("ending")
    assert faults == []


def leave_unsent(page, play, *taps, **more):
    # The companion would have set it.
    page.context.add_cookies(
        [{"name": "csrftoken", "value": "a" * 32, "url": page.url.split("/warbands")[0]}]
    )
    log = reverse("table:log", args=[play.seat.match_id])
    game = {"id": str(play.pk), "warband": str(play.warband_id), "url": log, "booked": [], "unsent": taps}
    kept = [f"table {play.pk}", json.dumps(game | more)]
    page.evaluate("([key, game]) => localStorage.setItem(key, game)", kept)


def a_spell(place=0):
    return tap("A spell.", add={f"side/{place}/tally/spell_cast": 1})


@pytest.mark.parametrize("opened", ["play", "post_game"])
def test_a_tap_that_is_refused_takes_no_other_with_it(opened, phone, band):
    play, page = start_play(warband=band.warband), phone(band.by)
    page.goto(band.url("roster"))
    leave_unsent(page, play, a_spell(), tap("Too much.", add={"turn": 10**6}), a_spell())
    page.goto(band.url(opened))
    expect(page.locator("main")).to_contain_text("could not be saved")
    Table(page, band).has_sent_all()
    assert tallies(post_game(band)) == {"spell_cast": 2}
    if opened == "post_game":
        page.get_by_role("link", name="Continue without").click()
        expect(page.locator("[name=tally-spell_cast]")).to_have_value("2")


def test_a_post_game_waits_for_taps_that_another_side_made_for_it(phone, band, campaign, organiser):
    rivals = Warband.objects.get(name="The Rivals")
    play, page = start_play(warband=band.warband, rival=rivals.pk), phone(organiser, service_workers="block")
    report = reverse("warbands:post_game", args=[rivals.pk])
    page.goto(band.url("roster"))
    leave_unsent(page, play, a_spell(1), sides=[{"post_game": ""}, {"post_game": report}])
    page.goto(report)
    expect(page.locator("[name=tally-spell_cast]")).to_have_value("1")


def test_a_clubmates_unsent_taps_do_not_hold_up_a_post_game(phone, band, campaign):
    theirs = start_play(warband=Warband.objects.get(name="The Rivals"))
    ours, page = start_play(warband=band.warband), phone(band.by)
    page.goto(band.url("roster"))
    page.add_init_script(f"""
        const keys = Object.keys;
        const rank = (key) => Number(key !== "table {theirs.pk}");
        Object.keys = (of) => (of === localStorage ? keys(of).sort((a, b) => rank(a) - rank(b)) : keys(of));
    """)
    for play in (theirs, ours):
        leave_unsent(page, play, a_spell())
    page.goto(band.url("post_game"))
    expect(page.locator("[name=tally-spell_cast]")).to_have_value("1")


def test_a_blow_counts_in_full_after_a_healed_wound_is_taken_back(phone, band):
    table = playing(phone, band)
    table.on("Tam", "Less: Health", "More: Health", "Close", "All taps", "Undo: Tam is on 9", "Close")
    table.on("Tam")
    table.sheet.get_by_text("Other damage").click()
    table.sheet.get_by_label("Damage taken", exact=True).fill("10")
    table.tap("Apply damage")
    expect(table.row("Tam")).to_contain_text("Out of action")


def test_the_sheet_asks_who_did_it_as_soon_as_a_figure_is_out(phone, band, campaign):
    table = playing(phone, band, rival=Warband.objects.get(name="The Rivals").pk)
    table.show("The Rivals")
    table.on("Tam")
    table.press(table.button("Less: Health"), times=10)
    table.press(table.sheet.get_by_text("Who gets the kill?"))
    table.sheet.get_by_label("Caused by").select_option(index=1)
    table.tap("Award the kill")
    table.says("thanks to Morwen")
    table.has_sent_all()
    assert tallies(post_game(band)) == {"apprentice_killed": 1}
