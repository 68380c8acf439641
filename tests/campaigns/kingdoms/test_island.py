"""Rolled islands, judged from their outlines with none of the generator's own geometry."""

from collections import Counter, defaultdict
from itertools import combinations, pairwise, product
from math import dist, sqrt

import pytest

from campaigns.kingdoms.rules._island import province_names, roll_island
from campaigns.kingdoms.rules._island_checks import is_clear
from campaigns.kingdoms.rules._provinces import FEWEST_PLAYERS, MOST_PLAYERS, ProvinceKind

SIZES = range(FEWEST_PLAYERS, MOST_PLAYERS + 1)


def steps(outline):
    return list(pairwise([*outline, outline[0]]))


def area(outline):
    return sum(x * next_y - next_x * y for (x, y), (next_x, next_y) in steps(outline)) / 2


def is_inside(point, outline):
    x, y = point
    crossings = sum(
        (ay > y) != (by > y) and x < ax + (bx - ax) * (y - ay) / (by - ay)
        for (ax, ay), (bx, by) in steps(outline)
    )
    return crossings % 2 == 1


def turn(a, b, c):
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def pairs_near(placed, reach):
    """Pair up things, given with their points, so as to include every two that are within reach."""
    squares = defaultdict(list)
    for (x, y), thing in placed:
        for right, down in product((0, 1), repeat=2):
            squares[x // reach + right, y // reach + down].append(thing)
    return (pair for things in squares.values() for pair in combinations(things, 2))


def distances(island, start, among):
    found, queue = {start: 0}, [start]
    for at in queue:
        for other in (island[at].neighbours & among) - found.keys():
            found[other] = found[at] + 1
            queue.append(other)
    return found


def owners_of_steps(island):
    return {step: at for at, province in enumerate(island) for step in steps(province.shape.outline)}


def usual_width(island):
    return sqrt(sum(area(province.shape.outline) for province in island) / len(island))


def check_list(island, players):
    homes = [(home, kind) for home in range(1, players + 1) for kind in ("capital", "province", "province")]
    unclaimed = [(None, "province")] * 2 * players
    assert [(province.homeland, province.kind) for province in island] == [
        *homes,
        *unclaimed,
        (None, "centre"),
    ]
    assert len({province.name for province in island} & set(province_names())) == len(island)


def check_connected(island):
    for removed in range(len(island)):
        rest = set(range(len(island))) - {removed}
        assert distances(island, min(rest), rest).keys() == rest


def check_fair(island, players):
    everywhere = set(range(len(island)))
    outlooks = []
    for home in range(1, players + 1):
        land = {at for at in everywhere if island[at].homeland == home}
        capital = min(land)
        assert distances(island, capital, land).keys() == land
        touched = set().union(*(island[at].neighbours for at in land)) - land
        either_side = {home % players + 1, (home - 2) % players + 1}
        assert {island[at].homeland for at in touched} == {None, *either_side}
        assert {island[at].kind for at in touched} == {ProvinceKind.PROVINCE}
        # Rivals are counted from the player's own seat.
        seats = [province.homeland and (province.homeland - home) % players for province in island]
        away = distances(island, capital, everywhere)
        outlooks.append(
            (
                Counter(seats[at] for at in touched),
                Counter((away[at], seats[at], island[at].kind) for at in everywhere),
            )
        )
    assert all(outlook == outlooks[0] for outlook in outlooks)


def check_tiling(island):
    """Outlines wound one way, that never cross and leave one loop of coast, have no gap or overlap."""
    outlines = [province.shape.outline for province in island]
    assert all(area(outline) > 0 and len(set(outline)) == len(outline) for outline in outlines)
    owners = owners_of_steps(island)
    assert len(owners) == sum(map(len, outlines))
    coast = [(start, end) for start, end in owners if (end, start) not in owners]
    onward, walked = dict(coast), [coast[0][0]]
    for _ in coast[1:]:
        walked.append(onward[walked[-1]])
    assert len(set(walked)) == len(coast)
    assert area(walked) == sum(map(area, outlines))
    lines = {tuple(sorted(step)) for step in owners}
    middles = [(((a[0] + b[0]) / 2, (a[1] + b[1]) / 2), (a, b)) for a, b in lines]
    for (a, b), (c, d) in pairs_near(middles, max(dist(*line) for line in lines)):
        assert not (turn(a, b, c) * turn(a, b, d) < 0 and turn(c, d, a) * turn(c, d, b) < 0)


def check_neighbours_are_as_they_look(island):
    owners, width = owners_of_steps(island), usual_width(island)
    borders = Counter()
    for (start, end), at in owners.items():
        if (end, start) in owners:
            borders[at, owners[end, start]] += dist(start, end)
    assert borders.keys() == {
        (at, other) for at, province in enumerate(island) for other in province.neighbours
    }
    assert min(borders.values()) >= width / 4
    points = [(point, (point, at)) for (point, _), at in owners.items()]
    for (point, at), (other_point, other) in pairs_near(points, width / 5):
        assert at == other or (at, other) in borders or dist(point, other_point) >= width / 5


def check_room(island):
    areas = [area(province.shape.outline) for province in island[:-1]]
    assert max(areas) < 3 * min(areas)
    for axis in zip(*(point for province in island for point in province.shape.outline), strict=True):
        assert (min(axis), max(axis)) == (30, 970)
    assert sum(areas) > 450_000
    for province in island:
        outline, (x, y) = province.shape.outline, province.shape.label
        assert 20 <= len(outline) <= 100
        # Letters 7 wide and 12 high.
        half = len(province.name) * 3.5
        assert all(is_inside(point, outline) for point in product((x - half, x, x + half), (y - 6, y, y + 6)))


def check_island(players, seed):
    island = roll_island(players, seed)
    check_list(island, players)
    check_connected(island)
    check_fair(island, players)
    check_tiling(island)
    check_neighbours_are_as_they_look(island)
    check_room(island)


@pytest.mark.parametrize("players", SIZES)
@pytest.mark.parametrize(
    "seed", [0, 1, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(2, 12))]
)
def test_an_island_is_connected_fair_and_clearly_drawn(players, seed):
    check_island(players, seed)


@pytest.mark.parametrize("seed", [-1, 2**80])
def test_any_whole_number_is_a_seed(seed):
    check_island(3, seed)


def test_the_same_seed_gives_the_same_island():
    assert roll_island(4, 7) == roll_island(4, 7)


def test_another_seed_gives_another_coast_and_moves_the_capitals():
    islands = [roll_island(3, seed) for seed in range(4)]
    grid = list(product(range(25, 1000, 50), repeat=2))
    lands = [
        {point for point in grid if any(is_inside(point, province.shape.outline) for province in island)}
        for island in islands
    ]
    assert all(len(one ^ other) > len(grid) / 20 for one, other in combinations(lands, 2))
    assert (
        max(dist(one[0].shape.label, other[0].shape.label) for one, other in combinations(islands, 2)) > 300
    )


def test_the_names_are_many_short_and_varied():
    names = province_names()
    assert len(set(names)) == len(names) >= 200
    assert all(name.isalpha() and name.istitle() and len(name) <= 11 for name in names)
    assert len({name[0] for name in names}) >= 24
    assert max(Counter(name[-3:] for name in names).values()) < len(names) / 8


WEST = [0, 100, 100 + 100j, 100j]


@pytest.mark.parametrize(
    ("east", "adjoins", "clear"),
    [
        pytest.param([100, 200, 200 + 100j, 100 + 100j], True, True, id="a long border"),
        pytest.param([130, 230, 230 + 100j, 130 + 100j], False, True, id="a wide strait"),
        pytest.param([110, 210, 210 + 100j, 110 + 100j], False, False, id="nearly touching"),
        pytest.param([100, 120, 120 + 100j, 100 + 100j], True, False, id="a tiny province"),
        pytest.param([100, 300, 300 + 100j, 90 + 50j, 100 + 100j], True, False, id="crossing lines"),
        pytest.param([100, 200, 200 + 100j, 200, 210 + 100j, 100 + 100j], True, False, id="a pinch"),
    ],
)
def test_a_drawing_that_would_mislead_is_not_clear(east, adjoins, clear):
    neighbours = [{1}, {0}] if adjoins else [set(), set()]
    assert is_clear([WEST, east], neighbours) == clear


@pytest.mark.parametrize(("length", "clear"), [(24, False), (25, True), (26, True)])
def test_a_border_is_at_least_a_quarter_of_a_province_long(length, clear):
    # Each has the area of a square of side 100.
    end, depth = 100 + length * 1j, (200 - length) * 1j
    assert is_clear([[0, 100, end, depth], [100, 200, 200 + depth, end]], [{1}, {0}]) == clear
