from dataclasses import replace

import pytest

from spells.casting import Relation
from tests.limits import check_between, check_most, refused
from warbands.printing.tallies import achievements
from warbands.roster.prices import cannot_afford
from warbands.rules import levels
from warbands.rules.combat import Combatant, Contest
from warbands.rules.experience import Award, score
from warbands.rules.kit import Carried, Kit
from warbands.rules.picks import Pick, problems_with_picks
from warbands.rules.places import Places
from warbands.rules.rulebook import load_rules
from warbands.rules.scenarios import claims_for
from warbands.rules.stats import Stat
from warbands.rules.traits import ItemTraits, ScenarioAward, SoldierTraits

FIRST, SECOND = load_rules(1), load_rules(2)
PROGRESS = levels.Progress(games_played=2, xp_banked=100, stats=FIRST.wizard_stats)


@pytest.mark.parametrize(
    ("price", "purse", "reason"),
    [
        (49, 50, ""),
        (50, 50, ""),
        (51, 50, "That costs 51 gc, and the warband has 50 gc."),
        (1, 0, "That costs 1 gc, and the warband has 0 gc."),
        (0, -1, ""),
        (1, -1, "That costs 1 gc, and the warband owes 1 gc."),
    ],
)
def test_a_price_may_take_the_last_crown_and_no_more(price, purse, reason):
    assert cannot_afford(price, purse) == reason


@pytest.mark.parametrize(("earned", "over"), [(299, 0), (300, 0), (301, 1), (310, 10)])
def test_the_experience_cap_takes_off_all_that_is_over_it(earned, over):
    rules, award = load_rules(1, {"xp_cap_per_game": 300}), Award("Scenario", earned)
    assert score(rules, {}, [award]) == [award, *[Award("Over the cap of 300 a game", -over)] * bool(over)]


@pytest.mark.parametrize(
    ("cast", "line"),
    [
        (4, Award("Spells cast: 4 × 1", 4)),
        (5, Award("Spells cast: 5 × 1", 5)),
        (6, Award("Spells cast: 6 × 1, 5 at most", 5)),
    ],
)
def test_a_line_of_experience_stops_at_its_own_cap(cast, line):
    rules = load_rules(1, {"xp": {"spell_cast": {"each": 1, "max_per_game": 5}}})
    assert score(rules, {"spell_cast": cast}) == [line]


@pytest.mark.parametrize(
    ("attempt", "most", "what"),
    [
        (lambda n: score(FIRST, {"spell_cast": n}), 999, "Spells cast"),
        (lambda n: score(FIRST, {}, [Award("A", xp=n)]), 9999, "An award's experience"),
        (lambda n: score(FIRST, {}, [Award("A", gold=n)]), 9999, "An award's gold"),
        (lambda n: claims_for([ScenarioAward(label="Wells", most=3)], {"Wells": n}), 3, "“Wells”"),
    ],
)
def test_a_games_counts_go_from_nothing_to_their_limits(attempt, most, what):
    check_between(attempt, 0, most, f"{what} must be from 0 to {most:,}.")


def test_a_game_has_fifty_awards_at_most():
    check_most(lambda n: score(FIRST, {}, [Award("A")] * n), 50, "A game can have 50 awards at most.")


def test_a_name_that_the_rules_lack_is_refused_with_the_choices():
    with refused("There is no tally called “naps”. Use took_part, … or creature_killed."):
        score(FIRST, {"naps": 1})
    with refused("“Luck” is not a stat. Choose Move, Fight, Shoot, Armour, Will or Health."):
        Stat.named("Luck")
    with refused("The scenario has no award called “Pits”. It has “Wells”."):
        claims_for([ScenarioAward(label="Wells")], {"Pits": 1})


def test_a_level_needs_all_of_its_experience():
    reasons = [levels.short_of_experience(FIRST, replace(PROGRESS, xp_banked=xp)) for xp in (99, 100, 101)]
    assert reasons == ["A level costs 100 experience, and 99 is banked.", "", ""]


@pytest.mark.parametrize(
    ("stat", "cap"), [(Stat.FIGHT, 5), (Stat.SHOOT, 5), (Stat.WILL, 8), (Stat.HEALTH, 20)]
)
def test_a_stat_rises_to_its_cap_and_no_further(stat, cap):
    closed = f"{stat.label} has reached its maximum of {stat.written(cap)}."
    wizards = [replace(PROGRESS, stats={stat: now}) for now in (cap - 2, cap - 1, cap, cap + 1)]
    assert [levels.raise_stat(FIRST, one, stat).closed for one in wizards] == ["", "", closed, closed]


def test_a_spell_improves_to_five_and_no_further():
    choices = [
        levels.improve_spell(FIRST, PROGRESS, key="fog", name="Fog", number=number, learned_after_game=None)
        for number in (7, 6, 5)
    ]
    assert [one.closed for one in choices] == ["", "", "Fog is already as easy as a spell can get, at 5."]


@pytest.mark.parametrize(
    ("limit", "reason"),
    [
        (2, ""),
        (1, "Only 1 stat may improve after each game, and you have had that since game 2."),
        (0, "These rules let no stat improve."),
    ],
)
def test_only_so_many_stats_rise_after_a_game(limit, reason):
    rules, progress = load_rules(1, {"stats_per_game": limit}), replace(PROGRESS, raised={Stat.WILL})
    assert levels.raise_stat(rules, progress, Stat.FIGHT).closed == reason


def test_a_grimoire_waits_exactly_one_game():
    choices = [
        levels.learn_spell(SECOND, PROGRESS, name="Imp", number=12, known=False, grimoire_after_game=game)
        for game in (1, 2)
    ]
    assert [one.closed for one in choices] == [
        "",
        "The grimoire of Imp is new; it can be learned after the next game.",
    ]


@pytest.mark.parametrize(
    ("rules", "apprentice", "specialist", "most", "excess"),
    [
        (FIRST, True, False, 8, "8 soldiers"),
        (FIRST, False, False, 9, "9 soldiers"),
        (SECOND, True, True, 4, "4 specialists"),
    ],
)
def test_a_warband_may_fill_its_last_place(rules, apprentice, specialist, most, excess):
    member = SoldierTraits(specialist=specialist)
    sizes = [
        Places(rules=rules, members=[member] * (most + n), has_apprentice=apprentice) for n in (-1, 0, 1)
    ]
    assert [places.excess for places in sizes] == ["", "", excess]
    assert [places.excess_with(member) for places in sizes] == ["", excess, excess]


@pytest.mark.parametrize(
    ("own", "neutral", "problems"),
    [
        (2, 1, ["Choose 3 Witch spells; you have 2."]),
        (4, 1, ["Choose 3 Witch spells; you have 4."]),
        (3, 0, ["Choose 1 or 2 from the neutral schools; you have 0."]),
        (3, 1, []),
        (3, 2, []),
        (3, 3, ["Choose 1 or 2 from the neutral schools; you have 3."]),
    ],
)
def test_starting_spells_are_counted_exactly(own, neutral, problems):
    picks = [Pick(f"Own {n}", "Witch", Relation.OWN) for n in range(own)]
    picks += [Pick(f"Neutral {n}", f"School {n}", Relation.NEUTRAL) for n in range(neutral)]
    assert problems_with_picks(FIRST, picks, own="Witch", aligned=[]) == problems


@pytest.mark.parametrize(
    ("slots", "carried", "traits", "reason"),
    [
        (2, 0, {}, ""),
        (2, 1, {}, ""),
        (2, 2, {}, "Hob has 2 item slots, and that would take 3."),
        (0, 0, {}, "Hob cannot carry items."),
        (1, 0, {"carried_by": "casters"}, "Only a spellcaster can use Orb."),
        (1, 0, {"carried_by": "big_constructs"}, "Orb fits only a medium or large construct."),
        (1, 0, {"gear": "Bow"}, "Hob has no ordinary Bow for it to replace."),
        (2, 1, {"group": "Ring"}, "Hob already has a magic Ring, and may have one of each type."),
    ],
)
def test_a_figure_takes_what_suits_it_until_its_slots_are_full(slots, carried, traits, reason):
    rings = (Carried("Ring", ItemTraits(group="Ring")),) * carried
    kit = Kit(rules=SECOND, owner="Hob", slots=slots, items=rings)
    assert kit.cannot_take(Carried("Orb", ItemTraits(**traits))) == reason


@pytest.mark.parametrize("gear", ["Shield", "Mail Armour"])
def test_a_figure_has_one_shield_and_one_suit_of_armour(gear):
    kits = [Kit(rules=FIRST, owner="Sten", slots=5, outfitted=True, gear=(gear,) * n) for n in (0, 1, 2)]
    assert [list(kit.problems()) for kit in kits] == [
        [],
        [],
        ["Sten can have one suit of armour and one shield."],
    ]


def test_bonuses_in_a_fight_stop_at_their_caps():
    rules = load_rules(1, {"max_support_bonus": 4, "max_roll_bonus": 10})

    def bonus(**attacker):
        return Contest(rules, Combatant(**attacker), Combatant(bonus=0)).bonuses[0]

    assert [bonus(bonus=0, supporters=n) for n in (1, 2, 3)] == [2, 4, 4]
    assert [bonus(bonus=n) for n in (9, 10, 11)] == [9, 10, 10]


def test_a_sheet_has_twenty_boxes_for_an_award_at_most():
    awards = [ScenarioAward(label="Wells", most=most) for most in (19, 20, 21)]
    assert [tally.boxes for tally in achievements(FIRST, awards)[-3:]] == [19, 20, 20]
