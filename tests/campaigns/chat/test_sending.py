import shutil
import ssl
import subprocess

import pytest
from django.db import OperationalError

from campaigns.models import ChatPost, Event, EventKind, Webhook
from campaigns.rules._chat_addresses import read_address
from campaigns.rules._chat_answers import Delivery, Verdict
from campaigns.season._chat import chat_tasks
from campaigns.season._news import announce, reword, withdraw
from campaigns.services import _chat, _outbox, setup
from campaigns.services.membership import end_campaign, set_organiser
from common.transactions import rolled_back
from frostledger._server import posting, sender
from frostledger.demo._chat import connect_demo_chat
from tests.campaigns.chat.stand_in import DISCORD_PATH, SLACK_PATH, TOKEN, StandIn, answer, dribble, hang_up

DAY = 24 * 60 * 60
ARRIVED = Verdict(Delivery.ARRIVED)


def said(*texts):
    return [f"Winter League: {text}" for text in texts]


def claim():
    return _outbox.claim_next(Webhook.objects.get().pk)


def test_news_settles_and_then_goes_in_order_a_second_apart(channel, service):
    channel.say("One")
    channel.say("Two")
    channel.after(19)
    assert service.texts == []
    channel.after(1, 0.9)
    assert service.texts == said("One")
    channel.after(0.1, 60)
    assert service.texts == said("One", "Two")
    assert service.heard[0][0] == f"{DISCORD_PATH}?wait=true"
    assert channel.states == ["posted", "posted"]


def test_a_test_goes_at_once_to_slack_or_a_thread(channel, service):
    channel.say("Settling")
    for address in (service.slack, f"{service.discord}?thread_id=7"):
        channel.connect(address)
        channel.test()
        channel.test()
        channel.after(0, 1)
    assert [path for path, _ in service.heard] == [SLACK_PATH, f"{DISCORD_PATH}?wait=true&thread_id=7"]
    assert all("This is a test" in text for text in service.texts)


def test_the_link_back_needs_the_sites_address(channel, service, club, ann, bob, settings):
    settings.SITE_URL, game = "https://club.example", club.game(ann, bob)
    channel.say("Ann won", game=game.pk)
    channel.after(20)
    assert service.texts == said(f"Ann won\n<https://club.example{game.get_absolute_url()}>")


def test_a_campaigns_name_is_users_text_too(channel, service, club):
    club.configure(name="# @here")
    channel.say("One")
    channel.after(20)
    assert service.texts == ["\\# @\u200bhere: One"]


def test_only_what_still_stands_and_is_wanted_is_posted(channel, service):
    with rolled_back():
        channel.say("A preview")
    Event.objects.bulk_create([Event(campaign=channel.campaign, kind="result", text="Imported")])
    channel.say("Private", is_private=True)
    Event.objects.filter(pk=channel.say("Made private").pk).update(is_private=True)
    withdraw([channel.say("Undone")])
    channel.say("Unticked since", EventKind.DEATH)
    _chat.choose_posts(campaign=channel.campaign, kinds=[EventKind.RESULT, EventKind.LEVEL])
    channel.say("Unticked", EventKind.NOTICE)
    reword(channel.say("Level 1", EventKind.LEVEL), "Level 2")
    assert channel.status.waiting == 1
    channel.after(20, 1, 1)
    assert service.texts == said("Level 2")
    assert not ChatPost.objects.waiting()


def test_a_campaign_with_no_chat_pays_one_query_and_an_idle_sender_one(club, django_assert_num_queries):
    with django_assert_num_queries(2):
        announce(club.campaign, EventKind.RESULT, "One")
    with django_assert_num_queries(1):
        assert _outbox.webhooks_due() == []


def test_a_long_post_carries_on_where_it_failed(channel, service):
    event = channel.say("\n".join(letter * 1500 for letter in "abc"))
    channel.say("Next")
    service.answers = [answer(200), answer(502)]
    channel.after(20, 1)
    reword(event, "Too late")
    channel.after(5, 1, 1, 1)
    assert [text[-1] for text in service.texts] == ["a", "b", "b", "c", "t"]


@pytest.mark.parametrize("fault", [answer(500), answer(408), hang_up])
def test_a_fault_is_tried_again_ever_later_and_then_told(channel, service, organiser, fault):
    channel.say("One")
    channel.say("Two")
    service.answers = [fault] * 4
    channel.after(20)
    for tries, seconds in enumerate((5, 15, 45, 135), start=1):
        channel.after(seconds - 1)
        assert service.texts == said("One") * tries
        assert channel.status.trouble
        assert len(chat_tasks(organiser)) == (tries == 4)
        channel.after(1)
    channel.after(1)
    assert service.texts[4:] == said("One", "Two")
    assert (channel.status.trouble, chat_tasks(organiser)) == ("", [])


def test_the_back_off_stops_growing_at_half_an_hour():
    assert [_outbox.back_off(failures).seconds for failures in (6, 7, 10**6)] == [1215, 1800, 1800]


@pytest.mark.parametrize(
    "limit",
    [answer(429, Retry_After=90), answer(200, X_RateLimit_Remaining=0, X_RateLimit_Reset_After=90)],
)
def test_not_even_a_test_goes_before_the_service_allows(channel, service, limit):
    channel.say("One")
    service.answers = [limit]
    channel.after(20)
    channel.connect(service.discord)
    channel.test()
    channel.after(89)
    assert len(service.heard) == 1
    channel.after(1, 1)
    assert channel.states == ["posted", "posted"]


def test_a_test_skips_the_back_off_and_fails_at_once(channel, service):
    channel.say("One")
    service.answers = [answer(503)] * 2
    channel.after(20)
    channel.test()
    channel.after(1)
    assert channel.states == ["waiting", "failed"]
    assert channel.status.posts[0].reason == "The chat service had a fault of its own (error 503)."


@pytest.mark.parametrize(
    ("refusal", "trouble"),
    [
        (answer(404, f"No {TOKEN}"), "has been deleted"),
        (answer(401), "has been deleted"),
        (answer(403, "invalid_token"), "not allowed to post"),
        (answer(410, "channel_is_archived"), "has been archived"),
        (answer(400, '{"code": 220001}'), "forum channel"),
        *((answer(status, Location="/elsewhere"), "not followed") for status in (301, 302, 307)),
    ],
)
def test_a_dead_webhook_is_left_alone_until_a_test_arrives(channel, service, organiser, refusal, trouble):
    channel.say("One")
    channel.say("Two")
    service.answers = [refusal]
    channel.after(20)
    channel.say("Three")
    channel.after(60, 3600)
    assert len(service.heard) == 1
    assert (channel.status.is_stopped, channel.states) == (True, ["failed", "failed"])
    assert trouble in channel.status.trouble
    assert TOKEN not in channel.status.trouble
    assert len(chat_tasks(organiser)) == 1

    channel.test()
    channel.after(0)
    channel.say("Four")
    channel.after(20)
    assert service.texts[2:] == said("Four")


def test_a_message_that_is_turned_down_does_not_block_the_next(channel, service):
    channel.say("One")
    channel.say("Two")
    service.answers = [answer(400, "invalid_payload")]
    channel.after(20, 1)
    assert channel.states == ["failed", "posted"]


def test_a_failure_is_a_task_for_organisers_alone(
    channel, service, club, ann, owner, bob, clubmate, organiser
):
    set_organiser(campaign=club.campaign, username="clubmate", organises=True, by=organiser)
    service.answers = [answer(404)]
    channel.test()
    channel.after(0)
    assert [task.url for task in chat_tasks(organiser)] == [club.url("chat/")]
    assert chat_tasks(owner) == chat_tasks(clubmate) == []
    end_campaign(campaign=club.campaign, by=organiser)
    assert chat_tasks(organiser) == []


def test_the_guard_is_asked_again_at_sending(channel, service, settings):
    channel.say("One")
    settings.CHAT_HOSTS = []
    channel.after(20)
    assert (service.heard, channel.states) == ([], ["failed"])
    assert "no longer allows" in channel.status.trouble


def test_a_claim_is_one_senders_until_its_lease_ends(channel, service):
    channel.say("One")
    channel.say("Two")
    channel.wait(20)
    killed = claim()
    channel.wait(59)
    assert claim() is None
    channel.wait(1)
    heir = claim()
    assert heir.post == killed.post
    _outbox.record(killed, Verdict(Delivery.STOP, "Late"))
    channel.wait(5)
    assert claim() is None
    _outbox.record(heir, ARRIVED)
    channel.after(1)
    assert (service.texts, channel.states) == (said("Two"), ["posted", "posted"])


def test_an_old_addresss_answer_does_not_stop_the_new_one(channel, service):
    channel.say("One")
    channel.wait(20)
    under_way = claim()
    channel.connect(service.slack)
    assert claim() is None
    _outbox.record(under_way, Verdict(Delivery.STOP, "Deleted", pause=600))
    channel.after(0)
    assert [path for path, _ in service.heard] == [SLACK_PATH]


def test_disconnecting_while_a_message_is_on_its_way(channel):
    channel.say("One")
    channel.wait(20)
    under_way = claim()
    _chat.disconnect_chat(campaign=channel.campaign)
    _outbox.record(under_way, ARRIVED)
    assert (Webhook.objects.count(), ChatPost.objects.count()) == (0, 0)


def test_stale_news_is_not_posted_and_old_rows_go(channel, service):
    channel.say("Stale")
    channel.wait(1)
    channel.say("A day old")
    channel.after(20 + DAY)
    assert (service.texts, channel.states) == (said("A day old"), ["failed", "posted"])
    channel.wait(29 * DAY)
    _outbox.forget_old_posts()
    assert channel.states == ["posted"]


def test_an_organiser_is_told_when_no_sender_runs(channel):
    channel.say("One")
    channel.wait(140)
    assert channel.status.trouble == ""
    channel.wait(1)
    assert "Nothing is sending" in channel.status.trouble


def test_an_outage_after_sending_does_not_send_twice(channel, service, monkeypatch):
    record, outages = _outbox.record, [OperationalError()] * 2

    def unsteady(*arguments):
        if outages:
            raise outages.pop()
        record(*arguments)

    monkeypatch.setattr(_outbox, "record", unsteady)
    monkeypatch.setattr(sender, "_PAUSE", 0)
    channel.say("One")
    channel.after(20, 120)
    assert (service.texts, outages) == (said("One"), [])


def test_the_log_has_an_outage_once_and_never_the_address(channel, service, monkeypatch, caplog):
    def fail_with(kind):
        def fail(*arguments):
            raise kind(service.discord)

        return fail

    channel.say("One")
    monkeypatch.setattr(posting, "post", fail_with(ValueError))
    channel.after(20)
    monkeypatch.setattr(_outbox, "webhooks_due", fail_with(OperationalError))
    loop = sender.Sender()
    loop.look()
    loop.look()
    assert [record.levelname for record in caplog.records] == ["ERROR", "WARNING"]
    assert TOKEN not in caplog.text


@pytest.mark.parametrize(
    ("start", "outcome", "trouble"),
    [
        (b"HT", Delivery.TRY_AGAIN, "too long"),
        (b"HTTP/1.1 500 Oh\r\nContent-Length: 99999\r\n\r\n", Delivery.TRY_AGAIN, "error 500"),
        (b"HTTP/1.1 200 OK\r\nX-Slow: ", Delivery.ARRIVED, ""),
    ],
)
@pytest.mark.slow
def test_a_host_that_dribbles_is_cut_off(service, monkeypatch, start, outcome, trouble):
    monkeypatch.setattr(posting, "DEADLINE", 1)
    service.answers = [dribble(start)]
    verdict = posting.post(read_address(service.slack, [service.origin]), {"text": "One"})
    assert verdict.outcome is outcome
    assert trouble in verdict.trouble


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("openssl"), reason="Needs openssl, to make a certificate.")
def test_https_needs_a_certificate_that_is_trusted(tmp_path, monkeypatch):
    certificate, key = tmp_path / "certificate", tmp_path / "key"
    make = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=chat -addext subjectAltName=IP:127.0.0.1"
    subprocess.run([*make.split(), "-out", certificate, "-keyout", key], check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate, key)
    with StandIn(tls) as service:
        address = read_address(service.slack, [service.origin])
        assert "certificate" in posting.post(address, {"text": "Overheard"}).trouble
        monkeypatch.setattr(posting, "_tls", lambda: ssl.create_default_context(cafile=certificate))
        assert posting.post(address, {"text": "One"}) == ARRIVED
        monkeypatch.setattr(posting, "DEADLINE", 1)
        service.answers = [dribble(b"HT")]
        assert "too long" in posting.post(address, {"text": "Two"}).trouble
    assert service.texts == ["One", "Two"]


def test_the_next_season_posts_to_the_same_channel(channel, service, organiser):
    spring = setup.create_campaign(name="Spring League", by=organiser)
    _chat.carry_chat_over(ended=channel.campaign, following=spring)
    announce(spring, EventKind.SEASON, "It begins")
    channel.after(20)
    assert service.texts == ["Spring League: It begins"]


def test_the_demo_has_a_chat_and_no_sender(club, settings, monkeypatch):
    settings.DEMO, started = True, []
    monkeypatch.setattr(sender, "Sender", lambda: started.append(True))
    sender.start()
    connect_demo_chat(club.campaign)
    assert (started, _chat.chat_status(club.campaign).service.name) == ([], "Discord")


@pytest.mark.parametrize(("seconds", "is_corrected"), [(17, False), (18, True), (60, True)])
def test_a_slip_that_the_chat_never_heard_of_is_not_corrected_there(
    channel, service, club, ann, bob, seconds, is_corrected
):
    game = club.game(ann, bob)
    bob.play(meeting=game.pk)
    ann.play(meeting=game.pk, down={"Tracker": [1]})
    channel.wait(seconds)
    ann.undo()
    channel.after(20, 1, 1)
    corrections = said(
        "The result of Ann v Bob was taken back.", "Jarl, tracker of Ann, did not die after all."
    )
    assert service.texts == (corrections if is_corrected else [])
    assert club.campaign.events.standing().filter(kind=EventKind.CORRECTION).count() == 2
