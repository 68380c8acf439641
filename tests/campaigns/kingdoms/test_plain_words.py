"""One name for the land on every page, and a word of explanation beside factions and scores."""

import re

import pytest

from campaigns.kingdoms.rules.elements import element_types
from campaigns.kingdoms.services._maps import roll_map
from tests.support import signed_in, words


@pytest.mark.slow
@pytest.mark.parametrize(
    ("has_map", "right", "wrong"), [(True, "province", "territor|board"), (False, "territor", "province|map")]
)
def test_a_map_has_provinces_and_a_board_has_territories(war, web, has_map, right, wrong):
    if has_map:
        roll_map(campaign=war.campaign, players=2, by=war.organiser)
    else:
        war.territory("Vale", "North")
        war.rules(conquest=True)
    battle = war.muster(war.round().battles.get())
    paths = ["board/", "standings/", "battles/new/", f"battles/{battle.pk}/", f"kingdoms/{war.north.pk}/"]
    for path in paths:
        text = words(web.get(war.url(path))).lower()
        assert right in text, path
        assert not re.findall(rf".{{0,30}}\b(?:{wrong})", text), path


def test_joining_says_what_each_faction_can_field(war, stranger):
    war.list_for(war.north, barred=["god", "dragon"])
    war.list_for(war.south, barred=[key for key in element_types() if key not in ("blades", "hordes")])
    page = words(signed_in(stranger).get(f"/campaigns/join/{war.campaign.join_code}/", follow=True))
    assert "Men of Hawkshold Any type except God and Dragon" in page
    assert "Orc Army Blades and Hordes Persia Any type Rome" in page


@pytest.mark.parametrize(("by_land", "row"), [(True, "North owner 1 Land"), (False, "North owner 0 Score")])
def test_home_says_what_its_table_counts(war, web, by_land, row):
    war.territory("Vale", "North")
    war.rules(rank_by_land=by_land)
    assert row in words(web.get(war.url()))


@pytest.mark.slow
def test_an_organiser_is_asked_for_a_kingdom_only_until_they_have_one(war):
    roll_map(campaign=war.campaign, players=3, by=war.organiser)
    assert "Create your own kingdom" in words(signed_in(war.organiser).get(war.url("")))
    war.campaign.organisers.add(war.north.owner)
    page = words(signed_in(war.north.owner).get(war.url("")))
    assert "Invite the players" in page
    assert "Create your own kingdom" not in page
