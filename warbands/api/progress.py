from django.http import HttpRequest
from ninja import Router

from common.dice import Roll
from common.users import user_of
from warbands.access import warband_to_adjust, warband_to_edit, warband_to_read
from warbands.api import _careers
from warbands.api.actions import perform
from warbands.api.answers import (
    EntryOut,
    LevelsOut,
    PreviewOut,
    RosterOut,
    entry_out,
    lines_out,
    roster_out,
    spell_offer_out,
)
from warbands.api.requests import AdjustmentIn, GameIn, LevelIn, SheetIn, TreasureIn
from warbands.models import Report
from warbands.roster._lost_levels import forfeits
from warbands.roster.captain import captain_choices
from warbands.roster.levels import LevelChoices, levels_to_spend
from warbands.rules.levels import Choice
from warbands.services import adjustments, games, levels, treasure, undo
from warbands.services._sheets import enter_sheet
from warbands.services.past_games import amended_reports
from warbands.state import State

router = Router(tags=["Games and levels"])
router.add_router("", _careers.router)


@router.post("/{warband_id}/games", response=RosterOut)
def record_game(request: HttpRequest, warband_id: str, body: GameIn) -> RosterOut:
    return perform(request, warband_id, games.record_game, game=body.post_game(), check=body.check_names)


@router.post("/{warband_id}/sheets", response=RosterOut)
def enter_a_sheet(request: HttpRequest, warband_id: str, body: SheetIn) -> RosterOut:
    """A post-game with its levels, sales, purchases and hires, booked together or not at all."""
    return perform(request, warband_id, enter_sheet, sheet=body.sheet(), check=body.check_names)


@router.post("/{warband_id}/games/preview", response=PreviewOut)
def preview_game(request: HttpRequest, warband_id: str, body: GameIn) -> PreviewOut:
    """What recording this would do, what its dice would ask, and the spells on offer. Books nothing."""
    warband, game = warband_to_edit(user_of(request), warband_id), body.post_game()
    state = State(warband)
    state.living_wizard()
    preview = games.preview_game(warband=warband, game=game, state=state)
    scenario = next(row.scenario for row in preview.added if isinstance(row, Report))
    asked = {
        name: [step for step in dice.asked if not isinstance(step, Roll)]
        for name, dice in preview.throws.items()
    }
    return PreviewOut(
        xp=preview.entry.xp,
        gold=preview.entry.gold,
        lines=lines_out(preview.lines),
        questions={name: questions for name, questions in asked.items() if questions},
        spells=[
            spell_offer_out(offer)
            for offer in games.spells_after(
                warband=warband, casualties=game.casualties, scenario=scenario, state=state
            )
        ],
        further={name: title for name, title in preview.further.items() if preview.throws[name].asked},
    )


@router.post("/{warband_id}/treasure", response=RosterOut)
def roll_treasure(request: HttpRequest, warband_id: str, body: TreasureIn) -> RosterOut:
    """Roll for the oldest treasure that was left open."""
    return perform(request, warband_id, treasure.roll_oldest_treasure, throw=body.throw())


@router.get("/{warband_id}/levels", response=LevelsOut)
def list_level_choices(request: HttpRequest, warband_id: str) -> LevelsOut:
    state = State(warband_to_read(user_of(request), warband_id))
    choices = LevelChoices(state)
    return LevelsOut(
        levels_to_spend=levels_to_spend(state),
        stat=list(choices.stats()),
        improve=list(choices.improvements()),
        learn=list(choices.new_spells()),
        captain=captain_choices(state, state.captain) if state.captain else [],
        give_up=[Choice(each.name, each.effect, each.closed) for each in forfeits(state)],
    )


@router.post("/{warband_id}/levels", response=RosterOut)
def spend_level(request: HttpRequest, warband_id: str, body: LevelIn) -> RosterOut:
    return perform(request, warband_id, levels.spend_level, **body.model_dump())


@router.get("/{warband_id}/journal", response=list[EntryOut])
def read_journal(request: HttpRequest, warband_id: str) -> list[EntryOut]:
    warband = warband_to_read(user_of(request), warband_id)
    entries = warband.entries.select_related("by", "undone_by").defer("changes", "undone_by__changes")
    amended = amended_reports(warband)
    return [entry_out(entry, amended.get(entry.game)) for entry in entries]


@router.post("/{warband_id}/adjustments", response=RosterOut)
def adjust(request: HttpRequest, warband_id: str, body: AdjustmentIn) -> RosterOut:
    warband = warband_to_adjust(user_of(request), warband_id)
    adjustments.adjust(
        warband=warband, adjustment=adjustments.Adjustment(**body.model_dump()), by=user_of(request)
    )
    return roster_out(warband)


@router.post("/{warband_id}/undo", response=RosterOut)
def undo_latest(request: HttpRequest, warband_id: str) -> RosterOut:
    return perform(request, warband_id, undo.undo)
