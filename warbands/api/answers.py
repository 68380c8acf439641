from collections.abc import Iterable
from datetime import datetime
from typing import Annotated, Any
from uuid import UUID

from pydantic import BaseModel, ConfigDict, Field

from common.dice import Question, Selection
from warbands.models import Action, Entry, Item, Line, Report, Warband
from warbands.roster.build import roster_of
from warbands.roster.figures import FigureCard
from warbands.rules.levels import Choice
from warbands.rules.lines import Fact
from warbands.services.options import Option
from warbands.services.past_games import as_corrected
from warbands.services.spellcraft import Offer

FigureNumber = Annotated[int, Field(description="What the facts of a journal line call the figure.")]


class ItemOut(BaseModel):
    id: UUID
    kind: str
    name: str
    spell: str | None
    charges: int | None
    locked: bool = Field(False, description="It does nothing until it is unlocked between games.")


class FigureOut(BaseModel):
    id: UUID
    name: str
    stats: dict[str, int | float]
    effective: dict[str, int | float]
    injuries: list[str]
    items: list[ItemOut]
    misses_next_game: bool
    stays_behind: bool
    gear: list[str]
    item_slots: int
    item_slots_used: int
    boons: list[str]
    working: dict[str, str]
    notes: str
    has_photo: bool
    number: FigureNumber = 0
    statuses: list[str] = []
    attachments: list[ItemOut] = Field([], description="Statuses too. Those on a spell are with the spell.")
    keywords: list[str] = []


class WizardOut(FigureOut):
    school: str


class SoldierOut(FigureOut):
    type: str


class CaptainOut(FigureOut):
    level: int
    xp: int
    tricks: list[str]


class DepartedOut(BaseModel):
    id: UUID
    name: str
    type: str
    departure: str
    after_game: int | None
    number: FigureNumber = 0


class OptionOut(BaseModel):
    name: str
    value: str
    modifier: int
    price: int
    closed: str


class SpellOfferOut(BaseModel):
    spell: str
    caster: UUID
    needs: int
    closed: str
    options: list[OptionOut]


def _with_released_names(schema: dict[str, Any]) -> None:
    """The first release's schema gave rolls the fields of Kingdoms' `Roll`, so clients may name them."""
    never_sent = {"deprecated": True, "description": "Never sent."}
    die = {"anyOf": [{"type": "integer"}, {"type": "null"}], **never_sent}
    schema["properties"] |= {
        "do": {"type": "string", "const": "roll", **never_sent},
        "attacker": die,
        "defender": die,
    }


class RollOut(BaseModel):
    model_config = ConfigDict(from_attributes=True, json_schema_extra=_with_released_names)

    label: str
    value: int
    typed: bool


class LineOut(BaseModel):
    """One thing that an entry did. `text` is for people, and `kind` and `facts` are for programs."""

    model_config = ConfigDict(from_attributes=True)

    text: str
    section: str = ""
    gold: int = 0
    xp: int = 0
    dice: str = ""
    rolls: list[RollOut] = []
    game: int = 0
    kind: str = Field("", description="Empty in a line from before there were kinds. More may be added.")
    facts: dict[str, Fact] = Field({}, description="Which there are depends on the kind.")
    in_summary: bool = Field(False, description="Whether the entry's summary already says it.")


class ConsequencesOut(BaseModel):
    """What a correction, voiding or reinstating would do to one warband."""

    model_config = ConfigDict(from_attributes=True)

    warband: str
    lines: list[LineOut]
    gold: int
    xp: int
    depends: list[str]
    debts: list[str]
    outlook: list[str] = Field([], description="How winners and ranks would change.")


class PreviewOut(BaseModel):
    xp: int
    gold: int
    lines: list[LineOut]
    questions: dict[str, list[Question | Selection]]
    spells: list[SpellOfferOut]
    # By name, what each of the further dice is for.
    further: dict[str, str] = {}


class KnownSpellOut(BaseModel):
    name: str
    casting_number: int
    wizard_needs: int
    apprentice_needs: int
    closed: str = Field("", description="Why it cannot be cast, if a status bars it.")
    attachments: list[ItemOut] = []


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
    captain: CaptainOut | None
    soldiers: list[SoldierOut]
    summoned: list[SoldierOut]
    departed: list[DepartedOut]
    base: str | None
    resources: list[ItemOut]
    spells: list[KnownSpellOut]
    vault: list[ItemOut]
    counters: dict[str, int] = {}
    advances_to_give_up: int = 0


class LevelsOut(BaseModel):
    levels_to_spend: int
    stat: list[Choice]
    improve: list[Choice]
    learn: list[Choice]
    captain: list[Choice]
    give_up: list[Choice] = Field([], description="While an advance is owed for a lost level.")


class EntryOut(BaseModel):
    position: int
    game: int
    action: str
    summary: str
    lines: list[LineOut]
    gold: int
    xp: int
    by: str | None
    at: datetime
    undone: bool
    as_corrected: list[LineOut] | None = Field(
        None,
        description="For a game that has been corrected, the lines that recording it rightly would have.",
    )


class LinkOut(BaseModel):
    url: str


def warband_out(warband: Warband) -> WarbandOut:
    fields = {name: getattr(warband, name) for name in WarbandOut.model_fields if name != "edition"}
    return WarbandOut(edition=warband.revision.edition, **fields)


def item_out(item: Item) -> ItemOut:
    return ItemOut(
        id=item.pk,
        kind=item.kind,
        name=item.name,
        spell=item.spell_name or None,
        charges=item.charges,
        locked=item.is_locked,
    )


def option_out(option: Option) -> OptionOut:
    return OptionOut(**{name: getattr(option, name) for name in OptionOut.model_fields})


def spell_offer_out(offer: Offer) -> SpellOfferOut:
    options = [option_out(option) for option in offer.options]
    return SpellOfferOut(
        spell=offer.spell.name,
        caster=offer.caster.pk,
        needs=offer.casting.needs,
        closed=offer.closed,
        options=options,
    )


def _figure(card: FigureCard) -> dict[str, Any]:
    return {
        "id": card.id,
        "number": card.number,
        "name": card.name,
        "stats": {value.stat.value: value.levelled for value in card.stats},
        "effective": {value.stat.value: value.effective for value in card.stats},
        "injuries": [injury.name for injury in card.injuries for _ in range(injury.times)],
        "items": [item_out(item) for item in card.items],
        "stays_behind": card.stays_behind,
        "gear": card.gear,
        "item_slots": card.slots,
        "item_slots_used": card.slots_used,
        "boons": card.boons,
        "working": {value.stat.value: value.working for value in card.worked_stats},
        "has_photo": card.photo is not None,
        "misses_next_game": card.misses_next_game,
        "notes": card.notes,
        "statuses": card.statuses,
        "attachments": [item_out(each) for each in card.attachments],
        "keywords": card.keywords,
    }


def _captain(card: FigureCard) -> CaptainOut:
    return CaptainOut(level=card.level, xp=card.xp, tricks=list(card.tricks), **_figure(card))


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
        captain=_captain(roster.captain) if roster.captain else None,
        summoned=[SoldierOut(type=card.type_name, **_figure(card)) for card in roster.summoned],
        departed=[
            DepartedOut(
                id=f.pk,
                number=f.number,
                name=f.name,
                type=f.type_name,
                departure=f.departure,
                after_game=f.left_after_game,
            )
            for f in roster.departed
        ],
        base=roster.base.name if roster.base else None,
        resources=[item_out(held) for held in roster.resources],
        spells=[
            KnownSpellOut(
                name=spell.name,
                casting_number=spell.casting_number,
                wizard_needs=spell.wizard.needs,
                apprentice_needs=spell.apprentice.needs,
                closed=spell.closed,
                attachments=[item_out(each) for each in spell.attachments],
            )
            for spell in roster.spells
        ],
        vault=[item_out(item) for item in roster.vault],
        counters=roster.counters,
        advances_to_give_up=roster.advances_owed,
    )


def lines_out(lines: Iterable[Line]) -> list[LineOut]:
    return [LineOut.model_validate(line) for line in lines]


def entry_out(entry: Entry, report: Report | None = None) -> EntryOut:
    """`report` is that of the game which the entry is, or follows."""
    is_the_game = entry.action == Action.GAME and not hasattr(entry, "undone_by")
    corrected = as_corrected(entry, report) if report and is_the_game else None
    return EntryOut(
        position=entry.position,
        game=entry.game,
        action=entry.action,
        summary=entry.summary,
        lines=lines_out(entry.lines),
        gold=entry.gold,
        xp=entry.xp,
        by=entry.author or None,
        at=entry.created,
        undone=hasattr(entry, "undone_by"),
        as_corrected=None if corrected is None else lines_out(corrected),
    )
