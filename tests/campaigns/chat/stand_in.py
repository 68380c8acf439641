"""A chat service of our own, on loopback. No test may let the sender near a real one."""

import json
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

TOKEN = "Hush0Hush1Hush2"
DISCORD_PATH, SLACK_PATH = f"/api/webhooks/42/{TOKEN}", f"/services/T1/B2/{TOKEN}"


def answer(status, body="", **headers):
    def write(handler):
        handler.send_response(status)
        for name, value in {**headers, "Content-Length": len(body)}.items():
            handler.send_header(name.replace("_", "-"), str(value))
        handler.end_headers()
        handler.wfile.write(body.encode())

    return write


def hang_up(handler):
    pass


def dribble(start):
    """Never silent for long, and never done."""

    def write(handler):
        with suppress(OSError):
            handler.wfile.write(start)
            while not handler.server.closing.wait(0.02):
                handler.wfile.write(b"x")

    return write


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.heard.append((self.path, body))
        (self.server.answers.pop(0) if self.server.answers else answer(200, "ok"))(self)

    def do_GET(self):
        self.server.heard.append((self.path, {}))
        answer(200)(self)

    def log_message(self, *arguments):
        pass


class StandIn(ThreadingHTTPServer):
    """Gives each of `answers` in turn, and then says yes."""

    def __init__(self, tls=None):
        super().__init__(("127.0.0.1", 0), _Handler)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.heard, self.answers, self.closing = [], [], threading.Event()
        self.origin = f"{'https' if tls else 'http'}://127.0.0.1:{self.server_port}"
        self.discord, self.slack = self.origin + DISCORD_PATH, self.origin + SLACK_PATH
        threading.Thread(target=self.serve_forever, args=[0.005], daemon=True).start()

    def __exit__(self, *details):
        self.closing.set()
        self.shutdown()
        self.server_close()

    @property
    def texts(self):
        return [body.get("content", body.get("text")) for _, body in self.heard]
