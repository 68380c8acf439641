"""What house rules, players' own content, descriptions and taps may hold."""

import pytest
from pydantic import ValidationError

from tests.limits import check_between, check_most, refused
from warbands.api.combat import FighterIn, ShotIn
from warbands.rules import definitions, description
from warbands.rules.rulebook import load_rules
from warbands.rules.taps import Tap

SOLDIER = (definitions.SoldierDefinition, {"name": "Yeti"})
ITEM = (definitions.ItemDefinition, {"name": "Lamp"})
HOLDING = (definitions.HoldingDefinition, {"name": "Mill"})
SPELL = (definitions.SpellDefinition, {"name": "Rime", "school": "Witch"})
AWARD = (definitions.AwardDefinition, {"label": "Wells"})
SCENARIO = (definitions.ScenarioDefinition, {"name": "Wells"})
WARBAND = (description.Description, {"name": "Old Hands", "school": "Witch"})
CAPTAIN = (description.DescribedCaptain, {})
KNOWN_SPELL = (description.DescribedSpell, {"name": "Fog"})
TAP = (Tap, {"id": "abcdefgh", "text": ""})
FIGHTER = (FighterIn, {"fight": 0, "armour": 10})
SHOT = (ShotIn, {"shoot": 0, "fight": 0, "armour": 10})


def setting(shape, field, value_for):
    model, usual = shape
    return lambda n: model.model_validate(usual | {field: value_for(n)})


@pytest.mark.parametrize(
    ("rule", "least", "most"),
    [
        ("starting_gold", 0, 100_000),
        ("xp_per_level", 1, 100_000),
        ("captain_xp_per_level", 1, 100_000),
        ("apprentice_price_per_level", 0, 9999),
        ("max_soldiers", 0, 99),
        ("min_casting_number", 1, 20),
        ("own_school_spells", 1, 8),
        ("wizard_survival_bonus", 0, 19),
        ("promotion_casting_penalty", 0, 10),
        ("two_weapon_bonus", 0, 5),
        ("max_armour", 10, 99),
        ("black_market_rolls", 0, 8),
        ("black_market_percent", 0, 1000),
        ("spell_attempts", 0, 5),
        ("out_of_game_empowering", 0, 19),
        ("captain_share", 0, 100),
        ("health_to_empower", 1, 10),
    ],
)
def test_a_house_rule_stays_in_its_range(rule, least, most):
    words = f"The field “{rule}” is wrong: it should be … than or equal to …"
    check_between(lambda n: load_rules(1, {rule: n}), least, most, words)


def test_the_neutral_spells_and_stat_caps_stay_in_their_ranges():
    check_most(
        lambda n: load_rules(1, {"min_neutral_spells": n}),
        2,
        "The fewest neutral spells cannot be more than the most.",
    )
    check_most(lambda n: load_rules(1, {"max_neutral_spells": n}), 5, "…less than or equal to 5.")
    check_between(lambda n: load_rules(1, {"stat_caps": {"will": n}}), -20, 99, "…“stat_caps.will” is wrong…")


@pytest.mark.parametrize(("rule", "most"), [("starting_items", 20), ("books", 50)])
def test_a_house_rule_lists_only_so_many(rule, most):
    check_most(lambda n: load_rules(1, {rule: ["x"] * n}), most, f"…“{rule}” is wrong…at most {most} items…")


def test_there_are_thirty_lines_of_experience_at_most():
    def lines(count):
        own = range(count - len(load_rules(1).xp))
        return load_rules(1, {"xp": {f"own_{n}": {"label": f"Own {n}", "each": 1} for n in own}})

    check_most(lines, 30, "The field “xp” is wrong…at most 30 items…")


@pytest.mark.parametrize(
    ("house_rules", "words"),
    [
        ({"stat_caps": {"move": 8}}, "Move never rises with a level, so it has no cap."),
        ({"spell_column_starts": [2, 6, 11, 16]}, "The spell columns must start at 1 and go upwards."),
        ({"spell_column_starts": [1, 6, 6, 16]}, "The spell columns must start at 1 and go upwards."),
        ({"xp": {"spell_cast": {"label": "took part"}}}, "Each line of experience needs a name of its own."),
        ({"gear": {}}, "House rules cannot change “gear”."),
    ],
)
def test_house_rules_that_make_no_sense_are_refused(house_rules, words):
    with refused(words):
        load_rules(1, house_rules)


@pytest.mark.parametrize(
    ("shape", "field", "least", "most"),
    [
        (SOLDIER, "price", 0, 100_000),
        (SOLDIER, "move", 1, 99),
        (SOLDIER, "fight", -20, 20),
        (SOLDIER, "item_slots", 0, 10),
        (ITEM, "charges", 0, 50),
        (HOLDING, "gold_per_game", 0, 9999),
        (SPELL, "casting_number", 1, 40),
        (AWARD, "most", 1, 50),
        (WARBAND, "level", 0, 999),
        (WARBAND, "games_played", 0, 999),
        (WARBAND, "gold", -1_000_000, 1_000_000),
        (WARBAND, "xp_earned", 0, 1_000_000),
        (KNOWN_SPELL, "casting_number", 1, 40),
        (FIGHTER, "fight", -50, 50),
        (FIGHTER, "armour", 0, 99),
        (FIGHTER, "supporters", 0, 20),
    ],
)
def test_a_number_stays_in_its_range(shape, field, least, most):
    check_between(setting(shape, field, int), least, most, f"…{field}…than or equal to…", ValidationError)


@pytest.mark.parametrize(
    ("shape", "field", "value_for", "least", "most", "words"),
    [
        (CAPTAIN, "stats", lambda n: {"will": n}, -20, 99, "its Will should be from -20 to 99"),
        (CAPTAIN, "stats", lambda n: {"move": n}, 0, 99, "its Move should be from 0 to 99"),
        (TAP, "add", lambda n: {"claimed": n}, -9999, 9999, "than or equal to"),
        (TAP, "id", lambda n: "a" * n, 8, 32, "should match pattern"),
        (SHOT, "rolls", lambda n: [n, n], 1, 20, "than or equal to"),
    ],
)
def test_a_value_inside_another_stays_in_its_range(shape, field, value_for, least, most, words):
    check_between(setting(shape, field, value_for), least, most, f"…{words}…", ValidationError)


@pytest.mark.parametrize(
    ("shape", "field", "one", "most"),
    [
        (SOLDIER, "name", "x", 60),
        (SOLDIER, "summary", "x", 200),
        (SPELL, "category", "x", 60),
        (AWARD, "label", "x", 60),
        (SCENARIO, "awards", [{"label": "Wells"}], 8),
        (WARBAND, "name", "x", 60),
        (WARBAND, "notes", "x", 4000),
        (WARBAND, "soldiers", [{"type": "Thug"}], 40),
        (WARBAND, "spells", [{"name": "Fog"}], 150),
        (WARBAND, "vault", ["Lamp"], 300),
        (WARBAND, "resources", ["Kennel"], 50),
        (CAPTAIN, "items", ["Lamp"], 20),
        (CAPTAIN, "injuries", ["Lost Toes"], 20),
        (CAPTAIN, "tricks", ["Brace"], 20),
        (TAP, "text", "x", 1000),
    ],
)
def test_a_text_or_list_may_reach_its_length(shape, field, one, most):
    check_most(setting(shape, field, lambda n: one * n), most, f"…{field}…at most {most} …", ValidationError)


@pytest.mark.parametrize(("field", "most"), [("add", 20), ("set", 30)])
def test_a_tap_changes_only_so_many_counts(field, most):
    attempt = setting(TAP, field, lambda count: {f"health/{n}": 1 for n in range(count)})
    check_most(attempt, most, f"…at most {most} items…", ValidationError)
