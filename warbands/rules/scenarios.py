"""Claiming a scenario's awards."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from common.numbers import check_range
from common.refusals import Refusal
from common.text import fold, listed, quoted
from warbands.rules.experience import Award
from warbands.rules.traits import ScenarioAward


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


def treasure_rolls(recovered: int, claims: Sequence[Claim]) -> int:
    return max(0, recovered + sum(claim.award.treasure_rolls * claim.count for claim in claims))
