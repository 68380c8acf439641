"""The titles that the figures give."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

_MOST_HOLDERS = 3  # a title that many share is no distinction


class Feats(NamedTuple):
    """One warband's count in each contest."""

    treasure: int
    wins: int
    casts: int
    kills: int
    gold: int
    dead: int


_CONTESTS = (
    ("Hoarder", "Most treasures"),
    ("Conqueror", "Most wins"),
    ("Spellslinger", "Most spells cast"),
    ("Slayer", "Most kills"),
    ("Moneybags", "Most gold"),
    ("Gravedigger", "Most dead"),
)


def earned_titles(feats: Sequence[Feats]) -> Iterator[tuple[str, str, list[int]]]:
    """Yield each title's name, its reason, and its holders' places in `feats`."""
    for contest, (name, why) in enumerate(_CONTESTS):
        counts = [each[contest] for each in feats]
        best = max(counts, default=0)
        if best > 0 and counts.count(best) <= _MOST_HOLDERS:
            yield name, f"{why}: {best:,}", [place for place, count in enumerate(counts) if count == best]
