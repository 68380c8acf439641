"""Claiming a scenario's awards."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from common.numbers import check_range
from common.refusals import Refusal
from common.text import fold, listed, quoted
from warbands.rules.experience import Award
from warbands.rules.rulebook import Rules
from warbands.rules.traits import MAX_POINTS, ScenarioAward, ScenarioTraits


@dataclass(frozen=True)
class Claim:
    award: ScenarioAward
    count: int

    def as_award(self) -> Award:
        label = self.award.label if self.award.most == 1 else f"{self.award.label}: {self.count}"
        return Award(label, self.award.xp * self.count, self.award.gold * self.count)


def claims_for(on_offer: Sequence[ScenarioAward], counts: Mapping[str, int]) -> list[Claim]:
    """`counts` are by each award's label."""
    by_label = {fold(award.label): award for award in on_offer}
    claims: dict[str, Claim] = {}
    for label, count in counts.items():
        if (award := by_label.get(fold(label))) is None:
            known = f" It has {listed(quoted(other.label) for other in on_offer)}." if on_offer else ""
            raise Refusal(f"The scenario has no award called {quoted(label)}.{known}")
        if check_range(count, 0, award.most, what=quoted(award.label)):
            claims[award.label] = Claim(award, count)
    return list(claims.values())


def with_amounts(claims: Sequence[Claim], amounts: Mapping[str, int]) -> list[Claim]:
    """`amounts` are the experience for each, by the label of an award whose amount is not known."""
    given = {fold(label): amount for label, amount in amounts.items()}

    def priced(award: ScenarioAward) -> ScenarioAward:
        label, amount = quoted(award.label), given.get(fold(award.label))
        if not award.xp_unknown:
            return award
        if amount is None:
            raise Refusal(
                f"The experience for {label} is not known. Enter it from your book.", field="award_xp"
            )
        return replace(award, xp=check_range(amount, 0, MAX_POINTS, what=f"The experience for {label}"))

    return [replace(claim, award=priced(claim.award)) for claim in claims]


def scoring(rules: Rules, scenario: ScenarioTraits, claims: Sequence[Claim] = (), *, usual: Rules) -> Rules:
    """Return the rules with the scenario's experience and cap. `usual` are those without any status."""
    xp = {
        key: replace(line, each=scenario.tallies.get(key, 0 if scenario.only_awards else line.each))
        for key, line in rules.xp.items()
    }
    cap = rules.xp_cap_per_game if scenario.xp_cap is None else scenario.xp_cap
    if cap is not None:
        cap = max([cap, *(claim.award.raises_cap_to for claim in claims)])
    if cap is not None and (own := rules.xp_cap_per_game) is not None and own != usual.xp_cap_per_game:
        # A status that lowers the cap is not lifted by a scenario, nor one that raises it brought down.
        cap = max(cap, own) if own > (usual.xp_cap_per_game or own) else min(cap, own)
    return (
        rules
        if (xp, cap) == (rules.xp, rules.xp_cap_per_game)
        else replace(rules, xp=xp, xp_cap_per_game=cap)
    )


def treasure_rolls(recovered: int, claims: Sequence[Claim]) -> int:
    return max(0, recovered + sum(claim.award.treasure_rolls * claim.count for claim in claims))
