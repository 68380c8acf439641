"""Retake the pictures in docs/images from a fresh demo. Needs Chromium and the test dependencies.

Run it as: .venv/bin/python scripts/screenshots.py
"""

import base64
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager

from environment import ROOT
from playwright.sync_api import Page, ViewportSize, sync_playwright

PHONE = ViewportSize(width=390, height=780)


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


def phone_shots(page: Page) -> Iterator[bytes]:
    page.goto("/accounts/sign-in/")
    page.get_by_label("Username").fill("demo-player")
    page.get_by_label("Password").fill("frostgrave")
    page.get_by_role("button", name="Sign in").click()
    page.locator("a.tile", has_text="The Pale Hand").click()
    roster = page.url
    for path in ("", "games/new/?step=Experience&tally-spell_cast=4&tally-treasure_recovered=2", "levels/"):
        page.goto(roster + path)
        yield page.screenshot()
    page.get_by_role("link", name="Demo Winter League").click()
    page.wait_for_load_state()
    yield page.screenshot()


def main() -> None:
    with demo_site() as site, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(base_url=site, viewport=PHONE)
        pictures = "".join(
            f'<img src="data:image/png;base64,{base64.b64encode(shot).decode()}" style="border-radius:18px">'
            for shot in phone_shots(page)
        )
        page.set_viewport_size(ViewportSize(width=1700, height=900))
        page.set_content(
            f'<p style="display:inline-flex;gap:20px;padding:20px;background:#8fa3c4">{pictures}</p>'
        )
        page.locator("p").screenshot(path=ROOT / "docs" / "images" / "phones.png")


if __name__ == "__main__":
    main()
