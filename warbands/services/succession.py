"""Who leads once the wizard is gone. The warband's row and its earned experience carry on in every case."""

from collections.abc import Sequence

from common.refusals import Refusal
from common.text import listed
from common.users import User
from warbands.models import Action, Departure, Entry, Figure, Item, Role, Variant, Warband
from warbands.roster._lost_levels import ADVANCES_OWED
from warbands.roster.figures import levelled
from warbands.rules.lines import LineKind
from warbands.rules.stats import Stat
from warbands.services._attaching import count
from warbands.services.figures import strike_off
from warbands.services.founding import give_school_statuses, give_starting_kit, start_wizard, starting_school
from warbands.services.journal import Change, changing
from warbands.services.levels import add_advance
from warbands.services.possessions import lose_items
from warbands.state import State

_COPIED = ("source_id", "source_key", "name", "kind", "summary", "traits")


def cannot_succeed(state: State) -> str:
    return f"{state.wizard.name} still leads the warband." if state.wizard else ""


def cannot_promote(state: State) -> str:
    needed, level = state.rules.promotion_min_level, state.warband.level
    if state.apprentice is None:
        return "There is no apprentice to promote."
    if level < needed:
        return f"An apprentice takes over only from a wizard of level {needed} or more. Yours was {level}."
    return cannot_succeed(state)


def cannot_inherit(state: State) -> str:
    if state.rules.wizard_death != "heir":
        return "A new wizard inherits the warband only where the house rules allow it."
    return cannot_succeed(state)


def level_after_promotion(state: State) -> int:
    return max(0, state.warband.level - state.rules.promotion_level_loss)


def promote_apprentice(*, warband: Warband, by: User) -> Entry:
    with changing(warband, Action.SUCCESSION, by=by) as change:
        state, rules = change.state, change.rules
        if reason := cannot_promote(state):
            raise Refusal(reason)
        heir = state.apprentice
        assert heir
        # The heir's own adjustments stay as they are, so they are left out of the new profile.
        profile = {
            stat: int(value) + heir.profile.get(stat, 0)
            for stat, value in levelled(state, state.latest_wizard).items()
        }
        profile[Stat.HEALTH] = max(1, profile[Stat.HEALTH])
        _hand_on(change, state.left_by_the_wizard, heir)
        change.set(heir, role=Role.WIZARD, type_name=change.warband.school.name, profile=profile)
        give_school_statuses(change, heir)
        if rules.promotion_casting_penalty:
            for spell in state.spells:
                add_advance(change, spell=spell, amount=rules.promotion_casting_penalty, reason="promotion")
        level = level_after_promotion(state)
        change.entry.levels = level - change.warband.level
        change.entry.xp_spent = 0 if rules.promotion_keeps_experience else change.warband.xp_banked
        change.note(
            f"{heir.name} takes over as a level {level} wizard",
            LineKind.PROMOTED,
            figure=heir.number,
            level=level,
        )
    return change.entry


def replace_wizard(
    *, warband: Warband, wizard: str, school: str, spells: Sequence[str], inherit: bool = False, by: User
) -> Entry:
    """A new level 0 wizard, who starts afresh or, with `inherit`, keeps all that the warband has."""
    with changing(warband, Action.SUCCESSION, by=by) as change:
        state = change.state
        if reason := cannot_inherit(state) if inherit else cannot_succeed(state):
            raise Refusal(reason)
        for spell in state.spells:
            change.set(spell, forgotten=True)
        for figure in state.preserved:
            change.set(figure, preserved_until=None)
        change.gain_levels(-change.warband.level)
        change.entry.xp_spent = change.warband.xp_banked
        change.set(change.warband, school=starting_school(state.catalogue, school))
        count(change, ADVANCES_OWED, -state.counters[ADVANCES_OWED])  # they were the last wizard's
        heirlooms = state.left_by_the_wizard if inherit else []
        if not inherit:
            _disband(change)
            give_starting_kit(change)
        successor = start_wizard(change, name=wizard, spells=spells)
        _hand_on(change, heirlooms, successor)
        if state.apprentice and state.suspended("apprentice"):
            raise Refusal(
                f"A wizard of that school has no apprentice. Dismiss {state.apprentice.name} first.",
                field="school",
            )
        change.entry.summary = f"{successor} {'inherits the warband' if inherit else 'starts afresh'}"
        change.entry.variant = Variant.HEIR if inherit else Variant.FRESH_START
    return change.entry


def _hand_on(change: Change, attachments: Sequence[Item], heir: Figure) -> None:
    """As copies, since undo removes a new heir before it could move anything back."""
    for attachment in attachments:
        fields = {name: getattr(attachment, name) for name in _COPIED}
        change.add(Item(carrier=heir, gained_after_game=change.game, **fields))


def _disband(change: Change) -> None:
    state = change.state
    # Or one who was only separated from the old warband could be welcomed into the new.
    for figure in (figure for figure in state.everyone if figure.departure == Departure.LEFT):
        lose_items(change, state.attached_to(figure), "left behind")
    if leavers := state.figures:
        text = f"{listed(figure.name for figure in leavers)} went their own ways"
        change.note(text, LineKind.DISBANDED, figures=[figure.number for figure in leavers])
    for figure in leavers:
        strike_off(change, figure, Departure.LEFT)
    for treasure in state.open_treasure:
        change.set(treasure, rolled=True)
    for offer in state.market_offers:
        change.set(offer, taken=True)
    lose_items(change, state.counter_rows, "left behind")
    owned = state.items + state.holdings
    lost = lose_items(change, owned, "left behind")
    text = "The old treasury is left behind" + (f", with {lost}" if lost else "")
    change.note(text, LineKind.LOST, gold=-change.purse, items=[item.name for item in owned])
