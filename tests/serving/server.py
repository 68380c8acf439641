"""The real command and server, in processes of their own, on loopback."""

import http.client
import json
import os
import re
import signal
import socket
import subprocess
import sys
import time
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

from django.conf import settings

from frostledger.accounts.tokens import issue_token

MANAGE = Path(__file__).parents[2] / "manage.py"
POSTGRESQL = os.environ.get("DATABASE_URL", "")


def postgresql_url(name):
    return urlsplit(POSTGRESQL)._replace(path=f"/{name}").geturl()


@dataclass
class Answer:
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)


class Host:
    """A data folder and its settings."""

    def __init__(self, folder, **variables):
        self.folder, self.launcher = folder, []
        ours = ("DJANGO_", "FROSTLEDGER_", "DATABASE_URL")
        self.env = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
        self.env |= {"FROSTLEDGER_DATA_DIR": str(folder), "FROSTLEDGER_SECRET_KEY": settings.SECRET_KEY}
        self.env |= variables

    def run(self, *arguments, succeeds=True):
        command = [*self.launcher, sys.executable, MANAGE, *arguments]
        done = subprocess.run(command, env=self.env, capture_output=True, text=True, timeout=180)
        assert (done.returncode == 0) == succeeds, done.stdout + done.stderr
        return done.stdout + done.stderr


def _as_from_a_terminal():
    """Tests that were started under nohup, or in the background, would pass on their deafness."""
    for number in (signal.SIGHUP, signal.SIGINT):
        signal.signal(number, signal.SIG_DFL)


class Server:
    def __init__(self, host, *arguments, port=None, manage=MANAGE, **options):
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = port or free.getsockname()[1]
        command = [*host.launcher, sys.executable, manage, "serve", "--port", str(self.port), *arguments]
        options.setdefault("preexec_fn", _as_from_a_terminal)
        self.process = subprocess.Popen(command, env=host.env, start_new_session=True, **options)

    def ready(self):
        deadline = time.monotonic() + 180
        while self.process.poll() is None and time.monotonic() < deadline:
            with suppress(OSError):
                if self.send("GET", "/healthz").status == 200:
                    return self
            time.sleep(0.1)
        raise AssertionError("The server did not start.")

    def send(self, method, path, body=None, headers=()):
        """`headers` are pairs, so that one can be sent twice."""
        with closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=300)) as connection:
            connection.putrequest(method, path, skip_host=any(name == "Host" for name, _ in headers))
            for name, value in (*headers, ("Content-Length", len(body or b""))):
                connection.putheader(name, value)
            connection.endheaders(body)
            response = connection.getresponse()
            return Answer(response.status, response.headers, response.read())

    def begin(self, method, path, headers, start=b""):
        """A request that is left open after the start of its body."""
        line = socket.create_connection(("127.0.0.1", self.port), timeout=60)
        head = [
            f"{method} {path} HTTP/1.1",
            "Host: localhost",
            *(f"{name}: {value}" for name, value in headers),
        ]
        line.sendall("\r\n".join([*head, "", ""]).encode() + start)
        return line

    def is_listening(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    def workers(self, of=None):
        """The ids of its children, or of those of other processes."""
        lists = (
            path for pid in of or [self.process.pid] for path in Path(f"/proc/{pid}/task").glob("*/children")
        )
        return [int(pid) for children in lists for pid in children.read_text().split()]

    def megabytes(self, measure="VmRSS"):
        """The largest worker's memory. VmHWM is the most that it has ever had."""
        statuses = (Path(f"/proc/{pid}/status").read_text() for pid in self.workers())
        return max(int(re.search(rf"{measure}:\s*(\d+)", status)[1]) for status in statuses) / 1000

    def signal(self, number):
        """To the server and its workers, which are alone in their process group."""
        os.killpg(self.process.pid, number)

    def kill(self):
        with suppress(ProcessLookupError):
            self.signal(signal.SIGKILL)
        self.process.wait()


def answer_on(line):
    with line, http.client.HTTPResponse(line) as response:
        response.begin()
        return Answer(response.status, response.headers, response.read())


def eventually(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.05)


def token_of(user):
    return [("Authorization", f"Bearer {issue_token(user=user, label='Phone')}")]
