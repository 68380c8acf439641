from datetime import date

import pytest

from campaigns.season._scenarios import stories_of
from campaigns.services import games, rounds
from campaigns.services.setup import create_campaign, set_campaign_books
from common.books import all_books
from tests.books.test_choosing import MALCOR, THAW
from tests.support import Api, signed_in, words


@pytest.fixture
def thaw(campaign, organiser):
    set_campaign_books(campaign=campaign, books=[THAW], by=organiser)
    return campaign


def offered(campaign):
    page = signed_in(campaign.organisers.get()).get(f"/campaigns/{campaign.pk}/rounds/new/")
    return page.context["form"]["scenario"].value()


def plan(campaign, scenario):
    return rounds.plan_round(
        campaign=campaign, starts_on=date(2027, 1, 9), scenario=scenario, by=campaign.organisers.get()
    )


def test_with_no_linked_book_none_is_offered(campaign):
    assert (offered(campaign), stories_of(campaign)) == ("", [])


def test_each_round_is_offered_the_next(thaw, web):
    assert offered(thaw) == "Total Eclipse"
    plan(thaw, "total eclipse")
    plan(thaw, "The Mausoleum")
    assert offered(thaw) == "The Battle on the River"
    text = words(web.get(f"/campaigns/{thaw.pk}/rounds/"))
    assert "Next: 2. The Battle on the River 1. Total Eclipse Round 1 2. The Battle" in text


def test_one_can_be_skipped_and_a_removed_round_gives_its_back(thaw):
    round_ = plan(thaw, "Loot the Cart")
    assert offered(thaw) == "The Storm of Undeath"
    rounds.delete_round(round_=round_)
    assert offered(thaw) == "Total Eclipse"


def test_a_game_outside_any_round_counts_until_it_is_void(thaw, band, organiser):
    details = games.GameDetails(warbands=[band.id], scenario="Total Eclipse")
    game = games.create_game(campaign=thaw, details=details, by=organiser)
    assert offered(thaw) == "The Battle on the River"
    games.void_game(game=game, reason="Rained off", by=organiser)
    assert offered(thaw) == "Total Eclipse"


def test_of_two_books_the_one_last_played_goes_on(thaw, organiser):
    set_campaign_books(campaign=thaw, books=[THAW, MALCOR], by=organiser)
    _, maze = Api(organiser).ok(f"/campaigns/{thaw.pk}/scenarios")
    names = [scenario["name"] for scenario in maze["scenarios"]]
    assert (maze["book"], maze["next"]["name"]) == (MALCOR, names[0])
    plan(thaw, names[0])
    assert offered(thaw) == names[1]
    plan(thaw, names[-1])
    assert offered(thaw) == "Total Eclipse"


def test_each_linked_book_numbers_its_scenarios_once(organiser):
    linked = [book.name for book in all_books() if book.linked]
    stories = stories_of(create_campaign(name="All", edition=2, house_rules={"books": linked}, by=organiser))
    assert [story.book for story in stories] == linked
    for story in stories:
        numbers = [chapter.number for chapter in story.scenarios]
        assert len(set(numbers)) == len(numbers) > 0, story.book
