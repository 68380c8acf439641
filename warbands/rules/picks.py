"""A new wizard's spells."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from common.text import counted, listed
from spells.casting import Relation
from warbands.rules.rulebook import Rules


@dataclass(frozen=True)
class Pick:
    spell: str
    school: str
    relation: Relation


def neutral_range(rules: Rules) -> str:
    low, high = rules.min_neutral_spells, rules.max_neutral_spells
    return str(low) if low == high else f"{low} {'or' if high == low + 1 else 'to'} {high}"


def problems_with_picks(
    rules: Rules, picks: Sequence[Pick], *, own: str, aligned: Sequence[str]
) -> list[str]:
    """A sentence for each rule that the picks break."""
    from_school = Counter(pick.school for pick in picks)
    neutral = [pick for pick in picks if pick.relation is Relation.NEUTRAL]
    problems = [
        f"{spell} is chosen twice." for spell, times in Counter(p.spell for p in picks).items() if times > 1
    ]
    problems += [
        f"{pick.spell} is from the opposed school, {pick.school}, so it cannot be a starting spell."
        for pick in picks
        if pick.relation is Relation.OPPOSED
    ]
    if from_school[own] != rules.own_school_spells:
        problems.append(
            f"Choose {counted(rules.own_school_spells, f'{own} spell')}; you have {from_school[own]}."
        )
    if missed := [school for school in aligned if not from_school[school]]:
        problems.append(
            f"Choose a spell from each aligned school; you have none from {listed(missed, 'or')}."
        )
    problems += [
        f"Choose only one {school} spell; you have {from_school[school]}."
        for school in dict.fromkeys([*aligned, *(pick.school for pick in neutral)])
        if from_school[school] > 1
    ]
    if not rules.min_neutral_spells <= len(neutral) <= rules.max_neutral_spells:
        problems.append(f"Choose {neutral_range(rules)} from the neutral schools; you have {len(neutral)}.")
    return problems
