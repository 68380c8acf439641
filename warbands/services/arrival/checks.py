"""What the rules could not have produced, in a warband that has just been described."""

from collections.abc import Iterator

from common.catalogue import key_of
from common.numbers import plain
from common.text import counted
from warbands.models import Entry, Figure, ItemKind
from warbands.roster._starting import is_playable, rules_at_start
from warbands.roster.figures import levelled
from warbands.roster.kit import kit_of
from warbands.roster.places import roster_places
from warbands.roster.spells import casting_number
from warbands.rules.kit import UNARMED
from warbands.rules.stats import Stat
from warbands.state import State


def oddities(state: State, entry: Entry) -> Iterator[str]:
    """`entry` holds the totals, which are not booked yet."""
    yield from _totals(state, entry)
    yield from _wizard(state, entry.levels)
    if captain := state.captain:
        yield from _captain(state, captain)
    if excess := roster_places(state).excess:
        yield f"The warband has more than {excess}."
    for figure in state.figures:
        kit = kit_of(state, figure)
        yield from kit.problems()
        if ("unarmed", UNARMED) in kit.effects():
            yield f"{figure.name} has no weapon for a fight, and so counts as unarmed."
    if not state.base and any(held.kind == ItemKind.RESOURCE for held in state.holdings):
        yield "The warband has resources, but no base to keep them in."


def _totals(state: State, entry: Entry) -> Iterator[str]:
    rules = state.rules
    if entry.gold < 0:
        yield f"The warband is {plain(-entry.gold)} gc in debt."
    # A status that makes levels dearer may have come at any of them.
    cost, before = (entry.levels * each.xp_per_level for each in (rules, state.warband.rules))
    if not min(cost, before) <= entry.xp_spent <= max(cost, before):
        yield f"Level {entry.levels} costs {plain(cost)} experience, and {plain(entry.xp_spent)} is spent."
    cap, gained = rules.xp_cap_per_game, entry.xp - rules.starting_xp
    if gained > 0 and (not entry.games or (cap is not None and gained > cap * entry.games)):
        yield f"{plain(entry.xp)} experience is more than {counted(entry.games, 'game')} can give."


def _wizard(state: State, level: int) -> Iterator[str]:
    rules, wizard = state.rules, state.living_wizard()
    bought = sum(spell.learned_after_game is not None for spell in state.spells)
    caps = {**state.warband.rules.stat_caps, **rules.stat_caps}  # a stat may have risen before it was closed
    for stat in Stat:
        start = wizard.profile[stat]
        value = start + sum(a.amount for a in state.advances if a.figure_id == wizard.pk and a.stat == stat)
        has, cap = f"{wizard.name} has {stat.label} {stat.written(value)}", max(start, caps.get(stat, start))
        if value < start:
            yield f"{has}, below the {stat.written(start)} that a wizard starts with."
        elif value > cap:
            yield f"{has}, above the {stat.written(cap)} that levels can reach."
        if stat in caps:
            bought += max(0, int(value) - start)
    for spell in state.spells:
        if (number := casting_number(state, spell)) < rules.min_casting_number:
            yield f"{spell.name} is cast on {number}, and the easiest allowed is {rules.min_casting_number}."
    bought += sum(-advance.amount for advance in state.advances if advance.spell_id and advance.amount < 0)
    bought += _levels_on_attachments(state, wizard)
    if not is_playable(state.warband.school):
        yield f"No wizard starts in the {state.warband.school.name} school."
    if bought != level:
        yield f"The stats and spells take {counted(bought, 'level')}, and {wizard.name} is level {level}."
    start_rules = rules_at_start(state)
    fewest = (
        start_rules.own_school_spells + len(state.warband.school.aligned) + start_rules.min_neutral_spells
    )
    if (picks := sum(spell.learned_after_game is None for spell in state.spells)) < fewest:
        yield f"The spells fill only {picks} of a new wizard's {fewest} picks."


def _levels_on_attachments(state: State, wizard: Figure) -> int:
    """Flourishes, and whatever else a rite gives in place of a level's advance."""
    if not (attached := state.attached_to(wizard)):
        return 0
    rites = (rite.effects for rite in state.catalogue.rites.everywhere)
    paid_for = {key_of(name) for rite in rites if rite.cost.level for name in rite.success.attach}
    return sum(bool(each.spell_id) or each.source_key in paid_for for each in attached)


def _captain(state: State, captain: Figure) -> Iterator[str]:
    rules, book = state.rules, state.rules.captain
    if captain.level > rules.captain_max_level:
        yield f"{captain.name} is level {captain.level}, and a captain stops at {rules.captain_max_level}."
    if len(captain.tricks) > (most := book.starting_tricks + captain.level):
        yield f"{captain.name} has more than the {counted(most, 'trick')} that level {captain.level} allows."
    for stat, value in levelled(state, captain).items():
        start = book.stats[stat]
        if not start <= value <= start + book.starting_bonuses.get(stat, 0) + book.advances.get(stat, 0):
            yield f"{captain.name} has {stat.label} {stat.written(value)}, which a captain cannot reach."
