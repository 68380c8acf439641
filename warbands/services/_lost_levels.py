"""Giving up the advance that goes with a lost level."""

from common.refusals import Refusal
from common.text import fold, listed
from common.users import User
from warbands.models import Action, Entry, Warband
from warbands.roster._lost_levels import ADVANCES_OWED, forfeits
from warbands.rules.lines import Facts, LineKind
from warbands.services._attaching import count
from warbands.services.journal import changing
from warbands.services.levels import add_advance

_REASON = "lost level"


def give_up_advance(*, warband: Warband, advance: str, by: User) -> Entry:
    with changing(warband, Action.LEVEL, by=by) as change:
        wizard, choices = change.state.living_wizard(), forfeits(change.state)
        if not choices:
            raise Refusal("No advance is owed.")
        if (chosen := next((each for each in choices if fold(each.name) == fold(advance)), None)) is None:
            raise Refusal(f"Give up {listed((each.name for each in choices), 'or')}.", field="advance")
        facts = Facts(figure=wizard.number)
        if chosen.stat:
            add_advance(change, figure=wizard, stat=chosen.stat, amount=-1, reason=_REASON)
            facts["stat"] = chosen.stat.value
        elif chosen.worsened:
            add_advance(change, spell=chosen.worsened, amount=1, reason=_REASON)
            facts["spell"] = chosen.name
        elif chosen.forgotten:
            change.set(chosen.forgotten, forgotten=True)
            facts |= Facts(spell=chosen.name, learned=True)
        elif chosen.attachment:
            change.set(chosen.attachment, gone="lost")
            facts["item"] = chosen.name
        count(change, ADVANCES_OWED, -1)
        change.note(f"For a lost level: {chosen.name}, {chosen.effect}", LineKind.GAVE_UP, **facts)
    return change.entry
