"""What a level may buy, and why not."""

from collections.abc import Mapping
from dataclasses import dataclass

from common.text import counted
from spells.casting import chance
from warbands.rules.rulebook import Rules
from warbands.rules.stats import Stat


@dataclass(frozen=True, kw_only=True)
class Progress:
    """Where a wizard stands. `raised` and `improved` are what levels have bought since the last game."""

    games_played: int
    xp_banked: int
    stats: Mapping[Stat, float]
    raised: frozenset[Stat] = frozenset()
    improved: frozenset[str] = frozenset()

    @property
    def since(self) -> str:
        return f"since game {self.games_played}" if self.games_played else "since the warband was founded"


@dataclass(frozen=True)
class Choice:
    """`closed` is the reason that this cannot be chosen, and is empty where it can."""

    name: str
    effect: str
    closed: str


def short_of_experience(rules: Rules, progress: Progress) -> str:
    if progress.xp_banked >= rules.xp_per_level:
        return ""
    return f"A level costs {rules.xp_per_level} experience, and {max(0, progress.xp_banked)} is banked."


def raise_stat(rules: Rules, progress: Progress, stat: Stat) -> Choice:
    now = progress.stats[stat]
    if stat not in rules.stat_caps:
        closed = f"{stat.label} cannot be raised with a level."
    elif now + 1 > rules.stat_caps[stat]:
        closed = f"{stat.label} has reached its maximum of {stat.written(rules.stat_caps[stat])}."
    elif stat in progress.raised:
        closed = f"{stat.label} has already gone up {progress.since}."
    else:
        closed = _over_limit(len(progress.raised), rules.stats_per_game, "stat", progress)
    return Choice(stat.label, f"{stat.written(now)} to {stat.written(now + 1)}", closed)


def improve_spell(
    rules: Rules,
    progress: Progress,
    *,
    key: str,
    name: str,
    number: int,
    learned_after_game: int | None,
    hindrance: int = 0,
) -> Choice:
    """`hindrance` is what injuries and items add to the roll that the wizard needs."""
    if number <= rules.min_casting_number:
        closed = f"{name} is already as easy as a spell can get, at {number}."
    elif learned_after_game == progress.games_played:
        closed = f"{name} was learned {progress.since}; play a game before improving it."
    elif key in progress.improved:
        closed = f"{name} has already been improved {progress.since}."
    else:
        closed = _over_limit(len(progress.improved), rules.spells_per_game, "spell", progress)
    needs = number + hindrance
    return Choice(name, f"{number} to {number - 1}: {chance(needs)}% to {chance(needs - 1)}%", closed)


def learn_spell(
    rules: Rules,
    progress: Progress,
    *,
    name: str,
    number: int,
    known: bool,
    grimoire_after_game: int | None,
    hindrance: int = 0,
) -> Choice:
    """`grimoire_after_game` is when the oldest grimoire of the spell arrived, or None without one."""
    if known:
        closed = f"{name} is already known."
    elif grimoire_after_game is None:
        closed = f"Learning {name} needs its grimoire in the vault."
    elif rules.grimoire_waits_a_game and grimoire_after_game >= progress.games_played:
        closed = f"The grimoire of {name} is new; it can be learned after the next game."
    else:
        closed = ""
    return Choice(name, f"cast on {number}: {chance(number + hindrance)}%", closed)


def _over_limit(used: int, limit: int | None, noun: str, progress: Progress) -> str:
    if limit is None or used < limit:
        return ""
    if not limit:
        return f"These rules let no {noun} improve."
    return f"Only {counted(limit, noun)} may improve after each game, and you have had that {progress.since}."
