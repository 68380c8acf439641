"""What an organiser still has to do before a campaign's first battle."""

from dataclasses import dataclass

from campaigns.kingdoms.models import KingdomsCampaign
from campaigns.kingdoms.rules._provinces import FEWEST_PLAYERS, MOST_PLAYERS, USUAL_PLAYERS
from campaigns.kingdoms.services._maps import why_board_is_fixed


@dataclass(frozen=True, kw_only=True)
class Readiness:
    kingdoms: int
    # 0 without a map.
    homelands: int
    has_territories: bool
    why_board_is_fixed: str

    @property
    def sizes(self) -> range:
        """The numbers of players that a map can be rolled for."""
        return range(min(max(self.kingdoms, FEWEST_PLAYERS), MOST_PLAYERS), MOST_PLAYERS + 1)

    @property
    def likely_size(self) -> int:
        return max(self.homelands or self.kingdoms or USUAL_PLAYERS, self.sizes[0])

    @property
    def is_crowded(self) -> bool:
        return 0 < self.homelands < self.kingdoms

    @property
    def spare_homelands(self) -> int:
        return max(0, self.homelands - self.kingdoms)


def readiness_of(campaign: KingdomsCampaign) -> Readiness:
    homelands = set(campaign.territories.values_list("homeland", flat=True))
    return Readiness(
        kingdoms=campaign.kingdoms.filter(has_left=False).count(),
        homelands=len(homelands - {None}),
        has_territories=bool(homelands),
        why_board_is_fixed=why_board_is_fixed(campaign),
    )
