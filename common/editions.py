"""The editions of Frostgrave that ship with the site."""

from typing import Any

from common.assets import FIXTURES, read_fixture
from common.numbers import parse_whole_number
from common.refusals import Refusal
from common.text import listed

EDITIONS = {1: "First edition", 2: "Second edition"}
DEFAULT_EDITION = 1


def check_edition(edition: int) -> int:
    if edition not in EDITIONS:
        raise Refusal(f"The edition must be {listed(map(str, EDITIONS), 'or')}.", field="edition")
    return edition


def parse_edition(typed: str | None) -> int:
    return check_edition(parse_whole_number(typed)) if typed else DEFAULT_EDITION


def _path(edition: int, topic: str) -> str:
    return f"{EDITIONS[check_edition(edition)].lower().replace(' ', '-')}/{topic}.toml"


def has_topic(edition: int, topic: str) -> bool:
    return (FIXTURES / _path(edition, topic)).is_file()


def read_edition(edition: int, topic: str) -> dict[str, Any]:
    return read_fixture(_path(edition, topic))
