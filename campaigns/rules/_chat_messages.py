"""Plain text as each chat service's messages, in which it can neither mention, format nor unfurl."""

import html
import re
from bisect import bisect_right
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

_MARKDOWN = re.compile(
    r"""
    [\\*_~`|<>\[\]\#]
    | ^[^\S\n]*(?:[-+=]|\d+[.)](?!\S))  # a list or an underline; only its last character is escaped
    | :(?=/|[\w+-]+:)                   # a link's scheme, or an emoji's name
    | (?<=\w)\.(?=[a-zA-Z])             # an invitation such as discord.gg/…, which needs no scheme
    """,
    re.VERBOSE | re.MULTILINE,
)
_SUPPRESS_EMBEDS = 1 << 2


def _without_mentions(text: str) -> str:
    return text.replace("@", "@\N{ZERO WIDTH SPACE}")


def _escape_markdown(text: str) -> str:
    return _without_mentions(_MARKDOWN.sub(lambda found: f"{found[0][:-1]}\\{found[0][-1]}", text))


def _escape_for_slack(text: str) -> str:
    return _without_mentions(html.escape(text, quote=False))


@dataclass(frozen=True, kw_only=True)
class Service:
    key: str
    name: str
    longest: int
    escape: Callable[[str], str]
    link: str  # a last line, with the site's address in its braces
    text_field: str
    options: dict[str, Any]


DISCORD = Service(
    key="discord",
    name="Discord",
    longest=2000,
    escape=_escape_markdown,
    link="\n<{}>",
    text_field="content",
    options={"allowed_mentions": {"parse": []}, "flags": _SUPPRESS_EMBEDS},
)
SLACK = Service(
    key="slack",
    name="Slack",
    longest=4000,
    escape=_escape_for_slack,
    link="\n{}",
    text_field="text",
    options={"mrkdwn": False, "link_names": False, "unfurl_links": False, "unfurl_media": False},
)
# A club's own server, such as Mattermost, takes Slack's field but reads it as Markdown.
OTHER = Service(
    key="other",
    name="your chat server",
    longest=2000,
    escape=_escape_markdown,
    link="\n{}",
    text_field="text",
    options={},
)
SERVICES = {service.key: service for service in (DISCORD, SLACK, OTHER)}


@dataclass(frozen=True)
class Message:
    body: dict[str, Any]
    unsent: str


def _length(text: str) -> int:
    """In UTF-16, where an emoji is two: the stricter way for a service to count."""
    return len(text.encode("utf-16-le")) // 2


def first_message(service: Service, text: str, link: str = "") -> Message:
    """Return as much of the text as fits, cut at a line or else a word. The link follows the last of it."""
    ending = service.link.format(link) if link else ""
    room = service.longest - _length(ending)
    sizes = range(1, min(len(text), room) + 1)
    cut = bisect_right(sizes, room, key=lambda size: _length(service.escape(text[:size])))
    if cut < len(text):
        gaps = (text.rfind(gap, cut // 2, cut + 1) for gap in "\n ")
        cut = next((gap for gap in gaps if gap > 0), cut)
    unsent = text[cut:].strip()
    content = service.escape(text[:cut].rstrip()) + ("" if unsent else ending)
    return Message({service.text_field: content, **service.options}, unsent)
