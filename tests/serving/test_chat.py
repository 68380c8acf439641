"""The sender in a real server, posting to stand-ins on loopback."""

import io
import threading

import psycopg
import pytest
from django.core.management import call_command
from django.db import connection
from django.utils import timezone

from campaigns.models import ChatPost, EventKind, Webhook
from campaigns.season._news import announce
from campaigns.services import _chat, setup
from tests.campaigns.chat.stand_in import TOKEN, StandIn, answer
from tests.serving.server import POSTGRESQL, eventually, token_of


@pytest.fixture
def services(host, settings):
    with StandIn() as one, StandIn() as other:
        settings.CHAT_HOSTS = [one.origin, other.origin]
        host.env["FROSTLEDGER_CHAT_HOSTS"] = ",".join(settings.CHAT_HOSTS)
        yield one, other


def club_with_news(name, address, organiser, count):
    campaign = setup.create_campaign(name=name, by=organiser)
    _chat.connect_chat(campaign=campaign, address=address)
    for number in range(count):
        announce(campaign, EventKind.RESULT, f"Game {number}")
    ChatPost.objects.update(due=timezone.now())
    return campaign


def never_answer(handler):
    handler.server.closing.wait()


def test_two_workers_post_everything_once_and_in_order_past_a_slow_club(serve, services, organiser, tmp_path):
    slow, quick = services
    released = threading.Event()
    slow.answers = [lambda handler: released.wait(60) and answer(200)(handler)]
    quick.answers = [answer(200), answer(429, Retry_After=1)]
    stuck = club_with_news("Slow", slow.slack, organiser, 0)
    busy = club_with_news("Quick", quick.discord, organiser, 0)
    with (tmp_path / "log").open("w") as log:
        server = serve("--workers", "2", stdout=log, stderr=log).ready()
    test = server.send("POST", f"/api/v1/campaigns/{stuck.pk}/chat/test", headers=token_of(organiser))
    assert test.status == 200
    eventually(lambda: slow.heard)

    # Nothing is held while that message is on its way, so these writes do not wait for it.
    setup.edit_campaign(campaign=stuck, name="Still slow")
    for number in range(6):
        announce(busy, EventKind.RESULT, f"Game {number}")
    ChatPost.objects.update(due=timezone.now())
    eventually(lambda: quick.heard)
    assert ChatPost.objects.get(event=None).state == "waiting"
    released.set()

    eventually(lambda: not ChatPost.objects.waiting())
    assert quick.texts == [f"Quick: Game {number}" for number in (0, 1, 1, 2, 3, 4, 5)]
    assert len(slow.heard) == 1
    assert set(ChatPost.objects.values_list("state", flat=True)) == {"posted"}
    assert TOKEN not in (tmp_path / "log").read_text()


def test_a_killed_servers_post_is_taken_up_when_its_lease_ends(serve, services, organiser):
    service, _ = services
    service.answers = [never_answer]
    club_with_news("Winter", service.discord, organiser, 2)
    killed = serve()
    eventually(lambda: service.heard)
    killed.kill()
    assert Webhook.objects.filter(leased_until__gt=timezone.now()).update(leased_until=timezone.now())
    serve()
    eventually(lambda: not ChatPost.objects.waiting())
    assert service.texts == [f"Winter: Game {number}" for number in (0, 0, 1)]


@pytest.mark.skipif(not POSTGRESQL, reason="Needs PostgreSQL.")
def test_the_sender_outlives_its_database(serve, services, organiser, tmp_path):
    (service, _), log, is_down = services, tmp_path / "log", threading.Event()
    service.answers = [lambda handler: is_down.wait(60) and answer(200)(handler)]
    club_with_news("Winter", service.discord, organiser, 2)
    with log.open("w") as file:
        serve(stdout=file, stderr=file)
    eventually(lambda: service.heard)
    name = connection.settings_dict["NAME"]
    connection.close()
    with psycopg.connect(POSTGRESQL, autocommit=True) as cluster:
        cluster.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
        try:
            cluster.execute(
                "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = %s", [name]
            )
            is_down.set()
            eventually(lambda: "waiting for the database" in log.read_text())
        finally:
            cluster.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")
    eventually(lambda: not ChatPost.objects.waiting())
    assert service.texts == ["Winter: Game 0", "Winter: Game 1"]


def test_a_restore_keeps_the_chat_and_empties_its_outbox(services, organiser, tmp_path):
    campaign = club_with_news("Winter", services[0].discord, organiser, 2)
    call_command("backup", str(tmp_path / "site.sqlite3"), stdout=io.StringIO())
    call_command("restore", str(tmp_path / "site.sqlite3"), stdout=io.StringIO())
    status = _chat.chat_status(campaign)
    assert (status.service.name, status.waiting, campaign.events.count()) == ("Discord", 0, 2)
