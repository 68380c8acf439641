"""The Undo button in the message that follows a change."""

import pytest

from campaigns.services.membership import end_campaign, join_campaign
from campaigns.services.setup import create_campaign
from tests.frostledger.sound import Forms
from tests.support import signed_in, words
from warbands.services.undo import undo


def undo_forms(page):
    return [form for form in Forms(page.content.decode()).forms if "/undo/?" in form.action]


def press_undo(web, page):
    (form,) = undo_forms(page)
    return web.post(form.action, form.values, follow=True)


@pytest.fixture
def levelled(band, web):
    band.play(200)
    return web.post(band.url("levels"), {"stat": "Fight"}, follow=True)


def test_a_level_a_purchase_and_a_sale_are_undone_from_the_page_that_follows(band, web):
    band.adjust(gold=1000, xp=100)
    potion = band.give("Potion of Healing")
    before = band.json
    for url, sent in (
        (band.url("levels"), {"stat": "Fight"}),
        (band.url("shop"), {"item": "Potion of Healing"}),
        (band.url("item", potion.pk), {"sell": ""}),
    ):
        page = web.post(url, sent, follow=True)
        assert band.json != before
        after = press_undo(web, page)
        assert band.json == before
        assert after.redirect_chain == page.redirect_chain
        assert "Undid: " in words(after)
        assert not undo_forms(after)


def test_pressing_it_twice_undoes_one_thing(band, web, levelled):
    press_undo(web, levelled)
    assert "That has already been undone." in words(press_undo(web, levelled))
    assert band.warband.xp_banked == 200


def test_after_a_later_change_it_names_that_and_works_again_once_that_is_undone(band, web, levelled):
    band.level(stat="will")
    assert "there is a later change: “Level 2: Will +4 to +5”" in words(press_undo(web, levelled))
    assert band.warband.level == 2
    band.undo()
    press_undo(web, levelled)
    assert band.warband.level == 0


def test_it_says_so_where_a_campaign_now_bars_the_way(band, web, levelled, organiser):
    join_campaign(campaign=create_campaign(name="Spring", by=organiser), warband=band.warband, by=band.by)
    assert "Undo cannot go back past joining or leaving a campaign." in words(press_undo(web, levelled))
    assert band.warband.level == 1


@pytest.mark.parametrize("has_ended", [False, True])
def test_an_organiser_takes_back_their_own_adjustment(band, campaign, organiser, has_ended):
    theirs, gold = signed_in(organiser), band.warband.gold
    page = theirs.post(band.url("adjust"), {"gold": 5, "reason": "Agreed"}, follow=True)
    if has_ended:
        end_campaign(campaign=campaign, by=organiser)
    answer = press_undo(theirs, page)
    assert band.warband.gold == gold + 5 * has_ended
    assert answer.status_code == (404 if has_ended else 200)  # the ending hands each warband back


def test_it_is_not_offered_for_what_undo_would_pass_over(band, web):
    band.play()
    for url, sent in ((band.url("manage"), {"name": "The Pale Hand"}), (band.url("archive"), {})):
        assert not undo_forms(web.post(url, sent, follow=True))
    archiving = band.warband.entries.count()
    web.post(band.url("archive"), {"restore": ""})
    with band.refused("That is not something that can be undone."):
        band.do(undo, position=archiving)


def test_a_name_in_the_message_stays_text_and_undo_leads_nowhere_off_the_site(band, web):
    page = web.post(band.url("manage"), {"name": "<b>Bold</b>"}, follow=True)
    assert undo_forms(page)
    assert b"<b>Bold" not in page.content
    sent = undo_forms(page)[0].values
    assert web.post(band.url("undo") + "?next=//elsewhere.invalid/", sent).url == band.url("journal")


def test_a_report_has_one_while_it_is_the_latest_change(band, web):
    band.play(100)
    band.level(stat="fight")
    assert not undo_forms(web.get(band.url("game", 1)))
    band.undo()
    after = press_undo(web, web.get(band.url("game", 1)))
    assert (after.request["PATH_INFO"], band.warband.games_played) == (band.url("roster"), 0)
