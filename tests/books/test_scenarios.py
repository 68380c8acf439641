"""A scenario's own experience, cap and awards."""

import html
import re

import pytest

from campaigns.services.membership import join_campaign
from campaigns.services.setup import create_campaign
from tests.books.post_game import THAW, correct, item, replayed, scenario, ship, texts
from tests.support import found, found_second, words
from tests.table.support import Phone
from warbands.forms._past_game import PastGameForm, filled_in
from warbands.models import Creature, Report
from warbands.rules.stats import Stat
from warbands.services.past_games import PastGame
from warbands.services.play import start_play

CART, KILLS = "Loot the Cart", "Cultists and ghouls killed"


@pytest.fixture
def reader(owner):
    return found(owner, {"books": [THAW]}, soldiers=["Thug"])


def test_a_scenario_of_a_book_that_is_off_is_only_a_name(band, web):
    with band.refused("no award called"):
        band.play(scenario=CART, scenario_awards={KILLS: 1})
    assert band.play(scenario=CART).summary == f"Played game 1: {CART}"
    assert CART not in words(web.get(band.url("post_game"), {"step": "Experience"}))


def test_an_unknown_amount_is_asked_for_and_kept(reader, api):
    url, body = f"/warbands/{reader.id}", {"scenario": CART, "scenario_awards": {KILLS: 3}}
    assert "is not known" in api.refusal(f"{url}/games", body)
    assert api.ok(f"{url}/games", body | {"award_xp": {KILLS: 5}})["xp_banked"] == 15
    past = PastGame(reader.warband, Report.objects.get(warband=reader.id))
    assert PastGameForm(filled_in(past, past.recorded), past=past).game().award_xp == {KILLS: 5}
    slip = {"game": 1, "reason": "A slip"}
    assert api.ok(f"{url}/corrections", slip | {"scenario_awards": {KILLS: 4}})["xp_banked"] == 20
    assert api.ok(f"{url}/corrections", slip | {"award_xp": {KILLS: 10}})["xp_banked"] == 40


def test_the_page_waits_for_an_unknown_amount(reader, web):
    claim = "claim-cultistsandghoulskilled"
    query = {"step": "Experience", "go": "next", "scenario": "loot-the-cart", claim: 2}
    page = web.get(reader.url("post_game"), query)
    assert (page.context["step"], "Enter it from your book" in words(page)) == ("Experience", True)
    page = web.get(reader.url("post_game"), query | {f"{claim}-xp": 5})
    assert (page.context["step"], page.context["preview"].entry.xp) == ("Preview", 10)


def test_the_clubs_amount_is_used_once_it_is_entered(reader):
    reader.play(scenario=CART, scenario_awards={KILLS: 1}, award_xp={KILLS: 7})
    reader.house_rules(books=[THAW], amendments={"scenarios": {"loot-the-cart": {f"awards.{KILLS}.xp": 5}}})
    assert reader.play(scenario=CART, scenario_awards={KILLS: 2}).xp == 10
    assert correct(reader, scenario_awards={KILLS: 2}).xp == 7


def test_the_page_links_to_the_amounts_for_whoever_may_enter_them(reader, web, organiser):
    def link():
        page = web.get(reader.url("post_game"), {"step": "Experience", "scenario": "loot-the-cart"})
        return re.search(r'href="([^"]*)">(?:Enter|Save) them', page.content.decode())

    assert KILLS in words(web.get(html.unescape(link()[1])))
    campaign = create_campaign(name="Thaw", house_rules={"books": [THAW]}, by=organiser)
    join_campaign(campaign=campaign, warband=reader.warband, by=reader.by)
    assert link() is None
    campaign.organisers.add(reader.by)
    assert KILLS in words(web.get(html.unescape(link()[1])))


BIG = {"label": "Escaped", "xp": 400}


@pytest.mark.parametrize(
    ("traits", "status_cap", "xp"),
    [
        ({}, None, 300),
        ({"xp_cap": 450}, None, 450),
        ({"awards_outside_cap": True}, None, 460),
        ({"only_awards": True, "xp_cap": 999}, None, 400),
        ({"only_awards": True, "tallies": {"spell_cast": 3}, "xp_cap": 999}, None, 406),
        ({"awards": [BIG | {"raises_cap_to": 325}]}, None, 325),
        ({}, 250, 250),
        ({"xp_cap": 450}, 250, 250),
        ({"xp_cap": 350}, 420, 420),
    ],
)
def test_the_cap_and_the_tallies(owner, traits, status_cap, xp):
    band = found_second(owner)
    scenario("The Ring", 2, **{"awards": [BIG]} | traits)
    band.give(item("Idol", edition=2, in_vault=True, status={"xp_cap_per_game": status_cap}).name)
    entry = band.play(scenario="The Ring", scenario_awards={"Escaped": 1}, spell_cast=2)
    assert (entry.xp, replayed(band)) == (xp, texts(entry))
    assert [line.facts for line in entry.lines if line.kind == "award"] == [{"name": "Escaped", "count": 1}]


def test_a_tally_that_earns_nothing_there_can_still_be_corrected(band):
    scenario("The Dream", only_awards=True)
    band.play(scenario="The Dream", spell_cast=2)
    assert [line.kind for line in correct(band, tallies={"spell_cast": 3}).lines] == ["amended"]


def test_nobody_rolls_for_survival_where_the_scenario_says_so(band):
    scenario("The Dream", survival_rolls=False)
    band.play(scenario="The Dream", down={"wizard": (1,)})
    assert band.state.wizard


def test_an_award_gives_its_result_and_a_correction_takes_it_back(reader):
    reader.play(scenario="The Dark Cauldron", scenario_awards={"Carried off the Dark Cauldron": 1})
    assert reader.vault == ["Dark Cauldron"]
    correct(reader, scenario_awards={})
    assert reader.vault == []


def test_a_books_creature_pays_its_bounty(reader, web, api):
    ship(Creature, "Mire Hog", book=THAW, traits={"bounty": 15, "xp": 4}, **dict.fromkeys(map(str, Stat), 1))
    assert "Mire Hog killed 4 XP, 15 gc each" in words(
        web.get(reader.url("post_game"), {"step": "Experience"})
    )
    awards = api.ok(f"/warbands/{reader.id}/scenarios")[0]["awards"]
    assert "Mire Hog killed" in [award["label"] for award in awards]
    entry = reader.play(scenario_awards={"Mire Hog killed": 2})
    assert (entry.gold, entry.xp, replayed(reader)) == (30, 8, texts(entry))


def test_the_companion_counts_as_the_scenario_does(band, web):
    scenario("The Dream", only_awards=True, tallies={"spell_cast": 3}, xp_cap=50)
    start_play(warband=band.warband, scenario="The Dream")
    for casts, xp in ((2, 6), (20, 50)):
        Phone(band).tally(spell_cast=casts)
        assert web.get(band.url("experience")).json() == {"xp": xp}
