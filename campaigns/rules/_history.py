from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date

from campaigns.rules.scoring import Played, Sums, sums_of


@dataclass
class History:
    """One warband's games in a campaign."""

    games: list[Played] = field(default_factory=list)
    # The day and experience of each report whose game was voided while its warband was away.
    left_over: list[tuple[date, int]] = field(default_factory=list)
    casts: int = 0
    kills: int = 0
    # The day of each of those reports, by game number.
    left_over_days: dict[int, date] = field(default_factory=dict)

    @property
    def sums(self) -> Sums:
        xp_void = sum(xp for _, xp in self.left_over)
        return sums_of(self.games)._replace(casts=self.casts, kills=self.kills, xp_void=xp_void)


def casts_and_kills(tallies: Mapping[str, int]) -> tuple[int, int]:
    kills = sum(count for key, count in tallies.items() if key.endswith("_killed"))
    return tallies.get("spell_cast", 0), kills
