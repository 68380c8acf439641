from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.support import GRIMOIRE_OF_IMP, found, queries_for, words


def test_queries_do_not_grow_with_the_warband(owner, web, band):
    small, _ = queries_for(web, found(owner, soldiers=[]).url("roster"))
    for _ in range(4):
        band.play(100, down={"wizard": [3]}, treasure=[GRIMOIRE_OF_IMP, (4,), None])
        band.level(improve="Teleport")
    large, text = queries_for(web, band.url("roster"))
    assert small == large <= 12
    assert text.partition("Copy for a chat")[0].count("Grimoire of Imp") == 4


def test_nor_do_those_of_the_sheet_and_the_post_game(web, band):
    def counts():
        report = {"number": band.warband.games_played + 1, "step": "Preview", "tally-spell_cast": 2}
        sheet, post_game = band.url("sheet"), band.url("post_game")
        with CaptureQueriesContext(connection) as printing:
            assert web.get(sheet).status_code == 200
        printed = len(printing)
        with CaptureQueriesContext(connection) as booking:
            assert web.post(post_game, report).status_code == 302
        return printed, len(booking)

    young = counts()
    for _ in range(4):
        band.play(100, treasure=[GRIMOIRE_OF_IMP])
        band.level(improve="Teleport")
    assert counts() == young
    assert young[0] <= 12
    assert band.warband.games_played == 6


def test_the_journals_queries_do_not_grow(web, band):
    band.play()
    short, _ = queries_for(web, band.url("journal"))
    for _ in range(5):
        band.play()
        band.undo()
    long, text = queries_for(web, band.url("journal"))
    assert short == long
    assert text.count("Played game 2") == 5


def test_a_share_link_shows_names_as_text_until_it_is_revoked(owner, web, client):
    band = found(owner, name="<script>alert(1)</script> & Sons")
    web.post(band.url("share"))
    link = band.warband.share_url
    page = client.get(link)
    assert b"&lt;script&gt;alert(1)" in page.content
    assert b"<script>alert" not in page.content
    assert str(band.id) not in page.content.decode()
    assert client.get(f"{link}sheet.pdf").content.startswith(b"%PDF-")
    web.post(band.url("share"), {"stop": ""})
    assert client.get(link).status_code == 404
    web.post(band.url("share"))
    assert band.warband.share_url not in ("", link)


def test_the_roster_leads_with_what_is_waiting(band, web):
    band.play(200, treasure=[None])
    assert "2 levels to spend 1 treasure to roll Record a game Prepare and play" in words(
        web.get(band.url("roster"))
    )


def test_a_roster_can_be_copied_for_a_chat_and_no_name_breaks_out_of_its_block(web, owner):
    band = found(owner, name="``` @everyone", soldiers=["Thug"])
    band.give("Potion of Healing", to="Thug")
    band.give("Elixir of Life")
    first, title, *lines, last = web.get(band.url("roster")).context["chat_text"].splitlines()
    assert (first, last) == ("```", "```")
    assert title.startswith("''' @everyone: Necromancer, level 0, ")
    assert lines[1] == "  M6 F+2 S+0 A10 W+4 H14"
    assert (lines[-3], lines[-1]) == ("  Potion of Healing", "Vault: Elixir of Life")
    assert "Raise Zombie 8" in lines[-2]
