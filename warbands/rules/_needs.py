"""Requirements and limits: why something cannot be hired, learned, carried or done."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from common.text import counted, fold, listed
from warbands.rules._bounds import Count, Name, Names, Points, strict


@strict
@dataclass(frozen=True, kw_only=True)
class Needs:
    """All that is given must hold. Things and figures go by their tags; see `warbands.roster._tags`."""

    # Of the warband.
    option: Name = ""  # an optional rule that is on
    level: Points = 0
    schools: Names = ()  # any one
    spells: Names = ()
    owns: Names = ()
    lacks: Names = ()

    # Of the figure that would carry or receive it.
    figure: Names = ()  # any one
    has: Names = ()
    not_figure: Names = ()
    unless: Names = ()  # any one lifts `not_figure`

    # Of a rite's other choice.
    alongside: Names = ()  # any one
    not_alongside: Names = ()


@dataclass(frozen=True, kw_only=True)
class Standing:
    """What a warband has, as folded tags."""

    options: frozenset[str]
    level: int
    school: frozenset[str]
    spells: frozenset[str]
    owned: Counter[str]


def unmet(needs: Needs, standing: Standing) -> str:
    """Return the first thing that the warband lacks, as a sentence."""
    return next(_shortfalls(needs, standing), "")


def _shortfalls(needs: Needs, standing: Standing) -> Iterator[str]:
    if needs.option and fold(needs.option) not in standing.options:
        yield f"Needs the optional rule “{needs.option}”."
    if needs.schools and not standing.school & set(map(fold, needs.schools)):
        yield f"Needs a wizard of the {listed(needs.schools, 'or')} school."
    if standing.level < needs.level:
        yield f"Needs a wizard of level {needs.level} or more."
    yield from (f"Needs the spell {name}." for name in needs.spells if fold(name) not in standing.spells)
    yield from (f"The warband needs: {name}." for name in needs.owns if not standing.owned[fold(name)])
    yield from (f"Not while the warband has: {name}." for name in needs.lacks if standing.owned[fold(name)])


def unfit(needs: Needs, tags: Counter[str]) -> str:
    """Return why a figure with these tags will not do."""
    if needs.figure and not any(tags[fold(name)] for name in needs.figure):
        return f"Only for: {listed(needs.figure, 'or')}."
    barred = next((name for name in needs.not_figure if tags[fold(name)]), "")
    if barred and not any(tags[fold(name)] for name in needs.unless):
        return f"Not for a figure that is or has: {barred}."
    return next((f"The figure needs: {name}." for name in needs.has if not tags[fold(name)]), "")


@strict
@dataclass(frozen=True, kw_only=True)
class Growth:
    """A number that goes up by one for every `per_levels` of the wizard's, and at each of `at_levels`."""

    base: Annotated[int, Field(ge=-50, le=50)] = 0
    per_levels: Points = 0
    at_levels: Annotated[tuple[Points, ...], Field(max_length=10)] = ()
    most: Count = 50

    def at(self, level: int) -> int:
        steps = level // self.per_levels if self.per_levels else 0
        return min(self.most, self.base + steps + sum(level >= step for step in self.at_levels))


@strict
@dataclass(frozen=True, kw_only=True)
class Limit(Growth):
    """On how many things with this tag a warband or a figure may have."""

    of: Name
    base: Annotated[int, Field(ge=-50, le=50)] = 1
    per: Literal["warband", "figure"] = "warband"


def over_limit(limits: Iterable[Limit], standing: Standing, tags: Counter[str]) -> str:
    """Return the limit that one more would break. `tags` are those of the figure that would get it."""
    for limit in limits:
        allowed = limit.at(standing.level)
        if (tags if limit.per == "figure" else standing.owned)[fold(limit.of)] >= allowed:
            when = f" at level {standing.level}" if limit.per_levels or limit.at_levels else ""
            return f"A {limit.per} may have {counted(allowed, limit.of)}{when}."
    return ""
