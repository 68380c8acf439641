"""Keeping the news of games and rounds true, for any kind. The caller holds the campaign's lock.

Each function compares what stands in the news with what is so now, so calling it twice writes nothing more.
"""

from collections.abc import Collection
from operator import itemgetter
from typing import Any
from uuid import UUID

from campaigns.models import Campaign, Event, EventKind, Round
from campaigns.rules._summaries import GameSummary, Stage
from campaigns.season._news import announce, correct, reword, withdraw
from campaigns.season._nights import coming_rounds

_STANDING = itemgetter("outcome", "score")


def result_facts(game: GameSummary) -> dict[str, Any]:
    sides = sorted(game.sides, key=lambda side: side.name)
    return {"sides": [{"name": s.name, "outcome": s.outcome or "", "score": s.score or 0} for s in sides]}


def is_news(game: GameSummary) -> bool:
    """A lone side's game has no result, and nor has one whose sides all went before playing it."""
    return game.stage == Stage.DECIDED and game.has_begun and any(side.outcome for side in game.sides)


def follow_results(campaign: Campaign, ids: Collection[UUID] | None, *, any_decided: bool = True) -> None:
    """A decided game has one result. Whatever changes it or takes it away is a correction.

    With no `ids`, only results that were news are checked: older games' are not news now.
    """
    results = campaign.events.standing().filter(kind=EventKind.RESULT)
    told = {event.game: event for event in (results if ids is None else results.filter(game__in=ids))}
    if not (told or (ids and any_decided)):
        return
    for game in campaign.its_kind.games(campaign, pk__in=results.values("game") if ids is None else ids):
        event = told.get(game.id)
        if event and not is_news(game):
            withdraw([event])
            fate = "is void" if game.stage == Stage.VOID else "was taken back"
            correct(campaign, event, f"The result of {game.title} {fate}.", facts=event.facts)
        elif event:
            facts = result_facts(game)
            if _differs(event.facts, facts):
                correct(campaign, event, f"Corrected: {game.result}", facts=facts)
            if (event.text, event.facts) != (game.result, facts):
                reword(event, game.result, **facts)
        elif is_news(game):
            announce(campaign, EventKind.RESULT, game.result, game=game.id, facts=result_facts(game))


def _differs(was: dict[str, Any], now: dict[str, Any]) -> bool:
    """A side that has only been renamed is no correction."""
    before, after = was.get("sides", []), now["sides"]
    if [side["name"] for side in before] == [side["name"] for side in after]:
        return bool(before != after)
    return sorted(map(_STANDING, before)) != sorted(map(_STANDING, after))


def follow_round(round_: Round) -> None:
    """Its place and briefing are for members, so the news has neither."""
    starts_at = "" if round_.starts_at is None else f"{round_.starts_at:%H:%M}"
    facts = {"starts_on": str(round_.starts_on), "ends_on": str(round_.ends_on), "starts_at": starts_at}
    text = f"{round_.when}{f': {round_.scenario}' if round_.scenario else ''}."
    heading = f"Round {round_.number}"
    _replace(
        round_,
        EventKind.ROUND,
        facts | {"scenario": round_.scenario},
        f"{heading} is on {text}",
        f"{heading} is now on {text}",
    )


def follow_pairings(round_: Round) -> None:
    campaign = round_.campaign
    games = [game for game in campaign.its_kind.games(campaign, round=round_.pk) if game.stage != Stage.VOID]
    if not games:
        withdraw(round_.events.standing().filter(kind=EventKind.PAIRINGS))
        return
    games.sort(key=lambda game: game.table or 0)
    facts = {"tables": [{"number": game.table or 0, "title": game.title} for game in games]}
    lines = "\n".join(f"Table {game.table}: {game.title}" for game in games)
    heading = f"Round {round_.number}"
    _replace(
        round_,
        EventKind.PAIRINGS,
        facts,
        f"{heading} is paired.\n{lines}",
        f"{heading} has new tables.\n{lines}",
    )


def follow_changed_games(campaign: Campaign, rounds: Collection[int | None] = ()) -> None:
    """After games were removed, added or given other sides by hand, in these rounds or in none.

    A round that is over is not news again.
    """
    remaining = campaign.its_kind.game_rows().filter(campaign=campaign.pk).values("pk")
    withdraw(campaign.events.standing().filter(kind=EventKind.RESULT).exclude(game__in=remaining))
    if not campaign.ended_on:
        for round_ in coming_rounds(campaign).filter(pk__in=[key for key in rounds if key]):
            follow_pairings(round_)


def _replace(round_: Round, kind: EventKind, facts: dict[str, Any], first: str, again: str) -> None:
    earlier = list(Event.objects.standing().filter(round=round_.pk, kind=kind))
    if [event.facts for event in earlier] != [facts]:
        withdraw(earlier)
        announce(round_.campaign, kind, again if earlier else first, round_id=round_.pk, facts=facts)
