"""The roster sheet. Everything is worded here; templates/print/roster.typ only lays it out."""

from typing import Any

from django.utils import timezone
from django.utils.formats import date_format

from common.emblems import emblem_svg
from common.numbers import plain
from common.pdf import render_pdf
from warbands.roster.build import Roster
from warbands.roster.figures import FigureCard
from warbands.rules.stats import Stat


def roster_sheet(roster: Roster, *, paper: str = "a4") -> bytes:
    warband = roster.warband
    data = {
        "name": warband.name,
        "subtitle": f"{warband.school.name} · {roster.rules.title} · before game {warband.games_played + 1}",
        "printed": date_format(timezone.localdate()),
        "emblem": emblem_svg(warband.school.key, colour="#14213d"),
        "totals": [
            ("Level", plain(warband.level)),
            ("XP earned", plain(warband.xp_earned)),
            ("XP banked", plain(warband.xp_banked)),
            ("Gold", plain(warband.gold)),
        ],
        "letters": [stat.letter for stat in Stat],
        "casters": [_figure(card) for card in roster.casters],
        "soldiers": [_figure(card) for card in roster.followers + roster.summoned],
        "base": [{"name": held.name, "summary": held.summary} for held in roster.holdings],
        "spells": [
            {
                "name": spell.name,
                "school": spell.school,
                "category": spell.category,
                "summary": spell.summary,
                "wizard": str(spell.wizard.needs),
                "apprentice": "–" if spell.wizard_only else str(spell.apprentice.needs),
            }
            for spell in roster.spells
        ],
        "vault": [{"name": item.title, "summary": item.summary} for item in roster.vault],
        "notes": warband.notes,
    }
    return render_pdf("print/roster.typ", data, paper=paper)


def _figure(card: FigureCard) -> dict[str, Any]:
    details = [
        ", ".join(card.gear),
        *(f"{item.title}: {item.summary}" if item.summary else item.title for item in card.items),
        card.summary,
        *(f"{trick}: {effect}" for trick, effect in card.tricks.items()),
        *(f"{injury.title}: {injury.effect}" for injury in card.injuries),
        *card.boons,
    ]
    return {
        "name": card.name,
        "type": card.title,
        "stats": [
            {
                "value": value.written,
                "levelled": value.written_levelled if value.effective != value.levelled else "",
            }
            for value in card.stats
        ],
        "health": max(0, int(card.stat(Stat.HEALTH).effective)),
        "details": [detail for detail in details if detail],
        "notes": _first_words(card.notes),
        "absent": card.absent,
    }


def _first_words(notes: str, limit: int = 160) -> str:
    """A card is never split across pages, so it has room for only the start of long notes."""
    text = " · ".join(line.strip() for line in notes.splitlines() if line.strip())
    return text if len(text) <= limit else f"{text[:limit].rstrip()}…"
