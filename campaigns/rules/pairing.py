"""Pairing a round: as few rematches as can be, and then as close in level as can be."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import combinations

_REMATCH = 10**9
# On a map, a neighbour that has been met up to three times comes before a kingdom with no land in reach.
_NO_BORDER = 10 * _REMATCH
_TWICE_RUNNING = 100 * _REMATCH
_SAME_PLAYER = 10**6
_ANOTHER_THREE_WAY = 10**3

# Matching is exact up to this many; beyond it each warband is tried only against its nearest in level.
NEIGHBOURS = 30
_ODD_ONES_TRIED = 15


@dataclass(frozen=True)
class Entrant:
    key: Hashable
    level: int
    player: str = ""
    three_ways: int = 0
    # On a map: those whose land touches its own, and its latest opponents.
    neighbours: frozenset[Hashable] | None = None
    last_met: frozenset[Hashable] = frozenset()


Table = tuple[Entrant, ...]
Cost = Callable[[Entrant, Entrant], int]
Met = Mapping[frozenset[Hashable], int]


def _cost(met: Met, one: Entrant, other: Entrant) -> int:
    same_player = bool(one.player) and one.player == other.player
    rematches = met.get(frozenset((one.key, other.key)), 0)
    cost = rematches**2 * _REMATCH + same_player * _SAME_PLAYER + (one.level - other.level) ** 2
    if one.neighbours is None:
        return cost
    is_apart = same_player or other.key not in one.neighbours
    is_running = other.key in one.last_met or one.key in other.last_met
    return cost + is_apart * _NO_BORDER + is_running * _TWICE_RUNNING


def _table_cost(met: Met, table: Table) -> int:
    crowding = sum(entrant.three_ways for entrant in table) * _ANOTHER_THREE_WAY if len(table) > 2 else 0
    return crowding + sum(_cost(met, *two) for two in combinations(table, 2))


def fit_in(waiting: Sequence[Entrant], tables: Sequence[Table], met: Met) -> list[Table]:
    """Return `tables` and more, with those who are `waiting` at them. One table changes at most."""

    def total(some: Sequence[Table]) -> int:
        return sum(_table_cost(met, table) for table in some)

    crowded: Table | None = next((table for table in tables if len(table) == 3), None)
    pairs: list[Table] = [table for table in tables if len(table) == 2]
    if len(waiting) % 2 and crowded:
        host: Table = crowded
        splits = (
            [tuple(other for other in host if other is not mover), *pair([*waiting, mover], met)]
            for mover in host
        )
        new = min(splits, key=total)
    elif len(waiting) == 1 and pairs:
        host = min(pairs, key=lambda table: total([(*table, *waiting)]) - total([table]))
        new = [(*host, *waiting)]
    else:
        return [*tables, *pair(waiting, met)]
    return [*(table for table in tables if table is not host), *new]


def pair(entrants: Sequence[Entrant], met: Mapping[frozenset[Hashable], int]) -> list[Table]:
    """With an odd number, one table has three. `met` counts the games between each two keys."""
    cost, table_cost = partial(_cost, met), partial(_table_cost, met)
    ranked = sorted(entrants, key=lambda entrant: -entrant.level)
    if len(ranked) < 4:
        return [tuple(ranked)] if len(ranked) > 1 else []
    if len(ranked) % 2 == 0:
        return _match(ranked, cost)

    def with_odd_one(odd: Entrant) -> list[Table]:
        tables = _match([entrant for entrant in ranked if entrant is not odd], cost)
        host = min(tables, key=lambda table: table_cost((*table, odd)) - table_cost(table))
        return [(*table, odd) if table is host else table for table in tables]

    tries = _ODD_ONES_TRIED if len(ranked) <= NEIGHBOURS else 1
    odd_ones = sorted(ranked, key=lambda entrant: entrant.three_ways)[:tries]
    return min(map(with_odd_one, odd_ones), key=lambda tables: sum(map(table_cost, tables)))


def _match(ranked: Sequence[Entrant], cost: Cost) -> list[Table]:
    import networkx  # slow to import and large, and needed only here

    graph: networkx.Graph[int] = networkx.Graph()
    for one, other in combinations(range(len(ranked)), 2):
        if other - one <= NEIGHBOURS:
            graph.add_edge(one, other, weight=cost(ranked[one], ranked[other]))
    return [
        (ranked[one], ranked[other])
        for one, other in sorted(map(sorted, networkx.min_weight_matching(graph)))
    ]
