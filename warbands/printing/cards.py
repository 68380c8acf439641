"""Spell and figure cards. Everything is worded here, and their templates only lay it out."""

from typing import Any

from common.emblems import emblem_svg
from common.pdf import INK, render_pdf
from common.refusals import Refusal
from warbands.printing._photos import photos_of
from warbands.printing.figures import figure_block
from warbands.roster.build import Roster
from warbands.roster.spells import Casting, SpellLine
from warbands.rules.stats import Stat

_FAINT = "#9aa5b6"  # for the emblem that stands in for a photo


def spell_cards(roster: Roster, *, paper: str = "a4") -> bytes:
    name = roster.warband.name
    if not roster.spells:
        raise Refusal(f"{name} has no spells to print.")
    data = {"title": f"{name}: spell cards", "owner": name, "cards": list(map(_card, roster.spells))}
    return render_pdf("print/cards.typ", data, paper=paper)


def figure_cards(roster: Roster, *, paper: str = "a4") -> bytes:
    name, photos = roster.warband.name, photos_of(roster)
    if not roster.figures:
        raise Refusal(f"{name} has no figures to print.")
    data = {
        "title": f"{name}: figure cards",
        "owner": name,
        "emblem": emblem_svg(roster.warband.school.key, colour=_FAINT),
        "letters": [stat.letter for stat in Stat],
        "cards": [figure_block(card, roster.rules, photos) for card in roster.figures],
    }
    return render_pdf("print/figure_cards.typ", data, paper=paper, pictures=photos)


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
