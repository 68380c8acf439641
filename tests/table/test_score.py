"""What a log of taps comes to, with no database."""

from random import Random

import pytest

from tests.table.support import arrival, blow, random_sides, random_taps, tap
from warbands.rules._score import scores
from warbands.rules.taps import Tap

RECOVERED = "tally/treasure_recovered"


def scored(*taps, treasures=6, cooperative=False):
    log = [Tap.model_validate(each) for each in taps]
    return scores(random_sides(), log, treasures=treasures, cooperative=cooperative)


@pytest.mark.parametrize("seed", range(30))
def test_any_order_of_delivery_ends_in_the_same_state(seed):
    random = Random(seed)
    taps = random_taps(random)
    expected = scored(*taps)
    for _ in range(5):
        assert scored(*random.sample(taps, len(taps))) == expected
    extra = sum(each.add.get("treasure/extra", 0) > 0 for each in taps)
    assert sum(score.counts[RECOVERED] for score in expected) <= 6 + extra


def test_damage_from_two_phones_adds_up_and_the_kill_is_counted_once():
    taps = blow("0-4", "1-4", 5), blow("0-1", "1-4", 5), blow("0-2", "1-4", 5)
    ours, theirs, _ = scored(*taps)
    assert (ours.kills, ours.counts, theirs.down) == ({"0-1": 1}, {"tally/soldier_killed": 1}, ["1-4"])


def test_a_kill_that_is_taken_back_can_be_made_again():
    mistake = blow("0-1", "1-1", 9)
    taken_back = [mistake, tap(undoes=mistake["id"])]
    assert (scored(*taken_back)[1].down, scored(*taken_back)[0].kills) == ([], {})
    assert scored(*taken_back, blow("0-1", "1-1", 8))[0].counts == {"tally/wizard_killed": 1}


def test_a_figure_that_is_stood_up_again_is_no_kill():
    assert scored(blow("0-1", "1-2", 8), tap(add={"health/1-2": 1}))[0].kills == {}


def test_only_a_wizards_kills_of_real_figures_earn():
    taps = blow("0-4", "1-1", 8), arrival("1-s1", "Zombie"), blow("0-1", "1-s1", 8), blow("0-3", "1-2", 8)
    assert scored(*taps)[0].counts == {"captain/caster_kills": 1}


def test_a_creature_brings_its_bounty():
    taps = arrival("w-s1", "Boar"), arrival("w-s2", "Lich"), blow("0-4", "w-s1", 8), blow("1-4", "w-s2", 8)
    ours, theirs, _ = scored(*taps)
    assert ours.counts == {"claim/boarskilled": 1, "tally/creature_killed": 1}
    assert theirs.counts == {"claim/lich": 1}


def test_an_ally_is_no_kill():
    assert scored(blow("0-1", "1-1", 8), cooperative=True)[0].counts == {}


def test_no_more_treasure_is_carried_off_than_was_placed():
    taps = [tap(set={f"left/{key}": 2}) for key in ("0-1", "0-2", "0-2", "1-1")]
    assert [score.counts[RECOVERED] for score in scored(*taps, treasures=2)] == [2, 0, 0]
    taps.append(tap(add={"treasure/extra": 1}))
    assert [score.counts[RECOVERED] for score in scored(*taps, treasures=2)] == [2, 1, 0]
