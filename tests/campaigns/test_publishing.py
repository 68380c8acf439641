import csv
import io
from urllib.robotparser import RobotFileParser

import pytest

from common import throttle
from common.markup import from_markdown
from common.spreadsheets import as_csv
from tests.support import signed_in, words
from warbands.services.settings import share


@pytest.fixture
def public(club):
    club.configure(published=True)
    return f"/clubs/{club.campaign.public_token}/"


def test_nothing_is_public_until_the_organiser_says_so(club, ann, client):
    page = f"/clubs/{club.campaign.public_token}/"
    urls = [page, f"{page}embed/", f"{page}standings.csv"]
    assert {client.get(url).status_code for url in urls} == {404}
    signed_in(club.organiser).post(
        club.url("settings/"), {"name": "Winter League", "published": "on", "rules_text": "Be **nice**"}
    )
    assert {client.get(url).status_code for url in urls} == {200}
    shown = client.get(page).content.decode()
    assert "Be <strong>nice</strong>" in shown
    assert [
        secret for secret in (ann.id, club.campaign.pk, club.campaign.join_code) if str(secret) in shown
    ] == []
    assert ["X-Frame-Options" in client.get(url) for url in urls[:2]] == [True, False]


@pytest.mark.parametrize(
    ("text", "unwanted"),
    [
        ("<script>alert(1)</script>", "<script"),
        ("[x](javascript:alert(1))", "href"),
        ("![x](https://elsewhere.example/a.png)", "<img"),
        ('[x](https://a.example "a\\" onclick=\\"b")', '" onclick'),
        ("# Big", "<h1"),
    ],
)
def test_markdown_is_sanitised(text, unwanted):
    assert unwanted not in from_markdown(text)


def test_the_csv_opens_as_text_and_numbers(club, owner, client, public):
    band = club.enter(owner, '=HYPERLINK("x"), Zoë')
    band.adjust(by=club.organiser, gold=-5)
    content = client.get(f"{public}standings.csv").content
    assert content.startswith(b"\xef\xbb\xbf")
    (row,) = csv.DictReader(io.StringIO(content.decode("utf-8-sig")), quoting=csv.QUOTE_NONNUMERIC)
    assert (row["Warband"], row["Gold"], row["Rank"]) == ('\'=HYPERLINK("x"), Zoë', -5, 1)


@pytest.mark.parametrize("name", ["=1", "+1", "-1", "@a", " =1", "＝1", "a;=1"])
def test_no_cell_starts_a_formula(name):
    assert "'" in as_csv([[name]]).decode("utf-8-sig")


def test_the_text_for_a_chat_cannot_break_out_of_its_block(club, owner, client, public):
    club.enter(owner, "``` @everyone")
    text = client.get(public).context["text"]
    assert text.count("```") == 2
    assert " 1. ''' @everyone (owner)" in text


def test_robots_are_kept_off_rosters_and_slowed_down(ann, client, web, public, monkeypatch):
    robots = RobotFileParser()
    robots.parse(client.get("/robots.txt").content.decode().splitlines())
    roster = share(warband=ann.warband)
    assert [robots.can_fetch("*", url) for url in (roster, f"{roster}sheet.pdf", public)] == [
        False,
        False,
        True,
    ]

    monkeypatch.setattr(throttle, "LIMITS", {"page": 2, "file": 1})
    monkeypatch.setattr(throttle, "_minute", lambda: 1)
    assert [client.get(url).status_code for url in (roster, public, public)] == [200, 200, 429]
    assert [client.get(f"{roster}sheet.pdf").status_code for _ in range(2)] == [200, 429]
    assert "Steady on" in words(client.get(roster))
    assert (client.get(public, REMOTE_ADDR="127.0.0.2").status_code, web.get(public).status_code) == (
        200,
        200,
    )
    monkeypatch.setattr(throttle, "_minute", lambda: 2)
    assert client.get(public).status_code == 200
