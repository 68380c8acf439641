"""The organiser's pack for a round. Everything is worded here; templates/print/pack.typ only lays it out."""

from typing import Any

from django.utils.formats import date_format

from campaigns.models import Enrolment, Round
from campaigns.season._unreported import open_meetings_of
from campaigns.season.games import GameView, Season, SideView
from common.pdf import masthead, render_pdf
from common.text import listed
from warbands.models import Warband
from warbands.printing._sheet_words import word_sheet
from warbands.roster.build import build_roster
from warbands.state import states_of


def round_pack(round_: Round, *, paper: str, site: str = "") -> bytes:
    return render_pdf("print/pack.typ", pack_data(round_, site=site), paper=paper)


def pack_data(round_: Round, *, site: str = "") -> dict[str, Any]:
    season = Season(round_.campaign, round_.games.filter(void_reason=""))
    games = sorted(season.games.values(), key=lambda view: view.game.table_number or 0)
    seated = {entrant: view for view in games for entrant in view.members}
    # A warband that has left is no longer the organiser's to read.
    resting = [e for e in season.enrolments.values() if e.is_active and e not in seated]
    entrants = [entrant for entrant in seated if entrant.is_active] + resting
    days = " to ".join(map(date_format, sorted({round_.starts_on, round_.ends_on})))
    return {
        **masthead(round_.campaign.name, f"Round {round_.number}", days, round_.scenario, emblem="battle"),
        "tables": [_table(view, round_) for view in games],
        "resting": f"Not paired: {listed(e.warband.name for e in resting)}." if resting else "",
        "rosters": _rosters(entrants, seated, site),
    }


def _table(view: GameView, round_: Round) -> dict[str, Any]:
    notes = (view.scenario != round_.scenario and view.scenario, view.game.cooperative and "Co-operative")
    return {
        "number": str(view.game.table_number or ""),
        "note": " · ".join(note for note in notes if note),
        "sides": list(map(_side, view.sides)),
    }


def _side(side: SideView) -> tuple[str, str, str]:
    if entrant := side.enrolment:
        detail = f"{entrant.player} · {entrant.warband.school.name} · level {entrant.warband.level}"
        detail = detail if entrant.is_active else entrant.player
    else:
        detail = "Guest"
    return side.name, detail, str(side.report.treasures) if side.report else ""


def _rosters(entrants: list[Enrolment], seated: dict[Enrolment, GameView], site: str) -> list[dict[str, Any]]:
    """Each sheet is for this round's game, even if an earlier one still waits for its report."""
    warbands = Warband.objects.filter(pk__in=[entrant.warband_id for entrant in entrants])
    states = {state.warband.pk: state for state in states_of(warbands)}
    meetings = open_meetings_of(warbands)
    sheets = []
    for entrant in entrants:
        if state := states.get(entrant.warband_id):  # unless it was deleted a moment ago
            game = seated[entrant].game if entrant in seated else None
            meeting = meetings.get((entrant.warband_id, game.pk)) if game else None
            sheet = word_sheet(build_roster(state), meeting, site=site, state=state)
            sheets.append(_addressed(sheet, entrant.player, game.table_number if game else None))
    return sheets


def _addressed(sheet: dict[str, Any], player: str, table: int | None) -> dict[str, Any]:
    """Say whom to hand it to, at its head and at the foot of each page."""
    return sheet | {
        "subtitle": f"{player} · {sheet['subtitle']}",
        "holder": f"{player}, table {table}" if table else player,
        "totals": [("Table", str(table)), *sheet["totals"]] if table else sheet["totals"],
    }
