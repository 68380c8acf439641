"""Rolling a map, homelands, borders, and pairing by them."""

from collections import Counter

import pytest

from campaigns.kingdoms.models import KingdomsCampaign
from campaigns.kingdoms.realm import Realm, estate_of
from campaigns.kingdoms.services import _maps, kingdoms, territories, treasury
from campaigns.services._next_season import start_next_season
from campaigns.services.membership import end_campaign
from campaigns.transfer import export_campaign, import_campaign
from common.refusals import Refusal
from tests.campaigns.kingdoms.support import War


@pytest.fixture
def war(organiser, owner, clubmate):
    return War(organiser, owner, clubmate)


def roll(war, players, seed=1):
    _maps.roll_map(campaign=war.campaign, players=players, seed=seed, by=war.organiser)


def homelands(kingdom):
    return [land.homeland for land in estate_of(kingdom).territories]


def borders(campaign):
    return {land.name: {other.name for other in land.neighbours.all()} for land in campaign.territories.all()}


def test_each_kingdom_takes_a_homeland_until_none_is_free(war, organiser):
    roll(war, 3)
    east, west = war.found(organiser, "East"), war.found(organiser, "West")
    assert list(map(homelands, (war.north, war.south, east, west))) == [[1] * 3, [2] * 3, [3] * 3, []]
    with pytest.raises(Refusal, match="4 kingdoms are playing"):
        roll(war, 3)
    assert homelands(east) == [3] * 3


@pytest.mark.parametrize("players", [1, 17])
def test_a_map_is_for_2_to_16(war, players):
    with pytest.raises(Refusal, match="from 2 to 16"):
        roll(war, players)


def test_a_kingdom_that_comes_back_has_its_own_homeland_and_not_its_conquests(war, clubmate):
    roll(war, 4)
    war.report(war.battle(), "defender")
    kingdoms.leave(kingdom=war.north, by=war.organiser)
    kingdoms.leave(kingdom=war.south, by=clubmate)
    kingdoms.come_back(kingdom=war.south)
    assert homelands(war.south) == [2] * 3


def test_a_latecomer_takes_what_is_left_of_a_homeland_and_the_rest_if_that_is_corrected(war, organiser):
    roll(war, 3)
    vacant = war.campaign.territories.filter(homeland=3, kind="province").first()
    vacant.neighbours.add(estate_of(war.north).territories[0])
    battle = war.report(war.battle(territory=vacant.name))
    east = war.found(organiser, "East")
    assert homelands(east) == [3] * 2
    war.correct(battle, "draw")
    assert homelands(east) == [3] * 3


def test_another_map_pays_a_rounds_income_again_and_keeps_its_pairings(war, organiser):
    roll(war, 2)
    east = war.found(organiser, "East")
    round_ = war.round()
    treasury.build(kingdom=war.north, building=war.building("Mill", income=60).pk, by=organiser)
    roll(war, 3, seed=2)
    assert [*war.treasuries(), estate_of(east).treasury.bgfw] == [1200] * 3
    assert [battle.is_conquest for battle in round_.battles.all()] == [True]


def test_the_map_stays_once_a_battle_has_begun(war):
    roll(war, 2)
    battle = war.battle()
    roll(war, 2, seed=2)
    war.tap(battle, "begin", side="attacker")
    with pytest.raises(Refusal, match="the map can no longer be changed"):
        roll(war, 2)
    with pytest.raises(Refusal, match="the map can no longer be changed"):
        _maps.preview_new_board(war.campaign, is_rolled=True)


def test_rolling_asks_first_only_when_something_would_go(client, organiser):
    client.force_login(organiser)
    client.post("/campaigns/new/kingdoms/", {"name": "Isle"})
    campaign = KingdomsCampaign.objects.get()
    url = f"/campaigns/{campaign.pk}/board/roll/"
    for _ in "12":
        assert client.post(url, {"players": 2, "ask": 1}).status_code == 302
    territories.save_territory(territory=campaign.territories.first(), name="Our Hill", by=organiser)
    assert "What you entered for Our Hill" in client.post(url, {"players": 2, "ask": 1}).text
    client.post(url, {"remove": ""})
    assert not campaign.territories.exists()


def test_a_province_can_be_renamed_and_repriced_but_not_removed_or_made_a_capital(war, organiser):
    roll(war, 2)
    land, before = war.campaign.territories.get(kind="centre"), len(Realm(war.campaign).borders)
    war.territory("Crown", income=7, row=land)
    land.refresh_from_db()
    assert (land.name, land.income.bgfw, land.kind, bool(land.shape)) == ("Crown", 7, "centre", True)
    with pytest.raises(Refusal, match="part of the map"):
        territories.delete_territory(territory=land, by=organiser)
    with pytest.raises(Refusal, match="The map decides"):
        war.territory("Crown", row=land, kind="capital")
    assert len(Realm(war.campaign).borders) == before


def test_a_border_works_both_ways_and_not_with_itself(war):
    vale = war.territory("Vale")
    war.territory("Moor", neighbours=["vale "])
    assert borders(war.campaign) == {"Vale": {"Moor"}, "Moor": {"Vale"}}
    with pytest.raises(Refusal, match="cannot border itself"):
        war.territory("Vale", row=vale, neighbours=["Vale"])


def test_a_stale_form_keeps_a_border_that_was_added_from_the_other_side(war, client, organiser):
    vale, moor, fen = war.territory("Vale"), war.territory("Moor"), war.territory("Fen")
    vale.neighbours.add(moor)
    client.force_login(organiser)
    shown = client.get(url := war.url(f"board/{vale.pk}/")).context["form"].initial["neighbours_shown"]
    fen.neighbours.add(vale)
    client.post(url, {"name": "Vale", "neighbours_shown": shown})
    assert borders(war.campaign)["Vale"] == {"Fen"}


def test_a_map_travels_in_a_file_and_to_the_next_season(war, organiser):
    def drawn(campaign):
        lands = campaign.territories.all()
        return borders(campaign), [(land.shape, land.kind, land.homeland) for land in lands]

    roll(war, 3)
    war.report(war.battle())
    import_campaign(data=export_campaign(war.campaign), by=organiser)
    end_campaign(campaign=war.campaign, by=organiser)
    start_next_season(campaign=war.campaign, name="Next", by=organiser)
    maps = list(map(drawn, KingdomsCampaign.objects.all()))
    assert maps == [drawn(war.campaign)] * 3


@pytest.mark.slow
def test_pairing_prefers_neighbours_but_never_the_same_two_twice_running(war, organiser):
    for number in range(6):
        war.found(organiser, f"Realm {number}", kept_for=f"Player {number}")
    roll(war, 8)
    touching, met, last = Realm(war.campaign).frontier.neighbours(), Counter(), set()
    for _ in range(4):
        pairs = {frozenset(f.kingdom_id for f in b.forces.all()) for b in war.round().battles.all()}
        assert len(pairs) == 4
        assert pairs.isdisjoint(last)
        assert all(one in touching[other] for one, other in pairs)
        met.update(last := pairs)
    assert max(met.values()) <= 2
