"""Suggested names."""

from collections.abc import Collection
from functools import cache
from random import Random
from typing import Literal

from common.assets import read_fixture

NameList = Literal["casters", "soldiers", "animals"]


@cache
def _names() -> dict[str, list[str]]:
    return read_fixture("names.toml")


def figure_name(kind: NameList, random: Random, taken: Collection[str] = ()) -> str:
    names = _names()[kind]
    return random.choice([name for name in names if name not in taken] or names)


def warband_name(random: Random) -> str:
    return f"The {random.choice(_names()['adjectives'])} {random.choice(_names()['companies'])}"
