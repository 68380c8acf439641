"""A full disk, a read-only folder, and a database that goes away."""

import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

import psycopg
import pytest

from frostledger._server.processes import CONNECTIONS
from tests.serving.server import POSTGRESQL, Host, eventually

needs_postgresql = pytest.mark.skipif(not POSTGRESQL, reason="Needs PostgreSQL.")
A_TOKEN = [("Authorization", "Bearer unknown")]


def mounted(host, mounting):
    """Its commands run with their own view of the disk, which ends with them."""
    host.launcher = ["unshare", "-Urm", "sh", "-c", f'{mounting} && exec "$@"', host.folder]
    with suppress(FileNotFoundError):
        if subprocess.call([*host.launcher, "true"]) == 0:
            return host
    pytest.skip("Needs mount namespaces.")


def test_a_read_only_data_folder_gets_one_sentence(tmp_path):
    read_only = 'mount --bind "$0" "$0" && mount -o remount,bind,ro "$0"'
    new, used = Host(tmp_path / "new"), Host(tmp_path / "used")
    new.folder.mkdir()
    used.run("migrate")
    for host, command in [(new, "serve"), (used, "serve"), (used, "backup")]:
        (line,) = mounted(host, read_only).run(command, succeeds=False).splitlines()
        assert "Read-only file system" in line


def test_a_full_disk_is_unhealthy_and_the_site_recovers(serve, tmp_path):
    host = mounted(Host(tmp_path), 'mount -t tmpfs -o size=64m disk "$0"')
    host.env["TMPDIR"] = str(tmp_path)
    server = serve(on=host).ready()
    assert server.send("POST", "/api/v1/imports", bytes(2**20)).status == 401
    filler = Path(f"/proc/{server.process.pid}/root{tmp_path}/filler")
    with pytest.raises(OSError, match="No space"):
        filler.write_bytes(bytes(64 * 2**20))

    health = server.send("GET", "/healthz")
    assert (health.status, health.body) == (503, b"not ready: the data folder's disk is full")
    assert server.send("GET", "/spells/").status == 200
    upload = server.send("POST", "/api/v1/imports", bytes(2**20))
    assert (upload.status, "disk is full" in upload.json["detail"]) == (503, True)

    filler.unlink()
    assert server.send("GET", "/healthz").status == 200


def connections_to(host, cluster):
    name = urlsplit(host.env["DATABASE_URL"]).path[1:]
    return [pid for (pid,) in cluster.execute("SELECT pid FROM pg_stat_activity WHERE datname = %s", [name])]


@needs_postgresql
def test_bursts_use_the_documented_number_of_connections(serve, empty_host):
    server, seen = serve("--workers", "2", on=empty_host).ready(), set()
    with psycopg.connect(POSTGRESQL, autocommit=True) as cluster, ThreadPoolExecutor(24) as pool:
        for _ in range(5):
            assert set(pool.map(lambda _: server.send("GET", "/healthz").status, range(96))) == {200}
            seen |= set(connections_to(empty_host, cluster))
    assert 0 < len(seen) <= 2 * CONNECTIONS == 8


@needs_postgresql
def test_the_site_outlives_its_database(serve, empty_host):
    server = serve(on=empty_host).ready()
    name = urlsplit(empty_host.env["DATABASE_URL"]).path[1:]
    with psycopg.connect(POSTGRESQL, autocommit=True) as cluster, ThreadPoolExecutor(3) as pool:
        cluster.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
        for pid in connections_to(empty_host, cluster):
            cluster.execute("SELECT pg_terminate_backend(%s)", [pid])
        paths = "/healthz", "/api/v1/warbands", "/spells/"
        health, api, page = pool.map(lambda path: server.send("GET", path, headers=A_TOKEN), paths)
        assert health.status == api.status == page.status == 503
        assert "cannot use its database" in api.json["detail"]
        assert b"cannot use its database" in page.body
        cluster.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")
    eventually(lambda: server.send("GET", "/api/v1/warbands", headers=A_TOKEN).status == 401)
