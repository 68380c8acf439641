"""A warband's statuses and books, as a campaign meets them."""

from dataclasses import replace

import pytest

from campaigns.season.owed import tasks_for
from campaigns.services.membership import found_in_campaign, join_campaign, leave_campaign
from campaigns.services.setup import create_campaign, edit_campaign
from tests.books.test_choosing import ASTROMANCER, PENTANGLE, SHAMAN, SHAMANS, THAW
from tests.support import EXAMPLE, Band, found, queries_for, words
from warbands.services.figures import hire_soldier


@pytest.fixture
def lich(owner):
    band = found(owner, {"books": [THAW]}, soldiers=["Bard"])
    band.adjust(add_attachment="Lich")
    return band


def joining(band, organiser, **house_rules):
    campaign = create_campaign(name="Ours", house_rules=house_rules, by=organiser)
    return band.do(join_campaign, campaign=campaign)


@pytest.mark.parametrize("books", [[], [THAW]])
def test_a_lich_pays_150_whatever_the_campaigns_books(lich, organiser, web, books):
    joining(lich, organiser, books=books)
    assert not any("Experience for a level" in line.text for line in lich.warband.entries.last().lines)
    lich.play(149)
    assert tasks_for(lich.by) == []
    lich.play(151)
    assert [task.text for task in tasks_for(lich.by)] == ["2 levels to spend"]
    assert "Each costs 150 experience" in words(web.get(lich.url("levels")))
    lich.level(stat="will")
    assert lich.warband.xp_banked == 150


def test_the_tasks_take_no_more_queries_for_more_warbands(lich, web):
    lich.play(150)
    one, _ = queries_for(web, "/warbands/")
    found(lich.by, name="Others").play(100)
    two, text = queries_for(web, "/warbands/")
    assert (two, text.count("1 level to spend")) == (one, 2)


def test_a_lich_catches_up_at_its_own_price(lich, clubmate, organiser):
    leader = found(clubmate)
    campaign = joining(leader, organiser).campaign
    leader.play(200)
    leader.level(stat="will")
    leader.level(stat="fight")
    edit_campaign(campaign=campaign, catch_up=True)
    lich.play(120)
    lich.do(join_campaign, campaign=campaign)
    assert (lich.warband.xp_banked, lich.json["levels_to_spend"]) == (420, 2)


def test_a_lich_within_its_own_caps_is_not_flagged_for_them(lich, organiser):
    lich.adjust(xp=750)
    for _ in range(5):
        lich.play()
        lich.level(stat="will")
    flags = " ".join(joining(lich, organiser, books=[THAW]).flags)
    assert "experience from outside" in flags
    assert not any(words in flags for words in ("over the cap", "house rules", "does not use"))


def test_what_it_owns_works_in_a_campaign_without_the_book(lich, organiser):
    lich.give("Book of the Rangifer")
    lich.give("Grimoire of Revenant")
    before = [lich.stats(card.name) for card in lich.roster.figures]
    flags = joining(lich, organiser).flags
    assert "It has Bard, Book of the Rangifer, Lich and Revenant, which the campaign does not use." in flags
    assert [lich.stats(card.name) for card in lich.roster.figures] == before
    lich.play(150)
    lich.level(learn="Revenant")
    assert "Revenant" in lich.spells
    with lich.refused("have not switched on"):
        lich.do(hire_soldier, kind="Bard")


@pytest.mark.parametrize(("rules", "wizard"), [(PENTANGLE, ASTROMANCER), (SHAMANS, SHAMAN)])
def test_a_books_school_is_flagged_only_where_it_is_not_used(owner, organiser, rules, wizard):
    welcome, stranger = (found(owner, rules, **wizard, apprentice=None, soldiers=[]) for _ in range(2))
    assert joining(welcome, organiser, **rules).flags == []
    flags = " ".join(joining(stranger, organiser).flags)
    assert f"the {wizard['school']} school" in flags
    assert f"It has played with “{rules['options'][0]}”" in flags
    stranger.play(100)
    stranger.level(improve=wizard["spells"][0])
    assert stranger.spells[wizard["spells"][0]] == welcome.spells[wizard["spells"][0]] - 1


def test_one_founded_in_a_campaign_leaves_with_its_books(owner, organiser):
    campaign = create_campaign(name="Ours", house_rules=PENTANGLE | {"starting_gold": 600}, by=organiser)
    band = Band(found_in_campaign(campaign=campaign, plan=replace(EXAMPLE, **ASTROMANCER), by=owner), owner)
    band.do(leave_campaign, campaign=campaign)
    assert band.warband.revision.house_rules == PENTANGLE
