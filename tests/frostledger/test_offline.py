"""What the site hands a phone to keep. tests/browser/test_offline.py reads it with no network."""

import re

from django.contrib.staticfiles import finders
from PIL import Image

from frostledger import _offline
from tests.frostledger.test_temporary_accounts import SIGN_UP, found_as_visitor
from tests.support import found, words
from warbands.services.play import start_play
from warbands.services.settings import edit_warband, set_archived


def versions(web, path="/offline/"):
    return re.findall(r'data-version="([^"]+)"', web.get(path).text)


def test_the_manifests_icons_are_the_size_that_it_says(site, client):
    icons = client.get("/manifest.json").json()["icons"]
    sizes = [Image.open(finders.find(icon["src"].removeprefix("/static/"))).size for icon in icons]
    assert [f"{width}x{height}" for width, height in sizes] == [icon["sizes"] for icon in icons]
    assert sizes == [(192, 192), (512, 512)]


def test_only_the_latest_of_ones_own_warbands_are_saved(web, band, owner, stranger, monkeypatch):
    monkeypatch.setattr(_offline, "MOST_SAVED", 2)
    _, newer, archived = (found(owner, name=name) for name in ("Older", "Newer", "Archived"))
    archived.do(set_archived, archived=True)
    found(stranger)
    band.play()
    assert [warband.pk for warband, _ in web.get("/offline/").context["saved"]] == [band.id, newer.id]


def test_each_change_makes_a_new_version_and_the_copy_carries_it(web, band):
    seen = versions(web)
    for change in (
        lambda: band.play(100),
        band.undo,
        lambda: band.do(edit_warband, name="Renamed", notes=""),
        lambda: start_play(warband=band.warband),
    ):
        change()
        assert versions(web) == versions(web, f"/offline/{band.id}/")
        seen += versions(web)
    assert len(set(seen)) == 5


def test_signing_up_makes_a_new_version_of_a_temporary_accounts_copy(site, client):
    found_as_visitor(client)
    (before,) = versions(client)
    client.post("/accounts/sign-up/", SIGN_UP)
    (after,) = versions(client)
    assert after != before


def test_fetching_the_copies_leaves_a_message_for_the_next_page(web, band):
    web.post(band.url("archive"))
    web.post(band.url("archive"), {"restore": ""})
    assert not any("Restored" in words(web.get(path)) for path in ("/offline/", f"/offline/{band.id}/"))
    assert "Restored" in words(web.get(band.url("roster")))
