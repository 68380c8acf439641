"""Hiring a captain, and the captain's experience and levels."""

from collections.abc import Sequence

from common._names import respelt
from common.numbers import check_range
from common.refusals import Refusal
from common.text import counted, fold, listed, quoted
from common.users import User
from warbands.models import Action, Entry, Figure, Role, Warband
from warbands.roster.captain import captain_choices
from warbands.roster.places import no_place_for
from warbands.rules.experience import MAX_TALLY
from warbands.rules.lines import Facts, LineKind
from warbands.rules.stats import Stat
from warbands.rules.traits import SoldierTraits, stored_traits
from warbands.services.figures import add_figure
from warbands.services.journal import Change, changing
from warbands.services.levels import add_advance
from warbands.state import State

_TRAITS = SoldierTraits(captain=True)


def cannot_hire_captain(state: State) -> str:
    if not state.rules.has_captains:
        return f"Captains are from {state.rules.captain.book}, which the house rules have not switched on."
    return state.suspended("hiring") or no_place_for(state, Role.CAPTAIN, _TRAITS)


def hire_captain(*, warband: Warband, bonus: str, tricks: Sequence[str], name: str = "", by: User) -> Entry:
    with changing(warband, Action.ROSTER, by=by) as change:
        if reason := cannot_hire_captain(change.state):
            raise Refusal(reason)
        book, stat = change.rules.captain, Stat.named(bonus)
        if stat not in book.starting_bonuses:
            options = listed((other.label for other in book.starting_bonuses), "or")
            raise Refusal(f"A captain starts with a bonus to {options}.", field="bonus")
        tricks = [respelt(trick, book.tricks) for trick in tricks]
        if unknown := next((trick for trick in tricks if fold(trick) not in map(fold, book.tricks)), None):
            raise Refusal(f"There is no trick called {quoted(unknown)}.", field="tricks")
        chosen = [trick for trick in book.tricks if fold(trick) in map(fold, tricks)]
        if len(chosen) != book.starting_tricks:
            raise Refusal(f"Choose {counted(book.starting_tricks, 'different trick')}.", field="tricks")
        captain = add_figure(
            change,
            name=name,
            role=Role.CAPTAIN,
            type_name="Captain",
            profile=dict(book.stats),
            gear=", ".join(book.free_gear),
            item_slots=book.item_slots,
            traits=stored_traits(_TRAITS),
            tricks=chosen,
            paid=change.rules.captain_price,
        )
        add_advance(
            change, figure=captain, stat=stat, amount=book.starting_bonuses[stat], reason="starting bonus"
        )
        change.pay(
            captain.paid,
            f"Hired {captain}, who knows {listed(chosen)}",
            LineKind.HIRED,
            figure=captain.number,
            role=Role.CAPTAIN.value,
            type=captain.type_name,
            stat=stat.value,
            tricks=chosen,
        )
    return change.entry


def reward_captain(
    change: Change, captain: Figure | None, *, fell: bool, kills: int, caster_kills: int
) -> None:
    """`captain` is the one who played, if any."""
    for count in (kills, caster_kills):
        check_range(count, 0, MAX_TALLY, what="A captain's kills")
    if captain is None:
        if kills or caster_kills:
            raise Refusal("No captain played in this game.")
        return
    rules = change.rules
    earned = rules.captain_xp_game + (0 if fell else rules.captain_xp_standing)
    earned += kills * rules.captain_xp_kill + caster_kills * rules.captain_xp_caster
    if earned and not captain.departure:
        change.set(captain, xp=captain.xp + earned)
        change.note(
            f"{captain} earns {earned} experience of their own",
            LineKind.CAPTAIN_XP,
            figure=captain.number,
            amount=earned,
            kills=kills,
            caster_kills=caster_kills,
        )


def advance_captain(*, warband: Warband, choice: str, by: User) -> Entry:
    """`choice` is a stat or a trick."""
    with changing(warband, Action.LEVEL, by=by) as change:
        if (captain := change.state.captain) is None:
            raise Refusal("The warband has no captain.")
        choices = captain_choices(change.state, captain)
        if (
            chosen := next((option for option in choices if fold(option.name) == fold(choice)), None)
        ) is None:
            raise Refusal(f"A captain's level buys {listed((option.name for option in choices), 'or')}.")
        if chosen.closed:
            raise Refusal(chosen.closed)
        change.set(captain, level=captain.level + 1, xp=captain.xp - change.rules.captain_xp_per_level)
        reaches = f"{captain} reaches level {captain.level}"
        facts = Facts(figure=captain.number, role=Role.CAPTAIN.value, level=captain.level)
        if chosen.name in change.rules.captain.tricks:
            change.set(captain, tricks=[*captain.tricks, chosen.name])
            change.note(
                f"{reaches}: learned {chosen.name}", LineKind.LEVEL, **facts | Facts(tricks=[chosen.name])
            )
        else:
            stat = Stat.named(chosen.name)
            add_advance(change, figure=captain, stat=stat, amount=1)
            change.note(
                f"{reaches}: {chosen.name} {chosen.effect}", LineKind.LEVEL, **facts | Facts(stat=stat.value)
            )
    return change.entry
