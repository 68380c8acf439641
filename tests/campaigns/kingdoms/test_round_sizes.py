"""A season's battle sizes, and what the pages say of its rounds."""

import pytest

from campaigns.kingdoms._next_round import size_to_plan_for
from campaigns.kingdoms.rules._round_sizes import parse_round_sizes, typed_round_sizes
from campaigns.kingdoms.rules.settings import Rules, read_rules
from campaigns.kingdoms.services._sizes import next_size
from common.refusals import Refusal
from tests.campaigns.kingdoms.support import pts
from tests.limits import check_most, refused
from tests.support import Api, signed_in, words

RULES = {"per_win": "3", "per_draw": "1", "cas_a_bound": "4"}
ROUND = {"size": "1500", "starts_on": "2026-01-05", "pay_income": "on"}


@pytest.mark.parametrize(
    "typed",
    [
        "18, 18, 21 AP",
        "18 18 21",
        "18,18,21ap",
        "18AP/18AP/21AP",
        "1500 1500 1750",
        "1500,1500,1750",
        "1,500; 1,500; 1,750",
        "1,500, 1,500, 1,750,",
        "1,500,1,500,1,750",
        "1 500, 1\u00a0500, 1 750 points",
        " 1500 pts., 18 and 21 AP. ",
        "1500\r\n1500\r\n21 AP",
        "１８，１８，２１",
    ],
)
def test_sizes_read_the_same_however_they_are_typed(typed):
    assert parse_round_sizes(typed) == (pts(1500), pts(1500), pts(1750))


@pytest.mark.parametrize(
    ("typed", "sizes"),
    [
        ("", []),
        ("500,750,1000", [500, 750, 1000]),
        ("6 99 500", ["6 AP", "99 AP", 500]),
        ("5 AP, 100 AP", ["5 AP", "100 AP"]),
        ("100 points, 19.2, 1,583⅓, 240 AP", [100, 1600, "19 AP", 20000]),
        ("240 AP", [20000]),
    ],
)
def test_sizes_are_shown_so_that_they_read_back(typed, sizes):
    read = parse_round_sizes(typed)
    assert read == tuple(map(pts, sizes))
    assert parse_round_sizes(typed_round_sizes(read)) == read
    assert read_rules(Rules(round_sizes=typed).model_dump(mode="json")).round_sizes == read


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("18, big", "“big” is not a number."),
        ("18-21", "“18-21” is not a number."),
        ("18, -21", "The amount cannot be below 0."),
        ("18, 0", "Round 2 would be 0 points (0 AP), and no army costs less than 1 AP."),
        ("83 points", "Round 1 would be 83 points (0.996 AP), and no army costs less than 1 AP."),
        ("1.500 2.000", "“1.500” could be read two ways. Leave out the full stop, or add AP."),
    ],
)
def test_a_wrong_size_is_named(typed, said):
    with pytest.raises(Refusal) as refusal:
        parse_round_sizes(typed)
    assert refusal.value.message == said


def test_there_are_fifty_sizes_at_most_in_a_list(war):
    check_most(
        lambda count: war.rules(round_sizes=["1 AP"] * count), 50, "…50 round sizes at most, and that is 51."
    )
    with refused("…it should be a list of amounts, or a string such as…"):
        war.rules(round_sizes=18)


def test_the_last_size_goes_on():
    assert [Rules(round_sizes="18 21").size_of_round(n) for n in (1, 2, 3)] == [
        pts(1500),
        pts(1750),
        pts(1750),
    ]
    assert Rules().size_of_round(1) is None


def test_the_next_size_is_the_lists_or_else_the_last_rounds(war):
    assert next_size(war.campaign) == pts(1500)
    war.round(size=1000)
    assert next_size(war.campaign) == pts(1000)
    war.rules(round_sizes="12 24")
    assert next_size(war.campaign) == pts(2000)


def test_an_army_is_planned_for_this_round_until_its_battle_is_reported(war):
    war.rules(round_sizes="12 21")
    assert size_to_plan_for(war.north) == pts(1000)
    war.round(size=1250, pair_kingdoms=False)
    assert size_to_plan_for(war.north) == pts(1250)
    battle = war.battle(round=1, size=1250, choices=None)
    assert size_to_plan_for(war.north) == pts(1250)
    war.report(battle, ending="conceded")
    assert size_to_plan_for(war.north) == pts(1750)


@pytest.mark.parametrize("typed", ["1500, 175, 2000", "1. 18\n2. 21", "18,21,240"])
def test_an_unlikely_size_needs_its_unit(war, typed):
    with pytest.raises(Refusal, match="add its unit"):
        war.rules(round_sizes=typed)


def test_a_program_that_knows_nothing_of_maps_leaves_their_rules_alone(war, organiser):
    war.rules(round_sizes="12 21", conquest=True, rank_by_land=True)
    rules = Api(organiser).ok(war.api("/rules"), {"per_win": 2}, "PUT")
    assert (rules["conquest"], rules["rank_by_land"], rules["starting_treasury"]) == (True, True, "0")
    assert rules["round_sizes"]


def test_the_sizes_are_one_box_on_the_page_and_a_list_in_the_api(war, organiser):
    client, url = signed_in(organiser), war.url("lists/rules/")
    wrong = client.post(url, RULES | {"round_sizes": "1,500; lots"})
    assert "“lots” is not a number" in words(wrong)
    assert "1,500; lots" in words(wrong)
    client.post(url, RULES | {"round_sizes": "1,500; 2,000"})
    assert "battle size 18, 24 AP" in words(client.get(url))
    assert "Each round's battle size 18, 24 AP" in words(client.get(war.url("lists/")))
    api = Api(organiser)
    rules = api.ok(war.api("/rules"))
    assert rules["round_sizes"] == ["1500", "2000"]
    assert api.ok(war.api("/rules"), rules, method="PUT") == rules


def test_changing_the_conquest_rule_reaches_the_battles_to_come(war):
    round_ = war.round()
    war.rules(conquest=True)
    assert round_.battles.get().is_conquest


def test_the_form_counts_the_rounds_and_says_when_they_run_out(war, organiser):
    client, url = signed_in(organiser), war.url("battles/rounds/new/")
    assert "Round 1 Once the round" in words(client.get(url))
    war.rules(round_sizes="18 21")
    war.round()
    form = client.get(url)
    assert "Round 2 of 2 This is the last round." in words(form)
    assert b'value="1750"' in form.content
    assert "Round 2 is planned. It is the last round." in words(client.post(url, ROUND, follow=True))
    assert "Round 3 The last round, round 2, has been planned." in words(client.get(url))
    schedule = words(client.get(war.url("battles/")))
    assert "Plan an extra round" in schedule
    assert "Round 2 of 2" in schedule


def test_a_form_for_a_round_that_has_since_been_planned_plans_no_other(war, organiser):
    client, url = signed_in(organiser), war.url("battles/rounds/new/")
    war.round()
    stale = client.post(url, ROUND | {"number": "1"})
    assert "this would now be round 2" in words(stale)
    assert (war.campaign.rounds.count(), b'name="number" value="2"' in stale.content) == (1, True)
    client.post(url, ROUND | {"number": "2"})
    assert war.campaign.rounds.count() == 2


def test_income_is_called_paid_only_if_somebody_earned_it(war, organiser):
    client = signed_in(organiser)

    def pay(number):
        war.round(pay_income=False)
        return words(client.post(war.url(f"battles/rounds/{number}/run/"), {"do": "pay"}, follow=True))

    page = pay(1)
    assert "Round 1 had nothing to pay" in page
    assert ("nobody earned an income" in page, "income paid" in page) == (True, False)
    assert "Nobody earned anything" in words(client.get(war.url("battles/rounds/1/")))
    war.territory("Vale", "North")
    page = pay(2)
    assert "Round 2 has paid its income." in page
    assert page.index("income paid") < page.index("nobody earned an income")
