"""A server on loopback, and a client that times it."""

import gzip
import socket
import subprocess
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from http.client import HTTPConnection
from pathlib import Path

_STARTING_SECONDS = 120
_IDLE_SECONDS = 0.01


@dataclass(frozen=True)
class Reply:
    milliseconds: float
    sent: int
    body: bytes
    location: str


class Server:
    def __init__(self, port: int, pid: int) -> None:
        self._connection, self._pid = HTTPConnection("127.0.0.1", port), pid

    def another_client(self) -> "Server":
        return Server(self._connection.port, self._pid)

    def fetch(self, path: str, headers: Mapping[str, str], body: str | None = None, status: int = 0) -> Reply:
        started = time.perf_counter()
        self._connection.request(
            "GET" if body is None else "POST", path, body, {"Accept-Encoding": "gzip", **headers}
        )
        response = self._connection.getresponse()
        content, elapsed = response.read(), time.perf_counter() - started
        if response.status != (status or (200 if body is None else 302)):
            raise RuntimeError(f"{path} answered {response.status}.")
        plain = gzip.decompress(content) if response.headers["Content-Encoding"] == "gzip" else content
        return Reply(elapsed * 1000, len(content), plain, response.headers.get("Location", ""))

    def cpu_milliseconds(self) -> float:
        """All that the workers have used so far, which leaves out their waits for a busy machine."""
        processes = _descendants(Path(f"/proc/{self._pid}"))
        threads = (thread for process in processes for thread in process.glob("task/*/schedstat"))
        return sum(int(_read(thread).partition(" ")[0] or 0) for thread in threads) / 1e6

    def cpu_once_idle(self) -> float:
        """As `cpu_milliseconds`, once whatever follows an answer is done too."""
        used = self.cpu_milliseconds()
        while True:
            time.sleep(_IDLE_SECONDS)
            before, used = used, self.cpu_milliseconds()
            if used - before < 1:
                return used

    def worker_megabytes(self) -> float | None:
        """The resident memory of the largest child, with any process that it has started and kept."""
        workers = _children(Path(f"/proc/{self._pid}"))
        return max((sum(map(_megabytes, [each, *_descendants(each)])) for each in workers), default=None)


def _read(path: Path) -> str:
    """A thread or a process may end at any moment."""
    try:
        return path.read_text()
    except OSError:
        return ""


def _children(process: Path) -> list[Path]:
    """Their folders in Linux's /proc, and elsewhere none."""
    return [Path(f"/proc/{pid}") for task in process.glob("task/*/children") for pid in _read(task).split()]


def _descendants(process: Path) -> list[Path]:
    return [each for child in _children(process) for each in (child, *_descendants(child))]


def _megabytes(process: Path) -> float:
    lines = _read(process / "status").splitlines()
    return sum(int(line.split()[1]) for line in lines if line.startswith("VmRSS")) * 1024 / 1e6


@contextmanager
def serving(
    *command: str, environment: Mapping[str, str] | None = None, folder: Path | None = None
) -> Iterator[Server]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    process = subprocess.Popen(
        [*command, "--port", str(port)], env=environment, cwd=folder, stdout=subprocess.DEVNULL
    )
    try:
        deadline = time.monotonic() + _STARTING_SECONDS
        while not _is_listening(port):
            if process.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError("The server did not start.")
            time.sleep(0.02)
        yield Server(port, process.pid)
    finally:
        process.terminate()
        process.wait()


def _is_listening(port: int) -> bool:
    with socket.socket() as knock:
        return knock.connect_ex(("127.0.0.1", port)) == 0
