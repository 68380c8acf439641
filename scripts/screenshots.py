"""Retake the manual's pictures and the home page's from a fresh demo.

Run it as: .venv/bin/python scripts/screenshots.py [PICTURE ...]
A PICTURE is `home` or the name of one in docs/images. It needs Chromium, pdftoppm and the test dependencies.
"""

import io
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from environment import ROOT
from PIL import Image
from playwright.sync_api import Browser, Page, ViewportSize, sync_playwright

PHONE = ViewportSize(width=390, height=780)
GAP = 20
POST_GAME = "games/new/?step=Experience&tally-spell_cast=4&tally-treasure_recovered=2"
HOME_PICTURES = ROOT / "frostledger" / "static" / "frostledger" / "pictures"


@contextmanager
def demo_site() -> Iterator[str]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, str(ROOT / "manage.py"), "serve", "--demo", "--port", str(port)]
        server = subprocess.Popen(command, env=os.environ | {"FROSTLEDGER_DATA_DIR": folder})
        try:
            while server.poll() is None:
                with socket.socket() as knock:
                    if knock.connect_ex(("127.0.0.1", port)) == 0:
                        break
                time.sleep(0.5)
            yield f"http://127.0.0.1:{port}"
        finally:
            server.terminate()
            server.wait()


def sign_in(page: Page, username: str) -> None:
    page.context.clear_cookies()
    page.goto("/accounts/sign-in/")
    page.get_by_label("Username").fill(username)
    page.get_by_label("Password").fill("frostgrave")
    page.get_by_role("button", name="Sign in").click()


def open_tile(page: Page, listing: str, name: str) -> str:
    page.goto(listing)
    page.locator("a.tile", has_text=name).click()
    page.wait_for_load_state()
    return page.url


def tap(page: Page, *names: str) -> None:
    for name in names:
        within = page.locator("dialog" if page.locator("dialog").count() else "main")
        within.get_by_role("button", name=name).or_(within.get_by_role("link", name=name)).first.click()
        page.wait_for_timeout(400)


def visiting(page: Page, address: str, *paths: str) -> Iterator[bytes]:
    for path in paths:
        page.goto(address + path)
        yield page.screenshot()


def phones(page: Page) -> Iterator[bytes]:
    roster = open_tile(page, "/warbands/", "The Pale Hand")
    yield from visiting(
        page,
        roster,
        "",
        POST_GAME,
        "levels/",
    )
    yield from visiting(page, open_tile(page, "/campaigns/", "Demo Winter League"), "standings/")


def players(page: Page) -> Iterator[bytes]:
    yield from visiting(
        page, open_tile(page, "/warbands/", "The Pale Hand"), "before-game/", "vault/", "journal/"
    )


def rules(page: Page) -> Iterator[bytes]:
    yield from visiting(page, open_tile(page, "/campaigns/", "Demo Second Thaw"), "rules/")
    yield from visiting(page, "", "/spells/?school=witch", "/odds/?kind=shot#odds")


def printing(page: Page) -> Iterator[bytes]:
    roster = open_tile(page, "/warbands/", "The Pale Hand")
    for name, number in (("sheet", "1"), ("sheet", "2"), ("figure-cards", "1")):
        command = [
            "pdftoppm",
            "-png",
            "-scale-to",
            str(PHONE["height"]),
            "-f",
            number,
            "-l",
            number,
            "-singlefile",
            "-",
        ]
        yield subprocess.run(
            command, input=page.request.get(f"{roster}{name}.pdf").body(), capture_output=True, check=True
        ).stdout


def roll(page: Page, *dice: str) -> None:
    for box, die in zip(page.locator("dialog .dice input").all(), dice, strict=True):
        box.fill(die)


def start_a_game(page: Page) -> None:
    page.goto(open_tile(page, "/warbands/", "The Pale Hand") + "before-game/")
    page.get_by_label("Which game are you playing?").select_option(index=0)
    tap(page, "Start the game", "Start turn 1")
    roll(page, "17", "6")
    tap(page, "Confirm")


def companion(page: Page) -> Iterator[bytes]:
    start_a_game(page)
    page.locator(".turn").evaluate("turn => turn.scrollIntoView()")
    yield page.screenshot()
    page.locator(".figure-rows .who").first.click()
    page.wait_for_timeout(400)
    yield page.screenshot()
    tap(page, "Cast", "Bone Dart")
    roll(page, "5")
    yield page.screenshot()
    tap(page, "to cast it", "and attack")
    page.locator("dialog .targets .chip").last.click()
    roll(page, "14", "6")
    yield page.screenshot()


def kingdoms(page: Page) -> Iterator[bytes]:
    campaign = open_tile(page, "/campaigns/", "Demo Four Crowns")
    yield from visiting(page, campaign, "board/")
    yield from visiting(
        page, "/armies/new/", "?drafted=1&budget=1500&count-blades=3&count-spears=2&general=blades-0#types"
    )
    page.goto(campaign)
    tap(page, "Open the battle", "Start the battle", "The Alder March")
    yield page.screenshot()


def organisers(page: Page) -> Iterator[bytes]:
    sign_in(page, "demo-organiser")
    yield from visiting(
        page, open_tile(page, "/campaigns/", "Demo Winter League"), "tonight/", "standings/", "news/"
    )


def save_in_a_row(shots: Iterator[bytes], path: Path) -> None:
    pictures = [Image.open(io.BytesIO(shot)) for shot in shots]
    row = Image.new(
        "RGB", (sum(picture.width + GAP for picture in pictures) + GAP, PHONE["height"] + 2 * GAP), "#8fa3c4"
    )
    left = GAP
    for picture in pictures:
        row.paste(picture, (left, GAP))
        left += picture.width + GAP
    row.quantize(method=Image.Quantize.FASTOCTREE).save(path, optimize=True)


def save_for_home(page: Page, name: str) -> None:
    """Save the page in both colour schemes, without the top bar or a banner to push the rest down."""
    page.locator(".masthead, .banner").evaluate_all("all => all.forEach((part) => part.remove())")
    for scheme in ("dark", "light"):
        page.emulate_media(color_scheme=scheme)
        picture = Image.open(io.BytesIO(page.screenshot()))
        picture.save(HOME_PICTURES / f"{name}-{scheme}.webp", quality=45, method=6)


def home(browser: Browser, site: str) -> None:
    """Take the home page's pictures, and then the picture of that page which link previews use."""
    size = ViewportSize(width=390, height=720)  # as templates/widgets/screenshot.html says
    page = browser.new_page(base_url=site, viewport=size, device_scale_factor=1.5, reduced_motion="reduce")
    sign_in(page, "demo-player")
    roster = open_tile(page, "/warbands/", "The Pale Hand")
    addresses = {
        "roster": roster,
        "post-game": roster + POST_GAME,
        "standings": open_tile(page, "/campaigns/", "Demo Winter League") + "standings/",
        "map": open_tile(page, "/campaigns/", "Demo Four Crowns") + "board/",
    }
    for name, address in addresses.items():
        page.goto(address)
        save_for_home(page, name)
    start_a_game(page)
    save_for_home(page, "companion")
    with page.expect_navigation():  # leave the demo as it was, for the manual's pictures
        page.locator("form[action$='/discard/']").evaluate("form => form.submit()")

    page = browser.new_page(base_url=site, viewport=ViewportSize(width=1200, height=630), bypass_csp=True)
    page.route("**/roster-light*", lambda route: route.fulfill(path=HOME_PICTURES / "roster-light.webp"))
    page.goto("/")
    bare = ".masthead .wrap > :not(.brand), .brand .tag, .hero :is(.buttons, .small-print) { display: none }"
    page.screenshot(path=HOME_PICTURES / "preview.jpg", quality=80, style=bare + ".skyline { opacity: 0 }")


def main() -> None:
    with demo_site() as site, sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--disable-background-networking"]
        )
        if "home" in (sys.argv[1:] or ["home"]):
            home(browser, site)
        page = browser.new_page(base_url=site, viewport=PHONE, reduced_motion="reduce")
        sign_in(page, "demo-player")
        for scene in (phones, players, rules, printing, companion, kingdoms, organisers):
            if sys.argv[1:] and scene.__name__ not in sys.argv:
                continue
            save_in_a_row(scene(page), ROOT / "docs" / "images" / f"{scene.__name__}.png")


if __name__ == "__main__":
    main()
