"""What a match's taps come to for each side. `companion/score.js` is the same, and a test compares them.

A figure's key is its side's place and its number, as "0-3". An uncontrolled creature's side is "w".

    health/FIGURE        the change from its full Health
    down/FIGURE          1 if it was put out of action, whatever its Health
    left/FIGURE          1 if it has left the table, and 2 if with a treasure
    summoned/FIGURE      a figure that joined during the game
    slew/FIGURE/ROLE     its kills of figures that the site does not know
    treasure/extra       treasure that was added or taken away on purpose
    side/PLACE/...       tally/KEY, claim/AWARD, used/ITEM, captain/kills, captain/caster_kills, central,
                         and claimed: the treasure that it took as the game ended

Kills are worked out and never sent, so that two phones cannot count one twice.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from warbands.rules.rulebook import TREASURE
from warbands.rules.taps import WITH_A_TREASURE, Summoned, Tap, standing

WILD = "w"
_CASTERS = ("wizard", "apprentice")
_RECOVERED = f"tally/{TREASURE}"


@dataclass
class Score:
    """`counts` goes by the keys under side/PLACE, and the rest by a figure's key."""

    counts: Counter[str] = field(default_factory=Counter)
    down: list[str] = field(default_factory=list)
    kills: Counter[str] = field(default_factory=Counter)
    carriers: list[str] = field(default_factory=list)


class _Replay:
    def __init__(self, sides: Sequence[Mapping[str, Any]], taps: Sequence[Tap]) -> None:
        self.figures = {figure["key"]: figure for side in sides for figure in side["figures"]}
        self.counts = Counter[str]()
        self.killers: dict[str, str] = {}
        for tap in standing(taps):
            self._apply(tap)

    def is_out(self, key: str) -> bool:
        figure = self.figures.get(key)
        health = figure["stats"]["health"] + self.counts[f"health/{key}"] if figure else 1
        return health <= 0 or (bool(figure) and self.counts[f"down/{key}"] > 0)

    def _apply(self, tap: Tap) -> None:
        # One that changes nothing only says who did it.
        open_to = [key for key in tap.hits if not (self.is_out(key) and (tap.add or tap.set))]
        self.counts.update(tap.add)
        for key, value in tap.set.items():
            if not isinstance(value, Summoned):
                self.counts[key] = value
            elif (figure := key.removeprefix("summoned/")) != key:
                role = "creature" if side_of(figure) == WILD else "summoned"
                self.figures[figure] = {"role": role, "kind": value.kind, "stats": value.stats}
        self.killers |= {key: tap.hits[key] for key in open_to}
        self.killers = {key: killer for key, killer in self.killers.items() if self.is_out(key)}

    def kills(self, *, cooperative: bool) -> Iterator[tuple[str, str, str, int]]:
        """The killer, the victim's role and kind, and how many."""
        for key, killer in self.killers.items():
            if side_of(key) == WILD or not (cooperative or side_of(key) == side_of(killer)):
                yield killer, self.figures[key]["role"], self.figures[key].get("kind", ""), 1
        for key, count in self.counts.items():
            if len(parts := key.split("/")) == 3 and parts[0] == "slew" and count > 0:
                yield parts[1], parts[2], "", count


def side_of(figure: str) -> str:
    return figure.partition("-")[0]


def scores(
    sides: Sequence[Mapping[str, Any]], taps: Sequence[Tap], *, treasures: int, cooperative: bool
) -> list[Score]:
    """Each side has its `figures` and `bounties`. No more treasure is recovered than was placed."""
    replay, found = _Replay(sides, taps), []
    kills = list(replay.kills(cooperative=cooperative))
    left = max(0, treasures + replay.counts["treasure/extra"])
    for place, side in enumerate(sides):
        score, prefix = Score(), f"side/{place}/"
        own = sorted(key for key in replay.figures if side_of(key) == str(place))
        score.counts.update(
            {k.removeprefix(prefix): n for k, n in replay.counts.items() if k.startswith(prefix)}
        )
        for killer, role, kind, count in (kill for kill in kills if kill[0] in own):
            score.kills[killer] += count
            bounty = side["bounties"].get(kind, {})
            score.counts.update(dict.fromkeys(_rewards(replay.figures[killer]["role"], role, bounty), count))
        score.down = [key for key in own if replay.is_out(key)]
        score.carriers = [key for key in own if replay.counts[f"left/{key}"] == WITH_A_TREASURE]
        wanted = score.counts[_RECOVERED] + score.counts["claimed"] + len(score.carriers)
        score.counts[_RECOVERED] = min(left, max(0, wanted))
        left -= score.counts[_RECOVERED]
        score.counts = +score.counts
        found.append(score)
    return found


def _rewards(killer: str, victim: str, bounty: Mapping[str, Any]) -> Iterator[str]:
    if victim == "creature":
        if bounty.get("claim"):
            yield f"claim/{bounty['claim']}"
        if not bounty.get("has_own_xp"):
            yield "tally/creature_killed"
    elif killer == "wizard" and victim != "summoned":
        yield f"tally/{victim if victim in _CASTERS else 'soldier'}_killed"
    if killer == "captain":
        yield "captain/caster_kills" if victim in _CASTERS else "captain/kills"
