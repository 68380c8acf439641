"""The map on the board, the public page, paper and the gazette."""

import re
from base64 import b64decode
from xml.etree import ElementTree

import pytest

from campaigns.kingdoms._map_sheet import MOST_LISTED
from campaigns.kingdoms._openings import openings
from campaigns.kingdoms.realm import Realm
from campaigns.kingdoms.services import _conquest, _maps
from campaigns.season._gazette import Chronicle
from campaigns.services.setup import edit_campaign
from tests.support import pdf_pages, queries_for, signed_in, words


@pytest.fixture
def island(war):
    _maps.roll_map(campaign=war.campaign, players=2, seed=1, by=war.organiser)
    return war


def in_reach(war, kingdom):
    return next(land for land in Realm(war.campaign).frontier.open_to(kingdom) if not land.holder)


def battle_for(war, kingdom, enemy="South"):
    """Return a new round's battle, and the unclaimed province that its attacker has chosen."""
    land, round_ = in_reach(war, kingdom), war.round(pair_kingdoms=False)
    battle = war.battle(kingdom.name, enemy, round=round_.number, choices=None)
    return _conquest.choose_aim(battle=battle, kingdom=kingdom.pk, territory=land.pk, by=war.organiser), land


def conquer(war, kingdom, enemy="South"):
    battle, land = battle_for(war, kingdom, enemy)
    return war.report(war.muster(battle)), land


def colours(response):
    """By the name of each drawn province."""
    found = re.findall(r'data-colour="(\w*)" aria-label="([^,]+),', response.text)
    return {name: colour for colour, name in found}


def count(response, mark):
    return len(re.findall(f'class="map-{mark}[" ]', response.text))


def test_each_province_is_a_link_in_its_holders_colour_and_is_in_the_list(island, web):
    page, realm = web.get(island.url("board/")), Realm(island.campaign)
    assert colours(page) == {
        land.name: land.holder.colour if land.holder else "" for land in realm.territories
    }
    assert [count(page, mark) for mark in ("castle", "star", "shield", "flag")] == [2, 1, 6, 0]
    capital = next(land for land in realm.territories if land.is_capital and land.holder == island.north)
    neighbours = ", ".join(sorted(land.name for land in capital.neighbours.all()))
    assert f"{capital.name} Capital North · 100 points (1.2 AP) a round Next to {neighbours}" in words(page)
    assert f'<a href="{island.url(f"provinces/{capital.pk}/")}" data-land' in page.text
    assert " style=" not in page.text


def test_a_chosen_province_has_an_arrow_and_its_battle_is_listed(island, web):
    battle, land = battle_for(island, island.north)
    page = web.get(island.url("board/"))
    assert (count(page, "battle"), count(page, "arrow")) == (1, 1)
    assert f"North v South North fights for {land.name}" in words(page)
    assert battle.get_absolute_url() in page.text
    assert count(page, "opening") == len(openings(Realm(island.campaign), island.north.owner)) > 1


def test_a_choice_that_is_no_longer_open_has_no_arrow(island, web):
    _, land = battle_for(island, island.north)
    island.territory(land.name, "North", row=land)
    page = web.get(island.url("board/"))
    assert (count(page, "battle"), count(page, "arrow")) == (1, 0)
    assert "North v South To be fought" in words(page)


def test_an_organiser_chooses_for_one_side_of_a_battle(island):
    battle, _ = battle_for(island, island.north)
    desk = signed_in(island.organiser)
    assert count(desk.get(island.url("board/")), "opening") == 0
    text = words(desk.get(island.url(f"board/?battle={battle.pk}&side=defender")))
    assert ("Choose it for South" in text, "Choose it for North" in text) == (True, False)


def test_the_board_steps_back_through_the_rounds_and_follows_a_correction(island, web):
    battle, first = conquer(island, island.north)
    _, second = conquer(island, island.south, "North")
    north, south = island.north.colour, island.south.colour

    def after(number):
        page = web.get(island.url(f"board/?round={number}"))
        return colours(page)[first.name], colours(page)[second.name], count(page, "flag")

    assert [after(number) for number in (0, 1, 2, "", "%201%20")] == [
        ("", "", 0),
        (north, "", 1),
        (north, south, 1),
        (north, south, 1),
        (north, "", 1),
    ]
    past = web.get(island.url("board/?round=1"))
    assert f"North won {first.name} Changed hands in round 1 {first.name} Newly claimed by North" in words(
        past
    )
    assert (count(past, "opening"), "South won" in words(past)) == (0, False)
    island.correct(battle, "draw")
    assert after(1) == ("", "", 0)


@pytest.mark.parametrize(
    ("query", "problem"),
    [
        ("round=1", "There is no round 1 to show."),
        ("round=-1", "There is no round -1 to show."),
        ("round=last", "is not a number."),
        ("battle=nonsense", "That battle is not in this campaign."),
    ],
)
def test_a_bad_address_says_so_and_shows_the_board_as_it_stands(war, web, query, problem):
    war.territory("Vale", "North")
    text = words(web.get(war.url(f"board/?{query}")))
    assert f"{problem} This is the board as it is now." in text
    assert "Vale North 100 pts" in text


def test_neighbours_without_a_border_get_a_lane_and_an_extra_territory_a_tile(island, web):
    assert count(web.get(island.url("board/")), "lane") == 0
    one, other = (land for land in Realm(island.campaign).territories if land.is_capital)
    one.neighbours.add(other, island.territory("Far Isle"))
    page = web.get(island.url("board/"))
    assert count(page, "lane") == 1
    assert "Beyond the map Far Isle Unclaimed 100 pts" in words(page)
    assert f"Next to {one.name} Challenge someone for it" in words(page)


def test_a_clubs_own_board_has_its_buttons_in_an_open_list(war, web):
    war.rules(conquest=True)
    war.territory("Vale", "North").neighbours.add(war.territory("Moor"))
    page = web.get(war.url("board/"))
    assert 'class="map"' not in page.text
    assert len(re.findall(r"<details\s+open", page.text)) == 1
    assert "Next to Vale Challenge someone for it" in words(page)


def test_the_public_sees_no_aim_or_private_link_and_battles_only_with_the_season(island, client):
    _, land = battle_for(island, island.north)
    for shows_season in (False, True):
        edit_campaign(campaign=island.campaign, published=True, shows_season=shows_season)
        page = client.get(f"/clubs/{island.campaign.public_token}/")
        assert (len(colours(page)), count(page, "battle"), count(page, "arrow")) == (11, shows_season, 0)
        for secret in ("fights for", str(island.campaign.pk), str(land.pk)):
            assert secret not in page.text
        targets = re.findall(r'href="#(land-\d+)"', page.text)
        assert sorted(targets) == sorted(re.findall(r'id="(land-\d+)"', page.text))


@pytest.mark.slow
@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_the_largest_map_prints_on_one_page_with_every_name_as_text(war, web, paper):
    for number in range(14):
        war.found(
            war.organiser, f"The Most Serene and Ancient Realm of Somewhere {number}", kept_for="A guest"
        )
    _maps.roll_map(campaign=war.campaign, players=16, seed=1, by=war.organiser)
    war.round()
    lands = Realm(war.campaign).territories
    war.territory("<b>#x&amp;", row=lands[0], keep_holder=True)
    (text,) = pdf_pages(web.get(war.url(f"board/map.pdf?paper={paper}")).content)
    for name in [land.name for land in lands] + [kingdom.name for kingdom in war.campaign.kingdoms.all()]:
        assert name.replace(" ", "") in text.replace(" ", "")


def test_a_board_with_no_map_or_no_such_round_is_not_printed(war, web):
    assert "Four Crowns has no map to print." in words(web.get(war.url("board/map.pdf"), follow=True))
    assert "There is no round 3 to show." in words(web.get(war.url("board/map.pdf?round=3"), follow=True))


@pytest.mark.slow
def test_the_board_warns_of_a_name_that_will_not_print(island, web):
    island.territory("Vale \U00013441", row=Realm(island.campaign).territories[0], keep_holder=True)
    assert "will print as an empty box" in words(web.get(island.url("board/")))


@pytest.mark.slow
def test_each_issue_of_the_gazette_has_the_map_and_the_land_of_its_own_round(island, web):
    island.rules(rank_by_land=True)
    _, first = conquer(island, island.north)
    conquer(island, island.south, "North")
    island.territory("Gift", "South")
    issues = [Chronicle(island.campaign).issue(number) for number in (1, 2)]
    assert [[(line.name, line.score) for line in issue.table] for issue in issues] == [
        [("North", 4 + first.worth), ("South", 4)],
        [(name, land) for _, name, land in island.table("land")],
    ]
    assert issues[0].score_heading == "Land"
    assert f"with land worth {4 + first.worth}" in " ".join([issues[0].standfirst, *issues[0].story])
    assert [issue.illustration.svg.count("map-shield") for issue in issues] == [7, 8]
    caption = f"The map after round 1. N: North; S: South. A flag marks what changed hands: {first.name}."
    page = web.get(island.url("gazette/1/"))
    assert caption in words(page)
    drawing = ElementTree.fromstring(b64decode(re.search(r'svg\+xml;base64,([^"]+)', page.text)[1]))
    assert f'width="{drawing.get("width")}"' in page.text
    assert "The map after round 1" in " ".join(
        pdf_pages(web.get(island.url("gazette/1/gazette.pdf")).content)
    )


def test_the_chat_text_says_what_the_ranking_is_by(island):
    def text():
        return " ".join(island.campaign.its_kind.leaderboard(island.campaign).text().split())

    assert "by score 1. North (owner) 0" in text()
    island.rules(rank_by_land=True)
    assert "by land, then score 1. North (owner) 4" in text()


@pytest.mark.slow
@pytest.mark.parametrize("page", ["board/", "board/?round=1", "gazette/1/", "public"])
def test_queries_do_not_grow_with_kingdoms_rounds_or_battles(war, web, page):
    _maps.roll_map(campaign=war.campaign, players=5, seed=1, by=war.organiser)
    edit_campaign(campaign=war.campaign, published=True, shows_season=True)
    url = f"/clubs/{war.campaign.public_token}/" if page == "public" else war.url(page)
    conquer(war, war.north)
    battle_for(war, war.south, "North")
    few, _ = queries_for(web, url)
    for name in ("East", "West"):
        kingdom = war.found(war.organiser, name, kept_for="A guest")
        conquer(war, kingdom)
        battle_for(war, kingdom)
    many, text = queries_for(web, url)
    assert (many, "North" in text) == (few, True)


def test_home_has_a_small_map_only_when_there_is_one(war, web):
    assert "map-small" not in web.get(war.url()).text
    _maps.roll_map(campaign=war.campaign, players=2, seed=1, by=war.organiser)
    page = web.get(war.url())
    assert [count(page, mark) for mark in ("small", "shield", "name")] == [1, 6, 0]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("extras", "more"), [(MOST_LISTED - 1, False), (MOST_LISTED, False), (MOST_LISTED + 1, True)]
)
def test_paper_lists_so_many_territories_beyond_the_map(island, web, extras, more):
    for number in range(extras):
        island.territory(f"Isle {number}")
    (text,) = pdf_pages(web.get(island.url("board/map.pdf")).content)
    assert (text.count("Isle "), "And 1 more, on the site." in text) == (min(extras, MOST_LISTED), more)


@pytest.mark.slow
def test_the_api_prints_the_map_of_any_round(island, api):
    _, land = conquer(island, island.north)
    start, now = (
        pdf_pages(api.send(island.api(f"/map.pdf{query}")).content)[0] for query in ("?after_round=0", "")
    )
    assert ("At the start" in start, "North 3 provinces" in start) == (True, True)
    assert ("North 4 provinces" in now, f"North won {land.name}" in now) == (True, True)
