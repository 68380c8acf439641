"""Receiving a request's body whole, before any thread or transaction waits on it."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import asynccontextmanager
from dataclasses import dataclass
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from django.conf import settings

from common.transfer.documents import MAX_BYTES

Receive = Callable[[], Awaitable[Mapping[str, Any]]]

MOST_BYTES = MAX_BYTES + 2**20  # the largest file, and the form around it
MOST_BYTES_FROM_AN_ADDRESS = 4 * MOST_BYTES
_KEPT_IN_MEMORY = 2**17

_held: Counter[str] = Counter()


@dataclass
class Unreceived(Exception):
    """Why the site will not see this request."""

    status: int
    sentence: str


@dataclass(frozen=True)
class Body:
    file: IO[bytes]
    length: int


@asynccontextmanager
async def received(receive: Receive, *, promised: int | None, sender: str) -> AsyncIterator[Body]:
    """Yield the body, which counts against its sender's address until the block ends."""
    _check_length(promised or 0)
    length = 0
    with SpooledTemporaryFile(_KEPT_IN_MEMORY) as file:
        try:
            async for part in parts(receive):
                length += len(part)
                _held[sender] += len(part)
                _check_length(length)
                if length > _KEPT_IN_MEMORY and _held[sender] > MOST_BYTES_FROM_AN_ADDRESS:
                    raise Unreceived(429, "Too many files are coming from your address. Send one at a time.")
                _keep(part, file)
            if promised not in (None, length):
                raise _cut_short()
            file.seek(0)
            yield Body(file, length)
        finally:
            _held[sender] -= length
            if not _held[sender]:
                del _held[sender]


async def parts(receive: Receive) -> AsyncIterator[bytes]:
    while True:
        try:
            async with asyncio.timeout(settings.UPLOAD_TIMEOUT):
                message = await receive()
        except TimeoutError:
            raise Unreceived(
                408, "What you sent stopped arriving, so nothing was saved. Send it again."
            ) from None
        if message["type"] != "http.request":
            raise _cut_short()
        yield message.get("body", b"")
        if not message.get("more_body"):
            return


def _check_length(length: int) -> None:
    if length > MOST_BYTES:
        raise Unreceived(422, f"That is too large to send. A file can be {MAX_BYTES // 2**20} MB at most.")


def _cut_short() -> Unreceived:
    return Unreceived(400, "Only part of what you sent arrived, so nothing was saved. Send it again.")


def _keep(part: bytes, file: IO[bytes]) -> None:
    try:
        file.write(part)
        file.flush()
    except OSError:
        raise Unreceived(503, "The site's disk is full, so nothing was saved. Tell its host.") from None
