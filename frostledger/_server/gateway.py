"""An ASGI application that waits on the network, so that Django's few threads never do.

A thread is given a request only once all of it has arrived, and is free again before the answer is sent.
"""

import asyncio
import sys
from collections.abc import Awaitable, Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from dataclasses import dataclass, field
from typing import Any

from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from granian.utils.proxies import wrap_asgi_with_proxy_headers

from common.heavy import MOST_WAITING
from frostledger._server import bodies
from frostledger._server.processes import THREADS
from frostledger.errors import error_response

Scope = Mapping[str, Any]
Send = Callable[[Mapping[str, Any]], Awaitable[None]]

_LINGER = 30  # seconds


@dataclass
class _Answer:
    status: int = 500
    headers: list[tuple[str, str]] = field(default_factory=list)
    content: bytes = b""

    def start(self, status: str, headers: list[tuple[str, str]], failure: object = None) -> Any:
        self.status, self.headers = int(status[:3]), headers

    async def send(self, send: Send) -> None:
        headers = [(name.encode(), value.strip().encode("latin-1")) for name, value in self.headers]
        await send({"type": "http.response.start", "status": self.status, "headers": headers})
        await send({"type": "http.response.body", "body": self.content})


class _Gateway:
    def __init__(self, site: WSGIHandler) -> None:
        self._site = site
        # Heavy work waits its turn in a thread, so those threads are extra.
        self._threads = ThreadPoolExecutor(THREADS + MOST_WAITING, "request")

    async def __call__(self, scope: Scope, receive: bodies.Receive, send: Send) -> None:
        environ = _environ(scope)
        promised = int(environ["CONTENT_LENGTH"]) if environ.get("CONTENT_LENGTH", "").isdecimal() else None
        try:
            async with bodies.received(receive, promised=promised, sender=environ["REMOTE_ADDR"]) as body:
                environ |= {"wsgi.input": body.file, "CONTENT_LENGTH": str(body.length)}
                answer = await asyncio.wrap_future(self._threads.submit(self._answer, environ))
        except bodies.Unreceived as fault:
            refusal = error_response(scope["path"], fault.status, fault.sentence)
            await _Answer(fault.status, list(refusal.items()), refusal.content).send(send)
            if fault.status not in (400, 408):
                await _hear_out(receive)
        else:
            await answer.send(send)

    def _answer(self, environ: dict[str, Any]) -> _Answer:
        answer = _Answer()
        response: Any = self._site(environ, answer.start)
        with closing(response):
            answer.content = b"".join(response)
        return answer


async def _hear_out(receive: bodies.Receive) -> None:
    """Most clients read no answer until they have sent everything, and would see only a broken connection."""
    with suppress(bodies.Unreceived, TimeoutError):
        async with asyncio.timeout(_LINGER):
            async for _ in bodies.parts(receive):
                pass


def _environ(scope: Scope) -> dict[str, Any]:
    environ = {
        "REQUEST_METHOD": scope["method"],
        "SCRIPT_NAME": "",
        "PATH_INFO": scope["path"].encode().decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "REMOTE_ADDR": scope["client"][0],
        "SERVER_NAME": scope["server"][0],
        "SERVER_PORT": str(scope["server"][1]),
        "SERVER_PROTOCOL": f"HTTP/{scope['http_version']}",
        "wsgi.errors": sys.stderr,
        "wsgi.url_scheme": scope["scheme"],
    }
    for name, value in scope["headers"]:
        if b"_" in name:  # it could pass for the header that has hyphens there
            continue
        key = name.decode("latin-1").upper().replace("-", "_")
        key = key if key in ("CONTENT_LENGTH", "CONTENT_TYPE") else f"HTTP_{key}"
        earlier = environ[key] + ("; " if key == "HTTP_COOKIE" else ",") if key in environ else ""
        environ[key] = earlier + value.decode("latin-1")
    return environ


def gateway_to(site: WSGIHandler) -> Any:
    """Only a trusted proxy's X-Forwarded headers count, as in frostledger.wsgi."""
    return wrap_asgi_with_proxy_headers(_Gateway(site), settings.TRUSTED_PROXIES)
