"""The standings and rounds, for other programs."""

from datetime import timedelta

from django.utils import timezone
from icalendar import Calendar, Event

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
            row.warband.name,
            row.enrolment.player,
            row.warband.school.name,
            *(getattr(row.tally, name) for name in figures.values()),
        ]
        for row in league.standings
    ]
    return as_csv([["Rank", "Warband", "Player", "School", *figures], *rows])


def standings_text(league: League) -> str:
    """In a code block, where a chat or forum reads no name as a mention, a link or markup."""
    campaign, rows = league.campaign, league.standings
    names = [f"{row.warband.name} ({row.enrolment.player})" for row in rows]
    width = min(40, max(map(len, names), default=0))
    lines = [f"{campaign.name}, by {campaign.scoring.description}"]
    lines += [
        f"{row.rank:>2}. {name:<{width}} {plain(row.tally.score):>6}"
        for row, name in zip(rows, names, strict=True)
    ]
    return "```\n{}\n```".format("\n".join(lines).replace("`", "'"))


def calendar_feed(season: Season) -> bytes:
    """An all-day event for each round, and for each dated game."""
    campaign, calendar = season.campaign, Calendar()
    for name, value in {
        "prodid": "-//Frostledger//EN",
        "version": "2.0",
        "x-wr-calname": campaign.name,
    }.items():
        calendar.add(name, value)
    games = [view for view in season.games.values() if view.status != "void"]
    events = [
        (
            f"{campaign.pk}-round-{round_.pk}",
            f"{campaign.name}: round {round_.number}" + (f", {round_.scenario}" if round_.scenario else ""),
            "\n".join(view.title for view in games if view.game.round_id == round_.pk),
            round_.starts_on,
            round_.ends_on,
        )
        for round_ in campaign.rounds.all()
    ]
    events += [(str(v.game.pk), v.title, v.scenario, day, day) for v in games if (day := v.game.played_on)]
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
    return bytes(calendar.to_ical())
