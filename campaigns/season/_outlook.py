"""How an action would change winners and ranks, found by doing it and taking it back."""

from collections.abc import Callable, Collection
from uuid import UUID

from django.contrib.humanize.templatetags.humanize import ordinal

from campaigns.models import Campaign, Side
from campaigns.rules.results import Outcome
from campaigns.season.games import GameView, Season
from campaigns.season.standings import League
from common.text import counted, listed
from common.transactions import rolled_back

_MOST_OTHERS = 5


def outlook(campaign: Campaign, warbands: Collection[UUID], act: Callable[[], object]) -> list[str]:
    """Return a sentence for each result and rank that `act` changes. The caller holds the campaign's lock."""
    theirs = campaign.games.filter(pk__in=Side.objects.filter(warband__in=warbands).values("game"))
    games, table = Season(campaign, theirs).games, League(campaign).table
    with rolled_back():
        act()
        games_after, table_after = Season(campaign, theirs).games, League(campaign).table

    sentences = [
        f"{view.title}: {_result(view, past=False)}. Before, {_result(games[key], past=True)}."
        for key, view in games_after.items()
        if key in games and _result(view, past=False) != _result(games[key], past=False)
    ]
    ranks = {row.contender.id: row.rank for row in table}
    moved = [row for row in table_after if row.rank != ranks[row.contender.id]]
    others = [row for row in moved if row.contender.id not in warbands]
    unnamed = {row.contender.id for row in others[_MOST_OTHERS:]}
    sentences += [
        f"{one.name} goes from {ordinal(ranks[one.id])} to {ordinal(rank)} in the standings."
        for rank, one, _ in moved
        if one.id not in unnamed
    ]
    if unnamed:
        sentences.append(f"The rank of {counted(len(unnamed), 'other warband')} changes too.")
    return sentences


def _result(view: GameView, *, past: bool) -> str:
    if winners := [side.name for side in view.sides if side.outcome == Outcome.WIN]:
        return f"{listed(winners)} {'won' if past else 'win' if winners[1:] else 'wins'}"
    if view.status == "void":
        state = "void"
    elif view.status == "open":
        state = "waiting for a report"
    else:
        state = "a draw" if view.sides[0].outcome == Outcome.DRAW else "without a winner"
    return f"it {'was' if past else 'is'} {state}"
