"""Lost levels. The books do not say which advance goes with one, so the player chooses."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from common.text import counted
from warbands.models import Item, KnownSpell
from warbands.roster.figures import levelled
from warbands.roster.spells import casting_number, spells_in_order
from warbands.rules.stats import Stat
from warbands.state import State

# A counter: one for each level that is lost, until an advance has gone with it.
ADVANCES_OWED = "Advances to give up"


@dataclass(frozen=True, kw_only=True)
class Forfeit:
    name: str
    effect: str
    stat: Stat | None = None
    worsened: KnownSpell | None = None
    forgotten: KnownSpell | None = None
    attachment: Item | None = None
    closed: str = ""


def owes_advances(state: State) -> str:
    owed = state.counters[ADVANCES_OWED]
    return f"First give up {counted(owed, 'advance')}, for the levels that were lost." if owed else ""


def forfeits(state: State) -> list[Forfeit]:
    """What the wizard could give up, which is nothing unless an advance is owed."""
    if not (state.counters[ADVANCES_OWED] and state.wizard):
        return []
    return list(_forfeits(state)) or [Forfeit(name="Nothing", effect="no advance is left to lose")]


def _forfeits(state: State) -> Iterator[Forfeit]:
    wizard, gains = state.living_wizard(), Counter[object]()
    for advance in state.advances:
        gains[advance.spell_id or (advance.figure_id, advance.stat)] += advance.amount
    for stat, now in levelled(state, wizard).items():
        if gains[wizard.pk, stat.value] > 0:
            yield Forfeit(
                name=stat.label, effect=f"{stat.written(now)} to {stat.written(now - 1)}", stat=stat
            )
    for spell in spells_in_order(state):
        if gains[spell.pk] < 0:
            number = casting_number(state, spell)
            yield Forfeit(name=spell.name, effect=f"{number} to {number + 1}", worsened=spell)
        elif spell.learned_after_game is not None:
            yield Forfeit(name=spell.name, effect="forgotten", forgotten=spell)
    for each in state.attached_to(wizard):
        if each.spell_id:
            yield Forfeit(name=each.name, effect="forgotten", attachment=each)
