"""One request to a chat service. http.client follows no redirect and uses no proxy."""

import http.client
import json
import socket
import ssl
import threading
import time
from contextlib import closing, suppress
from functools import cache
from typing import Any
from urllib.parse import urlsplit

from django.utils import timezone

from campaigns.rules._chat_addresses import Address
from campaigns.rules._chat_answers import Delivery, Verdict, judge

DEADLINE = 15.0  # seconds for the whole exchange, well inside a sender's lease
_TO_CONNECT = 5.0  # for each of a host's addresses, so that a dead one leaves time for the next
_MOST_READ = 4096
_HEADERS = {"Content-Type": "application/json", "User-Agent": "Frostledger"}

_tls = cache(ssl.create_default_context)


def post(address: Address, body: dict[str, Any]) -> Verdict:
    """An error's own words are dropped, since they may repeat the address."""
    deadline = time.monotonic() + DEADLINE
    try:
        with closing(_connection(address.origin)) as connection:
            return _exchange(connection, address.target, json.dumps(body).encode(), deadline)
    except ssl.SSLCertVerificationError:
        trouble = "This site does not trust the chat service's certificate. Tell the site's host."
    except (OSError, http.client.HTTPException):
        is_late = time.monotonic() >= deadline
        trouble = f"The chat service {'took too long to answer' if is_late else 'could not be reached'}."
    return Verdict(Delivery.TRY_AGAIN, trouble)


def _connection(origin: str) -> http.client.HTTPConnection:
    url = urlsplit(origin)
    if url.scheme == "https":
        return http.client.HTTPSConnection(url.netloc, timeout=_TO_CONNECT, context=_tls())
    return http.client.HTTPConnection(url.netloc, timeout=_TO_CONNECT)


def _exchange(connection: http.client.HTTPConnection, target: str, body: bytes, deadline: float) -> Verdict:
    connection.connect()
    if (left := deadline - time.monotonic()) <= 0:
        raise TimeoutError
    # A socket's timeout starts again with each byte, so a host that dribbles has to be cut off.
    connection.sock.settimeout(DEADLINE)
    timer = threading.Timer(left, _cut_off, [connection.sock])
    timer.start()
    try:
        connection.request("POST", target, body, _HEADERS)
        with connection.getresponse() as response:
            text = ""
            # The status settles it, so a body that breaks off must not send the message twice.
            if response.status >= 400:
                with suppress(OSError, http.client.HTTPException):
                    text = response.read(_MOST_READ).decode(errors="replace")
            headers = {name.lower(): value for name, value in response.getheaders()}
            return judge(response.status, headers, text, timezone.now())
    finally:
        timer.cancel()


def _cut_off(line: socket.socket) -> None:
    with suppress(OSError):
        socket.socket.shutdown(line, socket.SHUT_RDWR)  # an SSLSocket's own would drop TLS under its reader
