from dataclasses import dataclass
from typing import Any
from uuid import UUID


@dataclass(frozen=True)
class Task:
    """A line of "Waiting for you"."""

    owner: Any  # a warband, a kingdom or a campaign
    text: str
    detail: str
    url: str
    style: str = ""
    emblem: str = "banner"
    # The game or battle that it is about.
    game: UUID | None = None
    # Whether it is only a reminder of a game to come.
    can_wait: bool = False
