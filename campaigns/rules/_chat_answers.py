"""What a chat service's answer means. Its own words are never kept, since they may repeat the address."""

import json
import math
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from email.utils import parsedate_to_datetime
from enum import Enum, auto

LEAST_PAUSE = 1.0  # seconds between messages, which is Slack's limit
LONGEST_PAUSE = 24 * 60 * 60.0

_NEW_ADDRESS = "Make a new webhook and paste its address."
# Slack answers with a word, and Discord with a number.
_DEAD_ENDS = {
    "channel_is_archived": "The channel has been archived. Unarchive it and send a test, or use another.",
    "channel_not_found": f"The channel has been deleted. {_NEW_ADDRESS}",
    "action_prohibited": "An admin of the workspace has barred this webhook from posting.",
    "10003": "The thread cannot be found. Paste the address again, with another thread_id or none.",
    "220001": "That is a forum channel. Paste the address again with ?thread_id= and a post's number.",
}


class Delivery(Enum):
    ARRIVED = auto()
    TRY_AGAIN = auto()
    REJECTED = auto()  # this message, though the next may do
    STOP = auto()


@dataclass(frozen=True)
class Verdict:
    outcome: Delivery
    trouble: str = ""  # for the organiser
    pause: float = LEAST_PAUSE  # seconds before anything more may be sent


def judge(status: int, headers: Mapping[str, str], body: str, now: datetime) -> Verdict:
    """The names in `headers` are in lower case."""
    fields = _fields(body)
    waits = [headers.get("retry-after"), fields.get("retry_after")]
    if headers.get("x-ratelimit-remaining") == "0":
        waits.append(headers.get("x-ratelimit-reset-after"))
    pause = min(max(LEAST_PAUSE, *(_seconds(str(wait), now) for wait in waits)), LONGEST_PAUSE)
    outcome, trouble = _meaning(status, str(fields.get("code", body.strip())))
    return Verdict(outcome, trouble, pause)


def _meaning(status: int, code: str) -> tuple[Delivery, str]:
    if 200 <= status < 300:
        return Delivery.ARRIVED, ""
    if status == 429:
        return Delivery.TRY_AGAIN, "The chat service asked for fewer messages."
    if not 300 <= status < 500 or status == 408:
        return Delivery.TRY_AGAIN, f"The chat service had a fault of its own (error {status})."
    if code in _DEAD_ENDS:
        return Delivery.STOP, _DEAD_ENDS[code]
    if status < 400:
        return Delivery.STOP, f"The address leads on to another, which is not followed. {_NEW_ADDRESS}"
    if status in (401, 404, 410):
        return Delivery.STOP, f"The webhook has been deleted, or its address is wrong. {_NEW_ADDRESS}"
    if status == 403:
        return Delivery.STOP, f"The webhook is not allowed to post. {_NEW_ADDRESS}"
    return Delivery.REJECTED, f"The chat service turned a message down (error {status})."


def _fields(body: str) -> dict[str, object]:
    with suppress(ValueError, RecursionError):
        if isinstance(fields := json.loads(body), dict):
            return fields
    return {}


def _seconds(wait: str, now: datetime) -> float:
    """Retry-After may be a date."""
    with suppress(ValueError):
        return 0 if math.isnan(float(wait)) else float(wait)
    with suppress(ValueError, TypeError, OverflowError):
        return (parsedate_to_datetime(wait) - now).total_seconds()
    return 0
