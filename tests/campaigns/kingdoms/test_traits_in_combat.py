import pytest
from django.db import transaction

from campaigns.kingdoms.rules.armies import Trait
from campaigns.kingdoms.rules.taps import Bid
from campaigns.kingdoms.services import table
from common.refusals import Refusal
from tests.campaigns.kingdoms.test_secret_bids import everything_seen
from tests.support import signed_in, words

RALLY, FURY = "trait-0", "trait-1"
STEPS = [
    ("bid", {"side": "attacker", "plus": 0}),
    ("bid", {"side": "defender", "plus": 0}),
    ("roll", {"attacker": 3, "defender": 4}),
    ("bid", {"side": "attacker", "plus": 0}),
    ("bid", {"side": "defender", "plus": 0}),
]


@pytest.fixture
def battle(war):
    """In combat, with four CAs each."""
    for kingdom in (war.north, war.south):
        war.list_for(kingdom, traits=[Trait(name="Rally", cost=1), Trait(name="Fury", cost=4)])
    war.engage(battle := war.battle())
    return battle


def state(battle):
    now = table.table_as_seen(battle)
    return now.combat.stage, now.to_bid, [side.cas for side in now.sides.values()]


@pytest.mark.parametrize("steps", range(len(STEPS) + 1))
def test_a_trait_is_paid_for_at_any_stage(war, battle, web, steps):
    for do, details in STEPS[:steps]:
        war.tap(battle, do, **details)
    stage, to_bid, _ = state(battle)
    address = f"{battle.get_absolute_url()}table/"
    assert b'id="attacker-trait-0"' in web.get(address).content
    page = web.post(address, {"do": "spend", "side": "attacker", "use": RALLY}, follow=True)
    assert "North spent 1 CA: Rally." in words(page)
    assert state(battle) == (stage, to_bid, [3, 4])


@pytest.mark.parametrize("use", ["move", "other"])
def test_nothing_else_is_bought_in_a_combat(war, battle, use):
    with pytest.raises(Refusal, match="Finish the combat first"):
        war.tap(battle, "spend", side="defender", use=use)


@pytest.mark.parametrize(
    ("steps", "bid", "opened", "left"),
    [
        (0, 2, "North +2 and", 1),
        (0, 3, "North +3 and", 0),
        (0, 4, "North +3 (its CAs no longer covered +4) and", 0),
        (3, 2, "North +1 (its CAs no longer covered +2) and", 1),
    ],
)
def test_a_sealed_bid_is_cut_to_what_a_trait_left(war, battle, steps, bid, opened, left):
    for do, details in STEPS[:steps]:
        war.tap(battle, do, **details)
    war.tap(battle, "bid", side="attacker", plus=bid)
    war.tap(battle, "spend", side="attacker", use=RALLY)
    assert opened in war.tap(battle, "bid", side="defender", plus=0).summary
    assert state(battle)[2] == [left, 4]


@pytest.mark.slow
def test_paying_for_a_trait_gives_no_sealed_bid_away(war, battle, owner, clubmate):
    def seen(bid):
        with transaction.atomic():
            war.tap(battle, "bid", side="attacker", plus=bid, by=owner)
            war.tap(battle, "spend", side="attacker", use=FURY, by=owner)
            pages = everything_seen(war, battle, clubmate)
            transaction.set_rollback(True)
        return pages

    assert seen(0) == seen(4)


def test_a_trait_that_leaves_nothing_to_bid_opens_the_bids_and_is_taken_back_with_them(war, battle):
    war.tap(battle, "bid", side="attacker", plus=2)
    paid = war.tap(battle, "spend", side="defender", use=FURY)
    assert paid.summary.startswith("South spent 4 CAs: Fury. Bids before the roll: North +2 and South +0.")
    assert state(battle) == ("roll", [], [2, 0])
    table.take_back(battle=battle)
    assert state(battle) == ("before", ["attacker", "defender"], [4, 4])


def test_opened_bids_are_taken_back_together_around_a_trait(war, battle):
    war.tap(battle, "bid", side="attacker", plus=2)
    war.tap(battle, "spend", side="defender", use=RALLY)
    war.tap(battle, "bid", side="defender", plus=1)
    table.take_back(battle=battle)
    assert state(battle) == ("before", ["attacker", "defender"], [4, 3])


def test_taking_back_a_trait_leaves_a_bid_that_is_still_sealed(war, battle):
    war.tap(battle, "bid", side="attacker", plus=4)
    war.tap(battle, "spend", side="attacker", use=RALLY)
    table.take_back(battle=battle)
    assert "North +4 and" in war.tap(battle, "bid", side="defender", plus=0).summary


def test_a_trait_does_not_make_the_other_phones_bid_stale(war, battle, clubmate):
    moment = table.moment_of(battle)
    war.tap(battle, "spend", side="attacker", use=RALLY)
    table.play(battle=battle, action=Bid(side="defender", plus=1), moment=moment, by=clubmate)
    assert state(battle) == ("before", ["attacker"], [3, 4])


def test_spending_outside_a_combat_moves_the_battle_on(war):
    war.tap(battle := war.battle(), "begin", side="attacker")
    spent = war.tap(battle, "spend", side="attacker", use="move")
    assert table.moment_of(battle) == spent.position


def test_a_phone_is_offered_only_its_own_traits_and_no_moves(battle, clubmate):
    page = signed_in(clubmate).get(f"{battle.get_absolute_url()}table/").content.decode()
    offered = [key in page for key in ("defender-trait-1", "attacker-trait-1", "defender-move")]
    assert offered == [True, False, False]
