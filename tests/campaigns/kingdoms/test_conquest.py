"""What a winner takes. The board is drawn in `Marches`."""

import pytest
from django.core.exceptions import PermissionDenied

from campaigns.kingdoms._atlas import Atlas
from campaigns.kingdoms._openings import openings
from campaigns.kingdoms.realm import Realm
from campaigns.kingdoms.services import battles, kingdoms, reports, territories
from campaigns.kingdoms.services.journal import audit
from campaigns.kingdoms.services.stakes import territory_note
from campaigns.services.membership import end_campaign
from common.refusals import Refusal
from tests.campaigns.kingdoms.support import Marches
from tests.support import signed_in


@pytest.fixture
def war(organiser, owner, clubmate):
    return Marches(organiser, owner, clubmate)


@pytest.mark.parametrize(
    ("outcome", "north", "south"),
    [
        ("attacker", {"Norfield", "Moor"}, {"Southfield"}),
        ("defender", set(), {"Southfield", "Norfield"}),
        ("draw", {"Norfield"}, {"Southfield"}),
    ],
)
def test_the_winner_takes_the_province_that_it_chose(war, outcome, north, south):
    battle = war.battle()
    war.aim(battle, "North", "Moor"), war.aim(battle, "South", "Norfield")
    war.report(battle, outcome)
    assert (war.held_by("North"), war.held_by("South")) == (north, south)


def test_with_no_choice_it_takes_the_richest_and_unclaimed_land_before_the_losers(war):
    assert war.report(war.battle()).territory.name == "Vale"
    war.territory("Moor", None, 50, row=war.land("Moor"))
    assert war.report(war.battle()).territory.name == "Moor"


@pytest.mark.parametrize(
    ("kingdom", "territory", "reason"),
    [
        ("North", "Norfield", "belongs to North already"),
        ("North", "Southkeep", "capitals are never taken"),
        ("South", "Moor", "does not touch the land of South"),
        ("South", "Eastfield", "not in this battle"),
        ("South", "Nowhere", "has no territory"),
        ("East", "Vale", "has no kingdom"),
    ],
)
def test_a_province_that_is_closed_says_why(war, kingdom, territory, reason):
    with pytest.raises(Refusal, match=reason):
        war.aim(war.battle(), kingdom, territory)


def test_a_player_cannot_choose_for_the_opponent_and_an_organiser_can(war, owner, organiser):
    battle = war.battle()
    with pytest.raises(PermissionDenied):
        war.aim(battle, "South", "Vale", by=owner)
    assert war.aim(battle, "South", "Vale", by=organiser).sides["defender"].aim.name == "Vale"


def test_with_no_province_in_reach_it_has_the_spoils_alone(war):
    for name in ("Vale", "Moor", "Southfield"):
        war.territory(name, "East", row=war.land(name))
    before = war.board()
    battle = war.report(war.battle())
    assert (war.board(), war.treasuries()) == (before, [1010, 1000])
    assert "took no land" in territory_note(battle)


def test_a_choice_that_a_third_kingdom_takes_first_gives_way_until_it_is_open_again(war, client, owner):
    battle = war.battle()
    war.aim(battle, "North", "Moor")
    other = war.battle("East", "South", territory="Moor")
    war.report(other)
    client.force_login(owner)
    assert "can no longer be attacked" in client.get(battle.get_absolute_url()).text
    war.correct(other, None)
    assert war.report(battle).territory.name == "Moor"


def test_a_correction_gives_the_new_winner_what_it_stood_to_take_on_the_day(war):
    battle = war.battle(territory="Moor")
    war.report(battle)
    war.round(pair_kingdoms=False)
    war.territory("Norfield", "North", 500, row=war.land("Norfield"))
    before = war.board(), war.treasuries()
    war.correct(battle, "defender")
    assert (war.held_by("North"), war.held_by("South")) == ({"Norfield"}, {"Southfield", "Vale"})
    assert war.treasuries() == [1000 + 100, 1000 + 10 + 180]
    war.correct(battle, "attacker")
    assert (war.board(), war.treasuries()) == before


def test_a_withdrawn_report_comes_back_with_its_own_province_even_in_place_of_a_fresh_one(war, organiser):
    battle = war.report(war.battle(territory="Moor"))
    war.correct(battle, None)
    war.aim(battle, "North", "Southfield")
    assert war.report(battle).territory.name == "Southfield"
    assert reports.reinstate_battle(battle=battle, by=organiser).territory.name == "Moor"
    assert war.held_by("North") == {"Norfield", "Moor"}


def test_swapping_the_sides_of_a_reported_battle_moves_no_land(war, organiser):
    battle = war.report(war.battle(territory="Moor"))
    before = war.board()
    battles.edit_battle(battle=battle, terms=war.terms("South", "North"), by=organiser)
    assert war.board() == before
    war.correct(battle, "attacker")
    assert war.held_by("South") == {"Southfield", "Vale"}


def test_the_winner_can_swap_its_province_and_the_loser_cannot(war, owner, clubmate):
    battle = war.report(war.battle())
    pages = [signed_in(player).get(battle.get_absolute_url()).text for player in (owner, clubmate)]
    assert ["Take another territory instead" in page for page in pages] == [True, False]
    war.aim(battle, "North", "Southfield")
    assert (war.held_by("North"), war.board()["Vale"]) == ({"Norfield", "Southfield"}, None)
    with pytest.raises(Refusal, match="did not win it"):
        war.aim(battle, "South", "Norfield")


def test_a_swap_cannot_reach_beyond_the_province_that_it_gives_up(war):
    battle = war.report(war.battle("North", "East"))
    with pytest.raises(Refusal, match="Eastfield does not touch"):
        war.aim(battle, "North", "Eastfield")


@pytest.mark.parametrize(
    ("since", "reason"),
    [
        (lambda war: war.round(pair_kingdoms=False), "Income has been paid"),
        (lambda war: war.report(war.battle("East", "South", territory="Moor")), "map has changed"),
        (lambda war: war.report(war.battle(territory="Southfield")), "map has changed"),
    ],
)
def test_only_an_organiser_can_swap_it_once_anything_depends_on_it(war, organiser, since, reason):
    battle = war.report(war.battle())
    since(war)
    with pytest.raises(Refusal, match=reason):
        war.aim(battle, "North", "Moor")
    war.aim(battle, "North", "Moor", by=organiser)
    assert war.board()["Vale"] is None


def test_switching_the_rule_changes_only_battles_to_come_that_have_no_stake(war):
    war.rules(conquest=False)
    staked, plain, fought = war.battle(territory="Southkeep"), war.battle(), war.report(war.battle())
    war.rules(conquest=True)
    with pytest.raises(Refusal, match="a stake that both sides agree"):
        war.aim(staked, "North", "Vale")
    assert [battles.held(each).is_conquest for each in (staked, plain, fought)] == [False, True, False]


def test_land_ranks_before_score_and_a_capital_counts_two(war):
    war.report(war.battle())
    war.territory("Moor", "South", row=war.land("Moor"), kind="centre")
    assert war.table("land", "score") == [(1, "South", 5, 0), (2, "North", 4, 3), (3, "East", 3, 0)]
    war.rules(rank_by_land=False)
    assert war.table("headline")[0] == (1, "North", 3)


def test_the_hall_of_fame_gives_a_champion_by_land_its_land(war, organiser, client):
    war.report(war.battle())
    end_campaign(campaign=war.campaign, by=organiser)
    client.force_login(organiser)
    assert "Land 4" in client.get(war.url("hall-of-fame/")).text


def test_the_map_offers_a_battles_provinces_and_a_challenge_for_the_rest(war, clubmate, stranger):
    war.battle()
    offered = {way.territory.name: way.label for way in openings(Realm(war.campaign), clubmate).values()}
    assert offered == {
        "Vale": "Fight North for it",
        "Norfield": "Fight North for it",
        "Eastfield": "Challenge East for it",
    }
    kingdoms.leave(kingdom=war.south, by=clubmate)
    assert openings(Realm(war.campaign), clubmate) == openings(Realm(war.campaign), stranger) == {}


def test_a_tap_that_arrives_after_the_report_asks_before_it_changes_anything(war, client, owner):
    battle = war.battle()
    url = war.url(f"battles/{battle.pk}/aim/{war.north.pk}/")
    client.force_login(owner)
    assert (
        "North takes Southfield if it wins."
        in client.post(url, {"territory": "Southfield"}, follow=True).text
    )
    war.report(battle)
    asked = client.post(url, {"territory": "Moor"}, follow=True)
    assert "Moor goes from nobody to North" in asked.text
    assert war.board()["Moor"] is None
    client.post(asked.redirect_chain[-1][0], {"preview": 1, "seen": asked.context["seen"]})
    assert war.held_by("North") == {"Norfield", "Moor"}


def test_a_provinces_page_tells_its_history_and_why_it_is_closed(war, client, clubmate):
    war.report(war.battle(territory="Moor"))
    client.force_login(clubmate)
    text = client.get(war.url(f"provinces/{war.land('Moor').pk}/")).text
    assert "Gained Moor, in battle" in text
    assert "Moor does not touch the land of South." in text


@pytest.mark.parametrize("conquest", [True, False])
def test_a_battle_whose_report_is_discarded_goes_by_todays_rule(war, organiser, conquest):
    war.rules(conquest=not conquest)
    battle = war.report(war.battle(territory="Moor"))
    war.correct(battle, None)
    war.rules(conquest=conquest)
    battle = battles.edit_battle(battle=battle, terms=war.terms(wager=5), by=organiser)
    assert audit(war.campaign) == []
    assert bool(war.report(battle).territory) == conquest


def test_a_province_that_has_been_decided_since_is_not_offered_instead(war, owner):
    battle = war.report(war.battle())
    war.report(war.battle("East", "South", territory="Moor"))
    offered = openings(Realm(war.campaign), owner, battle).values()
    assert {way.territory.name for way in offered} == {"Vale", "Southfield"}


def test_a_territory_that_a_withdrawn_report_took_cannot_be_removed(war, organiser):
    war.correct(war.report(war.battle(territory="Moor")), None)
    with pytest.raises(Refusal, match="a correction may need it"):
        territories.delete_territory(territory=war.land("Moor"), by=organiser)


@pytest.mark.parametrize("is_busy", [False, True])
def test_a_challenge_from_the_map_goes_through_as_it_is_filled_in(war, client, clubmate, is_busy):
    war.round(pair_kingdoms=False)
    if is_busy:
        war.battle(round=1)
    url = openings(Realm(war.campaign), clubmate)[war.land("Eastfield").pk].url
    client.force_login(clubmate)
    client.post(url, {field.name: field.value() or "" for field in client.get(url).context["form"]})
    force = war.south.forces.get(aim__name="Eastfield")
    assert (force.battle.round is None, force.battle.size.bgfw) == (is_busy, 1500)


def test_the_start_is_before_any_battle_and_a_late_report_shows_when_it_took_effect(war):
    def held(number):
        plate = Atlas(Realm(war.campaign)).after(number)
        return {land.name: land.holder and land.holder.name for land in plate.lands}

    war.report(war.battle(territory="Moor"))
    war.round(pair_kingdoms=False), war.round(pair_kingdoms=False)
    late = war.battle(round=1, territory="Vale")
    war.report(war.battle("South", "East", round=2, territory="Vale"))
    war.report(late)
    assert [(held(n)["Moor"], held(n)["Vale"]) for n in range(3)] == [
        (None, None),
        ("North", None),
        ("North",) * 2,
    ]


@pytest.mark.parametrize(
    ("since", "reason"),
    [
        (lambda war: end_campaign(campaign=war.campaign, by=war.organiser), "has ended"),
        (lambda war: war.territory("Moor", "East", row=war.land("Moor")), "not in this battle"),
    ],
)
def test_a_choice_sent_twice_counts_once_and_a_stale_one_says_why(war, owner, since, reason):
    battle, client = war.battle(), signed_in(owner)
    url = war.url(f"battles/{battle.pk}/aim/{war.north.pk}/")
    for _ in range(2):
        assert "North takes Vale if it wins." in client.post(url, {"territory": "Vale"}, follow=True).text
    since(war)
    assert reason in client.post(url, {"territory": "Moor"}, follow=True).text
    assert war.north.forces.get().aim.name == "Vale"
