"""A figure's block on the roster sheet."""

from collections.abc import Container
from typing import Any

from common.numbers import signed
from warbands.models import Role
from warbands.roster._piles import piles_of
from warbands.roster.figures import FigureCard
from warbands.rules.rulebook import Rules
from warbands.rules.stats import Stat

BLANK_HEALTH = 20


def figure_block(card: FigureCard, rules: Rules, photos: Container[str] = ()) -> dict[str, Any]:
    """`photos` has the names of those that are to be printed."""
    gear = ", ".join(_gear(name, rules) for name in card.gear)
    return {
        "name": card.name,
        "type": card.title,
        "photo": str(card.photo) if str(card.photo) in photos else None,
        "stats": [
            (value.written, value.written_levelled if value.effective != value.levelled else "")
            for value in card.stats
        ],
        "health": max(0, int(card.stat(Stat.HEALTH).effective)),
        "details": [
            detail for detail in (gear, ", ".join(card.keywords), card.summary, *card.boons) if detail
        ],
        "traits": [
            *((each.name, each.summary) for each in card.attachments),
            *card.tricks.items(),
            *((injury.title, injury.effect) for injury in card.injuries),
        ],
        "slots": f"Items {card.slots_used}/{card.slots}" if card.slots else "",
        "items": [{"name": pile.title, "summary": pile.summary} for pile in piles_of(card.items, rules)],
        "free_slots": max(0, card.slots - card.slots_used),
        "notes": _first_words(card.notes),
        "survival": not card.absent and card.role != Role.SUMMONED,
        "absent": "MISSES THIS GAME" if card.absent else "",
    }


def blank_block(
    kind: str = "", *, slots: int = 1, holds: str = "Items", survival: bool = False
) -> dict[str, Any]:
    return {
        "name": "",
        "type": kind,
        "photo": None,
        "stats": [("", "")] * len(Stat),
        "health": BLANK_HEALTH,
        "details": [],
        "traits": [],
        "slots": holds,
        "items": [],
        "free_slots": slots,
        "notes": "",
        "survival": survival,
        "absent": "",
    }


def _gear(name: str, rules: Rules) -> str:
    """Damage is the one thing about a weapon that the stats do not show."""
    gear = rules.gear.get(name)
    return f"{name} ({signed(gear.damage)} damage)" if gear and gear.damage else name


def _first_words(notes: str, limit: int = 160) -> str:
    """A card is never split across pages, so it has room for only the start of long notes."""
    text = " · ".join(line.strip() for line in notes.splitlines() if line.strip())
    return text if len(text) <= limit else f"{text[:limit].rstrip()}…"
