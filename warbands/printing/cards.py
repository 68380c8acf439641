"""Spell cards. Everything is worded here; templates/print/cards.typ only lays it out."""

from typing import Any

from common.emblems import emblem_svg
from common.pdf import INK, render_pdf
from common.refusals import Refusal
from warbands.roster.build import Roster
from warbands.roster.spells import Casting, SpellLine


def spell_cards(roster: Roster, *, paper: str = "a4") -> bytes:
    name = roster.warband.name
    if not roster.spells:
        raise Refusal(f"{name} has no spells to print.")
    data = {"title": f"{name}: spell cards", "owner": name, "cards": list(map(_card, roster.spells))}
    return render_pdf("print/cards.typ", data, paper=paper)


def _card(spell: SpellLine) -> dict[str, Any]:
    return {
        "name": spell.name,
        "school": spell.school,
        "emblem": emblem_svg(spell.school_key, colour=INK),
        "category": spell.category,
        "summary": spell.closed or spell.reminder,
        "rolls": [
            ("Wizard", *_roll(spell.wizard)),
            ("Apprentice", *(("–", "Cannot cast it") if spell.wizard_only else _roll(spell.apprentice))),
        ],
    }


def _roll(casting: Casting) -> tuple[str, str]:
    return str(casting.needs), f"{casting.chance}%"
