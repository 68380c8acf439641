"""What the site says when its disk, its database or its own code fails."""

import shutil
import sys

import pytest
from django.db import OperationalError, connection

from frostledger import cli, environment
from frostledger.backups import schema
from spells.models import School
from tests.support import words


def failing(error):
    def fail(execute, sql, *arguments):
        if "warbands_warband" in sql or "spells_school" in sql:
            raise error
        return execute(sql, *arguments)

    return connection.execute_wrapper(fail)


@pytest.mark.parametrize(("spare", "status"), [(1, 200), (0, 503), (-1, 503)])
def test_a_nearly_full_disk_is_unhealthy(site, client, monkeypatch, spare, status):
    usage = shutil.disk_usage(".")._replace(free=environment.LEAST_FREE_BYTES + spare)
    monkeypatch.setattr(shutil, "disk_usage", lambda folder: usage)
    answer = client.get("/healthz")
    assert answer.status_code == status
    assert ("disk is full" in answer.text) == (status == 503)


def test_a_missing_data_folder_or_catalogue_is_unhealthy(site, client, settings, tmp_path, monkeypatch):
    settings.DATA_DIR = tmp_path / "unmounted"
    assert "cannot be written to" in client.get("/healthz").text
    monkeypatch.setattr(School, "objects", School.objects.none())
    assert client.get("/healthz").text == "not ready: the catalogue is not loaded"


@pytest.mark.parametrize(
    ("error", "status", "sentence"),
    [(OperationalError("secret"), 503, "cannot use its database"), (KeyError("secret"), 500, "site's")],
)
def test_a_failure_is_json_from_the_api_and_a_page_elsewhere(api, web, error, status, sentence):
    api.client.raise_request_exception = web.raise_request_exception = False
    with failing(error):
        answer, page = api.send("/warbands"), web.get("/warbands/")
    assert answer.status_code == page.status_code == status
    assert sentence in answer.json()["detail"]
    assert "Frostledger" in words(page)
    assert "secret" not in answer.text + page.text


def test_an_unknown_host_name_gets_json_from_the_api(api):
    answer = api.send("/warbands", Host="elsewhere.example")
    assert answer.status_code == 400
    assert "not set up for" in answer.json()["detail"]


def fail_with(error):
    def fail(*arguments):
        raise error

    return fail


@pytest.mark.parametrize(
    ("owner", "name", "trouble", "sentence"),
    [
        (cli, "folder_trouble", lambda folder: "the disk is full", "The command stopped: the disk is full"),
        (connection, "ensure_connection", fail_with(OperationalError("no")), "cannot be reached: no"),
        (schema, "holds_a_site", lambda database: False, "For a new site, run `frostledger migrate`"),
        (schema, "known", lambda: {("warbands", "9999_next")}, "from an older version"),
    ],
    ids=["disk", "down", "new", "old"],
)
def test_a_command_says_why_its_database_failed(site, monkeypatch, owner, name, trouble, sentence):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "argv", ["frostledger", "audit"])
        patch.setattr(cli, "execute_from_command_line", fail_with(OperationalError()))
        patch.setattr(owner, name, trouble)
        with pytest.raises(SystemExit, match=sentence):
            cli.main()
