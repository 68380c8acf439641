from dataclasses import fields

import pytest

from common.editions import EDITIONS
from tests.books.test_data import checked, rows_in
from warbands.rules._describing import WORDINGS, describe, in_brief
from warbands.rules._needs import Needs
from warbands.rules._rites import Cost, Rite, SurvivalHook
from warbands.rules.play import SpellInPlay
from warbands.rules.tables import FindRow
from warbands.rules.traits import ItemTraits, ScenarioTraits, SoldierTraits, read_traits


@pytest.mark.parametrize("kind", WORDINGS)
def test_every_field_has_its_wording(kind):
    assert set(WORDINGS[kind]) == {field.name for field in fields(kind)}


@pytest.mark.parametrize("edition", EDITIONS)
def test_all_that_ships_is_put_into_sentences(edition):
    every = [traits for topic, row in rows_in(edition) for traits in checked(topic, row, edition)[1]]
    every = [traits for traits in every if not isinstance(traits, SpellInPlay)]  # only the companion's
    sentences = [sentence for traits in every for sentence in describe(traits)]
    assert len(sentences) > 100
    assert [s for s in sentences if any(code in s for code in ("{", "None", "_", "..", "  "))] == []


@pytest.mark.parametrize(
    ("kind", "traits", "words"),
    [
        (ItemTraits, {}, ""),
        (Needs, {"level": 5, "figure": ["caster", "captain"]},
         "Needs a wizard of level 5 or more. Only for: caster or captain."),
        (ItemTraits, {"mods": {"will": 1, "move": -1}, "slots": 0}, "−1 Move, +1 Will. Takes no item slot."),
        (ItemTraits, {"status": {"from_level": 10, "xp_per_level": 150, "closed_stats": ["fight", "shoot"]}},
         "From level 10: a level costs 150 experience. From level 10: levels cannot raise Fight or Shoot."),
        (ItemTraits, {"status": {"extra_soldiers": {"per_levels": 20, "most": 4}}},
         "Places for soldiers: +1 for every 20 levels, up to 4."),
        (SoldierTraits, {"limits": [{"of": "legend", "at_levels": [25, 50]}]},
         "A warband's limit for legend: 1, and +1 at levels 25 and 50."),
        (SoldierTraits, {"stays_while": {"lacks": ["undead"]}, "limits": [{"of": "rangifer"}]},
         "Leaves if the warband has: undead. A warband may have only one rangifer."),
        (SurvivalHook, {"becomes": {"dead": "badly_wounded"}}, "Dead counts as Badly Wounded."),
        (Rite, {"cost": {"gold": 50}, "roll": {"needs": 14, "stat": "will"}, "success": {"attach": ["Lich"]},
                "failures": [{"by": 6, "fate": "dead"}, {"levels_lost": 1}, {"natural": 1, "gold": -5}]},
         "Costs 50 gc. Needs 14 on a d20, adding the wizard's Will. On success: gains Lich. "
         "If it fails by 1–5: the wizard loses 1 level. If it fails by 6 or more: the figure dies. "
         "On a natural 1: −5 gc."),
        (ScenarioTraits, {"awards": [{"label": "Each cultist", "xp_unknown": True, "most": 4}]},
         "Each cultist: see your book for the experience; up to 4 times."),
        (FindRow, {"roll": [1, 2], "gold": 20, "table": "potions", "count": 3},
         "20 gc. 3 rolls on the potions table."),
    ],
)  # fmt: skip
def test_traits_are_told_in_players_words(kind, traits, words):
    assert " ".join(describe(read_traits(kind, traits))) == words


def test_in_brief_is_part_of_a_sentence_and_can_leave_a_field_out():
    cost = Cost(gold=1500, xp=20)
    assert (in_brief(cost), in_brief(cost, without=["gold"])) == ("1,500 gc; 20 experience", "20 experience")
