"""Seeded campaigns of random actions, legal and not, checked after every step."""

from collections import Counter
from random import Random

import pytest

from common.editions import EDITIONS
from common.refusals import Refusal
from tests.support import Band, faults_in_lines
from tests.transfer.support import comparable
from tests.warbands.player import RITUALS, Player
from warbands.rules.rulebook import load_rules
from warbands.services import (
    founding,
)
from warbands.transfer._copying import copy_warband

STEPS = 200
CAPS = {"fight": 5, "shoot": 5, "will": 8, "health": 20}


def check_caps(now, at_last_game):
    """From the roster alone, with the figures written here, so that it shares no code with the rules."""
    second = now["edition"] == 2
    extra = (now["base"] == "Inn") + any(resource["name"] == "Kennel" for resource in now["resources"])
    assert len(now["soldiers"]) + bool(now["captain"]) + (second or bool(now["apprentice"])) <= 9 + extra
    assert 0 <= now["xp_banked"] <= now["xp_earned"] - 100 * now["level"]
    for figure in filter(None, [now["wizard"], now["apprentice"], now["captain"], *now["soldiers"]]):
        assert figure["item_slots_used"] <= figure["item_slots"]
        assert max(Counter(figure["injuries"]).values(), default=0) <= 2
    if not (now["wizard"] and at_last_game["wizard"]):
        return
    if second:
        assert sum(now["wizard"]["stats"].values()) - sum(at_last_game["wizard"]["stats"].values()) <= 1
    for stat, value in now["wizard"]["stats"].items():
        assert value <= CAPS.get(stat, value)
        assert value - at_last_game["wizard"]["stats"][stat] in ((0, 1) if stat in CAPS else (0,))
    before = {spell["name"]: spell["casting_number"] for spell in at_last_game["spells"]}
    for spell in now["spells"]:
        assert spell["casting_number"] >= 5
        assert before.get(spell["name"], spell["casting_number"]) - spell["casting_number"] in (0, 1)


@pytest.mark.parametrize("edition", EDITIONS)
@pytest.mark.parametrize("seed", range(3))
@pytest.mark.slow
def test_no_cap_breaks_totals_match_the_journal_and_undo_restores(owner, edition, seed):
    random = Random(seed)
    plan = founding.random_plan(load_rules(edition), random)
    band = Band(founding.found_warband(plan=plan, by=owner, dice_seed=str(seed)), owner)
    band.house_rules(books=["Sellsword"], black_market_rolls=4 if seed == 2 else 0)
    band.teach(*(spell for spell in RITUALS if spell not in band.spells))
    player, history, outcomes = Player(band, random), [band.json], Counter()

    for _ in range(STEPS):
        move = player.move(has_wizard=bool(history[-1]["wizard"]))
        if move == "undo" and len(history) == 1:
            continue
        entries = band.warband.entries.count()
        try:
            band.undo() if move == "undo" else getattr(player, move)()
        except Refusal:
            outcomes["refused"] += 1
            assert band.json == history[-1]
            continue
        outcomes[move] += 1
        now = band.json
        if move == "undo":
            history.pop()
            assert now == history[-1]
        elif band.warband.entries.count() > entries:
            history.append(now)
        check_caps(now, next(past for past in history if past["games_played"] == now["games_played"]))
        assert now["gold"] == sum(band.warband.entries.values_list("gold", flat=True))

    assert all(line.kind for entry in band.warband.entries.all() for line in entry.lines)
    assert list(faults_in_lines(band.warband)) == []
    if seed == 0:
        copy = Band(band.do(copy_warband), owner)
        assert comparable(copy.json) == comparable(band.json) | {"name": f"{plan.name} (copy)"}
    assert (
        min(outcomes[move] for move in ("refused", "game", "undo", "raise_stat", "improve", "cast", "carry"))
        >= 1
    )
