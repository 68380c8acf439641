"""The standings. Everything is worded here; templates/print/standings.typ only lays it out."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django.utils.formats import date_format

from campaigns.models import Campaign
from campaigns.season.standings import COLUMNS, League
from common.numbers import plain
from common.pdf import masthead, render_pdf
from common.text import listed


class TableRow(NamedTuple):
    """The score is the last of the figures."""

    rank: int
    name: str
    detail: str
    figures: list[str]


def standings_sheet(campaign: Campaign, *, paper: str) -> bytes:
    return table_sheet(standings_data(League(campaign)), paper=paper)


def standings_data(league: League) -> dict[str, Any]:
    scoring = league.campaign.scoring
    columns = {name: title for name, title in COLUMNS.items() if name != scoring.rank_by}
    return table_data(
        league.campaign,
        emblem="banner",
        columns=["Warband", *columns.values(), scoring.heading],
        rows=[
            TableRow(
                row.rank,
                row.contender.name,
                f"{row.contender.player} · {row.contender.school}"
                + " · transcended" * bool(row.tally.transcended_on),
                [plain(getattr(row.tally, name)) for name in (*columns, "score")],
            )
            for row in league.table
        ],
        key=f"Ranked by {scoring.description}.",
        titles=[(name, listed(holders), why) for name, holders, why in league.named_titles()],
        left_out=league.left_out_of_titles(),
    )


def table_data(
    campaign: Campaign,
    *,
    emblem: str,
    columns: list[str],
    rows: list[TableRow],
    key: str,
    titles: Sequence[tuple[str, str, str]] = (),
    left_out: Sequence[str] = (),
) -> dict[str, Any]:
    """For either kind of campaign."""
    state = f"Final standings, {date_format(campaign.ended_on)}" if campaign.ended_on else "Standings"
    return {
        **masthead(campaign.name, state, campaign.game_title, emblem=emblem),
        "columns": ["#", *columns],
        "rows": rows,
        "key": key if rows else "Nobody has joined yet.",
        "titles": titles,
        "left_out": left_out,
    }


def table_sheet(data: dict[str, Any], *, paper: str) -> bytes:
    return render_pdf("print/standings.typ", data, paper=paper)
