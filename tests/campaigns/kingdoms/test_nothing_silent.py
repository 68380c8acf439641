"""Changed terms, ignored fields, removals and absent players each say so."""

from datetime import timedelta

import pytest
from django.core.exceptions import PermissionDenied
from django.utils import timezone

from campaigns.kingdoms.models import Battle
from campaigns.kingdoms.owed import battle_tasks
from campaigns.kingdoms.services import battles, kingdoms, reports, treasury
from common.refusals import Refusal
from frostledger.accounts.deletion import delete_account
from tests.campaigns.kingdoms.support import army
from tests.support import Api, confirm, signed_in, words

WON = {"outcome": "attacker", "ending": "other"}


def test_a_report_form_from_before_the_stake_changed_shows_the_new_terms(war, owner, clubmate):
    battle, client = war.battle(wager=10), signed_in(owner)
    form = client.get(f"{battle.get_absolute_url()}report/")
    battles.edit_battle(battle=battle, terms=war.terms(wager=900), by=clubmate)
    refused = confirm(client, form, outcome="defender", ending="other", story="A rout.")
    assert "terms have changed. North attacks South at 1,500 points (18 AP), with 900 points" in words(
        refused
    )
    assert words(refused).count("terms have changed") == 1
    assert ("A rout." in words(refused), war.treasuries()) == (True, [1000, 1000])
    confirm(client, refused, outcome="defender", ending="other")
    assert war.treasuries() == [100, 1900]


def test_who_won_is_asked_again_when_the_sides_have_swapped(war, owner, organiser):
    battle, client = war.battle(), signed_in(owner)
    form = client.get(f"{battle.get_absolute_url()}report/")
    battles.edit_battle(battle=battle, terms=war.terms("South", "North"), by=organiser)
    refused = confirm(client, form, **WON)
    assert "South attacks North" in words(refused)
    assert refused.context["form"]["outcome"].value() is None


@pytest.mark.parametrize("sends_terms", [True, False])
def test_the_api_binds_nobody_to_a_stake_that_they_never_saw(war, owner, clubmate, sends_terms):
    api, path = Api(owner), war.api(f"/battles/{(battle := war.battle(wager=10)).pk}")
    seen = {"terms": api.ok(path)["terms"]} if sends_terms else {}
    battles.edit_battle(battle=battle, terms=war.terms(wager=900), by=clubmate)
    assert battle_tasks(owner)[0].text == "Review the new terms"
    assert "with 900 points" in api.refusal(f"{path}/report", WON | seen)
    api.ok(f"{path}/report", WON | {"terms": api.ok(path)["terms"]})
    assert war.treasuries() == [1900, 100]


def test_a_player_who_was_taken_out_of_a_battle_cannot_agree_for_it(war, owner, organiser, stranger):
    stale = war.battle()
    battles.edit_battle(battle=stale, terms=war.terms(war.found(stranger, "East").name), by=organiser)
    with pytest.raises(PermissionDenied):
        battles.agree(battle=stale, by=owner)


@pytest.fixture
def needed(war, owner):
    """A battle for which North has mustered the Hero that its Hall unlocks."""
    war.building("Hall", cost=100, unlocks=["hero"])
    treasury.build(kingdom=war.north, building="Hall", by=owner)
    battle = war.battle(choices=None)
    return battles.muster_army(battle=battle, role="attacker", choices=army(blades=1, hero=1), by=owner)


def test_undoing_a_building_that_an_army_needs_warns_first(war, needed, organiser, clubmate):
    client, entry = signed_in(organiser), war.north.entries.last()
    assert "A mustered army needs this building." in words(client.get(war.north.get_absolute_url()))
    asking = client.post(f"{war.north.get_absolute_url()}undo/", {"entry": entry.pk, "ask": 1})
    assert "The army mustered for North v South needs Hall." in words(asking)
    assert war.treasuries()[0] == 900
    confirm(client, asking)
    assert war.treasuries()[0] == 1000
    assert "Undid Hall, which the army of North needs" in words(
        signed_in(clubmate).get(needed.get_absolute_url())
    )


def test_the_api_warns_of_it_too(war, needed, organiser):
    (warning,) = Api(organiser).ok(war.api(f"/kingdoms/{war.north.pk}/undo"), {})["warnings"]
    assert "needs Hall" in warning


def test_undoing_a_building_that_no_army_needs_asks_nothing(war, needed, organiser):
    war.building("Mill", cost=50)
    entry = treasury.build(kingdom=war.north, building="Mill", by=organiser)
    signed_in(organiser).post(f"{war.north.get_absolute_url()}undo/", {"entry": entry.pk, "ask": 1})
    assert (war.treasuries()[0], battles.held(needed).changes) == (900, [])


def test_a_size_is_used_or_refused(war, organiser):
    war.round(pair_kingdoms=False)
    fields = {"attacker": war.north.pk, "defender": war.south.pk, "round": 1, "size": 500}
    assert "Round 1 is fought at 1,500 points" in words(
        signed_in(organiser).post(war.url("battles/new/"), fields)
    )
    assert war.battle(round=1, size="18 AP").size.army_points == 18
    war.tap(begun := war.battle(), "begin", side="attacker")
    with pytest.raises(Refusal, match="its size stays 1,500 points"):
        battles.edit_battle(battle=begun, terms=war.terms(size=2000), by=organiser)


def test_a_battle_cannot_be_dated_after_today(war, organiser):
    api, path, today = Api(organiser), war.api(f"/battles/{war.battle().pk}"), timezone.localdate()
    tomorrow = {"played_on": str(today + timedelta(days=1))}
    assert "after today" in api.refusal(f"{path}/report", WON | tomorrow)
    api.ok(f"{path}/report", WON | {"played_on": str(today)})
    assert "after today" in api.refusal(f"{path}/corrections", {"reason": "A slip"} | tomorrow)


def test_removing_a_round_says_what_will_go(war, organiser):
    war.territory("Vale", "North", income=300)
    war.muster(war.round().battles.get())
    client = signed_in(organiser)
    asking = client.post(war.url("battles/rounds/1/run/"), {"do": "delete", "ask": 1})
    assert "with 2 mustered armies" in words(asking)
    assert "The income of 300 points (3.6 AP) that it paid to North" in words(asking)
    assert war.treasuries() == [1300, 1000]
    confirm(client, asking)
    assert (war.treasuries(), Battle.objects.count()) == ([1000, 1000], 0)


def test_removing_a_battle_says_what_will_go(war, organiser):
    war.tap(battle := war.battle(wager=10), "begin", side="attacker")
    war.correct(war.report(battle), None)
    client = signed_in(organiser)
    asking = client.post(f"{battle.get_absolute_url()}edit/", {"delete": "", "ask": 1})
    assert "The army that South mustered Its 1 step at the table Its withdrawn report" in words(asking)
    assert Battle.objects.exists()
    confirm(client, asking)
    assert not Battle.objects.exists()


def test_removing_a_territory_says_what_will_go(war, organiser):
    client, url = signed_in(organiser), war.url(f"board/{war.territory('Vale', 'North').pk}/")
    asking = client.post(url, {"delete": "", "ask": 1})
    assert ("The hold of North on it" in words(asking), war.board()) == (True, {"Vale": "North"})
    confirm(client, asking)
    assert war.board() == {}


@pytest.fixture(params=["deletes the account", "leaves", "is removed"])
def south_goes(request, war, clubmate, organiser):
    if request.param == "deletes the account":
        return lambda: delete_account(user=clubmate)
    return lambda: kingdoms.leave(kingdom=war.south, by=clubmate if request.param == "leaves" else organiser)


def test_a_report_stands_when_the_opponent_goes(war, owner, south_goes):
    war.territory("Vale", "South")
    war.report(war.battle(territory="Vale", wager=10), by=owner)
    war.battle()
    south_goes()
    assert (war.table("score")[0], war.board(), battle_tasks(owner)) == (
        (1, "North", 3),
        {"Vale": "North"},
        [],
    )


def test_a_battle_under_way_does_not_wait_for_them(war, owner, stranger, south_goes):
    vale = war.territory("Vale")
    war.engage(battle := war.battle(territory="Vale"))
    war.territory("Vale", war.found(stranger, "East").pk, row=vale)
    south_goes()
    assert battle_tasks(owner)[0].text == "Finish the battle"
    assert "South no longer has a player" in words(signed_in(owner).get(battle.get_absolute_url()))
    with pytest.raises(Refusal, match="Nobody plays South now to agree"):
        battles.edit_battle(battle=battle, terms=war.terms(), by=owner)
    battles.agree(battle=battle, by=owner)
    war.tap(battle, "bid", side="defender", plus=0, by=owner)
    assert war.report(battle, by=owner).winner.kingdom == war.north


def test_a_withdrawn_battle_against_them_is_removed_only_by_an_organiser(war, owner, south_goes):
    battle = war.report(war.muster(war.round().battles.get()))
    south_goes()
    with pytest.raises(Refusal, match="only an organiser can remove it"):
        battles.delete_battle(battle=war.correct(battle, None), by=owner)
    battles.delete_battle(battle=battle, by=war.organiser)
    assert battle_tasks(owner) == []


def test_a_withdrawn_report_can_be_reinstated_after_they_go(war, organiser, south_goes):
    war.territory("Vale", "South")
    battle = war.correct(war.report(war.battle(territory="Vale", wager=10)), None)
    south_goes()
    reports.reinstate_battle(battle=battle, by=organiser)
    assert (war.table("score")[0], war.board(), war.treasuries()) == (
        (1, "North", 3),
        {"Vale": "North"},
        [1010, 990],
    )


def test_a_player_cannot_challenge_a_deleted_account(war, owner, clubmate):
    delete_account(user=clubmate)
    with pytest.raises(Refusal, match="Nobody plays South now"):
        war.battle(by=owner)
