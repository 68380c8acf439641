"""Requests whose bodies stall, stop short, come in chunks or never end."""

import json
import socket
from contextlib import ExitStack
from select import select
from urllib.parse import urlencode

import pytest

from frostledger._server.bodies import MOST_BYTES
from tests.serving.server import answer_on, eventually, token_of
from tests.serving.test_load import drawn_form
from warbands.services.settings import edit_warband

CHUNKED = ("Transfer-Encoding", "chunked")


def chunks(body, size=7):
    parts = (body[start : start + size] for start in range(0, len(body), size))
    return b"".join(b"%x\r\n%s\r\n" % (len(part), part) for part in parts)


def hang_up(line):
    """Stop sending, and wait until the server has dealt with it."""
    with line:
        line.shutdown(socket.SHUT_WR)
        while line.recv(4096):
            pass


def test_thirty_stalled_uploads_hold_up_nobody(host, serve, band, owner):
    host.env["FROSTLEDGER_UPLOAD_TIMEOUT"] = "3600"
    server, token = serve().ready(), token_of(owner)
    with ExitStack() as stalled:
        for number in range(30):
            headers = [*token, ("Content-Length", 10**6), ("Idempotency-Key", number)]
            stalled.enter_context(server.begin("POST", "/api/v1/imports", headers, b'{"format": '))
        assert server.send("GET", "/healthz").status == 200
        assert server.send("POST", f"/api/v1/warbands/{band.id}/games", b"{}", token).status == 200
    assert band.warband.games_played == 1


def test_a_stalled_body_times_out_and_its_key_can_be_used_again(host, serve, band, owner):
    host.env["FROSTLEDGER_UPLOAD_TIMEOUT"] = "1"
    server, path = serve().ready(), f"/api/v1/warbands/{band.id}/games"
    headers = [*token_of(owner), ("Idempotency-Key", "one")]
    answer = answer_on(server.begin("POST", path, [*headers, ("Content-Length", 9)], b"{}"))
    assert (answer.status, band.warband.games_played) == (408, 0)
    assert "nothing was saved" in answer.json["detail"]
    assert server.send("POST", path, b"{}", headers).json["games_played"] == 1


def test_a_body_counts_only_when_it_is_whole(serve, band, owner):
    server, path = serve().ready(), band.url("manage")
    band.do(edit_warband, notes="Before")
    headers, hidden = drawn_form(server, owner, path)
    form = urlencode(hidden | {"name": "The Pale Hand", "notes": "x" * 3299}).encode()

    hang_up(server.begin("POST", path, [*headers, ("Content-Length", len(form))], form[:-2009]))
    hang_up(server.begin("POST", path, [*headers, CHUNKED], chunks(form[:-2009])))
    assert server.send("GET", "/healthz").status == 200
    assert band.warband.notes == "Before"

    whole = chunks(form) + b"0\r\n\r\n"
    assert answer_on(server.begin("POST", path, [*headers, CHUNKED], whole)).status == 302
    assert band.warband.notes == "x" * 3299

    game = chunks(json.dumps({"awards": [{"label": "Scenario", "xp": 30}]}).encode()) + b"0\r\n\r\n"
    answer_on(server.begin("POST", f"/api/v1/warbands/{band.id}/games", [*token_of(owner), CHUNKED], game))
    assert band.warband.xp_earned == 30


@pytest.mark.parametrize("is_chunked", [False, True])
def test_a_body_past_the_limit_is_refused_in_words(serve, owner, is_chunked):
    server, body = serve().ready(), bytes(MOST_BYTES + 1)
    before = server.megabytes("VmHWM")
    if is_chunked:
        sent = chunks(body, 2**16) + b"0\r\n\r\n"
        answer = answer_on(server.begin("POST", "/api/v1/imports", [CHUNKED], sent))
    else:
        answer = server.send("POST", "/api/v1/imports", body)
    assert (answer.status, answer.json["detail"]) == (
        422,
        "That is too large to send. A file can be 64 MB at most.",
    )
    assert server.megabytes("VmHWM") < before + 30
    assert server.send("POST", "/api/v1/imports", body[1:]).status == 401


def test_one_address_cannot_fill_the_disk_with_unfinished_uploads(serve, band, owner):
    server, promise = serve().ready(), [("Content-Length", MOST_BYTES)]
    with ExitStack() as stalled:
        start = bytes(MOST_BYTES - 1)
        lines = [
            stalled.enter_context(server.begin("POST", "/api/v1/imports", promise, start)) for _ in range(4)
        ]

        def one_is_refused():
            """Whichever the server is reading when they pass the limit."""
            answers = [server.send("POST", "/api/v1/imports", bytes(2**25))]
            answers += map(answer_on, select(lines, [], [], 0)[0])
            return 429 in [answer.status for answer in answers]

        eventually(one_is_refused, 20)
        assert server.send("POST", f"/api/v1/warbands/{band.id}/games", b"{}", token_of(owner)).status == 200
