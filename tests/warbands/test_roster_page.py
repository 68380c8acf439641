import re
from dataclasses import replace
from types import SimpleNamespace

import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

from spells.models import School, Spell
from tests.support import GRIMOIRE_OF_IMP, found, queries_for, signed_in, words
from warbands.models import Item, KnownSpell
from warbands.roster._chat_text import roster_for_a_chat
from warbands.roster.fighters import fighter
from warbands.services import figures
from warbands.templatetags._roster_rows import item_rows, spell_rows


def test_queries_do_not_grow_with_the_warband(owner, web, band):
    small, _ = queries_for(web, found(owner, soldiers=[]).url("roster"))
    for _ in range(4):
        band.play(100, down={"wizard": [3]}, treasure=[GRIMOIRE_OF_IMP, (4,), None])
        band.level(improve="Teleport")
    large, text = queries_for(web, band.url("roster"))
    assert small == large <= 12
    assert "4 × Grimoire of Imp" in text.partition("Copy for a chat")[0]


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
    first, title, *lines, last = roster_for_a_chat(band.roster).splitlines()
    assert (first, last) == ("```", "```")
    assert title.startswith("''' @everyone: Necromancer, level 0, ")
    assert lines[1] == "  M6 F+2 S+0 A10 W+4 H14"
    assert (lines[-3], lines[-1]) == ("  Potion of Healing", "Vault: Elixir of Life")
    assert "Raise Zombie 8" in lines[-2]
    assert "Vault: Elixir of Life ```" in words(web.get(band.url("roster")))


def test_share_makes_the_link_and_shows_it_on_the_roster(band, campaign, web, clubmate):
    action = re.search(r'action="([^"]*share[^"]*)"', web.get(band.url("roster")).content.decode())[1]
    page = web.post(action, follow=True)
    link = band.warband.share_url
    assert page.request["PATH_INFO"] == band.url("roster")
    assert f'value="http://testserver{link}"' in page.content.decode()
    assert 'href="?share"' in web.get(band.url("roster")).content.decode()
    theirs = signed_in(clubmate).get(f"{band.url('roster')}?share")
    assert link not in theirs.content.decode()
    assert "Share" not in words(theirs)


def test_like_items_fold_and_a_sale_takes_the_newest(band, web, api):
    oldest = band.give("Potion of Healing")
    band.play()
    band.give("Potion of Healing")
    band.play()
    newest = band.give("Potion of Healing")
    band.give("Potion of Healing", to="Thug")
    for url in band.url("roster"), band.url("vault"), band.url("figure", band.card("wizard").id):
        assert "3 × Potion of Healing" in words(web.get(url))
    assert len(api.ok(f"/warbands/{band.id}")["vault"]) == 3
    link = band.url("item", newest.pk)
    assert link in web.get(band.url("vault")).content.decode()
    assert "This is one of 3." in words(web.get(link))
    assert "2 × Potion of Healing" in words(web.post(link, {"sell": ""}, follow=True))
    assert oldest in band.roster.vault


@pytest.mark.parametrize(
    "difference", [{"charges": 1}, {"sale_price": 1}, {"summary": "Stale."}, {"traits": {"slots": 2}}]
)
def test_items_that_differ_do_not_fold(band, difference):
    band.give("Potion of Healing")
    other = band.give("Potion of Healing")
    with transaction.atomic():
        Item.objects.filter(pk=other.pk).update(**difference)
        assert [pile.count for pile in band.roster.piles] == [1, 1]
        transaction.set_rollback(True)


@pytest.mark.parametrize(
    ("weapon", "damage", "line"),
    [
        ("Crossbow (+2 Damage)", 4, "+4 damage in all (+2 crossbow, +2 magic)."),
        ("Dagger (+1 Damage)", 0, "+0 damage in all (−1 dagger, +1 magic)."),
        ("Crossbow (+1 Shoot)", 2, "Also +2 damage, like any crossbow."),
        ("Hand Weapon (+2 Damage)", 2, ""),
    ],
)
def test_a_magic_weapon_says_the_damage_that_it_does_in_a_fight(band, web, weapon, damage, line):
    item = band.give(weapon, to="wizard")
    state = band.state
    assert {each.name: each.damage for each in fighter(state, state.wizard).weapons}[weapon] == damage
    assert [pile.summary for pile in band.card("wizard").piles] == [line]
    for url in band.url("roster"), band.url("vault"), band.url("item", item.pk):
        assert line in words(web.get(url))


def test_only_the_latest_departed_are_listed(band, web):
    for card in band.roster.soldiers:
        band.do(figures.dismiss, figure=card.id)
    text = words(web.get(band.url("roster")))
    assert (text.count("dismissed before game 1"), text.count("See 3 more")) == (5, 1)
    assert words(web.get(band.url("fallen"))).count("dismissed before game 1") == 8


def test_all_that_the_rows_of_items_and_spells_say_stays_text(band, web):
    band.give("Potion of Healing")
    Spell.objects.update(summary="<u>", category="<u>")
    School.objects.update(name="<u>")
    with transaction.atomic():
        Item.objects.update(name="<u>", summary="<u>")
        KnownSpell.objects.update(name="<u>")
        page = web.get(band.url("roster")).content.decode()
        transaction.set_rollback(True)
    assert "<u>" not in page
    assert "<strong>&lt;u&gt;</strong><small>&lt;u&gt;</small>" in page


def test_two_tabs_that_take_from_one_folded_row_each_get_their_own(band, web):
    for _ in range(2):
        band.give("Potion of Healing")
    tabs = [band.url("figure", band.card(who).id) for who in ("wizard", "apprentice")]
    buttons = [re.search(r'name="give"\s+value="([^"]+)"', web.get(tab).content.decode())[1] for tab in tabs]
    for tab, item in zip(tabs, buttons, strict=True):
        web.post(tab, {"give": item})
    assert [len(card.items) for card in band.roster.casters] == [1, 1]


def test_users_text_stays_text_in_item_and_spell_rows(band):
    text, shown = '<u a="b">', "&lt;u a=&quot;b&quot;&gt;"
    pile = SimpleNamespace(pk=1, kind="potion", title=text, summary=text)
    assert [item_rows([pile], linked=linked).count(shown) for linked in (False, True)] == [2, 2]
    fields = dict.fromkeys(("name", "summary", "category", "school", "closed"), text)
    spell = replace(band.roster.spells[0], attachments=(Item(name=text, summary=text),), **fields)
    assert spell_rows([spell]).count(shown) == 7
