"""The titles that the figures give."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from common.text import counted, listed

_MOST_HOLDERS = 3  # a title that many share is no distinction
_MOST_NAMED = 8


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


def _leaders(feats: Sequence[Feats]) -> Iterator[tuple[str, str, list[int]]]:
    for contest, (name, why) in enumerate(_CONTESTS):
        counts = [each[contest] for each in feats]
        best = max(counts, default=0)
        if best > 0:
            yield name, f"{why}: {best:,}", [place for place, count in enumerate(counts) if count == best]


def earned_titles(feats: Sequence[Feats]) -> Iterator[tuple[str, str, list[int]]]:
    """Yield each title's name, its reason, and its holders' places in `feats`."""
    return (title for title in _leaders(feats) if len(title[2]) <= _MOST_HOLDERS)


def withheld_titles(feats: Sequence[Feats], names: Sequence[str]) -> Iterator[str]:
    """Yield a sentence for each title that too many share."""
    for title, why, places in _leaders(feats):
        if len(places) > _MOST_HOLDERS:
            level = some_of([names[place] for place in places])
            yield f"Nobody is {title} ({why.lower()}), since more than {_MOST_HOLDERS} are level: {level}."


class Showing(NamedTuple):
    """How much of one warband's season the titles can go on."""

    name: str
    games: int
    uncounted: int
    gold_brought: int


def about_showings(sides: Sequence[Showing]) -> Iterator[str]:
    """Yield a sentence for each way in which the titles pass over a warband that is in the table."""
    if not any(side.games or side.uncounted for side in sides):
        return
    if idle := [side.name for side in sides if not side.games]:
        yield f"Moneybags passes over a warband with no game that counts: {some_of(idle)}."
    if any(side.gold_brought for side in sides):
        yield "Moneybags leaves out the gold that a veteran brought from last season."
    if limited := [side.name for side in sides if side.uncounted]:
        results = counted(sum(side.uncounted for side in sides), "result")
        yield (
            f"Hoarder and Conqueror leave out {results} that the ranking does not count, of "
            f"{some_of(limited)}. Spells, kills and deaths count in any game that is not void."
        )


def about_leavers(count: int, names: Sequence[str] = ()) -> list[str]:
    """Return a sentence on the warbands that played and then left, if any did."""
    who = some_of(names) or counted(count, "warband")
    return [f"The titles leave out {who}, which left the campaign."] if count else []


def some_of(names: Sequence[str]) -> str:
    """List names, and count those past the first few."""
    if len(names) <= _MOST_NAMED:
        return listed(names)
    return listed([*names[:_MOST_NAMED], counted(len(names) - _MOST_NAMED, "other")])
