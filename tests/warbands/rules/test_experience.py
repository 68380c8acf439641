import pytest

from common.refusals import Refusal
from warbands.rules.experience import Award, score
from warbands.rules.rulebook import load_rules


def earned(tallies, *awards, **house_rules):
    return sum(award.xp for award in score(load_rules(1, house_rules), tallies, awards))


@pytest.mark.parametrize(
    ("tally", "xp"),
    {
        "spell_cast": 10,
        "soldier_killed": 40,
        "treasure_recovered": 50,
        "apprentice_killed": 80,
        "wizard_killed": 150,
        "creature_killed": 0,
    }.items(),
)
def test_the_first_editions_table(tally, xp):
    assert earned({tally: 3}) == 3 * xp


def test_the_working_shows_what_a_cap_took_off():
    working = score(load_rules(1, {"xp_cap_per_game": 250}), {"spell_cast": 5}, [Award("The well", 300)])
    assert [(line.label, line.xp) for line in working] == [
        ("Spells cast: 5 × 10", 50),
        ("The well", 300),
        ("Over the cap of 250 a game", -100),
    ]


def test_house_rules_change_one_value_and_leave_the_rest():
    assert earned({"spell_cast": 5, "soldier_killed": 1}, xp={"spell_cast": 20}) == 140


@pytest.mark.parametrize("tallies", [{"spell_cast": -1}, {"spell_cast": 1000}, {"dragons": 1}])
def test_nonsense_tallies_are_refused(tallies):
    with pytest.raises(Refusal):
        earned(tallies)


@pytest.mark.parametrize(
    ("house_rules", "named"),
    [
        ({"xp_per_level": 0}, "xp_per_level"),
        ({"xp_per_levle": 50}, "xp_per_levle"),
        ({"xp": {"spell_cast": "lots"}}, "xp.spell_cast"),
        ({"stat_caps": {"luck": 3}}, "stat_caps"),
        ({"xp": {"spell_cast": {"label": "a\0b"}}}, "label"),
        ({"xp": {"spell_cast": 10_000}}, "xp.spell_cast"),
        ({"stat_caps": {"move": 9}}, "never rises"),
        ({"xp": {"mine": {"label": "spells cast", "each": 1}}}, "name of its own"),
        ({"tables": {}}, "tables"),
        ({"min_neutral_spells": 3}, "fewest neutral"),
    ],
)
def test_a_bad_house_rule_is_named(house_rules, named):
    with pytest.raises(Refusal, match=named):
        load_rules(1, house_rules)
