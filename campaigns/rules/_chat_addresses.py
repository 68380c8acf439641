"""The guard on where the site may post. It decides from the text alone, and no refusal repeats any of it."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field
from urllib.parse import parse_qs, urlsplit

from campaigns.rules._chat_messages import DISCORD, OTHER, SLACK, Service
from common.refusals import Refusal

ADDRESS_LENGTH = 500

_DISCORD_ORIGIN, _SLACK_ORIGIN = "https://discord.com", "https://hooks.slack.com"
_DISCORD_HOSTS = {
    f"{prefix}{domain}"
    for prefix in ("", "www.", "ptb.", "canary.")
    for domain in ("discord.com", "discordapp.com")
}
# The groups of a match are the path that is kept.
_PATHS = {
    DISCORD.key: r"(/api)(?:/v\d+)?(/webhooks/\d+/[\w-]+)(?:/slack|/github)?/?",
    SLACK.key: r"(/services/\w+/\w+/\w+)/?",
    OTHER.key: r"((?:/[\w-]+)*?/hooks(?:/[\w-]+){1,2})/?",
}
_WRAPPING = "<>\"'`“”‘’()[].,;"


@dataclass(frozen=True)
class Address:
    service: Service
    origin: str
    path: str = field(repr=False)
    thread: str = ""

    @property
    def secret(self) -> str:
        """The one spelling that is stored."""
        return self.origin + self.path + (f"?thread_id={self.thread}" if self.thread else "")

    @property
    def target(self) -> str:
        """What is asked of the origin. Without `wait`, Discord does not report a message that it drops."""
        if self.service is not DISCORD:
            return self.path
        return f"{self.path}?wait=true" + (f"&thread_id={self.thread}" if self.thread else "")


def read_address(pasted: str, added_origins: Collection[str] = ()) -> Address:
    """`added_origins` are those that the site's host allows besides the services' own."""
    if len(pasted) > ADDRESS_LENGTH:
        raise _refusal(f"A webhook's address can be {ADDRESS_LENGTH} characters at most. Paste it alone.")
    text = "".join(char for char in pasted if char.isprintable() and not char.isspace())
    text = text.partition("|")[0].strip(_WRAPPING)  # Slack copies a link as <address|label>
    if not text:
        raise _refusal("Paste the webhook's address.")
    try:
        url = urlsplit(text if "://" in text else f"https://{text}")
        origin = _origin(url.scheme, url.hostname or "", url.port)
    except ValueError:
        raise _refusal("That cannot be read as an address. Copy the webhook's address again.") from None
    own_services = {_DISCORD_ORIGIN: [DISCORD], _SLACK_ORIGIN: [SLACK]}
    if "@" in url.netloc or not (origin in own_services or origin in added_origins):
        raise _refusal(
            "That is not a Discord or Slack address. They start with https://discord.com/api/webhooks/ "
            "or https://hooks.slack.com/services/. Only this site's host can allow another chat server."
        )
    for service in own_services.get(origin, [DISCORD, SLACK, OTHER]):
        if found := re.fullmatch(_PATHS[service.key], url.path, re.ASCII):
            thread = _thread(url.query) if service is DISCORD else ""
            return Address(service, origin, "".join(found.groups()), thread)
    if origin == _SLACK_ORIGIN and url.path.startswith(("/triggers/", "/workflows/")):
        raise _refusal("That address starts a Slack workflow. Use an app's incoming webhook instead.")
    raise _refusal(
        "That is not the whole address of a webhook. A link to a channel will not do: "
        "copy the address from the webhook's own settings."
    )


def _origin(scheme: str, host: str, port: int | None) -> str:
    """As `frostledger.environment` writes one. A service's own is always reached by https."""
    usual_ports = {"http": 80, "https": 443}
    if scheme in usual_ports and port in (None, usual_ports[scheme]):
        if host in _DISCORD_HOSTS:
            return _DISCORD_ORIGIN
        if host == "hooks.slack.com":
            return _SLACK_ORIGIN
        port = None
    return f"{scheme}://{f'[{host}]' if ':' in host else host}{'' if port is None else f':{port}'}"


def _thread(query: str) -> str:
    thread = parse_qs(query).get("thread_id", [""])[-1]
    if not re.fullmatch(r"[0-9]{0,20}", thread):
        raise _refusal("The thread_id at the end of the address must be the thread's number.")
    return thread


def _refusal(message: str) -> Refusal:
    return Refusal(message, field="address")
