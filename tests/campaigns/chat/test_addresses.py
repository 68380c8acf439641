"""The guard, by its decision alone: nothing here is stored or connected to."""

import pytest
from django.core.exceptions import ImproperlyConfigured

from campaigns.rules._chat_addresses import ADDRESS_LENGTH, read_address
from common.refusals import Refusal
from frostledger import environment
from tests.campaigns.chat.stand_in import DISCORD_PATH, SLACK_PATH, TOKEN

DISCORD, SLACK = f"https://discord.com{DISCORD_PATH}", f"https://hooks.slack.com{SLACK_PATH}"


@pytest.mark.parametrize(
    ("pasted", "kept"),
    [
        *(
            (pasted, DISCORD)
            for pasted in (
                DISCORD,
                f"  {DISCORD}\r\n",
                f"<{DISCORD}>",
                f"“{DISCORD}”.",
                f"\u200b{DISCORD[:40]} {DISCORD[40:]}\u00a0",
                f"{DISCORD}/",
                f"{DISCORD}/slack",
                f"{DISCORD}?wait=false#top",
                f"{DISCORD}?thread_id=",
                f"discord.com{DISCORD_PATH}",
                f"http://discord.com{DISCORD_PATH}",
                f"HTTPS://Discord.COM:443{DISCORD_PATH}",
                f"https://discordapp.com{DISCORD_PATH}",
                f"https://ptb.discord.com{DISCORD_PATH}",
                f"https://canary.discordapp.com/api/v10/webhooks/42/{TOKEN}",
            )
        ),
        (f"{DISCORD}/?wait=true&thread_id=77", f"{DISCORD}?thread_id=77"),
        (f"{DISCORD}-_", f"{DISCORD}-_"),
        (f"`{SLACK}`", SLACK),
        (f"<{SLACK}|our hook>", SLACK),
        (f"{SLACK}?thread_id=77", SLACK),
    ],
)
def test_an_address_reads_the_same_however_it_is_pasted(pasted, kept):
    address = read_address(pasted)
    assert address.secret == kept
    assert read_address(kept) == address
    assert TOKEN not in repr(address)


@pytest.mark.parametrize(
    ("pasted", "reason"),
    [
        *(
            (f"{origin}{DISCORD_PATH}", "not a Discord or Slack address")
            for origin in (
                "https://chat.example",
                "https://discord.com.example",
                "https://notdiscord.com",
                "https://cdn.discord.com",
                "https://discord.com@chat.example",
                "https://chat.example\\@discord.com",
                "https://ann:pw@discord.com",
                "https://chat.example#discord.com",
                "https://discord.com:8443",
                "https://discord.com:0",
                "https://dıscord.com",
                "ftp://discord.com",
                "http://127.0.0.1:8000",
                "https://[::1]",
                "file://",
            )
        ),
        (TOKEN, "not a Discord or Slack address"),
        ("https://discord.com/channels/1/2", "not the whole address"),
        ("https://discord.com/api/webhooks/42", "not the whole address"),
        (f"{DISCORD}/../../../users/@me", "not the whole address"),
        (f"{DISCORD}%0d%0a", "not the whole address"),
        (f"{DISCORD}é", "not the whole address"),
        (f"{DISCORD} {DISCORD}", "not the whole address"),
        (f"https://discord.com{SLACK_PATH}", "not the whole address"),
        (f"https://hooks.slack.com{DISCORD_PATH}", "not the whole address"),
        (f"https://hooks.slack.com/triggers/T1/2/{TOKEN}", "Slack workflow"),
        (f"{DISCORD}?thread_id=general", "thread's number"),
        (f"https://discord.com:x{DISCORD_PATH}", "cannot be read"),
        (f"https://[{TOKEN}", "cannot be read"),
        (" <> ", "Paste the webhook's address"),
    ],
)
def test_any_other_is_refused_without_being_repeated(pasted, reason):
    with pytest.raises(Refusal, match=reason) as raised:
        read_address(pasted)
    assert TOKEN.lower() not in raised.value.message.lower()


def test_an_address_has_a_longest():
    for length in (ADDRESS_LENGTH - 1, ADDRESS_LENGTH):
        assert len(read_address(DISCORD.ljust(length, "x")).secret) == length
    with pytest.raises(Refusal, match="500 characters at most"):
        read_address(DISCORD.ljust(ADDRESS_LENGTH + 1, "x"))


def test_the_host_adds_a_server_by_its_scheme_name_and_port(monkeypatch):
    monkeypatch.setenv("SETTING", " Chat.Example/ , http://[::1]:8065")
    added = environment.origins("SETTING")
    paths = {DISCORD_PATH: "discord", SLACK_PATH: "slack", f"/hooks/{TOKEN}": "other"}
    for origin in ("https://chat.example", "https://chat.example:443", "http://[::1]:8065"):
        assert {path: read_address(origin + path, added).service.key for path in paths} == paths
    for origin in (
        "http://chat.example",
        "https://chat.example:8065",
        "https://a.chat.example",
        "http://[::1]",
    ):
        with pytest.raises(Refusal, match="not a Discord or Slack address"):
            read_address(origin + DISCORD_PATH, added)
    with pytest.raises(Refusal, match="not the whole address"):
        read_address("https://chat.example/admin/users", added)


@pytest.mark.parametrize("value", [f"chat.example/hooks/{TOKEN}", "ftp://chat.example", "chat.example:x"])
def test_a_malformed_setting_is_named(monkeypatch, value):
    monkeypatch.setenv("SETTING", value)
    with pytest.raises(ImproperlyConfigured, match=r"^SETTING must look like") as raised:
        environment.origins("SETTING")
    assert TOKEN not in str(raised.value)
