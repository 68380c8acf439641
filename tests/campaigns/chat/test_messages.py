import html
from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from campaigns.rules._chat_answers import LONGEST_PAUSE, judge
from campaigns.rules._chat_messages import DISCORD, OTHER, SLACK, first_message

LINK = "https://club.example/campaigns/1/"
SPACER = "\N{ZERO WIDTH SPACE}"
EACH_SERVICE = pytest.mark.parametrize("service", [DISCORD, SLACK, OTHER], ids=lambda service: service.key)


def messages(service, text, link=""):
    sent = []
    while text:
        message = first_message(service, text, link)
        sent.append(message.body[service.text_field])
        text = message.unsent
    return sent


@pytest.mark.parametrize(
    ("text", "content"),
    [
        ("Ann's band won 3-1 (at 19:30). Well-played!",) * 2,
        ("@everyone <@&1> <#2>", rf"@{SPACER}everyone \<@{SPACER}&1\> \<\#2\>"),
        ("**a** __b__ ~~c~~ ||d|| `e`", r"\*\*a\*\* \_\_b\_\_ \~\~c\~\~ \|\|d\|\| \`e\`"),
        ("[Rules](https://x.example)", r"\[Rules\](https\://x\.example)"),
        ("discord.gg/abc :skull:", r"discord\.gg/abc \:skull:"),
        ("# a\n-# b\n> c\n  - d\n12. e", "\\# a\n\\-\\# b\n\\> c\n  \\- d\n12\\. e"),
        (r"\*a\*", r"\\\*a\\\*"),
    ],
)
def test_text_stays_text_in_discord(text, content):
    assert first_message(DISCORD, text).body == {
        "content": content,
        "allowed_mentions": {"parse": []},
        "flags": 4,
    }


def test_text_stays_text_in_slack():
    assert first_message(SLACK, "<!channel> @here <https://x.example|Rules> & *b*").body == {
        "text": f"&lt;!channel&gt; @{SPACER}here &lt;https://x.example|Rules&gt; &amp; *b*",
        "mrkdwn": False,
        "link_names": False,
        "unfurl_links": False,
        "unfurl_media": False,
    }


@given(st.lists(st.text("\\*_~`|<>[]()#-+=!:/.1a ", min_size=1).map(str.strip).filter(bool), min_size=1))
def test_a_markdown_reader_finds_nothing_but_the_text(lines):
    (content,) = messages(DISCORD, text := "\n".join(lines))
    drawn = MarkdownIt("commonmark").enable(["strikethrough", "table"]).render(content)
    assert drawn == f"<p>{html.escape(text)}</p>\n"


@EACH_SERVICE
def test_a_message_holds_as_much_as_the_service_allows(service):
    counts = [len(messages(service, "x" * (service.longest + extra))) for extra in (-1, 0, 1)]
    assert counts == [1, 1, 2]


@EACH_SERVICE
@pytest.mark.parametrize("unit", ["*", "&", "💀", "a word "])
def test_a_long_notice_arrives_whole_within_the_limit(service, unit):
    text = (unit * 4000)[:4000].strip()
    sent = messages(service, text, LINK)
    assert max(len(message.encode("utf-16-le")) // 2 for message in sent) <= service.longest
    assert [LINK in message for message in sent] == [False] * (len(sent) - 1) + [True]
    joined = (" " if " " in unit else "").join(sent)
    assert joined == service.escape(text) + service.link.format(LINK)


@EACH_SERVICE
def test_a_hundred_tables_are_cut_between_lines(service):
    tables = [f"Table {number}: {'A' * 60} against {'B' * 60}" for number in range(1, 101)]
    sent = messages(service, "\n".join(tables))
    assert len(sent) > 1
    assert [line for message in sent for line in message.split("\n")] == tables


def test_what_starts_a_later_message_cannot_start_a_list():
    assert messages(DISCORD, "x" * 2000 + " - a") == ["x" * 2000, r"\- a"]


@pytest.mark.parametrize(
    ("headers", "body", "pause"),
    [
        ({}, "", 1),
        ({"retry-after": "65"}, '{"retry_after": 64.57}', 65),
        ({}, '{"retry_after": 64.57}', 64.57),
        ({"retry-after": "Sat, 09 Jan 2027 20:01:30 GMT"}, "", 90),
        ({"x-ratelimit-remaining": "0", "x-ratelimit-reset-after": "2.5"}, "", 2.5),
        ({"x-ratelimit-remaining": "1", "x-ratelimit-reset-after": "2.5"}, "", 1),
        ({"retry-after": "1e999"}, "", LONGEST_PAUSE),
        *(({"retry-after": junk}, "[" * 4000, 1) for junk in ("soon", "nan", "-5", "")),
    ],
)
def test_the_pause_is_the_longest_that_the_service_asks_for(headers, body, pause):
    assert judge(429, headers, body, datetime(2027, 1, 9, 20, tzinfo=UTC)).pause == pause
