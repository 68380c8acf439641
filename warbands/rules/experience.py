"""Scoring a game."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from common.numbers import check_range
from common.refusals import Refusal
from common.text import listed, quoted
from warbands.rules.rulebook import TOOK_PART, Rules

MAX_TALLY = 999
MAX_AWARD = 9999
MAX_AWARDS = 50


@dataclass(frozen=True)
class Award:
    label: str
    xp: int = 0
    gold: int = 0


def score(
    rules: Rules, tallies: Mapping[str, int], awards: Sequence[Award] = (), *, wizard_played: bool = True
) -> list[Award]:
    """The working of a game's experience: each thing that earned some, then whatever the cap took off."""
    _check(rules, tallies, awards)
    counts = {**tallies, TOOK_PART: int(wizard_played)}
    working = []
    for key, line in rules.xp.items():
        if earned := counts.get(key, 0) * line.each:
            if line.by_wizard and not wizard_played:
                raise Refusal(f"The wizard missed this game, so “{line.label}” must be 0.", field=key)
            label = line.label if key == TOOK_PART else f"{line.label}: {counts[key]} × {line.each}"
            if line.max_per_game is not None and earned > line.max_per_game:
                earned, label = line.max_per_game, f"{label}, {line.max_per_game} at most"
            working.append(Award(label, earned))
    working += awards
    cap, earned = rules.xp_cap_per_game, sum(award.xp for award in working)
    if cap is not None and earned > cap:
        working.append(Award(f"Over the cap of {cap} a game", cap - earned))
    return working


def _check(rules: Rules, tallies: Mapping[str, int], awards: Sequence[Award]) -> None:
    for key, count in tallies.items():
        if key not in rules.xp:
            raise Refusal(f"There is no tally called {quoted(key)}. Use {listed(rules.xp, 'or')}.")
        check_range(count, 0, MAX_TALLY, what=rules.xp[key].label, field=key)
    if len(awards) > MAX_AWARDS:
        raise Refusal(f"A game can have {MAX_AWARDS} awards at most.")
    for award in awards:
        check_range(award.xp, 0, MAX_AWARD, what="An award's experience")
        check_range(award.gold, 0, MAX_AWARD, what="An award's gold")
