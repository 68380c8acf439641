"""Starting the workers on a port of their own, and stopping them."""

import errno
import signal
import socket
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from ipaddress import IPv4Address, IPv6Address

from django.core.management.base import CommandError
from granian import Granian
from granian.constants import Interfaces
from granian.log import LogLevels

Address = IPv4Address | IPv6Address

THREADS = 4  # that a worker has free even when the queues for heavy work are full
CONNECTIONS = 4  # to PostgreSQL, for each worker
SECONDS_TO_STOP = 3


@contextmanager
def claimed(address: Address, port: int) -> Iterator[None]:
    """Granian shares a port with another Granian in silence, which would split requests between two sites.

    It listens only once the site is ready, so the UDP port of that number is held as a lock from the start.
    """
    family = socket.AF_INET6 if address.version == 6 else socket.AF_INET
    with ExitStack() as stack:
        try:
            stack.enter_context(socket.socket(family, socket.SOCK_DGRAM)).bind((str(address), port))
            socket.create_server((str(address), port), family=family).close()
        except (OSError, OverflowError) as error:
            is_taken = getattr(error, "errno", None) == errno.EADDRINUSE
            cause = "the port is taken" if is_taken else error
            raise CommandError(
                f"Cannot serve on {address} port {port}: {cause}. Try another --port."
            ) from None
        yield


def serve(
    address: Address, port: int, workers: int, *, loader: str = "frostledger._server.worker:load"
) -> None:
    server = Granian(
        loader,
        factory=True,
        address=str(address),
        port=port,
        interface=Interfaces.ASGINL,
        workers=workers,
        websockets=False,
        log_level=LogLevels.warning,
        respawn_failed_workers=True,
        workers_kill_timeout=SECONDS_TO_STOP,
    )
    if sys.platform != "win32":
        # Granian takes a closed terminal as a request to restart its workers. Under nohup it means nothing.
        under_nohup = signal.getsignal(signal.SIGHUP) == signal.SIG_IGN
        on_hang_up = signal.SIG_IGN if under_nohup else server.signal_handler_interrupt
        server.on_startup(lambda: signal.signal(signal.SIGHUP, on_hang_up))
    server.serve()
