"""The loop in each worker that drains the chat outbox."""

import logging
import threading
import time
import traceback
from concurrent.futures import Future, ThreadPoolExecutor

from django.conf import settings
from django.db import Error as DatabaseTrouble
from django.db import close_old_connections

from campaigns.rules._chat_answers import Verdict
from campaigns.services import _outbox as outbox
from frostledger._server import posting

AT_ONCE = 4  # webhooks, so that a slow one holds up no other
_PAUSE = 1.0  # seconds between looks at the outbox
_PRUNE_EVERY = 60 * 60
_TRIES_TO_RECORD = 20

log = logging.getLogger(__name__)


def start() -> None:
    """Never in the demo, whose news is made up."""
    if not settings.DEMO:
        threading.Thread(target=Sender().run, name="outbox", daemon=True).start()


class Sender:
    def __init__(self) -> None:
        # Not daemons, so a worker that is stopping gives a message on its way time to be recorded.
        self.threads = ThreadPoolExecutor(AT_ONCE, "chat")
        self._sending: dict[int, Future[None]] = {}
        self._prune_at = 0.0
        self._is_failing = False

    def run(self) -> None:
        while threading.main_thread().is_alive():
            self.look()
            time.sleep(_PAUSE)

    def look(self) -> None:
        """Start on the webhooks that are due. It raises nothing, and logs an outage once."""
        try:
            self._sending = {pk: work for pk, work in self._sending.items() if not work.done()}
            due = [pk for pk in outbox.webhooks_due() if pk not in self._sending]
            for pk in due[: AT_ONCE - len(self._sending)]:
                self._sending[pk] = self.threads.submit(send_next, pk)
            if time.monotonic() >= self._prune_at:
                self._prune_at = time.monotonic() + _PRUNE_EVERY
                outbox.forget_old_posts()
            self._is_failing = False
        except Exception as error:
            if not self._is_failing:
                _report(error)
            self._is_failing = True
        finally:
            close_old_connections()


def send_next(webhook_id: int) -> None:
    try:
        if claim := outbox.claim_next(webhook_id):
            close_old_connections()  # gives PostgreSQL's back to the pool, which requests share
            _record(claim, posting.post(claim.address, claim.message.body))
    except Exception as error:
        _report(error)  # the lease runs out, and the post is tried again
    finally:
        close_old_connections()


def _record(claim: outbox.Lease, verdict: Verdict) -> None:
    """Waits out a short outage, since a message that arrived and is not recorded would be sent again."""
    for _ in range(_TRIES_TO_RECORD):
        try:
            return outbox.record(claim, verdict)
        except DatabaseTrouble:
            close_old_connections()
            time.sleep(_PAUSE)
    return outbox.record(claim, verdict)


def _report(error: Exception) -> None:
    """Without the error's own words, which may hold an address."""
    if isinstance(error, DatabaseTrouble):
        log.warning("Posts to chats are waiting for the database (%s).", type(error).__name__)
    else:
        where = "".join(traceback.format_tb(error.__traceback__))
        log.error("Posting to a chat failed with %s:\n%s", type(error).__name__, where)
