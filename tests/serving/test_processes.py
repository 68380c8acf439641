"""Starting and stopping."""

import shutil
import signal
import subprocess
from contextlib import suppress

import pytest

from tests.serving.server import MANAGE, Host, eventually


@pytest.mark.parametrize("ending", [signal.SIGHUP, signal.SIGKILL, signal.SIGTERM], ids=lambda one: one.name)
def test_the_workers_end_with_the_main_process_and_free_the_port(serve, ending):
    server = serve("--workers", "2").ready()
    server.process.send_signal(ending)
    server.process.wait(60)
    eventually(lambda: not server.is_listening())
    serve(port=server.port).ready()


def test_a_closed_terminal_stops_it_unless_it_is_under_nohup(host, serve):
    in_a_terminal = serve().ready()
    host.launcher = ["nohup"]
    under_nohup = serve(stdout=subprocess.DEVNULL).ready()
    workers = under_nohup.workers()
    for server in (under_nohup, in_a_terminal):
        server.signal(signal.SIGHUP)
    in_a_terminal.process.wait(60)
    eventually(lambda: not in_a_terminal.is_listening())
    assert under_nohup.send("GET", "/healthz").status == 200
    assert under_nohup.workers() == workers


def test_of_two_servers_started_together_on_one_port_one_says_that_it_is_taken(serve):
    first = serve(stderr=subprocess.PIPE)
    servers = [first, serve(port=first.port, stderr=subprocess.PIPE)]
    eventually(lambda: any(server.process.poll() for server in servers))
    winner, loser = sorted(servers, key=lambda server: bool(server.process.returncode))
    assert b"the port is taken" in loser.process.stderr.read()
    winner.ready()


def test_restore_warns_only_while_the_site_is_served(serve, tmp_path):
    host = Host(tmp_path)
    server = serve(on=host).ready()
    backup = host.run("backup").strip()
    assert "the site is being served" in host.run("restore", backup)
    server.kill()
    assert "being served" not in host.run("restore", backup)


def test_reload_takes_up_a_change(host, serve, tmp_path):
    for name in ("frostledger", "campaigns", "warbands", "spells", "common", "templates", "fixtures", "docs"):
        shutil.copytree(MANAGE.parent / name, tmp_path / name)
    server = serve("--reload", manage=shutil.copy(MANAGE, tmp_path), cwd=tmp_path).ready()
    views = tmp_path / "frostledger" / "views.py"
    views.write_text(views.read_text().replace('else "ok"', 'else "changed"'))

    def has_changed():
        with suppress(OSError):
            return server.send("GET", "/healthz").body == b"changed"

    eventually(has_changed)
    server.signal(signal.SIGINT)
    server.process.wait(60)
    eventually(lambda: not server.is_listening())
