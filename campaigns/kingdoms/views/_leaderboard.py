"""A Kingdoms campaign's standings, for the views that all kinds share."""

from functools import cached_property
from typing import Any

from campaigns.kinds import Leaderboard, Place
from campaigns.kingdoms._atlas import Atlas, Plate
from campaigns.kingdoms._map_picture import MapPicture
from campaigns.kingdoms.models import KingdomsCampaign
from campaigns.kingdoms.printing import standings_data
from campaigns.kingdoms.realm import Realm
from campaigns.kingdoms.standings import growth_charts, standings, standings_csv
from campaigns.season.exports import for_a_chat
from common.users import User


class PublicBoard:
    """Read only by the page that draws it. Battles are shown once the season is, and aims never."""

    def __init__(self, realm: Realm) -> None:
        self._realm = realm

    @cached_property
    def plate(self) -> Plate:
        atlas = Atlas(self._realm)
        shows_battles = atlas.survey and self._realm.campaign.shows_season
        return atlas.now(shows_aims=False) if shows_battles else atlas.bare()

    @cached_property
    def picture(self) -> MapPicture | None:
        return MapPicture(self.plate, url_of=lambda land: f"#{land.anchor}") if self.plate.survey else None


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
                row.headline,
                row.battles,
                f"colour-{row.kingdom.colour}",
                "crown",
            )
            for row in self._rows
        ]

    def extras(self) -> dict[str, Any]:
        charts = growth_charts([row.kingdom for row in self._rows], lands_word=self.campaign.lands_word)
        return {"public_board": PublicBoard(self._realm), "charts": charts}

    def for_member(self, user: User) -> dict[str, Any]:
        by_land = self.campaign.rules.rank_by_land
        return {
            "score_heading": "Land" if by_land else "Score",
            "score_note": "Ranked by land held. A capital or the centre counts as two." if by_land else "",
            "has_rounds": self.campaign.rounds.exists(),
            "has_lists": self._has_lists,
            "small_map": self._small_map,
        }

    def _small_map(self) -> MapPicture | None:
        atlas = Atlas(self._realm)
        return MapPicture(atlas.bare(), has_names=False) if atlas.survey else None

    def _has_lists(self) -> bool:
        factions = self.campaign.factions.all()
        return self.campaign.buildings.exists() or any(not faction.is_empty for faction in factions)

    def typed(self) -> object:
        return self.sheet()

    def text(self) -> str:
        scores = [(row.rank, f"{row.name} ({row.player})", row.headline) for row in self._rows]
        order = "by land, then score" if self.campaign.rules.rank_by_land else "by score"
        return for_a_chat(f"{self.campaign.name}, {order}", scores)

    def csv(self) -> bytes:
        return standings_csv(self._rows)

    def sheet(self) -> dict[str, Any]:
        return standings_data(self.campaign, self._rows)
