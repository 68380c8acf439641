"""The two pieces of arithmetic that are written in both languages."""

from dataclasses import asdict
from itertools import product
from random import Random

import pytest

from tests.browser.companion import playing
from tests.table.support import random_sides, random_taps
from warbands.rules._score import scores
from warbands.rules.combat import Combatant, Contest
from warbands.rules.rulebook import load_rules

pytestmark = [pytest.mark.browser, pytest.mark.slow]

SCORE = """async ([sides, taps, terms]) => {
  const { Replay, scores } = await import("/static/frostledger/companion/score.js");
  return scores(sides, new Replay(sides, taps), terms).map(({ counts, kills, down, carriers }) => (
    { counts: Object.fromEntries(counts), kills: Object.fromEntries(kills), down, carriers }
  ));
}"""


def test_the_phones_sums_are_the_servers(phone, band):
    page, random = playing(phone, band, begun=False).page, Random(1)

    def combatant():
        ranges = {
            "bonus": (-3, 9),
            "armour": (8, 15),
            "supporters": (0, 4),
            "damage": (-2, 3),
            "damage_times": (1, 3),
            "guard": (0, 1),
        }
        return Combatant(**{name: random.randint(*limits) for name, limits in ranges.items()})

    for edition, critical_hits, is_shot, _ in product((1, 2), (False, True), (False, True), range(3)):
        contest = Contest(
            load_rules(edition, {"critical_hits": critical_hits}), combatant(), combatant(), is_shot
        )
        rules = {
            name: getattr(contest.rules, name)
            for name in ("critical_hits", "support_cancels_out", "max_support_bonus", "max_roll_bonus")
        }
        on_the_phone = page.evaluate(
            "async (c) => (await import('/static/frostledger/companion/combat.js')).everyOutcome(c)",
            {
                "rules": rules | {"support_bonus": 2},
                "sides": [asdict(contest.attacker), asdict(contest.defender)],
                "isShot": is_shot,
            },
        )
        assert [tuple(map(tuple, outcome.values())) for outcome in on_the_phone] == [
            (outcome.totals, outcome.strikes, outcome.damage_dealt)
            for outcome in map(contest.resolve, product(range(1, 21), repeat=2))
        ]


def test_the_phone_scores_taps_in_any_order_as_the_server_does(phone, band):
    page, sides = playing(phone, band, begun=False).page, random_sides()
    for seed in range(100):
        random = Random(seed)
        taps, terms = random_taps(random), {"treasures": random.randint(0, 6), "cooperative": seed % 4 == 0}
        delivered = [
            tap.model_dump(mode="json", exclude_defaults=True) for tap in random.sample(taps, len(taps))
        ]
        expected = [vars(score) for score in scores(sides, taps, **terms)]
        assert page.evaluate(SCORE, [sides, delivered, terms]) == expected, seed
