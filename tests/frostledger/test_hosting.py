import re
import socket
from ipaddress import ip_address

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, call_command, get_commands
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from campaigns.models import Campaign
from campaigns.season.standings import standings
from campaigns.services.setup import edit_campaign
from frostledger import cli, demo, environment
from frostledger._server import processes
from frostledger.accounts.models import User
from frostledger.management.commands import serve


def test_the_secret_key_is_made_once(tmp_path):
    key = environment.secret_key(tmp_path)
    assert len(key) >= 50
    assert environment.secret_key(tmp_path) == key


def test_database_url_selects_postgresql(tmp_path):
    assert environment.database(tmp_path, "")["NAME"].parent == tmp_path
    assert environment.database(tmp_path, "postgres://u:p@db/club")["ENGINE"].endswith("postgresql")
    with pytest.raises(ImproperlyConfigured, match="DATABASE_URL"):
        environment.database(tmp_path, "mysql://db/club")


@pytest.mark.parametrize("read", [environment.flag, environment.time_zone])
def test_a_malformed_setting_is_named(monkeypatch, read):
    monkeypatch.setenv("SOME_SETTING", "perhaps")
    with pytest.raises(ImproperlyConfigured, match="SOME_SETTING"):
        read("SOME_SETTING")


def test_allowed_hosts_are_bare_names(monkeypatch):
    monkeypatch.setenv("HOSTS", "Club.example.org, .example.org, [::1], 10.0.0.2, *")
    assert len(environment.host_names("HOSTS")) == 5
    for wrong in ("http://club.example.org", "club.example.org:80"):
        monkeypatch.setenv("HOSTS", wrong)
        with pytest.raises(ImproperlyConfigured, match="no scheme or port"):
            environment.host_names("HOSTS")


def test_the_overview_lists_real_commands():
    listed = re.findall(r"(?m)^  (\w+)", cli.OVERVIEW)
    assert {"serve", "backup"} < set(listed) < set(get_commands())


def test_healthz(site, client):
    assert client.get("/healthz").status_code == 200


def test_serve_refuses_a_port_in_use():
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(CommandError, match="another --port"):
        call_command("serve", port=taken.getsockname()[1])


@pytest.mark.parametrize(
    ("address", "advice"), [("127.0.0.1", "add --host 0.0.0.0"), ("0.0.0.0", "network address")]
)
def test_serve_tells_a_host_how_phones_get_in(site, client, monkeypatch, capsys, address, advice):
    monkeypatch.setenv("FROSTLEDGER_ALLOWED_HOSTS", "testserver")
    serve.Command()._announce(ip_address(address), 8000)
    said = capsys.readouterr().out
    assert advice in said
    assert "createsuperuser" in client.get(re.search(r":8000(/help/\S+)", said)[1]).text


def test_serve_refuses_a_newer_versions_database(site, monkeypatch):
    monkeypatch.setattr(processes, "serve", None)
    MigrationRecorder(connection).record_applied("warbands", "9999_from_the_future")
    with pytest.raises(CommandError, match="newer Frostledger"):
        call_command("serve", port=0)


def test_the_demo_stays_off_the_real_database_and_the_network(settings):
    with pytest.raises(CommandError, match="its own database"):
        call_command("serve", demo=True)
    settings.DEMO = True
    with pytest.raises(CommandError, match="only served on this computer"):
        call_command("serve", demo=True, host="0.0.0.0")


@pytest.mark.slow
def test_the_demo_is_a_lived_in_club_built_once(site):
    demo.build_once()
    demo.build_once()
    rows = standings(Campaign.objects.get(name="Demo Winter League"))
    assert (len(rows), sum(row.tally.games for row in rows)) == (8, 48)
    assert all(row.warband.games_played >= 3 and row.warband.level for row in rows)
    assert User.objects.get(username=demo.PLAYER).check_password(demo.PASSWORD)


@pytest.mark.parametrize(
    ("read", "value"),
    [
        (environment.networks, "the-proxy"),
        (environment.networks, "*"),
        (environment.site_url, "club.example.org"),
        (environment.site_url, "https://example.org/club/"),
        (environment.site_url, "https://example.org:port"),
        (environment.mail_server, "imap://ann:hunter2@example.org"),
        (lambda name: environment.choice(name, "open", "invitation"), "shut"),
    ],
)
def test_a_malformed_deployment_setting_is_named_without_its_password(monkeypatch, read, value):
    monkeypatch.setenv("SOME_SETTING", value)
    with pytest.raises(ImproperlyConfigured, match="SOME_SETTING") as raised:
        read("SOME_SETTING")
    assert "hunter2" not in str(raised.value)


def test_the_mail_server_is_read_from_one_address(monkeypatch):
    monkeypatch.setenv("MAIL", "smtp://club%40example.org:p%2Fw@mail.invalid")
    assert environment.mail_server("MAIL") == {
        "HOST": "mail.invalid",
        "PORT": 587,
        "HOST_USER": "club@example.org",
        "HOST_PASSWORD": "p/w",
        "USE_TLS": True,
        "USE_SSL": False,
    }


def test_pages_forbid_inline_code_and_only_the_embedded_table_may_be_framed(campaign, client):
    edit_campaign(campaign=campaign, published=True)
    for path in ("/", "/nowhere/", "/admin/login/", "/api/v1/docs", f"/clubs/{campaign.public_token}/"):
        policy = client.get(path)["Content-Security-Policy"]
        strict = {"default-src 'none'", "script-src 'self'", "style-src 'self'", "frame-ancestors 'none'"}
        assert strict < set(policy.split("; "))
    assert "frame" not in client.get(f"/clubs/{campaign.public_token}/embed/")["Content-Security-Policy"]
