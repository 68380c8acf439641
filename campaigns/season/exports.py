"""The standings and rounds, for other programs."""

from collections.abc import Sequence
from datetime import date, datetime, timedelta
from typing import NamedTuple
from uuid import UUID

from django.http import HttpResponse
from django.utils import timezone

from campaigns.models import Campaign, Round
from campaigns.season.games import Season
from campaigns.season.standings import League
from common._chat_text import chat_block
from common.numbers import plain
from common.spreadsheets import as_csv

_AN_EVENING = timedelta(hours=3)


def standings_csv(league: League) -> bytes:
    figures = {
        "Score": "score",
        "Games": "games",
        "Wins": "wins",
        "Draws": "draws",
        "Losses": "losses",
        "Treasures": "treasure",
        "Gold": "gold",
        "Level": "level",
        "Experience": "experience",
    }
    rows: list[list[str | int]] = [
        [
            row.rank,
            row.contender.name,
            row.contender.player,
            row.contender.school,
            *(getattr(row.tally, name) for name in figures.values()),
        ]
        for row in league.table
    ]
    return as_csv([["Rank", "Warband", "Player", "School", *figures], *rows])


def standings_text(league: League) -> str:
    rows = [(rank, f"{one.name} ({one.player})", tally.score) for rank, one, tally in league.table]
    return for_a_chat(f"{league.campaign.name}, by {league.campaign.scoring.description}", rows)


def for_a_chat(title: str, rows: Sequence[tuple[int, str, int]]) -> str:
    """Ranks, names and scores in columns."""
    width = min(40, max((len(name) for _, name, _ in rows), default=0))
    lines = [title, *(f"{rank:>2}. {name:<{width}} {plain(score):>6}" for rank, name, score in rows)]
    return chat_block(lines)


class Fixture(NamedTuple):
    id: UUID
    title: str
    scenario: str
    round_id: int | None
    played_on: date | None


def fixtures_of(season: Season) -> list[Fixture]:
    return [
        Fixture(view.game.pk, view.title, view.scenario, view.game.round_id, view.game.played_on)
        for view in season.games.values()
        if view.status != "void"
    ]


def calendar_response(campaign: Campaign, games: Sequence[Fixture]) -> HttpResponse:
    """An event for each round, and for each dated game. Without a time it lasts all day."""
    from icalendar import Calendar, Event, vText  # large, and needed only here

    calendar = Calendar()
    for name, value in {
        "prodid": "-//Frostledger//EN",
        "version": "2.0",
        "name": campaign.name,
        "x-wr-calname": vText(campaign.name),
    }.items():
        calendar.add(name, value)
    events = [_round_event(campaign, round_, games) for round_ in campaign.rounds.all()]
    events += [
        _event(game.id, game.title, game.scenario, day, day) for game in games if (day := game.played_on)
    ]
    if not events:  # RFC 5545 allows no empty calendar
        started = timezone.localdate(campaign.created)
        events = [_event(f"{campaign.pk}-start", f"{campaign.name} was set up", "", started, started)]
    for details in events:
        event = Event()
        for name, detail in details.items():
            event.add(name, detail)
        calendar.add_component(event)
    return HttpResponse(calendar.to_ical(), content_type="text/calendar; charset=utf-8")


def _event(uid: object, summary: str, description: str, first: date, last: date) -> dict[str, object]:
    return {
        "uid": f"{uid}@frostledger",
        "dtstamp": timezone.now(),
        "dtstart": first,
        "dtend": last + timedelta(days=1),  # a calendar's end date is the day after the last
        "summary": summary,
        "description": description,
    }


def _round_event(campaign: Campaign, round_: Round, games: Sequence[Fixture]) -> dict[str, object]:
    details = _event(
        f"{campaign.pk}-round-{round_.pk}",
        f"{campaign.name}: round {round_.number}" + (f", {round_.scenario}" if round_.scenario else ""),
        "\n".join(game.title for game in games if game.round_id == round_.pk),
        round_.starts_on,
        round_.ends_on,
    )
    if round_.starts_at is not None:
        # With no zone, a calendar shows the time as the organiser typed it.
        details["dtstart"] = datetime.combine(round_.starts_on, round_.starts_at)
        details["dtend"] = datetime.combine(round_.ends_on, round_.starts_at) + _AN_EVENING
    if round_.place:
        details["location"] = round_.place
    return details
