"""Playing on the companion's page."""

import math
import time

from playwright.sync_api import expect

from warbands.services.play import start_play

DOUBLE_TAP = 0.45


class Table:
    def __init__(self, page, band):
        self.page, self.band, self.sheet = page, band, page.locator("dialog")
        self.bar, self.last = page.locator("#companion .action-bar"), ((0, 0), 0)

    def button(self, name):
        within = self.sheet if self.sheet.count() else self.page
        return within.get_by_role("button", name=name).first

    def press(self, control, times=1):
        """As a finger does: twice in one place at once only for a double tap."""
        box = None
        while not box:  # news from the site may have drawn it again
            control.hover()
            box = control.bounding_box()
        spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        if math.dist(spot, self.last[0]) < 50:
            self.page.wait_for_timeout(1000 * max(0, self.last[1] + DOUBLE_TAP - time.monotonic()))
        control.click()
        for _ in range(times - 1):
            self.page.mouse.click(*spot)
        self.last = spot, time.monotonic()

    def tap(self, *names):
        for name in names:
            self.press(self.button(name))

    def double_tap(self, name):
        self.press(self.button(name), times=2)

    def show(self, tab):
        self.press(self.page.get_by_role("navigation", name="Sides").get_by_role("button", name=tab))

    def row(self, name):
        return self.page.get_by_role("listitem", name=name, exact=True)

    def health(self, name):
        return self.row(name).locator(".health b")

    def on(self, name, *taps):
        self.press(self.row(name).locator(".who"))
        self.tap(*taps)

    def dice(self, *rolls):
        for place, roll in enumerate(rolls):
            self.sheet.locator(".dice input").nth(place).fill(str(roll))

    def has_sent_all(self):
        self.page.wait_for_function(
            "() => Object.keys(localStorage).every((key) => !localStorage[key].includes('\"unsent\":[{'))",
            timeout=30_000,
        )

    def says(self, text, timeout=15_000):
        expect(self.page.locator("#companion")).to_contain_text(text, timeout=timeout)

    def confirm(self):
        """Taps the main button until the game is booked, and says how many taps that took."""
        self.page.wait_for_url("**/games/new/**", timeout=30_000)
        taps = 0
        while "/games/new/" in self.page.url and taps < 9:
            with self.page.expect_navigation():
                self.page.locator(".action-bar .btn-primary").click()
            taps += 1
        return taps


def playing(phone, band, *, begun=True, width=390, workers="block", **details):
    start_play(warband=band.warband, **details)
    table = Table(phone(band.by, width=width, service_workers=workers), band)
    table.page.goto(band.url("play"))
    if begun:
        table.tap("Start turn 1")
        if table.sheet.count():
            table.dice(12, 4)
            table.tap("Confirm")
    return table
