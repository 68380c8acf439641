import os
from pathlib import Path

import psycopg
import pytest
from django.db import connection

from tests.serving.server import POSTGRESQL, Host, Server, postgresql_url


@pytest.fixture(scope="session")
def shared_folder(tmp_path_factory):
    """One for all the servers, which would each spend seconds compressing the static files."""
    return tmp_path_factory.mktemp("served")


@pytest.fixture
def host(transactional_db, site, shared_folder):
    """On the tests' own database, so that a test can arrange and check it through the services."""
    if os.name == "nt":
        pytest.skip("These tests need process groups and links.")
    name = connection.settings_dict["NAME"]
    if POSTGRESQL:
        return Host(shared_folder, DATABASE_URL=postgresql_url(name))
    link = shared_folder / "frostledger.sqlite3"
    link.unlink(missing_ok=True)
    link.symlink_to(Path(name))
    return Host(shared_folder)


@pytest.fixture
def empty_host(tmp_path):
    """With a database of its own, of the kind under test, that nothing has touched."""
    if not POSTGRESQL:
        yield Host(tmp_path / "empty")
        return
    name = f"test_empty_{os.getpid()}"
    with psycopg.connect(POSTGRESQL, autocommit=True) as cluster:
        cluster.execute(f"CREATE DATABASE {name}")
        yield Host(tmp_path / "empty", DATABASE_URL=postgresql_url(name))
        cluster.execute(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture
def serve(host):
    servers = []

    def start(*arguments, on=host, **options):
        servers.append(Server(on, *arguments, **options))
        return servers[-1]

    yield start
    for server in servers:
        server.kill()
