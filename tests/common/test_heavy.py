import math
import os
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from threading import Event

import pytest

from common import heavy
from common.locks import file_lock, is_locked
from common.refusals import Busy, Refusal


def take_a_turn(who, work=lambda: None):
    heavy.asker.set(lambda: who)
    with heavy.FILES.turn():
        return work()


@contextmanager
def queueing(askers):
    done = Event()
    with ThreadPoolExecutor(len(askers) + 1) as pool:
        try:
            jobs = [pool.submit(take_a_turn, who, done.wait) for who in askers]
            while len(heavy._waiting) + sum(job.done() for job in jobs) < len(askers):
                time.sleep(0.001)
            yield lambda who: pool.submit(take_a_turn, who).result()
        finally:
            done.set()
    assert [job.result() for job in jobs] == [True] * len(askers)


def test_one_account_has_half_of_the_places():
    with queueing(["ann"] * 4) as ask, pytest.raises(Busy, match="your other files"):
        ask("ann")


def test_a_full_queue_turns_anyone_away():
    with queueing(["ann", "bob"] * 4) as ask, pytest.raises(Busy, match="other people's files"):
        ask("cy")


def test_turns_never_overlap():
    steps = []

    def work():
        steps.append("in")
        assert is_locked("files")
        steps.append("out")

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(take_a_turn, range(8), [work] * 8))
    assert steps == ["in", "out"] * 8


def test_work_apart_gives_back_its_result_or_its_error():
    assert heavy.in_its_own_process(os.getpid) != os.getpid()
    with pytest.raises(ValueError, match=r"math domain|nonnegative"):
        heavy.in_its_own_process(math.sqrt, -1)


def test_work_that_dies_or_never_ends_is_refused(monkeypatch):
    with pytest.raises(Refusal, match="more memory or time"):
        heavy.in_its_own_process(bytearray, 2**62)
    monkeypatch.setattr(heavy, "MOST_SECONDS", 0.1)
    with pytest.raises(Refusal, match="more memory or time"):
        heavy.in_its_own_process(time.sleep, 60)


def test_a_lock_is_seen_only_while_it_is_held():
    with file_lock("trial", shared=True), file_lock("trial", shared=True):
        assert is_locked("trial")
    assert not is_locked("trial")
