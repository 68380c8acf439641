"""Work that takes seconds or hundreds of megabytes: done one at a time, while the site goes on serving."""

import pickle
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from typing import ParamSpec, TypeVar

from django.db import connection

from common._booking import outside_the_booking
from common.assets import ROOT
from common.locks import file_lock
from common.refusals import Busy, Refusal

MOST_WAITING = 8  # in one worker, counting those whose turn it is
MOST_WAITING_FOR_ONE = 4
MOST_SECONDS = 300

P = ParamSpec("P")
T = TypeVar("T")

# Names whoever the work is for, so that one account cannot take every place.
asker: ContextVar[Callable[[], object] | None] = ContextVar("asker", default=None)
_turns_held: ContextVar[tuple["Queue", ...]] = ContextVar("turns_held", default=())
_waiting: list[object] = []
_counting = threading.Lock()


@contextmanager
def _place() -> Iterator[None]:
    """Each one who waits holds a thread, so there is a limit to them."""
    name_of_asker = asker.get() or object
    who = name_of_asker()
    with _counting:
        if _waiting.count(who) >= MOST_WAITING_FOR_ONE:
            raise Busy("The site is still working on your other files. Try again when they are done.")
        if len(_waiting) >= MOST_WAITING:
            raise Busy("The site is busy with other people's files. Try again in a minute.")
        _waiting.append(who)
    try:
        yield
    finally:
        with _counting:
            _waiting.remove(who)


class Queue:
    def __init__(self, name: str) -> None:
        self._name = name
        self._in_this_process = threading.Lock()  # the file lock alone would serve its waiters in any order

    @contextmanager
    def turn(self) -> Iterator[None]:
        """Wait, holding no pooled connection, and then work outside the request's booking."""
        held = _turns_held.get()
        with ExitStack() as stack:
            if not held:
                stack.enter_context(_place())
            if self not in held:
                stack.enter_context(outside_the_booking())
                if getattr(connection, "pool", None) and not connection.in_atomic_block:
                    connection.close()
                stack.enter_context(self._in_this_process)
                stack.enter_context(file_lock(self._name))
            stack.callback(_turns_held.reset, _turns_held.set((*held, self)))
            yield


# Two, so that a photo does not wait minutes for an import. Whatever needs both takes FILES first.
FILES = Queue("files")
_PROCESSES = Queue("processes")


def in_its_own_process(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Return the work's result from a process that then ends, which is what gives its memory back.

    The work has no database and no settings. multiprocessing would run the caller's main script again.
    """
    command = [sys.executable, "-m", "common._apart"]
    job = pickle.dumps((work, args, kwargs))
    with _PROCESSES.turn():
        try:
            done = subprocess.run(
                command, input=job, stdout=subprocess.PIPE, cwd=ROOT, timeout=MOST_SECONDS, check=True
            )
        except subprocess.SubprocessError:
            raise Refusal("That needs more memory or time than this site has for it.") from None
    outcome: T | Exception = pickle.loads(done.stdout)
    if isinstance(outcome, Exception):
        raise outcome
    return outcome
