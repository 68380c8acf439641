"""A Kingdoms campaign's standings, for the views that all kinds share."""

from typing import Any

from campaigns.kinds import Leaderboard, Place
from campaigns.kingdoms.models import KingdomsCampaign
from campaigns.kingdoms.printing import standings_data
from campaigns.kingdoms.realm import Realm
from campaigns.kingdoms.standings import growth_charts, standings, standings_csv
from campaigns.season.exports import for_a_chat
from common.users import User


class KingdomLeaderboard(Leaderboard):
    template = "kingdoms/parts/standings.html"
    campaign: KingdomsCampaign

    def __init__(self, campaign: KingdomsCampaign) -> None:
        self.campaign, self._realm = campaign, Realm(campaign)
        self._rows = standings(self._realm)

    def table(self, *, sort: str, viewer: User | None) -> dict[str, Any]:
        return {"rows": self._rows}

    def places(self) -> list[Place]:
        return [
            Place(
                row.rank,
                row.kingdom.pk,
                row.name,
                row.player,
                row.score,
                row.battles,
                f"colour-{row.kingdom.colour}",
                "crown",
            )
            for row in self._rows
        ]

    def extras(self) -> dict[str, Any]:
        charts = growth_charts([row.kingdom for row in self._rows])
        return {"territories": self._realm.territories, "charts": charts}

    def for_member(self, user: User) -> dict[str, Any]:
        return {
            "has_board": self.campaign.territories.exists(),
            "has_rounds": self.campaign.rounds.exists(),
            "has_lists": self._has_lists,
        }

    def _has_lists(self) -> bool:
        factions = self.campaign.factions.all()
        return self.campaign.buildings.exists() or any(not faction.is_empty for faction in factions)

    def typed(self) -> object:
        return self.sheet()

    def text(self) -> str:
        scores = [(row.rank, f"{row.name} ({row.player})", row.score) for row in self._rows]
        return for_a_chat(f"{self.campaign.name}, by points, then AP destroyed", scores)

    def csv(self) -> bytes:
        return standings_csv(self._rows)

    def sheet(self) -> dict[str, Any]:
        return standings_data(self.campaign, self._rows)
