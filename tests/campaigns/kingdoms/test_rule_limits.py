"""Amounts, armies and the battle page, with no database."""

from copy import deepcopy

import pytest
from django.core.exceptions import ValidationError
from django.http import QueryDict

from campaigns.kingdoms.forms.builder import ArmyForm
from campaigns.kingdoms.forms.fields import PointsField
from campaigns.kingdoms.forms.table import read_action
from campaigns.kingdoms.points import convert
from campaigns.kingdoms.rules.amounts import Points
from campaigns.kingdoms.rules.armies import Allowance, Choice, clean_choices, judge, muster
from campaigns.kingdoms.rules.combat import ROLES
from campaigns.kingdoms.rules.elements import type_id
from campaigns.kingdoms.rules.settings import Rules, read_rules
from campaigns.kingdoms.rules.table import Table
from campaigns.kingdoms.rules.taps import ACTIONS
from campaigns.kingdoms.services.battles import check_battle_size
from tests.campaigns.kingdoms.support import HOST, army, pts
from tests.limits import check_between, check_least, check_most, refused

# 14 AP, of which the last element's 2 are mercenaries.
HIRED = [*HOST, Choice(type="riders", mercenary=True)]

BEGIN = {"do": "begin", "side": "attacker"}
ENGAGE = {"do": "engage", "attacker": {"element": 1}, "defender": {"element": 1}}
BID = {"do": "bid", "side": "attacker", "plus": 0}
ROLL = {"do": "roll", "attacker": 1, "defender": 1}
SPEND = {"do": "spend", "side": "attacker", "use": "other"}
LOSE = {"do": "mark", "side": "attacker", "element": 1, "lost": True}
END = {"do": "end_bound", "side": "attacker"}


def after(*taps):
    mustered = muster(HIRED, Allowance(budget=pts(2000)))
    table = Table(dict(zip(ROLES, (("North", mustered), ("South", mustered)), strict=True)))
    for tap in taps:
        table.apply(ACTIONS.validate_python(tap))
    return table


@pytest.mark.parametrize(
    ("attempt", "most", "words"),
    [
        (lambda n: Points.parse(f"{n}"), 10**6, "The amount can be 1,000,000 points (12,000 AP) at most."),
        (lambda n: pts(-n), 10**6, "The amount can be 1,000,000 points (12,000 AP) at most."),
        (lambda n: pts(f"0.{'1' * n}"), 2, "Points can have two decimal places at most, and AP three."),
        (lambda n: pts(f"0.{'1' * n} AP"), 3, "Points can have two decimal places at most, and AP three."),
        (lambda n: convert(bgfw=f"0.{'1' * n}"), 12, "Points can have 12 decimal places at most."),
        (lambda n: clean_choices(army(hordes=n)), 200, "An army can have 200 elements at most."),
        (
            lambda n: clean_choices([Choice(type="blades", name="x" * n)]),
            40,
            "The element's name can be 40 characters at most, and has 41.",
        ),
    ],
)
def test_an_amount_or_army_may_reach_its_limit(attempt, most, words):
    check_most(attempt, most, words)


def test_amounts_and_battle_sizes_have_floors():
    check_least(lambda n: Points.parse(f"{n / 100}"), 0, "The amount cannot be below 0.")
    check_least(lambda n: PointsField().clean(f"{n}"), 0, "The amount cannot be below 0.", ValidationError)
    check_between(lambda n: convert(hott=f"{n}"), 0, 10**6, "Points must be from 0 to 1,000,000.")
    check_least(
        lambda n: check_battle_size(pts(f"{n / 1000} AP")),
        1000,
        "That is 83.25 points (0.999 AP), and no army costs less than 1 AP.",
    )


@pytest.mark.parametrize(("rule", "least", "most"), [("cas_a_bound", 1, 20), ("per_win", -1000, 1000)])
def test_a_house_rule_stays_in_its_range(rule, least, most):
    check_between(
        lambda n: read_rules({rule: n}), least, most, f"The field “{rule}” is wrong: it should be …"
    )


def test_what_cannot_be_read_is_explained():
    for typed in ({}, {"bgfw": "1", "hott": "1"}):
        with refused("Give either BG:FW points or HoTT army points."):
            convert(**typed)
    with refused("There is no element type called “Tanks”."):
        type_id("Tanks")
    assert ArmyForm({"budget": "-1"}).errors == {"budget": ["The amount cannot be below 0."]}


@pytest.mark.parametrize(
    ("choices", "allowance", "problem"),
    [
        (army(blades=5, hordes=1), {}, ""),
        (army(blades=6), {}, ""),
        (army(blades=6, hordes=1), {}, "The army costs 13 AP, which is 1 over its budget of 12."),
        (army(blades=2, cleric=1), {}, ""),
        (army(blades=2, cleric=2), {}, ""),
        (
            army(blades=1, cleric=2),
            {},
            "At least half of the elements must cost 1 or 2 AP: that is 2 of 3 elements, and the army has 1.",
        ),
        (army(blades=1), {"most": {"blades": 2}}, ""),
        (army(blades=2), {"most": {"blades": 2}}, ""),
        (
            army(blades=3),
            {"most": {"blades": 2}},
            "The list allows 2 elements of Blades, and the army has 3.",
        ),
        (army(blades=2, hero=1), {"rules": Rules(hott_limit_binds=True)}, ""),
        (army(blades=2, cleric=2), {"rules": Rules(hott_limit_binds=True)}, ""),
        (
            army(blades=2, cleric=1, hero=1),
            {"rules": Rules(hott_limit_binds=True)},
            "HoTT's own limit is 6 AP, half the budget, on elements of 3 AP or more. "
            "The army spends 7 on them.",
        ),
        (army(blades=1), {"barred": ["blades"]}, "The list marks Blades with an X."),
        (army(blades=1), {"locked": {"blades": "Forge"}}, "To field Blades, first build Forge."),
    ],
)
def test_an_army_is_legal_up_to_each_limit(choices, allowance, problem):
    assert " ".join(judge(choices, Allowance(budget=pts("12 AP"), **allowance)).problems) == problem


@pytest.mark.parametrize(
    ("before", "tap", "words"),
    [
        ([], END, "Say who takes the first bound."),
        ([BEGIN], BEGIN, "The battle has begun already."),
        ([BEGIN, ENGAGE], END, "Finish the combat first."),
        ([BEGIN], END | {"side": "defender"}, "It is not the bound of South."),
        ([BEGIN], SPEND | {"use": "tea"}, "North cannot spend CAs on “tea”."),
        ([BEGIN, END], SPEND | {"use": "move"}, "North moves only in its own bound."),
        ([BEGIN, LOSE | {"element": 5}], SPEND | {"use": "mercenary"}, "North has no mercenary left."),
        ([BEGIN, LOSE], LOSE, "Blades 2 is lost already."),
        ([BEGIN], LOSE | {"lost": False}, "Blades 2 is on the table already."),
        ([BEGIN], LOSE | {"element": None}, "North has no such element."),
        ([BEGIN, LOSE], ENGAGE, "Blades 2 is lost, and cannot fight."),
        ([BEGIN], ENGAGE | {"attacker": {"element": 1, "shoots": True}}, "Blades 2 cannot shoot or cast."),
        ([BEGIN], BID, "No combat is being fought."),
        ([BEGIN, ENGAGE], ROLL, "The combat is waiting for the bids."),
        ([BEGIN, ENGAGE, BID], BID, "The combat is waiting for the dice."),
        ([BEGIN, ENGAGE, BID, ROLL, BID], ROLL, "The combat is waiting for its losses."),
        ([BEGIN, END, ENGAGE, BID], BID, "The bid of North is in already."),
    ],
)
def test_a_tap_out_of_turn_is_refused_and_leaves_the_table_alone(before, tap, words):
    table = after(*before)
    was = deepcopy(vars(table))
    with refused(words):
        table.apply(ACTIONS.validate_python(tap))
    assert vars(table) == was


def test_a_side_may_spend_or_bid_its_last_ca():
    check_most(lambda n: after(BEGIN, SPEND | {"cost": n}), 4, "That costs 5 CAs, and North has 4.")
    check_most(lambda n: after(BEGIN, ENGAGE, BID | {"plus": n}), 4, "That costs 5 CAs, and North has 4.")
    check_most(
        lambda n: after(BEGIN, ENGAGE, BID, ROLL, BID | {"plus": n}), 2, "That costs 6 CAs, and North has 4."
    )
    check_least(lambda n: after(BEGIN, ENGAGE, BID | {"plus": n}), 0, "A bid cannot be below 0.")


def test_a_taps_numbers_stay_in_their_ranges():
    hundred_cas = [BEGIN, *[END, END | {"side": "defender"}] * 24]
    check_between(lambda n: after(*hundred_cas, SPEND | {"cost": n}), 1, 99, "The cost must be from 1 to 99.")
    check_between(
        lambda n: after(BEGIN, ENGAGE | {"defender": {"element": 1, "tactical": n}}),
        -12,
        12,
        "A tactical factor must be from −12 to 12.",
    )
    check_between(
        lambda n: after(BEGIN, ENGAGE, BID, ROLL | {"defender": n}), 1, 6, "A die must be from 1 to 6."
    )
    check_between(lambda n: after(BEGIN, LOSE | {"element": n}), 0, 5, "North has no such element.")


@pytest.mark.parametrize(("hordes", "ending"), [(2, None), (3, "half_lost"), (4, "half_lost")])
def test_an_army_breaks_at_exactly_half(hordes, ending):
    mustered = muster(army("hordes", hordes=6), Allowance(budget=pts(2000)))
    table = Table(dict.fromkeys(ROLES, ("North", mustered)))
    table.sides["attacker"].lost = set(range(1, hordes + 1))
    assert (table.defeat and table.defeat.ending) == ending


@pytest.mark.parametrize(
    ("posted", "words"),
    [
        ("do=engage&attacker=1", "Choose an element for each side."),
        ("do=roll&attacker=3", "Type both dice on one phone, or leave both for the site to roll."),
        ("do=begin", "The field “side” is missing."),
    ],
)
def test_a_half_filled_form_is_explained(posted, words):
    with refused(words):
        read_action(QueryDict(posted))
