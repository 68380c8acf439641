from datetime import datetime
from typing import Any
from uuid import UUID

from pydantic import BaseModel

from warbands.models import Entry, Item, Line, Warband
from warbands.roster.build import roster_of
from warbands.roster.figures import FigureCard
from warbands.rules.levels import Choice


class ItemOut(BaseModel):
    id: UUID
    kind: str
    name: str
    spell: str | None


class FigureOut(BaseModel):
    id: UUID
    name: str
    stats: dict[str, int | float]
    effective: dict[str, int | float]
    injuries: list[str]
    items: list[ItemOut]
    misses_next_game: bool
    notes: str


class WizardOut(FigureOut):
    school: str


class SoldierOut(FigureOut):
    type: str


class KnownSpellOut(BaseModel):
    name: str
    casting_number: int
    wizard_needs: int
    apprentice_needs: int


class WarbandOut(BaseModel):
    id: UUID
    name: str
    edition: int
    gold: int
    level: int
    xp_earned: int
    xp_banked: int
    games_played: int
    archived: bool


class RosterOut(WarbandOut):
    notes: str
    levels_to_spend: int
    treasure_to_roll: int
    wizard: WizardOut | None
    apprentice: FigureOut | None
    soldiers: list[SoldierOut]
    spells: list[KnownSpellOut]
    vault: list[ItemOut]


class LevelsOut(BaseModel):
    levels_to_spend: int
    stat: list[Choice]
    improve: list[Choice]
    learn: list[Choice]


class EntryOut(BaseModel):
    position: int
    game: int
    action: str
    summary: str
    lines: list[Line]
    gold: int
    xp: int
    by: str | None
    at: datetime
    undone: bool


class LinkOut(BaseModel):
    url: str


def warband_out(warband: Warband) -> WarbandOut:
    fields = {name: getattr(warband, name) for name in WarbandOut.model_fields if name != "edition"}
    return WarbandOut(edition=warband.revision.edition, **fields)


def _item(item: Item) -> ItemOut:
    return ItemOut(id=item.pk, kind=item.kind, name=item.name, spell=item.spell_name or None)


def _figure(card: FigureCard) -> dict[str, Any]:
    return {
        "id": card.id,
        "name": card.name,
        "stats": {value.stat.value: value.levelled for value in card.stats},
        "effective": {value.stat.value: value.effective for value in card.stats},
        "injuries": [injury.name for injury in card.injuries for _ in range(injury.times)],
        "items": [],
        "misses_next_game": card.misses_next_game,
        "notes": card.notes,
    }


def roster_out(warband: Warband) -> RosterOut:
    roster = roster_of(warband)
    return RosterOut(
        **warband_out(warband).model_dump(),
        notes=warband.notes,
        levels_to_spend=roster.levels_to_spend,
        treasure_to_roll=roster.treasure_to_roll,
        wizard=WizardOut(school=warband.school.name, **_figure(roster.wizard)) if roster.wizard else None,
        apprentice=FigureOut(**_figure(roster.apprentice)) if roster.apprentice else None,
        soldiers=[SoldierOut(type=card.type_name, **_figure(card)) for card in roster.soldiers],
        spells=[
            KnownSpellOut(
                name=spell.name,
                casting_number=spell.casting_number,
                wizard_needs=spell.wizard.needs,
                apprentice_needs=spell.apprentice.needs,
            )
            for spell in roster.spells
        ],
        vault=[_item(item) for item in roster.vault],
    )


def entry_out(entry: Entry) -> EntryOut:
    return EntryOut(
        position=entry.position,
        game=entry.game,
        action=entry.action,
        summary=entry.summary,
        lines=entry.lines,
        gold=entry.gold,
        xp=entry.xp,
        by=entry.by.get_username() if entry.by else None,
        at=entry.created,
        undone=hasattr(entry, "undone_by"),
    )
