"""Changes that the table agreed, each with its reason. They skip prices and caps, but not common sense."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Unpack

from common._names import respelt
from common.numbers import check_range, plain, signed
from common.refusals import Refusal
from common.text import REASON_LENGTH, clean_line, fold, listed, quoted
from common.users import User
from spells.models import MAX_CASTING_NUMBER
from warbands.models import ATTACHED, Action, Entry, Figure, Injury, Item, ItemKind, Warband
from warbands.roster._tags import is_duplicate
from warbands.roster.figures import levelled
from warbands.roster.spells import casting_number
from warbands.rules.lines import Facts, LineKind
from warbands.rules.stats import Stat, describe_mods
from warbands.rules.traits import MAX_AMOUNT, MAX_POINTS, ItemTraits, stored_traits
from warbands.services._attaching import add_unlisted, attach, count, counter_named
from warbands.services.casualties import spent_injuries
from warbands.services.journal import Change, changing
from warbands.services.levels import add_advance
from warbands.services.possessions import add_item, add_spell, find_known_spell
from warbands.state import State

MAX_STAT = 99
MAX_MOD = 20


@dataclass(frozen=True, kw_only=True)
class Adjustment:
    """Any mix of these. What is about a figure applies to `figure`, or else to the wizard."""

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
    add_injury: str = ""
    remove_injury: str = ""
    misses_next_game: bool | None = None
    captain_xp: int = 0
    # One of the catalogue's, or with `own_attachment` the player's own, which may have a summary and mods.
    add_attachment: str = ""
    own_attachment: str = ""
    summary: str = ""
    mods: Mapping[str, int] = field(default_factory=dict)
    remove_attachment: str = ""
    counter: str = ""
    counter_by: int = 0


def adjust(*, warband: Warband, adjustment: Adjustment, by: User) -> Entry:
    reason = clean_line(adjustment.reason, what="reason", field="reason", limit=REASON_LENGTH)
    adjustment = replace(adjustment, reason=reason)
    with changing(warband, Action.ADJUSTMENT, by=by) as change:
        _totals(change, adjustment)
        _stat(change, adjustment)
        _spells(change, adjustment)
        _items(change, adjustment)
        _health(change, adjustment)
        _attachments(change, adjustment)
        _counter(change, adjustment)
        if not change.lines:
            raise Refusal("That adjustment would change nothing.")
        change.summarise(f"Adjusted {listed(line.text for line in change.lines)}: {reason}")
    return change.entry


def _note(change: Change, adjustment: Adjustment, text: str, **facts: Unpack[Facts]) -> None:
    """An `amount` of 1 or -1 adds or removes a spell, an item, an injury or an absence."""
    gold, xp = (facts["amount"] if facts["part"] == total else 0 for total in ("gold", "xp"))
    facts["reason"] = adjustment.reason
    change.note(text, LineKind.ADJUSTED, gold=gold, xp=xp, **facts)


def _totals(change: Change, adjustment: Adjustment) -> None:
    if gold := check_range(adjustment.gold, -MAX_AMOUNT, MAX_AMOUNT, what="The gold", field="gold"):
        _note(change, adjustment, f"gold by {signed(gold)}", part="gold", amount=gold)
    if xp := check_range(adjustment.xp, -MAX_AMOUNT, MAX_AMOUNT, what="The experience", field="xp"):
        if change.warband.xp_earned + xp < 0:
            raise Refusal(f"Only {plain(change.warband.xp_earned)} experience has been earned.", field="xp")
        _note(change, adjustment, f"experience by {signed(xp)}", part="xp", amount=xp)
    if xp := adjustment.captain_xp:
        if (captain := change.state.captain) is None:
            raise Refusal("The warband has no captain.", field="captain_xp")
        total = check_range(
            captain.xp + xp, 0, MAX_AMOUNT, what="The captain's experience", field="captain_xp"
        )
        change.set(captain, xp=total)
        text = f"{captain.name}'s experience by {signed(xp)}"
        _note(change, adjustment, text, part="captain_xp", amount=xp, figure=captain.number)


def _subject(state: State, adjustment: Adjustment) -> Figure:
    return state.figure(adjustment.figure) if adjustment.figure else state.living_wizard()


def _health(change: Change, adjustment: Adjustment) -> None:
    state = change.state
    if not (adjustment.add_injury or adjustment.remove_injury) and adjustment.misses_next_game is None:
        return
    figure = _subject(state, adjustment)
    injuries = [row.name for row in state.rules.tables.injuries]
    if wanted := fold(respelt(adjustment.remove_injury, injuries)):
        if (injury := next((i for i in state.injuries_of(figure) if fold(i.name) == wanted), None)) is None:
            raise Refusal(f"{figure.name} does not have that injury.", field="remove_injury")
        change.set(injury, cured=True)
        text = f"{figure.name}'s injuries, removing {injury.name}"
        _note(
            change, adjustment, text, part="injury", amount=-1, figure=figure.number, injuries=[injury.name]
        )
    if wanted := fold(respelt(adjustment.add_injury, injuries)):
        row = next((row for row in state.rules.tables.injuries if fold(row.name) == wanted), None)
        if row is None:
            raise Refusal(f"There is no injury called {quoted(adjustment.add_injury)}.", field="add_injury")
        has_it = any(injury.name == row.name for injury in state.injuries_of(figure))
        if row.name in spent_injuries(state, figure) or (has_it and row.twice.fatal):
            raise Refusal(f"{figure.name} cannot live with {row.name} again.", field="add_injury")
        change.add(Injury(figure=figure, name=row.name, game=change.game))
        text = f"{figure.name}'s injuries, adding {row.name}"
        _note(change, adjustment, text, part="injury", amount=1, figure=figure.number, injuries=[row.name])
    misses = adjustment.misses_next_game
    if misses is not None and misses != (figure.misses_game == state.next_game):
        change.set(figure, misses_game=state.next_game if misses else None)
        text = f"{figure.name} to {'miss' if misses else 'play'} game {state.next_game}"
        _note(
            change,
            adjustment,
            text,
            part="absence",
            amount=1 if misses else -1,
            figure=figure.number,
            for_game=state.next_game,
        )


def _stat(change: Change, adjustment: Adjustment) -> None:
    if not (adjustment.stat or adjustment.stat_by):
        return
    state, stat, amount = change.state, Stat.named(adjustment.stat), adjustment.stat_by
    if not amount:
        raise Refusal(f"Say by how much {stat.label} changes.", field="stat_by")
    figure = _subject(state, adjustment)
    before = int(levelled(state, figure)[stat])
    lowest = 1 if stat in (Stat.MOVE, Stat.ARMOUR, Stat.HEALTH) else -MAX_STAT
    check_range(before + amount, lowest, MAX_STAT, what=f"The new {stat.label}", field="stat_by")
    add_advance(change, figure=figure, stat=stat, amount=amount, reason=adjustment.reason)
    if state.apprentice and levelled(state, state.apprentice)[stat] < lowest:
        raise Refusal(
            f"That would take the apprentice's {stat.label} below {plain(lowest)}.", field="stat_by"
        )
    text = f"{figure.name}'s {stat.label} from {stat.written(before)} to {stat.written(before + amount)}"
    _note(change, adjustment, text, part="stat", amount=amount, figure=figure.number, stat=stat.value)


def _spells(change: Change, adjustment: Adjustment) -> None:
    state = change.state
    if adjustment.remove_spell:
        known = find_known_spell(state, adjustment.remove_spell)
        change.set(known, forgotten=True)
        _note(change, adjustment, f"spells, removing {known.name}", part="spell", amount=-1, spell=known.name)
    if adjustment.add_spell:
        known = add_spell(change, state.catalogue.spells.find(adjustment.add_spell, field="add_spell"))
        _note(change, adjustment, f"spells, adding {known.name}", part="spell", amount=1, spell=known.name)
    if adjustment.spell or adjustment.spell_by:
        known, amount = find_known_spell(state, adjustment.spell), adjustment.spell_by
        if not amount:
            raise Refusal(f"Say by how much {known.name} changes.", field="spell_by")
        before = casting_number(state, known)
        check_range(before + amount, 1, MAX_CASTING_NUMBER, what="The new casting number", field="spell_by")
        add_advance(change, spell=known, amount=amount, reason=adjustment.reason)
        text = f"{known.name} from {before} to {before + amount}"
        _note(change, adjustment, text, part="casting_number", amount=amount, spell=known.name)


def _items(change: Change, adjustment: Adjustment) -> None:
    catalogue = change.state.catalogue
    if adjustment.remove_item:
        item = change.state.possession(adjustment.remove_item)
        change.set(item, gone="removed")
        _note(change, adjustment, f"items, removing {item.name}", part="item", amount=-1, item=item.name)
    if adjustment.add_item:
        kind, spell = catalogue.find_item(adjustment.add_item, adjustment.item_spell, field="add_item")
        item = add_item(change, kind, spell)
        _note(change, adjustment, f"items, adding {item.name}", part="item", amount=1, item=item.name)


def _attachments(change: Change, adjustment: Adjustment) -> None:
    state, changed = change.state, list[tuple[Item, int]]()
    if wanted := fold(adjustment.remove_attachment):
        figures = [state.figure(adjustment.figure)] if adjustment.figure else state.figures
        borne = (each for figure in figures for each in state.attached_to(figure))
        if (gone := next((each for each in borne if wanted in (each.pk.hex, fold(each.name))), None)) is None:
            raise Refusal("That figure has no such lasting effect.", field="remove_attachment")
        change.set(gone, gone="removed")
        changed.append((gone, -1))
    if adjustment.add_attachment:
        changed.append((_attach_listed(change, adjustment), 1))
    if adjustment.own_attachment or adjustment.summary or any(adjustment.mods.values()):
        changed.append((_attach_own(change, adjustment), 1))
    for each, amount in changed:
        figure = state.figure(each.carrier_id)
        text = f"{figure.name}, {'adding' if amount > 0 else 'removing'} {each.name}"
        _note(
            change, adjustment, text, part="attachment", amount=amount, figure=figure.number, item=each.name
        )


def _attach_listed(change: Change, adjustment: Adjustment) -> Item:
    state, figure = change.state, _subject(change.state, adjustment)
    kind = state.catalogue.attachments.find(adjustment.add_attachment, field="add_attachment")
    alike = [
        each for each in state.catalogue.attachments if fold(each.name) == fold(adjustment.add_attachment)
    ]
    if alike[1:] and adjustment.add_attachment != kind.key:
        raise Refusal(
            f"Say which: {listed((quoted(each.full_name) for each in alike), 'or')}.", field="add_attachment"
        )
    if kind.kind not in ATTACHED:
        raise Refusal(f"{kind.name} is counted for the whole warband.", field="add_attachment")
    if (kind.kind == ItemKind.STATUS or kind.effects.spell) and figure != state.wizard:
        raise Refusal(f"{kind.name} is only for the wizard.", field="add_attachment")
    if is_duplicate(state, kind, figure):
        raise Refusal(f"{figure.name} already has {kind.name}.", field="add_attachment")
    return attach(change, kind, figure)


def _attach_own(change: Change, adjustment: Adjustment) -> Item:
    name = clean_line(adjustment.own_attachment, what="effect's name", field="own_attachment")
    mods = {
        Stat.named(stat): check_range(amount, -MAX_MOD, MAX_MOD, what="A change to a stat", field="mods")
        for stat, amount in adjustment.mods.items()
        if amount
    }
    summary = describe_mods(mods)
    if adjustment.summary.strip():
        summary = clean_line(adjustment.summary, what="description", field="summary", limit=REASON_LENGTH)
    traits, figure = stored_traits(ItemTraits(mods=mods)), _subject(change.state, adjustment)
    return add_unlisted(change, ItemKind.ATTACHMENT, name, summary=summary, traits=traits, carrier=figure)


def _counter(change: Change, adjustment: Adjustment) -> None:
    if not (adjustment.counter or adjustment.counter_by):
        return
    name = counter_named(change.state, clean_line(adjustment.counter, what="counter's name", field="counter"))
    if not (amount := adjustment.counter_by):
        raise Refusal(f"Say by how much {name} changes.", field="counter_by")
    check_range(
        change.state.counters[name] + amount,
        0,
        MAX_POINTS,
        what=f"The new total of {name}",
        field="counter_by",
    )
    count(change, name, amount)
    _note(change, adjustment, f"{name} by {signed(amount)}", part="counter", amount=amount, item=name)
