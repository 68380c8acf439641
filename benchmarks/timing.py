"""Timing the servers, and saying what was found."""

import re
import time
from collections.abc import Mapping
from statistics import median
from typing import Any

from benchmarks.server import Reply, Server

WARM_UP = 4

# By the request's name: its query count, and each request's path, body and headers.
Plan = Mapping[str, Any]


def _yardstick() -> float:
    """Milliseconds for a fixed sum, which show how fast a shared machine is just then."""
    started = time.perf_counter()
    sum(number * number for number in range(100_000))
    return (time.perf_counter() - started) * 1000


def _send(server: Server, request: tuple[str, str | None, Mapping[str, str]]) -> Reply:
    path, body, headers = request
    reply = server.fetch(path, headers, body)
    if reply.location and not re.search(r"/games/\d+/$", reply.location):
        raise RuntimeError("A post-game was not booked.")
    return reply


def _first_load(server: Server, plan: Plan) -> float:
    """The kilobytes sent for a roster and every file that it and its stylesheets name."""
    page = _send(server, plan["Roster page"]["requests"][0])
    sent, paths = page.sent, set(re.findall(r'"(/static/[^"]+)"', page.body.decode()))
    for path in paths:
        file, folder = server.fetch(path, {}), path.rpartition("/")[0]
        named = re.findall(r'url\("(?!data:)([^"]+)"\)', file.body.decode()) if path.endswith(".css") else []
        sent += file.sent + sum(server.fetch(f"{folder}/{name}", {}).sent for name in set(named))
    return sent / 1000


def report(bare: Server, one: Server, ten: Server, plan: Plan, plan_for_ten: Plan) -> None:
    """The two sites take turns, so that a slow spell of the machine falls on both."""
    print(f"{'':24}{'ms':>7}{'x10 data':>10}{'queries':>9}{'kB':>6}{'yardstick ms':>14}")
    times = [bare.fetch("/healthz", {}).milliseconds for _ in range(30)]
    print(f"{'A bare Django view':24}{median(times[WARM_UP:]):7.1f}")
    for name, prepared in plan.items():
        pairs = zip(prepared["requests"], plan_for_ten[name]["requests"], strict=True)
        turns = [(_yardstick(), _send(one, small), _send(ten, large)) for small, large in pairs][WARM_UP:]
        print(
            f"{name:24}{median(small.milliseconds for _, small, _ in turns):7.1f}"
            f"{median(large.milliseconds / small.milliseconds for _, small, large in turns):9.2f}x"
            f"{prepared['queries']:9}{median(len(small.body) for _, small, _ in turns) / 1000:6.0f}"
            f"{median(yardstick for yardstick, _, _ in turns):14.1f}",
            flush=True,
        )
    print(f"Medians of {len(turns)}. The first load, compressed, is {_first_load(one, plan):.0f} kB.")
    if (memory := one.worker_megabytes()) and (least := bare.worker_megabytes()):
        print(f"The worker then holds {memory:.0f} MB, and a bare one {least:.0f} MB.")


def _timed(server: Server, request: Any) -> tuple[float, float]:
    """Return the milliseconds by the clock, and those of the worker's CPU."""
    used = server.cpu_milliseconds()
    reply = _send(server, request)
    return reply.milliseconds, server.cpu_milliseconds() - used


def _table_of(server: Server, plan: Plan) -> bytes:
    path, _, headers = plan["Standings"]["requests"][0]
    campaign = path.removesuffix("standings/")
    return server.fetch(f"{campaign}standings.csv", headers).body


def compare(commit: str, then: Server, now: Server, plan_then: Plan, plan_now: Plan) -> None:
    """Each pair of requests is sent back to back, and each server goes first in half of them."""
    is_same = _table_of(then, plan_then) == _table_of(now, plan_now)
    print(f"The standings are {'the same as' if is_same else 'NOT the same as'} those of {commit}.")
    print(f"{'':24}{'clock ms':>25}{'CPU ms':>25}{'queries':>12}")
    print(f"{'':24}" + f"{commit:>10}{'now':>7}{'ratio':>8}" * 2)
    for name in (name for name in plan_now if name in plan_then):
        turns = []
        for turn, (old, new) in enumerate(
            zip(plan_then[name]["requests"], plan_now[name]["requests"], strict=False)
        ):
            order = -1 if turn % 2 else 1
            turns.append([_timed(*each) for each in [(then, old), (now, new)][::order]][::order])
        turns, line = turns[WARM_UP:], f"{name:24}"
        for measure in (0, 1):
            pairs = [(old[measure], new[measure]) for old, new in turns]
            line += _side_by_side(pairs) if all(old for old, _ in pairs) else " " * 25
        print(f"{line}{plan_then[name]['queries']:6} to {plan_now[name]['queries']}", flush=True)
    print(f"Medians of {len(turns)} pairs.")


def _side_by_side(pairs: list[tuple[float, float]]) -> str:
    olds, news = zip(*pairs, strict=True)
    return f"{median(olds):10.1f}{median(news):7.1f}{median(new / old for old, new in pairs):8.2f}"
