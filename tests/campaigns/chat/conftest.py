from datetime import timedelta

import pytest
from django.utils import timezone

from campaigns.models import EventKind
from campaigns.season._news import announce
from campaigns.services import _chat, _outbox
from frostledger._server import posting, sender
from tests.campaigns.chat.stand_in import StandIn


@pytest.fixture(autouse=True)
def only_loopback(monkeypatch):
    """Whatever the guard decides, nothing here connects to another computer."""
    connection_to = posting._connection

    def guarded(origin):
        if "://127.0.0.1:" not in origin:
            pytest.fail("The sender tried to leave this computer.")
        return connection_to(origin)

    monkeypatch.setattr(posting, "_connection", guarded)


@pytest.fixture
def service(settings):
    with StandIn() as stand_in:
        settings.CHAT_HOSTS = [stand_in.origin]
        yield stand_in


class Channel:
    """A campaign's chat, with a clock that moves only when it is told to."""

    def __init__(self, campaign):
        self.campaign, self.now = campaign, timezone.now() + timedelta(minutes=1)

    def connect(self, address, **options):
        _chat.connect_chat(campaign=self.campaign, address=address, **options)

    def say(self, text, kind=EventKind.RESULT, **fields):
        return announce(self.campaign, kind, text, **fields)

    def test(self):
        _chat.send_test(campaign=self.campaign)

    def wait(self, seconds):
        self.now += timedelta(seconds=seconds)

    def after(self, *waits):
        """The sender looks once after each."""
        for seconds in waits:
            self.wait(seconds)
            for webhook_id in _outbox.webhooks_due():
                sender.send_next(webhook_id)

    @property
    def status(self):
        return _chat.chat_status(self.campaign)

    @property
    def states(self):
        return [post.state for post in reversed(self.status.posts)]


@pytest.fixture
def channel(club, service, monkeypatch):
    channel = Channel(club.campaign)
    monkeypatch.setattr(timezone, "now", lambda: channel.now)
    monkeypatch.setattr(sender, "close_old_connections", lambda: None)  # it would end the test's transaction
    channel.connect(service.discord)
    return channel
