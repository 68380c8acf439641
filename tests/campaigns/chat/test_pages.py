import io
from zipfile import ZipFile

import pytest

from campaigns.models import EventKind, Webhook
from campaigns.season._news import announce
from campaigns.services import _chat
from campaigns.transfer import export_campaign, import_campaign
from common import throttle
from common.models import Receipt
from common.refusals import Busy
from frostledger.accounts.deletion import delete_account
from frostledger.accounts.export import export_account
from tests.campaigns.chat.stand_in import DISCORD_PATH, TOKEN, answer
from tests.limits import refused
from tests.support import Api, queries_for, signed_in, words


@pytest.fixture(params=["frostgrave", "kingdoms"])
def either(request):
    return request.getfixturevalue("club" if request.param == "frostgrave" else "war").campaign


def test_an_organiser_connects_tests_chooses_and_disconnects(either, organiser, service):
    web, url = signed_in(organiser), f"/campaigns/{either.pk}/chat/"

    def post(path="", **data):
        response = web.post(url + path, data, follow=True)
        assert TOKEN.encode() not in response.content
        return words(response)

    assert "Find the address in Discord" in words(web.get(url))
    assert "not a Discord or Slack address" in post(address=f"https://chat.example{DISCORD_PATH}")
    assert "Paste the webhook's address." in post(address=" ")
    assert "Posting to Slack" in post(address=f" <{service.slack}> ")
    assert "The address was not changed" in post(address=f"{service.slack}/x/y")
    assert "A test message" in post("test/")
    assert "Nothing will be posted" in post("posts/")
    assert "Choose from the kinds" in post("posts/", kinds="gossip")
    post("posts/", kinds=["notice", "result"])
    assert "Posting to Discord" in post(address=service.discord)
    assert Webhook.objects.get().kinds == ["result", "notice"]
    assert "1 post waiting to be sent" in words(web.get(f"{url}disconnect/"))
    assert "Disconnected the chat" in post("disconnect/")
    for stale in ("test/", "posts/"):
        assert "has no chat connected" in post(stale)
    assert (Webhook.objects.count(), service.heard) == (0, [])


def test_a_program_does_the_same(either, organiser, service):
    api, url = Api(organiser), f"/campaigns/{either.pk}/chat"
    assert api.ok(url)["service"] is None
    assert "no chat connected" in api.refusal(f"{url}/test", {})
    assert api.ok(url, {"address": service.slack}, "PUT")["kinds"] == EventKind.values
    assert api.ok(url, {"address": service.discord, "kinds": ["death"]}, "PUT")["kinds"] == ["death"]
    assert "kinds[0]" in api.refusal(url, {"kinds": ["gossip"]}, "PATCH")
    assert api.ok(url, {"kinds": ["level", "level"]}, "PATCH")["kinds"] == ["level"]
    announce(either, EventKind.LEVEL, "Level 1")
    posts = api.ok(f"{url}/test", {})["posts"]
    assert [(post["kind"], post["state"]) for post in posts] == [("test", "waiting"), ("level", "waiting")]
    assert "2 posts waiting to be sent" in api.ok(f"{url}/removal")["going"]
    assert api.ok(url, method="DELETE")["service"] is None


def test_nothing_gives_the_address_away(channel, service, club, organiser):
    web, api, url = signed_in(organiser), Api(organiser), f"/campaigns/{club.campaign.pk}/chat"
    web.post(f"{url}/", {"address": service.slack, "csrfmiddlewaretoken": "x"})
    saved = api.send(url, {"address": service.discord}, "PUT", **{"Idempotency-Key": "one"})
    service.answers = [answer(404, service.discord)]
    channel.test()
    channel.after(0)
    with ZipFile(io.BytesIO(export_account(organiser))) as archive:
        account = [archive.read(name) for name in archive.namelist()]
    shown = [saved, api.send(url), api.send(url, {"address": [service.discord]}, "PUT"), web.get(f"{url}/")]
    assert "has been deleted" in words(shown[-1])
    assert Receipt.objects.count() == 2
    file = export_campaign(club.campaign)
    assert TOKEN not in repr(
        [file, account, list(Receipt.objects.values()), [each.content for each in shown]]
    )
    assert _chat.chat_status(import_campaign(data=file, by=organiser)).service is None


def test_a_campaign_has_ten_tests_an_hour(channel, service, monkeypatch):
    monkeypatch.setattr(throttle, "_minute", lambda: 60)
    for _ in range(_chat.TESTS_AN_HOUR):
        channel.test()
        channel.after(1)
    with refused("A campaign can send 10 tests an hour. Try again later.", Busy):
        channel.test()
    assert len(service.heard) == 10


def test_the_pages_queries_do_not_grow_with_its_posts(channel, club, organiser):
    web, counts = signed_in(organiser), []
    web.get(club.url("chat/"))
    for number in range(12):
        channel.say(f"<b>News {number}</b>")
        if number in (0, 11):
            count, text = queries_for(web, club.url("chat/"))
            assert f"<b>News {number}</b>" in text
            counts.append(count)
    assert counts[0] == counts[1]


def test_the_chat_goes_with_a_deleted_campaign(channel, organiser):
    channel.say("One")
    delete_account(user=organiser)
    assert not Webhook.objects.exists()
