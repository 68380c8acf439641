"""What each worker process loads."""

import multiprocessing
import os
import signal
import threading
import time
from typing import Any

from django.conf import settings

from common._heap import share_one_heap
from frostledger._server import processes


def load() -> Any:
    share_one_heap()
    threading.Thread(target=_end_with_the_main_process, daemon=True).start()
    _pool_connections(settings.DATABASES["default"])
    from frostledger import wsgi  # sets Django up, which the next imports need
    from frostledger._server import sender
    from frostledger._server.gateway import gateway_to

    sender.start()
    return gateway_to(wsgi.site)


def _end_with_the_main_process() -> None:
    """One that is killed outright cannot stop its workers, which would keep the port."""
    if main := multiprocessing.parent_process():
        main.join()
        signal.raise_signal(signal.SIGTERM)
        time.sleep(processes.SECONDS_TO_STOP)
        os._exit(1)


def _pool_connections(database: dict[str, Any]) -> None:
    """Only here: a pool cannot cross a fork, and it hides from a command why it could not connect."""
    if database["ENGINE"].endswith("postgresql"):
        database["CONN_MAX_AGE"] = 0
        # The pool's retries come ever further apart, so it soon gives up, and the next request starts afresh.
        pool = {"min_size": 1, "max_size": processes.CONNECTIONS, "timeout": 10, "reconnect_timeout": 5}
        database["OPTIONS"] = {**database.get("OPTIONS", {}), "pool": pool}
