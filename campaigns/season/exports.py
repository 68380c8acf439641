"""The standings and rounds, for other programs."""

from collections.abc import Sequence
from datetime import date, timedelta
from typing import NamedTuple
from uuid import UUID

from django.http import HttpResponse
from django.utils import timezone
from icalendar import Calendar, Event, vText

from campaigns.models import Campaign
from campaigns.season.games import Season
from campaigns.season.standings import League
from common.numbers import plain
from common.spreadsheets import as_csv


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
    """Ranks, names and scores in a code block, where no name is read as a mention, a link or markup."""
    width = min(40, max((len(name) for _, name, _ in rows), default=0))
    lines = [title, *(f"{rank:>2}. {name:<{width}} {plain(score):>6}" for rank, name, score in rows)]
    return "```\n{}\n```".format("\n".join(lines).replace("`", "'"))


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
    """An all-day event for each round, and for each dated game."""
    calendar = Calendar()
    for name, value in {
        "prodid": "-//Frostledger//EN",
        "version": "2.0",
        "name": campaign.name,
        "x-wr-calname": vText(campaign.name),
    }.items():
        calendar.add(name, value)
    events = [
        (
            f"{campaign.pk}-round-{round_.pk}",
            f"{campaign.name}: round {round_.number}" + (f", {round_.scenario}" if round_.scenario else ""),
            "\n".join(game.title for game in games if game.round_id == round_.pk),
            round_.starts_on,
            round_.ends_on,
        )
        for round_ in campaign.rounds.all()
    ]
    events += [
        (str(game.id), game.title, game.scenario, day, day) for game in games if (day := game.played_on)
    ]
    if not events:  # RFC 5545 allows no empty calendar
        started = timezone.localdate(campaign.created)
        events = [(f"{campaign.pk}-start", f"{campaign.name} was set up", "", started, started)]
    for uid, summary, description, first, last in events:
        event = Event()
        # A calendar's end date is the day after the last.
        details = {
            "uid": f"{uid}@frostledger",
            "dtstamp": timezone.now(),
            "dtstart": first,
            "dtend": last + timedelta(days=1),
        }
        for name, detail in (details | {"summary": summary, "description": description}).items():
            event.add(name, detail)
        calendar.add_component(event)
    return HttpResponse(calendar.to_ical(), content_type="text/calendar; charset=utf-8")
