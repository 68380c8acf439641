"""The standings' rows. They are drawn here, since a template is slow to look up hundreds."""

from collections.abc import Iterable
from html import escape
from typing import Any

from django.urls import reverse
from django.utils.safestring import mark_safe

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
        *(f"Tie-break on {part.label}: {plain(part.amount)}." for part in tally.tie_breakers),
        *(f"Game {number} is left out: {why}." for number, why in tally.uncounted.items()),
    ]
    parts = [
        (part.label, (signed if place else plain)(part.amount)) for place, part in enumerate(tally.working)
    ]
    return {"parts": parts, "record": " ".join(sentences)}


def drawn_working(tally: Tally) -> str:
    """Return HTML, in which all text is escaped."""
    working = working_of(tally)
    parts = "".join(
        f'<li><span class="grow">{escape(label)}</span><span class="amount">{amount}</span></li>'
        for label, amount in working["parts"]
    )
    return f'<ul class="lines">{parts}</ul>\n<p class="aside">{escape(working["record"])}</p>'


def table_rows(
    league: League, columns: Iterable[str], *, sort: str, viewer: object = None
) -> list[dict[str, Any]]:
    """With a `viewer`, their own rows are marked and each has its links."""
    seasons, rosters = f"{league.campaign.get_absolute_url()}warbands/", reverse("warbands:list")
    cells = [(name, "num" if name == sort else "num wide") for name in columns]

    def links(row: Placing) -> str:
        key = str(row.contender.id)
        roster = "" if row.contender.last_position else f'<a href="{rosters}{key}/">Roster</a>'
        return f'<p class="links"><a href="{seasons}{key}/">Its season</a>{roster}</p>'

    def drawn(row: Placing) -> dict[str, Any]:
        rank, one, tally = row
        mine = " mine" if viewer and one.account == viewer else ""
        first = " first" if rank == 1 and tally.score > 0 else ""
        tag = ' <span class="tag done">Transcended</span>' if tally.transcendence else ""
        figures = "".join(
            [f'<td class="{style}">{plain(getattr(tally, name))}</td>' for name, style in cells]
        )
        # All but numbers and ids is escaped.
        html = (
            f'<tr class="school-{escape(one.school_key)}{mine}">'
            f'<td class="num"><span class="rank{first}">{rank}</span></td>\n'
            f"<td><details><summary>{emblem(one.school_key)}<span><strong>{escape(one.name)}</strong>{tag}\n"
            f'<small>{escape(one.player)}<span class="wide"> · {escape(one.school)}</span>'
            f'<span class="phone"> · level&nbsp;{tally.level}</span></small></span></summary>\n'
            f"{drawn_working(tally)}{links(row) if viewer else ''}</details></td>\n"
            f'{figures}<td class="num"><strong>{plain(tally.score)}</strong></td></tr>\n'
        )
        return {
            "rank": str(rank),
            "name": one.name,
            "has_won": rank == 1 and tally.games > 0,
            "html": mark_safe(html),
        }

    return list(map(drawn, league.table_by(sort)))
