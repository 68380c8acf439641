"""A season's battle sizes, as one line of text."""

import re
from collections.abc import Sequence

from campaigns.kingdoms.points import read_amount
from campaigns.kingdoms.rules.amounts import Points
from common.refusals import Refusal
from common.text import quoted

MAX_ROUND_SIZES = 50
# No battle is as small as this in points, so a smaller number with no unit is in AP.
AP_BELOW = 200
# A size with no unit that falls outside these is more likely a slip, or the number of a line.
_LIKELY_AP = range(6, 100)

_SEPARATORS = r"\s,;/&，；"
_SIZE = r"(?:\d{1,2},\d{3}|\d[^\S\r\n]\d{3}|\d+)(?:\.\d+)?[⅓⅔]?(?:\s*(?:ap|pts?|points?))?"
# A size, or else a word that is none, which reading it will refuse.
_WORD = re.compile(rf"{_SIZE}(?=\.?(?:[{_SEPARATORS}]|$))|[^{_SEPARATORS}]+", re.IGNORECASE)
_JOINING_WORDS = ("and", "then", ".")


def parse_round_sizes(text: str) -> tuple[Points, ...]:
    """Read "18, 18, 21 AP", "1500 1750" or "1,500; 2,000"."""
    words = [word for word in _WORD.findall(text) if word.lower() not in _JOINING_WORDS]
    sizes = check_round_sizes([_read(word) for word in words])
    bare = [(word, size) for word, size in zip(words, sizes, strict=True) if not word[-1].isalpha()]
    for word, size in bare:
        if size.army_points not in _LIKELY_AP:
            raise Refusal(f"{quoted(word)} would be {size}. If you mean that, add its unit: AP or points.")
    return sizes


def _read(word: str) -> Points:
    if re.fullmatch(r"\d\.\d{3}", word):  # thousands in much of Europe
        raise Refusal(f"{quoted(word)} could be read two ways. Leave out the full stop, or add AP.")
    word = " ".join(word.split())
    number, _ = read_amount(word, in_ap=False)
    return Points.parse(word, in_ap=number < AP_BELOW)


def check_round_sizes(sizes: Sequence[Points]) -> tuple[Points, ...]:
    if len(sizes) > MAX_ROUND_SIZES:
        raise Refusal(f"There can be {MAX_ROUND_SIZES} round sizes at most, and that is {len(sizes):,}.")
    for number, size in enumerate(sizes, start=1):
        if size.army_points < 1:
            raise Refusal(f"Round {number} would be {size}, and no army costs less than 1 AP.")
    return tuple(sizes)


def typed_round_sizes(sizes: Sequence[Points]) -> str:
    """Write them so that `parse_round_sizes` reads them back exactly."""
    if sizes and all(size.hott == size.army_points in _LIKELY_AP for size in sizes):
        return f"{', '.join(size.in_ap for size in sizes)} AP"
    return ", ".join(
        f"{size.typed} points" if size.has_exact_points and size.army_points not in _LIKELY_AP else size.typed
        for size in sizes
    )
