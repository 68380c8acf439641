from collections import Counter
from datetime import date
from itertools import combinations
from random import Random

import pytest

from campaigns.rules.pairing import Entrant, pair
from campaigns.rules.results import outcomes, winners
from campaigns.rules.scoring import Played, Scoring, Tally, ranks, why_uncounted
from warbands.rules.stats import Part


@pytest.mark.parametrize(
    ("treasures", "declared", "cooperative", "expected"),
    [
        ([4, 2], None, False, ["win", "loss"]),
        ([3, 3], None, False, ["draw", "draw"]),
        ([3, 3, 1, 0], None, False, ["win", "win", "loss", "loss"]),
        ([4, 2], [False, True], False, ["loss", "win"]),
        ([4, 2], [False, False], False, ["loss", "loss"]),
        ([4, 2], None, True, ["win", "win"]),
        ([4, 2], [True, False], True, ["win", "win"]),
        ([4, 2], [False, False], True, ["loss", "loss"]),
        ([4], None, False, [None]),
        ([4], [True], False, ["win"]),
    ],
)
def test_results(treasures, declared, cooperative, expected):
    won = winners(treasures, declared, cooperative=cooperative)
    assert (
        outcomes(won, cooperative=cooperative, declared=declared is not None, tie_is_a_win=False) == expected
    )


def test_equals_share_a_rank():
    assert ranks([(5,), (9,), (9,), (1,)]) == [3, 1, 1, 4]


def test_a_clubs_points_formula_shows_its_working():
    scoring = Scoring(
        rank_by="points", per_win=0, per_draw=0, per_treasure=1, xp_per_point=250, gold_per_point=500
    )
    games = [Played(number=1, day=date(2026, 1, 1), treasures=7)]
    tally = Tally(scoring, games, xp_earned=740, gold=1000, bonuses=[Part("Late again", -1)])
    assert [part.amount for part in tally.working] == [7, 2, 2, -1]
    assert tally.score == 10


@pytest.mark.parametrize(
    ("limits", "left_out"),
    [
        ({}, []),
        ({"games_a_month": 3}, [4]),
        ({"most_games": 2}, [3, 4, 5]),
        ({"needs_a_member": True, "games_a_month": 3}, [1]),
    ],
)
def test_which_games_count(limits, left_out):
    days = [date(2026, 1, day) for day in (1, 8, 15, 22)] + [date(2026, 2, 1)]
    games = [
        Played(number=number, day=day, met_a_member=number > 1) for number, day in enumerate(days, start=1)
    ]
    assert list(why_uncounted(Scoring(**limits), games)) == left_out


def test_the_first_to_transcend_leads_the_race():
    scoring = Scoring(rank_by="transcendence")
    runners = [(None, 900), (date(2026, 3, 1), 100), (date(2026, 2, 1), 50), (None, 300)]
    assert ranks([Tally(scoring, [], xp_earned=xp, transcended_on=day).sort_key for day, xp in runners]) == [
        3,
        2,
        1,
        4,
    ]


def pairings(keys):
    if not keys:
        yield []
    for partner in keys[1:]:
        for rest in pairings([key for key in keys[1:] if key != partner]):
            yield [(keys[0], partner), *rest]


@pytest.mark.parametrize("seed", range(20))
def test_no_other_pairing_has_fewer_rematches_or_closer_levels(seed):
    random = Random(seed)
    levels = [random.randint(0, 20) for _ in range(8)]
    met = {frozenset(two): 1 for two in combinations(range(8), 2) if random.random() < 0.6}

    def badness(tables):
        return sum(frozenset(table) in met for table in tables), sum(
            (levels[a] - levels[b]) ** 2 for a, b in tables
        )

    chosen = [
        [entrant.key for entrant in table]
        for table in pair([Entrant(*each) for each in enumerate(levels)], met)
    ]
    assert badness(chosen) == min(map(badness, pairings(list(range(8)))))


@pytest.mark.parametrize("count", [0, 1, 2, 3, 5, 7, 41])
def test_everyone_plays_once_with_a_three_way_for_an_odd_number(count):
    tables = pair([Entrant(key, key % 5) for key in range(count)], {})
    assert sorted(entrant.key for table in tables for entrant in table) == (
        list(range(count)) if count > 1 else []
    )
    assert Counter(map(len, tables))[3] == (count > 1 and count % 2)


def test_one_players_two_warbands_are_kept_apart_where_they_can_be():
    entrants = [
        Entrant("a", 9, "parent"),
        Entrant("b", 9, "parent"),
        Entrant("c", 0, "x"),
        Entrant("d", 0, "y"),
    ]
    assert all(one.player != other.player for one, other in pair(entrants, {}))
