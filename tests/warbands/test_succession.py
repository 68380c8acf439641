import pytest

from tests.support import EXAMPLE, words
from warbands.services.bases import move_to_base
from warbands.services.consumables import use_item
from warbands.services.figures import hire_apprentice
from warbands.services.succession import promote_apprentice, replace_wizard

NEW = {"wizard": "Ysolde", "school": "Necromancer", "spells": EXAMPLE.spells}


def reach_level(band, level):
    for number in range(level):
        band.play(100)
        band.level(**{"stat": "health"} if number < 3 else {"improve": "Teleport"})


@pytest.mark.parametrize(
    ("edition", "level", "stats", "leap"),
    [("band", 10, (6, 0, -2, 10, 2, 13), 12), ("second", 6, (6, 0, 0, 10, 2, 15), 10)],
)
def test_promotion(request, edition, level, stats, leap):
    band = request.getfixturevalue(edition)
    reach_level(band, level + 1)
    band.give("Ring of Will", to="wizard")
    band.play(down={"wizard": [1], "apprentice": [3, 8]})
    before = band.json
    band.do(promote_apprentice)
    after = band.json
    assert (after["wizard"]["name"], after["level"], after["apprentice"]) == ("Tam", 1, None)
    assert (band.stats("wizard", "levelled"), after["wizard"]["injuries"]) == (stats, ["Crushed Arm"])
    assert (band.needs("Leap")[0], band.state.items) == (leap, [])
    assert [after[key] for key in ("xp_earned", "gold", "soldiers")] == [
        before[key] for key in ("xp_earned", "gold", "soldiers")
    ]
    band.adjust(gold=500)
    assert band.do(hire_apprentice).gold == -band.warband.rules.apprentice_price - 10
    for _ in range(3):
        band.undo()
    assert band.json == before


def test_a_young_wizards_apprentice_cannot_take_over_and_nobody_replaces_the_living(band):
    with band.refused("still leads"):
        band.do(replace_wizard, **NEW)
    band.play(down={"wizard": [1]})
    with band.refused("level 10 or more"):
        band.do(promote_apprentice)
    with band.refused("house rules allow"):
        band.do(replace_wizard, inherit=True, **NEW)


def test_a_fresh_start_keeps_only_the_score_and_the_story(band, web):
    reach_level(band, 1)
    band.give("Inn")
    band.play(50, down={"wizard": [1]}, treasure=[(13, 4, 7), None])
    before = band.json
    assert "Start again" in words(web.get(band.url("succession")))
    witch = ["curse", "fog", "mud", "strength", "bone-dart", "leap", "heal"]
    web.post(band.url("fresh_start"), {"wizard": "Ysolde", "school": "witch", "spells": witch})
    after = band.json
    assert [after[key] for key in ("gold", "level", "xp_banked", "xp_earned", "treasure_to_roll")] == [
        500,
        0,
        0,
        250,
        0,
    ]
    assert (after["soldiers"], after["vault"], after["base"], len(after["departed"])) == ([], [], None, 10)
    assert (band.stats("wizard"), band.spells["Fog"], band.roster.free_picks) == ((6, 2, 0, 10, 4, 14), 8, 1)
    band.undo()
    assert band.json == before


def test_an_heir_keeps_the_warband(band):
    band.house_rules(wizard_death="heir")
    reach_level(band, 1)
    band.give("Inn")
    band.play(down={"wizard": [1]})
    band.do(replace_wizard, inherit=True, **NEW)
    assert (len(band.roster.figures), band.json["base"], band.warband.level) == (10, "Inn", 0)
    assert band.stats("apprentice")[5] == 10


def test_death_may_count_as_an_injury_and_then_blindness_cannot_kill_either(band):
    band.house_rules(wizard_death="injury")
    band.play(down={"wizard": [1, 20], "apprentice": [1]})
    band.play(down={"wizard": [1, 20, 8]})
    assert (band.json["wizard"]["injuries"], band.roster.apprentice) == (["Lost Eye", "Crushed Arm"], None)


def test_a_fresh_start_has_no_claim_on_the_old_dead_or_a_base(band):
    band.play(down={"wizard": [1], "apprentice": [1]})
    band.do(replace_wizard, **NEW)
    elixir = band.give("Elixir of Life")
    with band.refused("no valid target"):
        band.do(use_item, item=elixir.pk)
    with band.refused("after your first game"):
        band.do(move_to_base, location="Inn")
