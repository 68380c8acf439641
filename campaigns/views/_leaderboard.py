"""A Frostgrave campaign's standings, for the views that all kinds share."""

from functools import cached_property
from typing import Any

from campaigns.kinds import Leaderboard, Place
from campaigns.models import Campaign
from campaigns.printing.standings import standings_data
from campaigns.season import exports
from campaigns.season.standings import COLUMNS, League
from campaigns.views.table_rows import table_rows
from common.users import User


class WarbandLeaderboard(Leaderboard):
    template = "campaigns/parts/table.html"

    def __init__(self, campaign: Campaign) -> None:
        self.campaign, self._league = campaign, League(campaign)

    def table(self, *, sort: str, viewer: User | None) -> dict[str, Any]:
        # The score has a column of its own, so the measure that it repeats needs none.
        columns = {name: title for name, title in COLUMNS.items() if name != self.campaign.scoring.rank_by}
        sort = sort if sort in columns else ""
        rows = table_rows(self._league, columns, sort=sort, viewer=viewer and viewer.pk)
        return {"rows": rows, "columns": columns, "sort": sort}

    def places(self) -> list[Place]:
        return [
            Place(
                rank,
                one.id,
                one.name,
                one.player,
                tally.score,
                tally.games,
                f"school-{one.school_key}",
                one.school_key,
            )
            for rank, one, tally in self._league.table
        ]

    def extras(self) -> dict[str, Any]:
        return {"titles": self._titles, "left_out": self._league.left_out_of_titles()}

    def for_member(self, user: User) -> dict[str, Any]:
        flagged = [one for one in self._league.contenders.values() if one.flags]
        left_out = self._league.left_out_of_titles(for_members=True)
        return {
            "flagged": flagged,
            "has_reference": True,
            "left_out": left_out,
            "score_heading": self.campaign.scoring.heading,
        }

    @cached_property
    def _titles(self) -> list[tuple[str, list[str], str]]:
        return self._league.named_titles()

    def typed(self) -> object:
        names = "".join(one.name + one.player for _, one, _ in self._league.table)
        titles = [name for name, _, _ in self._titles]
        return self.campaign.name, names, titles, self.campaign.frostgrave.house_rules

    def text(self) -> str:
        return exports.standings_text(self._league)

    def csv(self) -> bytes:
        return exports.standings_csv(self._league)

    def sheet(self) -> dict[str, Any]:
        return standings_data(self._league)
