from collections import Counter

import pytest

from common.dice import Dice, Throw
from common.refusals import Refusal


def rolls(seed, *typed, name=""):
    dice = Dice(seed, Throw(typed), name=name)
    return [dice.roll("Any") for _ in range(8)]


def test_the_sites_rolls_repeat_for_a_seed_and_differ_between_seeds_and_names():
    assert rolls("a") == rolls("a")
    assert rolls("a") != rolls("b")
    assert rolls("a") != rolls("a", name="other")


def test_typed_rolls_replace_only_their_own_dice():
    site = rolls("a")
    assert rolls("a", 20, None, 1) == [20, site[1], 1, *site[3:]]


def test_the_sites_dice_are_fair():
    counts = Counter(roll for seed in range(2500) for roll in rolls(str(seed)))
    assert sorted(counts) == list(range(1, 21))
    # 43.8 is chi-squared for 19 degrees of freedom at p = 0.001.
    assert sum((count - 1000) ** 2 / 1000 for count in counts.values()) < 43.8


@pytest.mark.parametrize("typed", [(0,), (21,), (1,) * 41])
def test_impossible_rolls_are_refused(typed):
    with pytest.raises(Refusal):
        Dice("a", Throw(typed))
