"""Seeded campaigns of random actions, legal and not, checked after every step."""

from collections import Counter
from random import Random

import pytest

from common.dice import Throw
from common.editions import EDITIONS
from common.refusals import Refusal
from tests.support import Band
from warbands.rules.experience import Award
from warbands.rules.rulebook import load_rules
from warbands.rules.stats import Stat
from warbands.services import figures, founding, games, treasure

STEPS = 120
CAPS = {"fight": 5, "shoot": 5, "will": 8, "health": 20}


class Player:
    """Makes moves with no regard for the rules."""

    def __init__(self, band, random):
        self.band, self.random = band, random

    def any_figure(self):
        return self.random.choice(self.band.state.everyone).pk

    def any_throw(self):
        rolls = [self.random.choice([None, 21, *range(1, 21)]) for _ in range(self.random.randint(0, 2))]
        return Throw(tuple(rolls), frozenset(self.random.sample(["pay_fee", "add_bonus"], 1)))

    def any_of(self, shelf):
        return self.random.choice(list(getattr(self.band.state.catalogue, shelf))).name

    def game(self):
        recovered = self.random.randint(0, 3)
        game = games.PostGame(
            tallies={"spell_cast": self.random.randint(-1, 12), "treasure_recovered": recovered},
            awards=[Award("Scenario", self.random.choice([0, 300, 600]))],
            casualties=[
                games.Casualty(self.any_figure(), self.any_throw()) for _ in range(self.random.randint(0, 2))
            ],
            treasure=[self.any_throw() for _ in range(self.random.randint(0, recovered))],
        )
        self.band.do(games.record_game, game=game)

    def raise_stat(self):
        self.band.level(stat=self.random.choice([*Stat, "fight", "fight", "will"]))

    def improve(self):
        spells = sorted(self.band.spells, key=self.band.spells.get)
        self.band.level(improve=self.random.choice([*spells, *spells[:1] * 8]))

    def learn(self):
        owned = sorted(item.spell_name for item in self.band.state.items if item.spell_name)
        self.band.level(learn=self.random.choice([*owned, self.any_of("spells")]))

    def hire(self):
        self.band.do(figures.hire_soldier, kind=self.any_of("soldiers"))

    def hire_apprentice(self):
        self.band.do(figures.hire_apprentice)

    def dismiss(self):
        self.band.do(figures.dismiss, figure=self.any_figure())

    def roll_treasure(self):
        self.band.do(treasure.roll_oldest_treasure, throw=self.any_throw())

    def adjust(self):
        self.band.adjust(gold=self.random.randint(-100, 300))

    def move(self):
        weights = {"game": 4, "raise_stat": 5, "improve": 5, "learn": 2, "hire": 2, "undo": 3}
        names = [*weights, "hire_apprentice", "dismiss", "roll_treasure", "adjust"]
        return self.random.choices(names, [weights.get(name, 1) for name in names])[0]


def check_caps(now, at_last_game):
    """From the roster alone, with the figures written here, so that it shares no code with the rules."""
    assert len(now["soldiers"]) + bool(now["apprentice"]) <= 9
    assert now["xp_banked"] == now["xp_earned"] - 100 * now["level"] >= 0
    if now["wizard"]:
        for stat, value in now["wizard"]["stats"].items():
            assert value <= CAPS.get(stat, value)
            assert value - at_last_game["wizard"]["stats"][stat] in ((0, 1) if stat in CAPS else (0,))
    before = {spell["name"]: spell["casting_number"] for spell in at_last_game["spells"]}
    for spell in now["spells"]:
        assert spell["casting_number"] >= 5
        assert before.get(spell["name"], spell["casting_number"]) - spell["casting_number"] in (0, 1)


@pytest.mark.parametrize("edition", EDITIONS)
@pytest.mark.parametrize("seed", range(3))
def test_no_cap_breaks_totals_match_the_journal_and_undo_restores(owner, edition, seed):
    random = Random(seed)
    plan = founding.random_plan(load_rules(edition), random)
    band = Band(founding.found_warband(plan=plan, by=owner, dice_seed=str(seed)), owner)
    player, history, outcomes = Player(band, random), [band.json], Counter()

    for _ in range(STEPS):
        move = player.move() if history[-1]["wizard"] else "undo"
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
        else:
            history.append(now)
        check_caps(now, next(past for past in history if past["games_played"] == now["games_played"]))
        assert now["gold"] == sum(band.warband.entries.values_list("gold", flat=True))

    assert min(outcomes[move] for move in ("refused", "game", "undo", "raise_stat", "improve")) >= 2
