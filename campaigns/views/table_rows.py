"""The standings' rows. They are drawn here, since a template is slow to look up hundreds."""

from collections.abc import Iterable
from html import escape
from typing import Any

from django.urls import reverse
from django.utils.safestring import SafeString

from campaigns.rules.scoring import Tally
from campaigns.season._placings import Placing
from campaigns.season.standings import League
from common.numbers import plain, signed
from common.templatetags.ui import emblem
from common.text import counted


def working_of(tally: Tally) -> dict[str, Any]:
    sentences = [
        f"{counted(tally.games, 'game')}: {tally.wins} won, {tally.draws} drawn, {tally.losses} lost.",
        f"{counted(tally.treasure, 'treasure')}, {plain(tally.gold)}\N{NO-BREAK SPACE}gc.",
        *[f"Its items would sell for {plain(tally.worth or 0)}\N{NO-BREAK SPACE}gc."]
        * (tally.worth is not None),
        *(f"Tie-break on {part.label}: {plain(part.amount)}." for part in tally.tie_breakers),
        *(f"Game {number} does not count: {why}." for number, why in tally.uncounted.items()),
    ]
    parts = [
        (part.label, (signed if place else plain)(part.amount)) for place, part in enumerate(tally.working)
    ]
    return {"parts": parts, "record": " ".join(sentences)}


def drawn_working(working: dict[str, Any]) -> SafeString:
    parts = "".join(
        f'<li><span class="grow">{escape(label)}</span><span class="amount">{amount}</span></li>'
        for label, amount in working["parts"]
    )
    return SafeString(f'<ul class="lines">{parts}</ul>\n<p class="aside">{escape(working["record"])}</p>')


def _drawn_row(row: dict[str, Any]) -> SafeString:
    """All but numbers and addresses is escaped."""
    tag = ' <span class="tag done">Transcended</span>' if row["transcended"] else ""
    roster = f'<a href="{row["roster"]}">Roster</a>' if row["roster"] else ""
    links = f'<p class="links"><a href="{row["season"]}">Results</a>{roster}</p>' if row["season"] else ""
    return SafeString(
        f'<tr class="{escape(row["style"])}">'
        f'<td class="num"><span class="rank{" first" * row["leads"]}">{row["rank"]}</span></td>\n'
        f"<td><details><summary>{emblem(row['emblem'])}<span><strong>{escape(row['name'])}</strong>{tag}\n"
        f'<small>{escape(row["player"])}<span class="wide"> · {escape(row["school"])}</span>'
        f'<span class="phone"> · level&nbsp;{row["level"]}</span></small></span></summary>\n'
        f"{drawn_working(row['working'])}{links}</details></td>\n"
        f'{row["cells"]}<td class="num"><strong>{row["score"]}</strong></td></tr>\n'
    )


def table_rows(
    league: League, columns: Iterable[str], *, sort: str, viewer: object = None
) -> list[dict[str, Any]]:
    """With a `viewer`, their own rows are marked and each has its links."""
    seasons, rosters = f"{league.campaign.get_absolute_url()}warbands/", reverse("warbands:list")
    # Only numbers go into these, so they need no escaping.
    cells = "".join(f'<td class="num{"" if name == sort else " wide"}">{{}}</td>' for name in columns)

    def drawn(placing: Placing) -> dict[str, Any]:
        rank, one, tally = placing
        key, is_own = str(one.id), viewer is not None and one.account == viewer
        row = {
            "rank": str(rank),
            "leads": rank == 1 and tally.score > 0,
            "has_won": rank == 1 and tally.games > 0,
            "style": f"school-{one.school_key}{' mine' * is_own}",
            "emblem": one.school_key,
            "name": one.name,
            "transcended": tally.transcendence,
            "player": one.player,
            "school": one.school,
            "level": str(tally.level),
            "working": working_of(tally),
            "season": viewer and f"{seasons}{key}/",
            "roster": not one.last_position and f"{rosters}{key}/",
            "cells": SafeString(cells.format(*[plain(getattr(tally, name)) for name in columns])),
            "score": plain(tally.score),
        }
        row["html"] = _drawn_row(row)
        return row

    return list(map(drawn, league.table_by(sort)))
