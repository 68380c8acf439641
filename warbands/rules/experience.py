"""Scoring a game."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from common.numbers import check_range
from common.refusals import Refusal
from common.text import listed, quoted
from warbands.rules.lines import Facts, LineKind
from warbands.rules.rulebook import TOOK_PART, Rules

MAX_TALLY = 999
MAX_AWARD = 9999
MAX_AWARDS = 50


@dataclass(frozen=True)
class Award:
    label: str
    xp: int = 0
    gold: int = 0


@dataclass(frozen=True)
class Step:
    """One step in the working of a game's experience, and what its journal line is about."""

    award: Award
    kind: LineKind
    facts: Facts


def score(
    rules: Rules, tallies: Mapping[str, int], awards: Sequence[Award] = (), *, wizard_played: bool = True
) -> list[Award]:
    """The working of a game's experience: each thing that earned some, then whatever the cap took off."""
    return [step.award for step in score_steps(rules, tallies, awards, wizard_played=wizard_played)]


def score_steps(
    rules: Rules,
    tallies: Mapping[str, int],
    awards: Sequence[Award] = (),
    *,
    wizard_played: bool = True,
    outside_cap: Sequence[Award] = (),
) -> list[Step]:
    _check(rules, tallies, [*awards, *outside_cap])
    counts = {**tallies, TOOK_PART: int(wizard_played)}
    working = []
    for key, line in rules.xp.items():
        if earned := counts.get(key, 0) * line.each:
            if line.by_wizard and not wizard_played:
                raise Refusal(f"The wizard missed this game, so “{line.label}” must be 0.", field=key)
            label = line.label if key == TOOK_PART else f"{line.label}: {counts[key]} × {line.each}"
            if line.max_per_game is not None and earned > line.max_per_game:
                earned, label = line.max_per_game, f"{label}, {line.max_per_game} at most"
            working.append(Step(Award(label, earned), LineKind.TALLY, Facts(tally=key, count=counts[key])))
    working += [Step(award, LineKind.AWARD, Facts(name=award.label)) for award in awards]
    cap, earned = rules.xp_cap_per_game, sum(step.award.xp for step in working)
    if cap is not None and earned > cap:
        excess = Award(f"Over the cap of {cap} a game", cap - earned)
        working.append(Step(excess, LineKind.CAPPED, Facts(amount=cap)))
    return working + [Step(award, LineKind.AWARD, Facts(name=award.label)) for award in outside_cap]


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
