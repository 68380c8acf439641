"""This checkout beside an earlier commit, with each figure beside its target."""

import posixpath
import re
from statistics import median
from typing import Any

from benchmarks.server import Server
from benchmarks.timing import WARM_UP, Plan, send

ROSTER = "Roster page"
# A name, its requests and its target. The post-game comes first, since it is the rosters' change.
_TIMED = (
    ("Confirming a post-game", "Confirming a post-game", 1.0),
    ("A roster, first seen after a change", ROSTER, 1.0),
    ("A roster, seen again", ROSTER, 0.5),
    ("Its PDF, made afresh", "Roster PDF", 0.7),
    ("Standings of 200 warbands", "Standings", None),
)
FIRST_LOAD_KB = 90
WORKER_MB = 150
_SAME_SIZE = 1.01  # the answer counts the taps, which takes a digit more

_NAMED_IN = {
    ".css": re.compile(r'url\("(?!data:)([^"]+)"\)'),
    ".js": re.compile(r'(?:from|import) "(\.[^"]+)"'),
}


def _row(name: str, measured: str, target: str = "", *, is_met: bool = True, note: str = "") -> None:
    verdict = "" if not target else "met" if is_met else "MISSED"
    print(f"{name:38}{measured:>16}{target:>12}  {verdict:8}{note}".rstrip(), flush=True)


def _timed(server: Server, request: Any) -> tuple[float, float]:
    """Return the milliseconds by the clock, and those of the worker's CPU."""
    used = server.cpu_milliseconds()
    reply = send(server, request)
    return reply.milliseconds, server.cpu_once_idle() - used


def _side_by_side(pairs: list[tuple[float, float]]) -> tuple[float, str]:
    olds, news = zip(*pairs, strict=True)
    return median(new / old for old, new in pairs), f"{median(olds):.1f} to {median(news):.1f} ms"


def _compare(name: str, most: float | None, sides: list[tuple[Server, Any]]) -> None:
    """Each pair of requests is sent back to back, and each server goes first in half of them."""
    turns = []
    for turn in range(min(len(prepared["requests"]) for _, prepared in sides)):
        order = -1 if turn % 2 else 1
        turns.append([_timed(server, each["requests"][turn]) for server, each in sides[::order]][::order])
    by_clock, by_cpu = ([(old[kind], new[kind]) for old, new in turns[WARM_UP:]] for kind in (0, 1))
    ratio, note = _side_by_side(by_clock)
    if all(old for old, _ in by_cpu):
        note += "; by CPU {:.2f}, {}".format(*_side_by_side(by_cpu))
    _row(name, f"{ratio:.2f}", f"{most or ''}", is_met=round(ratio, 2) <= (most or 0), note=note)


def _first_load(server: Server, plan: Plan) -> float:
    """The kilobytes sent for a roster, and for every file that it, its styles and its scripts name."""
    page = send(server, plan[ROSTER]["requests"][0])
    sent, paths = page.sent, list(set(re.findall(r'"(/static/[^"#]+)[#"]', page.body.decode())))
    for path in paths:
        file, pattern = server.fetch(path, {}), _NAMED_IN.get(posixpath.splitext(path)[1])
        names = pattern.findall(file.body.decode()) if pattern else []
        named = {posixpath.normpath(posixpath.join(posixpath.dirname(path), name)) for name in names}
        paths.extend(named - set(paths))
        sent += file.sent
    return sent / 1000


def _table_of(server: Server, plan: Plan) -> bytes:
    path, _, headers = plan["Standings"]["requests"][0]
    return server.fetch(f"{path.removesuffix('standings/')}standings.csv", headers).body


def _report_growth(server: Server, growth: Plan) -> None:
    for name, (few, many) in growth["queries"].items():
        _row(f"Queries for {name}", f"{few} to {many}", "no more", is_met=many <= few)
    for path, body, headers in growth["work"]:
        server.fetch(path, headers, body)
    early, late = (
        len(server.fetch(path, headers, body, status=200).body)
        for path, body, headers in growth["taps"].values()
    )
    name = "Bytes for battle tap {} and {}".format(*growth["taps"])
    _row(name, f"{early} to {late}", "the same", is_met=late <= early * _SAME_SIZE)


def report_targets(commit: str, then: Server, now: Server, plans: tuple[Plan, Plan], growth: Plan) -> None:
    (old_plan, plan), servers = plans, (then, now)
    is_same = _table_of(then, old_plan) == _table_of(now, plan)
    print(f"The standings are {'the same as' if is_same else 'NOT the same as'} those of {commit}.")
    print(f"A ratio is this checkout's time by the clock, divided by that of {commit}.")
    for server, each in zip(
        servers, plans, strict=True
    ):  # so that each roster has been seen before it changes
        for request in each[ROSTER]["requests"]:
            send(server, request)
    print(f"{'':38}{'measured':>16}{'target':>12}")
    for name, requests, most in _TIMED:
        _compare(name, most, [(then, old_plan[requests]), (now, plan[requests])])
    load = _first_load(now, plan)
    _row("First load, compressed", f"{load:.0f} kB", f"{FIRST_LOAD_KB} kB", is_met=load <= FIRST_LOAD_KB)
    _report_growth(now, growth)
    now.cpu_once_idle()
    if memory := now.worker_megabytes():
        _row(
            "The worker's memory after all these",
            f"{memory:.0f} MB",
            f"{WORKER_MB} MB",
            is_met=memory <= WORKER_MB,
        )
    counts = (f"{name} {old_plan[name]['queries']} to {plan[name]['queries']}" for name in plan)
    print(f"Queries, with nothing kept from before: {'; '.join(counts)}.")
