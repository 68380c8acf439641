"""Changes that the table agreed, each with its reason. They skip prices and caps, but not common sense."""

from dataclasses import dataclass

from common.numbers import check_range, plain, signed
from common.refusals import Refusal
from common.text import REASON_LENGTH, clean_line, listed
from common.users import User
from spells.models import MAX_CASTING_NUMBER
from warbands.models import Action, Entry, Warband
from warbands.roster.figures import levelled
from warbands.roster.spells import casting_number
from warbands.rules.stats import Stat
from warbands.services.journal import Change, changing
from warbands.services.levels import add_advance
from warbands.services.possessions import add_item, add_spell, find_known_spell

MAX_AMOUNT = 100_000
MAX_STAT = 99


@dataclass(frozen=True, kw_only=True)
class Adjustment:
    """Any mix of these. `stat` changes by `stat_by` on `figure`, or else on the wizard."""

    reason: str
    gold: int = 0
    xp: int = 0
    figure: str = ""
    stat: str = ""
    stat_by: int = 0
    spell: str = ""
    spell_by: int = 0
    add_spell: str = ""
    remove_spell: str = ""
    add_item: str = ""
    item_spell: str = ""
    remove_item: str = ""


def adjust(*, warband: Warband, adjustment: Adjustment, by: User) -> Entry:
    reason = clean_line(adjustment.reason, what="reason", field="reason", limit=REASON_LENGTH)
    with changing(warband, Action.ADJUSTMENT, by=by) as change:
        _totals(change, adjustment)
        _stat(change, adjustment, reason)
        _spells(change, adjustment, reason)
        _items(change, adjustment)
        if not change.lines:
            raise Refusal("That adjustment would change nothing.")
        change.entry.summary = f"Adjusted {listed(line.text for line in change.lines)}: {reason}"
        change.lines.clear()  # the summary has said it all
    return change.entry


def _totals(change: Change, adjustment: Adjustment) -> None:
    if gold := check_range(adjustment.gold, -MAX_AMOUNT, MAX_AMOUNT, what="The gold", field="gold"):
        change.note(f"gold by {signed(gold)}", gold=gold)
    if xp := check_range(adjustment.xp, -MAX_AMOUNT, MAX_AMOUNT, what="The experience", field="xp"):
        if change.warband.xp_earned + xp < 0:
            raise Refusal(f"Only {plain(change.warband.xp_earned)} experience has been earned.", field="xp")
        change.note(f"experience by {signed(xp)}", xp=xp)


def _stat(change: Change, adjustment: Adjustment, reason: str) -> None:
    if not (adjustment.stat or adjustment.stat_by):
        return
    state, stat, amount = change.state, Stat.named(adjustment.stat), adjustment.stat_by
    if not amount:
        raise Refusal(f"Say by how much {stat.label} changes.", field="stat_by")
    figure = state.figure(adjustment.figure) if adjustment.figure else state.living_wizard()
    before = int(levelled(state, figure)[stat])
    lowest = 1 if stat in (Stat.MOVE, Stat.ARMOUR, Stat.HEALTH) else -MAX_STAT
    check_range(before + amount, lowest, MAX_STAT, what=f"The new {stat.label}", field="stat_by")
    add_advance(change, figure=figure, stat=stat, amount=amount, reason=reason)
    if state.apprentice and levelled(state, state.apprentice)[stat] < lowest:
        raise Refusal(
            f"That would take the apprentice's {stat.label} below {plain(lowest)}.", field="stat_by"
        )
    change.note(
        f"{figure.name}'s {stat.label} from {stat.written(before)} to {stat.written(before + amount)}"
    )


def _spells(change: Change, adjustment: Adjustment, reason: str) -> None:
    state = change.state
    if adjustment.remove_spell:
        known = find_known_spell(state, adjustment.remove_spell)
        change.set(known, forgotten=True)
        change.note(f"spells, removing {known.name}")
    if adjustment.add_spell:
        known = add_spell(change, state.catalogue.spells.find(adjustment.add_spell, field="add_spell"))
        change.note(f"spells, adding {known.name}")
    if adjustment.spell or adjustment.spell_by:
        known, amount = find_known_spell(state, adjustment.spell), adjustment.spell_by
        if not amount:
            raise Refusal(f"Say by how much {known.name} changes.", field="spell_by")
        before = casting_number(state, known)
        check_range(before + amount, 1, MAX_CASTING_NUMBER, what="The new casting number", field="spell_by")
        add_advance(change, spell=known, amount=amount, reason=reason)
        change.note(f"{known.name} from {before} to {before + amount}")


def _items(change: Change, adjustment: Adjustment) -> None:
    catalogue = change.state.catalogue
    if adjustment.remove_item:
        item = change.state.item(adjustment.remove_item)
        change.set(item, gone="removed")
        change.note(f"items, removing {item.name}")
    if adjustment.add_item:
        kind = catalogue.items.find(adjustment.add_item, field="add_item")
        spell = (
            catalogue.spells.find(adjustment.item_spell, field="item_spell")
            if adjustment.item_spell
            else None
        )
        change.note(f"items, adding {add_item(change, kind, spell).name}")
