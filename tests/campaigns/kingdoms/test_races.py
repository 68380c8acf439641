"""Two writes at once. The second has read its rows, and waits for the lock until the first is committed."""

from collections import Counter

import pytest
from django.db import connection

from campaigns.kingdoms.models import Battle, KingdomsCampaign
from campaigns.kingdoms.services import battles, kingdoms, rounds
from campaigns.kingdoms.services._maps import roll_map
from campaigns.services.membership import end_campaign
from frostledger.accounts.deletion import delete_account
from tests.campaigns.kingdoms.support import Marches
from tests.campaigns.test_races import race
from tests.support import Api, signed_in, words

pytestmark = [
    pytest.mark.django_db(transaction=True),
    pytest.mark.skipif(connection.vendor != "postgresql", reason="SQLite's writers always take turns"),
]

WON = {"outcome": "attacker", "ending": "other"}


@pytest.fixture
def battle(war):
    war.territory("Vale", income=300)
    return war.battle(territory="Vale", wager=10)


@pytest.fixture
def send(war, battle):
    """Return a request to the battle's part of the API, ready to be made from another thread."""
    path = war.api(f"/battles/{battle.pk}")

    def ready(user, tail, body, method=None):
        api = Api(user)
        return lambda: api.send(path + tail, body, method)

    return ready


def refusal(response):
    assert response.status_code == 422, response.content
    return response.json()["detail"]


@pytest.mark.parametrize(
    ("method", "tail", "body"),
    [
        ("POST", "/table", {"action": {"do": "begin", "side": "attacker"}}),
        ("POST", "/table/undo", {}),
        ("POST", "/report", WON),
        ("POST", "/corrections", {"reason": "A slip", "withdraw": True}),
        ("POST", "/reinstatement", {}),
        ("GET", "/reinstatement", None),
        ("POST", "/agreement", {}),
        ("DELETE", "", None),
    ],
)
def test_acting_on_a_battle_as_it_is_removed_gets_a_sentence(
    war, battle, send, organiser, method, tail, body
):
    war.correct(war.report(battle), None)
    request = send(organiser, tail, body, method)
    answer = race(lambda: battles.delete_battle(battle=battle, by=organiser), request)
    assert (refusal(answer), war.board()) == ("That battle has been removed.", {"Vale": None})


@pytest.mark.parametrize(
    ("page", "fields"), [("table", {"do": "begin", "side": "attacker"}), ("report", WON), ("reinstate", {})]
)
def test_its_pages_answer_404(battle, organiser, page, fields):
    client, url = signed_in(organiser), f"{battle.get_absolute_url()}{page}/"
    answer = race(
        lambda: battles.delete_battle(battle=battle, by=organiser),
        lambda: client.post(url, fields, follow=True),
    )
    assert answer.status_code == 404


def test_a_battle_is_not_removed_as_it_is_reported(war, battle, send, organiser):
    answer = race(lambda: war.report(battle), send(organiser, "", None, "DELETE"))
    assert ("has been reported" in refusal(answer), war.treasuries()) == (True, [1010, 990])


def test_two_reports_book_one(war, battle, send, owner):
    answer = race(lambda: war.report(battle, "defender"), send(owner, "/report", WON))
    assert ("reported already" in refusal(answer), war.treasuries()) == (True, [990, 1010])


def test_a_report_is_not_bound_to_a_stake_that_changes_as_it_is_sent(war, battle, owner, clubmate):
    client, fields = signed_in(owner), WON | {"terms": battle.terms_seen}
    page = race(
        lambda: battles.edit_battle(battle=battle, terms=war.terms(wager=900), by=clubmate),
        lambda: client.post(f"{battle.get_absolute_url()}report/", fields),
    )
    assert ("with 900 points" in words(page), war.treasuries()) == (True, [1000, 1000])


def test_two_battles_for_one_territory_do_not_both_take_it(war, send, owner, stranger):
    other = war.battle(war.found(stranger, "East").name, war.found(stranger, "West").name, territory="Vale")
    answer = race(lambda: war.report(other), send(owner, "/report", WON))
    assert ("terms have changed" in refusal(answer), war.board()) == (True, {"Vale": "East"})


def test_income_that_is_paid_as_a_report_is_corrected_still_follows_it(war, battle, send, organiser):
    war.report(battle)
    race(war.round, send(organiser, "/corrections", {"reason": "A slip", "outcome": "defender"}))
    assert war.treasuries() == [990, 1310]


def test_a_report_pays_the_spoils_that_are_set_as_it_is_sent(war, send, owner):
    race(lambda: war.rules(spoils=50), send(owner, "/report", WON))
    assert war.treasuries() == [1060, 990]


def test_a_territory_form_does_not_undo_a_conquest_made_as_it_is_sent(war, battle, organiser):
    client, url = signed_in(organiser), war.url(f"board/{battle.territory_id}/")
    race(
        lambda: war.report(battle),
        lambda: client.post(url, {"name": "Dale", "holder": "", "initial-holder": ""}),
    )
    assert war.board() == {"Dale": "North"}


@pytest.mark.parametrize("change", ["leave", "delete the account", "remove the round"])
def test_a_report_is_not_left_behind_by_what_removes_its_battle(war, owner, clubmate, organiser, change):
    round_ = war.round()
    path, api = war.api(f"/battles/{war.muster(round_.battles.get()).pk}/report"), Api(owner)
    changes = {
        "leave": lambda: kingdoms.leave(kingdom=war.south, by=clubmate),
        "delete the account": lambda: delete_account(user=clubmate),
        "remove the round": lambda: rounds.delete_round(round_=round_, by=organiser),
    }
    assert refusal(race(changes[change], lambda: api.send(path, WON))) == "That battle has been removed."
    assert not Battle.objects.exists()


@pytest.mark.parametrize(
    ("tail", "body"), [("/report", WON), ("/table", {"action": {"do": "begin", "side": "attacker"}})]
)
def test_nothing_slips_in_as_the_campaign_ends(war, send, owner, organiser, tail, body):
    answer = race(lambda: end_campaign(campaign=war.campaign, by=organiser), send(owner, tail, body))
    assert ("has ended" in refusal(answer), war.table("score")[0]) == (True, (1, "North", 0))


def test_a_report_that_comes_first_is_in_the_final_table(war, battle, organiser):
    campaign = KingdomsCampaign.objects.get()
    race(lambda: war.report(battle), lambda: end_campaign(campaign=campaign, by=organiser))
    assert [row["figures"]["score"] for row in campaign.final_table.contents["rows"]] == [3, 0]


def test_two_kingdoms_founded_at_once_take_different_homelands(war, organiser, stranger):
    roll_map(campaign=war.campaign, players=4, by=organiser)
    west = {"join_code": war.campaign.join_code, "name": "West", "faction": "Orc Army"}
    api = Api(stranger)
    race(lambda: war.found(organiser, "East"), lambda: api.ok(war.api("/kingdoms"), west))
    held = Counter(war.board().values())
    assert (held["East"], held["West"]) == (3, 3)


def test_two_winners_who_chose_one_province_take_one_each(organiser, owner, clubmate, stranger):
    war = Marches(organiser, owner, clubmate)
    war.found(stranger, "West")
    first, second = war.battle("East", "West", territory="Moor"), war.battle(territory="Moor")
    api = Api(owner)
    race(lambda: war.report(first), lambda: api.ok(war.api(f"/battles/{second.pk}/report"), WON))
    assert (war.board()["Moor"], war.board()["Vale"]) == ("East", "North")
