from dataclasses import asdict
from itertools import product
from random import Random

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.test_every_page import WCAG
from tests.support import found_second
from warbands.models import PlayTap, Warband
from warbands.rules.combat import Combatant, Contest
from warbands.rules.rulebook import load_rules
from warbands.services.play import start_play

pytestmark = [pytest.mark.browser, pytest.mark.slow]


class Table:
    def __init__(self, page, band):
        self.page, self.band, self.sheet = page, band, page.locator("dialog")

    def tap(self, *names):
        for name in names:
            (self.sheet if self.sheet.count() else self.page).get_by_role("button", name=name).first.click()

    def on(self, who, action):
        self.page.get_by_role("button", name=f"{action}: {self.band.card(who).name}", exact=True).click()

    def card(self, who):
        return self.page.get_by_role("article", name=self.band.card(who).name, exact=True)

    def dice(self, *rolls):
        for place, roll in enumerate(rolls):
            self.sheet.locator(".dice input").nth(place).fill(str(roll))

    def confirm(self):
        """Taps the main button until the game is booked, and says how many taps that took."""
        self.page.wait_for_url("**/games/new/")
        taps = 0
        while "/games/new/" in self.page.url and taps < 9:
            with self.page.expect_navigation():
                self.page.locator(".action-bar .btn-primary").click()
            taps += 1
        return taps


def playing(phone, band, **options):
    start_play(warband=band.warband)
    page = phone(band.by, **options)
    page.goto(band.url("play"))
    return Table(page, band)


def test_a_short_game_with_the_network_lost_in_the_middle(phone, band, campaign, owner):
    band.give("Potion of Healing", "wizard")
    page = phone(owner)
    table = Table(page, band)
    page.goto(band.url("roster"))
    page.get_by_role("link", name="Prepare and play").click()
    page.get_by_label("Which game is it?").select_option(label="Another game, against The Rivals")
    table.tap("Start the game", "Start turn 1")
    table.dice(9, 9)
    table.tap("Roll again")
    table.dice(4, 12)
    table.tap("Book it")
    expect(page.locator("#companion")).to_contain_text("The Rivals goes first")

    table.on("wizard", "Cast")
    table.tap("Bone Dart")
    table.dice(6)
    table.tap("Empower +2 to cast it", "and attack at +5")
    table.sheet.get_by_label("Against").select_option(index=3)  # a thug: Fight +2, Armour 10, Health 10
    expect(table.sheet.locator("tbody tr").first).to_have_text("You +561.75%55.5%28.5%")
    table.dice(16, 3)
    table.tap("Book it")
    expect(page.locator(".unsent")).to_have_count(0)

    page.context.set_offline(True)
    table.on("apprentice", "Cast")
    table.tap("Teleport")
    table.dice(2)
    table.tap("Book it")
    expect(table.card("apprentice").locator("output")).to_have_text("8")
    table.on("Tracker", "Treasure")
    expect(table.card("Tracker").locator(".stats b").first).to_have_text("3.5")
    table.on("Tracker", "Carry it off the table")
    table.on("Crossbowman", "Fight")
    table.sheet.get_by_label("Against").select_option(index=4)
    table.dice(1, 19)
    table.tap("Book it")
    expect(table.card("Crossbowman")).to_contain_text("Out of action")
    table.tap("More: Enemy wizards put out")
    table.on("wizard", "More")
    table.tap("Used: Potion of Healing", "Close", "All taps", "Take back: Enemy wizards", "Close")
    expect(page.locator(".unsent")).to_contain_text("7 taps unsent")
    assert PlayTap.objects.count() == 3

    # The battery dies, and the page is opened again when the network is back.
    page.goto("about:blank")
    page.context.set_offline(False)
    page.goto(band.url("play"))
    expect(table.card("Tracker")).to_contain_text("Left the table with a treasure")
    table.tap("End the game", "On to the post-game")
    assert table.confirm() <= 5
    assert PlayTap.objects.count() == 11
    assert band.warband.xp_earned == 10 + 40 + 50
    assert not [item for item in band.state.items if item.carrier_id]
    expect(page.locator("main")).to_contain_text("Crossbowman")


def test_a_tap_whose_answer_is_lost_is_booked_once(phone, band):
    table = playing(phone, band, service_workers="block")
    table.page.wait_for_load_state("networkidle")
    table.page.route("**/taps/", lambda route: (route.fetch(), route.abort()), times=1)
    table.tap("More: Spells cast")
    expect(table.page.locator(".unsent")).to_contain_text("1 tap unsent")
    expect(table.page.locator(".unsent")).to_have_count(0)
    assert PlayTap.objects.count() == 1


def test_taking_back_an_old_wound_does_not_revive_a_casualty(phone, band):
    table = playing(phone, band)
    table.tap("Less: Health of Morwen")
    table.on("wizard", "More")
    table.tap(
        "Out of action",
        "All taps",
        "Take back: Morwen is on 13",
        "Close",
        "End the game",
        "On to the post-game",
    )
    expect(table.page.get_by_role("checkbox", name="Morwen")).to_be_checked()


def test_two_phones_count_a_treasure_once_and_an_ending_can_be_corrected(phone, band):
    first = playing(phone, band)
    first.on("Tracker", "Treasure")
    first.page.wait_for_load_state("networkidle")
    second = playing(phone, band)
    for table in (first, second):
        table.on("Tracker", "Carry it off the table")
    second.tap("Mark the enemy", "End it", "On to the post-game")
    expect(second.page.locator("[name=tally-treasure_recovered]")).to_have_value("6")
    second.page.goto(band.url("play"))
    second.tap("Less: Treasures recovered", "Post-game")
    expect(second.page.locator("[name=tally-treasure_recovered]")).to_have_value("5")
    second.page.goto(band.url("play"))
    second.tap("More: Treasures recovered", "Play on")
    expect(second.page.locator("#companion")).to_contain_text("50 XP so far")


def test_a_reload_with_no_network(phone, band):
    table = playing(phone, band)
    table.page.wait_for_function(
        "() => navigator.serviceWorker.controller && caches.match(location.href).then(Boolean)"
    )
    table.page.wait_for_load_state("networkidle")
    table.page.context.set_offline(True)
    table.tap("More: Spells cast")
    table.page.reload()
    expect(table.page.locator("#companion")).to_contain_text("10 XP so far")


def test_the_longest_post_game_takes_five_taps(phone, owner):
    """The wizard's survival and the central treasure each ask a question, and there is a spell to offer."""
    band = found_second(owner)
    band.adjust(add_spell="Write Scroll")
    band.give("Potion of Healing", "wizard")
    Warband.objects.update(dice_seed="four")
    table = playing(phone, band)
    table.on("wizard", "More")
    table.tap("Out of action")
    table.on("Archer", "Treasure")
    table.tap("Mark the enemy", "End it")
    table.dice(15, 14, 20, 1)
    table.sheet.get_by_label("One was the central treasure").check()
    expect(table.sheet).to_contain_text("3 treasures")
    table.tap("On to the post-game")
    assert table.confirm() == 5
    assert band.warband.xp_earned == 40 + 3 * 40


def test_the_phones_sums_are_the_servers(phone, band):
    page, random = playing(phone, band).page, Random(1)

    def combatant():
        ranges = {
            "bonus": (-3, 9),
            "armour": (8, 15),
            "supporters": (0, 4),
            "damage": (-2, 3),
            "damage_times": (1, 3),
            "guard": (0, 1),
        }
        return Combatant(**{name: random.randint(*limits) for name, limits in ranges.items()})

    for edition, critical_hits, is_shot, _ in product((1, 2), (False, True), (False, True), range(3)):
        contest = Contest(
            load_rules(edition, {"critical_hits": critical_hits}), combatant(), combatant(), is_shot
        )
        rules = {
            name: getattr(contest.rules, name)
            for name in ("critical_hits", "support_cancels_out", "max_support_bonus", "max_roll_bonus")
        }
        on_the_phone = page.evaluate(
            "async (c) => (await import('/static/frostledger/companion/combat.js')).everyOutcome(c)",
            {
                "rules": rules | {"support_bonus": 2},
                "sides": [asdict(contest.attacker), asdict(contest.defender)],
                "isShot": is_shot,
            },
        )
        assert [tuple(map(tuple, outcome.values())) for outcome in on_the_phone] == [
            (outcome.totals, outcome.strikes, outcome.damage_dealt)
            for outcome in map(contest.resolve, product(range(1, 21), repeat=2))
        ]


def test_each_sheet_is_accessible_and_fits_a_small_phone(phone, band):
    table, axe, faults = playing(phone, band, width=360), Axe(), []
    for taps in (
        ["Start turn 1"],
        ["Cast:", "Bone Dart", "Roll for me"],
        ["Fight:", "Roll for me"],
        ["More: Morwen"],
        ["Add a summoned"],
        ["End the game"],
    ):
        table.tap(*taps)
        faults += [
            (taps, violation["id"]) for violation in axe.run(table.page, options=WCAG).response["violations"]
        ]
        assert table.sheet.evaluate("sheet => sheet.scrollWidth <= sheet.clientWidth"), taps
        table.tap("Close")
        expect(table.sheet).to_have_count(0)
    assert faults == []
