"""Timing this checkout alone, on a site and on one with ten times the data."""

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


def send(server: Server, request: tuple[str, str | None, Mapping[str, str]]) -> Reply:
    path, body, headers = request
    reply = server.fetch(path, headers, body)
    if reply.location and not re.search(r"/games/\d+/$", reply.location):
        raise RuntimeError("A post-game was not booked.")
    return reply


def report(bare: Server, one: Server, ten: Server, plan: Plan, plan_for_ten: Plan) -> None:
    """The two sites take turns, so that a slow spell of the machine falls on both."""
    print(f"{'':24}{'ms':>7}{'x10 data':>10}{'queries':>9}{'kB':>6}{'yardstick ms':>14}")
    times = [bare.fetch("/healthz", {}).milliseconds for _ in range(30)]
    print(f"{'A bare Django view':24}{median(times[WARM_UP:]):7.1f}")
    for name, prepared in plan.items():
        pairs = zip(prepared["requests"], plan_for_ten[name]["requests"], strict=True)
        turns = [(_yardstick(), send(one, small), send(ten, large)) for small, large in pairs][WARM_UP:]
        print(
            f"{name:24}{median(small.milliseconds for _, small, _ in turns):7.1f}"
            f"{median(large.milliseconds / small.milliseconds for _, small, large in turns):9.2f}x"
            f"{prepared['queries']:9}{median(len(small.body) for _, small, _ in turns) / 1000:6.0f}"
            f"{median(yardstick for yardstick, _, _ in turns):14.1f}",
            flush=True,
        )
    print(f"Medians of {len(turns)}.")
