import pytest

from warbands.rules.levels import Choice, Progress, improve_spell, learn_spell, raise_stat
from warbands.rules.rulebook import load_rules
from warbands.rules.stats import Stat

FIRST = load_rules(1)


def progress(**changes):
    return Progress(**{"games_played": 3, "xp_banked": 100, "stats": FIRST.wizard_stats, **changes})


def leap(number=10, learned=None, rules=FIRST, **changes):
    return improve_spell(
        rules, progress(**changes), key="leap", name="Leap", number=number, learned_after_game=learned
    )


@pytest.mark.parametrize(
    ("stat", "cap"), [(Stat.FIGHT, 5), (Stat.SHOOT, 5), (Stat.WILL, 8), (Stat.HEALTH, 20)]
)
def test_stats_rise_to_their_caps_and_no_further(stat, cap):
    assert not raise_stat(FIRST, progress(stats={stat: cap - 1}), stat).closed
    assert "maximum" in raise_stat(FIRST, progress(stats={stat: cap}), stat).closed


@pytest.mark.parametrize("stat", [Stat.MOVE, Stat.ARMOUR])
def test_move_and_armour_never_rise(stat):
    assert "cannot be raised" in raise_stat(FIRST, progress(), stat).closed


def test_each_stat_once_a_game():
    after_fight = progress(raised=frozenset([Stat.FIGHT]))
    assert raise_stat(FIRST, after_fight, Stat.FIGHT).closed == "Fight has already gone up since game 3."
    assert raise_stat(FIRST, after_fight, Stat.WILL) == Choice("Will", "+4 to +5", "")


def test_an_improvement_shows_its_odds():
    assert leap() == Choice("Leap", "10 to 9: 55% to 60%", "")


@pytest.mark.parametrize(
    ("situation", "closed"),
    [
        ({"number": 6}, False),
        ({"number": 5}, True),
        ({"learned": 2}, False),
        ({"learned": 3}, True),
        ({"improved": frozenset(["fog"])}, False),
        ({"improved": frozenset(["leap"])}, True),
        ({"improved": frozenset(["fog"]), "rules": load_rules(1, {"spells_per_game": 1})}, True),
    ],
)
def test_when_a_spell_may_improve(situation, closed):
    assert bool(leap(**situation).closed) is closed


@pytest.mark.parametrize(
    ("known", "found_after", "waits", "closed"),
    [
        (False, 3, False, False),
        (False, 3, True, True),
        (False, 2, True, False),
        (False, None, False, True),
        (True, 1, False, True),
    ],
)
def test_when_a_spell_may_be_learned(known, found_after, waits, closed):
    rules = load_rules(1, {"grimoire_waits_a_game": waits})
    choice = learn_spell(
        rules, progress(), name="Imp", number=12, known=known, grimoire_after_game=found_after
    )
    assert bool(choice.closed) is closed
