"""A roster seen again is the one that would be drawn afresh, whatever has happened and whoever looks."""

import re
from collections import Counter
from contextlib import suppress
from random import Random

import pytest
from django.db import transaction
from django.test import Client

from campaigns.models import Campaign
from campaigns.services.setup import set_campaign_books
from common import _cached_html
from common._cached_html import cached_html
from common.pictures import prepare
from common.refusals import Refusal
from common.throttle import LIMITS
from spells.models import School, Spell
from tests.support import picture, queries_for, signed_in, words
from tests.warbands.player import MOVES, RITUALS, Player
from warbands.models import Figure, Item, RulesRevision, Warband
from warbands.services import _portrait, photos, settings
from warbands.services.play import start_play
from warbands.views import _drawn

TRIES = 600


def _page(client, url):
    response = client.get(url)
    assert response.status_code == 200
    return re.sub(r'name="csrfmiddlewaretoken" value="\w+"', "", response.content.decode())


@pytest.fixture
def drawings(monkeypatch):
    """The warbands whose rosters have been worked out."""
    drawn, roster_of = [], _drawn.roster_of
    monkeypatch.setattr(_drawn, "roster_of", lambda warband: drawn.append(warband) or roster_of(warband))
    return drawn


def _changes_with_no_entry(band, organiser, look):
    """Also a few that have one, but which no random move makes."""

    def a_preview_that_is_rolled_back():
        with transaction.atomic():
            band.adjust(add_item="Elixir of Life")
            look()
            transaction.set_rollback(True)
        band.adjust(add_item="Potion of Healing")  # at the same position in the journal

    def take_down_the_photo():
        photos.take_down(warband=band.warband, photo=band.state.figures[0].photo_id, by=organiser)

    warband = Warband.objects.filter(pk=band.id)
    return [
        lambda: band.do(_portrait.write_story, text="They came from the north."),
        lambda: band.do(_portrait.set_banner, picture=prepare(picture())),
        lambda: band.do(_portrait.remove_banner, by=organiser),
        lambda: band.do(photos.set_photo, figure=band.state.figures[0].pk, picture=picture()),
        take_down_the_photo,
        a_preview_that_is_rolled_back,
        lambda: Spell.objects.filter(name="Fog").update(summary="As the host has edited it."),
        lambda: School.objects.filter(key="witch").update(name="Hedge Witch"),
        lambda: School.objects.filter(key="necromancer").update(name="Bonecaller"),
        lambda: Campaign.objects.update(name="Spring League"),
        # As a restore from a backup may leave them.
        lambda: Item.objects.filter(warband=band.id).update(summary="From a backup."),
        lambda: Figure.objects.filter(warband=band.id).update(notes="From a backup."),
        lambda: warband.update(notes="From a backup."),
        lambda: RulesRevision.objects.update(house_rules={"books": ["Sellsword"], "max_soldiers": 11}),
        lambda: (settings.stop_sharing(warband=band.warband), settings.share(warband=band.warband)),
        lambda: start_play(warband=band.warband),
        lambda: band.do(settings.set_archived, archived=True),
        lambda: band.do(settings.set_archived, archived=False),
    ]


@pytest.mark.slow
def test_a_cached_page_equals_a_fresh_one_after_every_kind_of_change(
    band, campaign, owner, clubmate, organiser, drawings, monkeypatch
):
    monkeypatch.setitem(LIMITS, "page", 1000)
    set_campaign_books(campaign=campaign, books=["Sellsword"], options=[], by=organiser)
    band.teach(*RITUALS)
    band.adjust(gold=2000)
    settings.share(warband=band.warband)
    readers = signed_in(owner), signed_in(clubmate), Client()

    def pages():
        warband = band.warband
        urls = band.url("roster"), band.url("roster"), warband.share_url
        return [_page(reader, url) for reader, url in zip(readers, urls, strict=True)]

    def look():
        cached = pages()
        with monkeypatch.context() as afresh:
            afresh.setattr(_cached_html, "_slot", lambda key: _cached_html._Slot())
            assert cached == pages()
        return cached

    first = last = look()
    with transaction.atomic():  # the audit would object to some of these
        for number, change in enumerate(_changes_with_no_entry(band, organiser, look)):
            change()
            now = look()
            assert now != last, number
            last = now
        transaction.set_rollback(True)
    assert look() == first

    random, made = Random(1), Counter()
    player = Player(band, random)
    for _ in range(TRIES):
        # Each kind of move until it has been allowed once, with games between to open the way.
        wanted = [move for move in MOVES if not made[move]]
        if not wanted:
            break
        move = random.choice([*wanted, "game"]) if band.state.wizard else "succeed"
        with suppress(Refusal):
            band.undo() if move == "undo" else getattr(player, move)()
            made[move] += 1
            if made[move] == 1:
                look()
    assert set(MOVES) - set(made) == set()

    look()
    drawings.clear()
    pages()
    assert drawings == []


def test_a_roster_seen_again_is_not_worked_out_and_asks_no_more(band, web, drawings):
    assert queries_for(web, band.url("roster")) == queries_for(web, band.url("roster"))
    assert len(drawings) == 1


def test_a_message_and_a_token_are_never_cached(band, owner, web):
    web.post(band.url("share"), {"stop": ""})
    assert "no longer works" in words(web.get(band.url("roster")))
    assert "no longer works" not in words(web.get(band.url("roster")))
    for _ in range(2):
        phone = Client(enforce_csrf_checks=True)
        phone.cookies = signed_in(owner).cookies
        page = phone.get(band.url("roster")).content.decode()
        token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', page)[1]
        assert phone.post(band.url("share"), {"stop": "", "csrfmiddlewaretoken": token}).status_code == 302


def test_only_so_many_are_cached_and_none_that_is_huge(db):
    drawn = []

    def draw(size):
        drawn.append(size)
        return {"page": "x" * size}

    most = _cached_html.MOST_BYTES
    for size in (most, most, most + 1, most + 1):
        assert len(cached_html(draw, size=size)["page"]) == size
    assert drawn == [most, most + 1, most + 1]
    for size in (*range(_cached_html.MOST_CACHED), most):
        cached_html(draw, size=size)
    assert drawn[-1] == most
