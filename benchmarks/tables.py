"""Six games at once: every phone polls as the companion does, and taps now and then."""

import json
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from random import Random
from statistics import median
from typing import Any
from urllib.parse import urlencode

from benchmarks.server import Server

SECONDS = 60
POLL_SECONDS = 1
SECONDS_BETWEEN_TAPS = 5


@dataclass
class Timings:
    polls: list[float] = field(default_factory=list)
    taps: list[float] = field(default_factory=list)
    # When each tap was made, and the milliseconds until the other phone had it.
    made: dict[str, float] = field(default_factory=dict)
    delays: list[float] = field(default_factory=list)


def _play(server: Server, phone: dict[str, Any], timings: Timings, until: float) -> None:
    random, held = Random(phone["number"]), {"play": phone["play"], "have": 0, "version": ""}
    headers = phone["headers"] | {"Content-Type": "application/json"}
    while time.monotonic() < until:
        is_tap = random.random() < POLL_SECONDS / SECONDS_BETWEEN_TAPS
        time.sleep(POLL_SECONDS * (random.random() if is_tap else 1))
        if is_tap:
            tap = {"id": random.randbytes(12).hex(), "clock": held["have"] + 1, "text": "A blow."}
            timings.made[tap["id"]] = time.monotonic()
            body = json.dumps(held | {"taps": [tap | {"add": {"health/0-3": -1}}]})
            reply = server.fetch(phone["log"], headers, body, status=200)
        else:
            reply = server.fetch(f"{phone['log']}?{urlencode(held)}", headers)
        (timings.taps if is_tap else timings.polls).append(reply.milliseconds)
        news = json.loads(reply.body)
        theirs = (tap for tap in news["taps"] if tap["by"] != phone["place"])
        timings.delays.extend(1000 * (time.monotonic() - timings.made[tap["id"]]) for tap in theirs)
        held |= {"have": held["have"] + len(news["taps"]), "version": news["version"]}


def _rosters(server: Server, phone: dict[str, Any], until: float) -> list[float]:
    times = []
    while time.monotonic() < until:
        times.append(server.fetch(phone["roster"], phone["headers"]).milliseconds)
        time.sleep(1)
    return times


def report_tables(server: Server, phones: list[dict[str, Any]]) -> None:
    quiet, timings = _rosters(server, phones[0], time.monotonic() + 15), Timings()
    used, until = server.cpu_milliseconds(), time.monotonic() + SECONDS
    with ThreadPoolExecutor(len(phones)) as pool:
        playing = [pool.submit(_play, server.another_client(), phone, timings, until) for phone in phones]
        busy = _rosters(server, phones[0], until)
        for each in playing:
            each.result()
    share = (server.cpu_milliseconds() - used) / (1000 * SECONDS)
    print(f"{'':32}{'count':>7}{'median ms':>11}{'most ms':>9}")
    for name, times in {
        "A poll": timings.polls,
        "A tap": timings.taps,
        "From a tap to the other phone": timings.delays,
        "A roster, with no game on": quiet[1:],
        "A roster, meanwhile": busy,
    }.items():
        print(f"{name:32}{len(times):7}{median(times):11.0f}{max(times):9.0f}")
    print(f"With {len(phones)} phones and those rosters, the worker used {share:.0%} of one core.")
