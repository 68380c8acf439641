"""How a warband from elsewhere breaks a campaign's rules. It is let in, and the organiser decides."""

from collections.abc import Iterator

from campaigns.models import Campaign
from campaigns.season.games import reports_in
from common.numbers import plain, signed
from common.text import counted, listed
from warbands.models import Action, Entry, Warband
from warbands.roster._starting import rules_at_start
from warbands.roster.figures import levelled
from warbands.roster.kit import kit_of
from warbands.roster.places import roster_places
from warbands.roster.spells import casting_number, neutral_picks
from warbands.rules._options import options_on
from warbands.rules.lines import LineKind
from warbands.rules.picks import neutral_range
from warbands.rules.rulebook import Rules
from warbands.services.founding import starting_gold_of
from warbands.state import State

MOST_FLAGS = 500
_MOST_CHANGES = 20
_MOST_LINES = 6
# These change nothing at the table.
_HARMLESS_ACTIONS = (Action.MEMBERSHIP, Action.ARCHIVE, Action.RULES)
_HARMLESS_FIELDS = {"name", "notes", "order", "photo_id"}


def changes_since(warband: Warband, position: int, campaign: Campaign) -> list[str]:
    """What a warband has done, and not undone, since its journal was at a position."""
    its_own_games = reports_in(campaign).filter(warband=warband).values("number")
    entries = (
        warband.entries.standing()
        .filter(position__gt=position)
        .exclude(action__in=_HARMLESS_ACTIONS)
        .exclude(undoes__position__gt=position)
        .exclude(action=Action.CORRECTION, game__in=its_own_games)  # which its organiser reinstated
    )
    changes = [_as_a_flag(entry) for entry in entries if _matters(entry)]
    if more := len(changes[_MOST_CHANGES:]):
        return [*changes[:_MOST_CHANGES], f"Its journal has {counted(more, 'more change')} since it left."]
    return changes


def _matters(entry: Entry) -> bool:
    touched = {name for taken in entry.changes for name in taken["after"] or taken["before"] or ()}
    return bool(entry.gold or entry.xp or entry.games or entry.levels or touched - _HARMLESS_FIELDS)


def _as_a_flag(entry: Entry) -> str:
    if entry.action == Action.ADJUSTMENT:  # its summary says it all
        return f"Since it left: {entry.summary.rstrip('.')}."
    lines = [] if entry.games else entry.further_lines[:_MOST_LINES]
    amounts = [f"{signed(n)} {unit}" for n, unit in ((entry.gold, "gc"), (entry.xp, "experience")) if n]
    details = "; ".join([*(line.text.rstrip(".") for line in lines), *amounts])
    return f"Since it left: {entry.summary.rstrip('.')}{f' ({details})' if details else ''}."


def flags_for(warband: Warband, *, own_rules: Rules, xp: int, games: int) -> list[str]:
    """For a warband that has just taken the campaign's rules, with `xp` and `games` from outside it."""
    state = State(warband)
    return [*_history(state, own_rules, xp, games), *_limits(state), *_content(state)]


def _history(state: State, own_rules: Rules, xp: int, games: int) -> Iterator[str]:
    if xp > 0:
        yield f"It brings {plain(xp)} experience from outside the campaign."
    elif games > 0:
        yield f"It has played {counted(games, 'game')} outside the campaign."
    entries = Entry.objects.standing().filter(warband=state.warband)
    if made := entries.filter(
        action__in=(Action.ADJUSTMENT, Action.CORRECTION), by=state.warband.owner
    ).count():
        yield f"Its owner has made {counted(made, 'adjustment')}."
    arrivals = [entry.lines for entry in entries.filter(action=Action.IMPORT).defer("changes")]
    copied = [line for lines in arrivals for line in lines if line.kind == LineKind.COPIED]
    if copied:
        yield f"It is a copy of {copied[-1].facts['name']}. Each copy rolls its own dice."
    if len(arrivals) > len(copied):
        yield "It was typed in or imported, so the site has not seen all of its history."
    granted, due = starting_gold_of(state.warband), rules_at_start(state).starting_gold
    if granted > due:
        yield f"It started with {plain(granted)} gc, not {plain(due)}."
    # A book counts only for what the warband has from it.
    if own_rules.has_house_rules:
        yield "It has played under house rules of its own."
    if others := [
        f"“{option.name}”" for option in options_on(own_rules) if option not in options_on(state.rules)
    ]:
        yield f"It has played with {listed(others)}, which the campaign does not use."


def _limits(state: State) -> Iterator[str]:
    rules = rules_at_start(state)
    if excess := roster_places(state).excess:
        yield f"It has more than {excess}."
    neutral = len(neutral_picks(state))
    if not rules.min_neutral_spells <= neutral <= rules.max_neutral_spells:
        yield f"It started with {counted(neutral, 'neutral spell')}, not {neutral_range(rules)}."
    stats = levelled(state, state.latest_wizard)
    for stat, cap in rules.stat_caps.items():
        if stats[stat] > cap:
            yield f"Its wizard's {stat.label} is over the cap of {stat.written(cap)}."
    for spell in state.spells:
        if casting_number(state, spell) < rules.min_casting_number:
            yield f"{spell.name} is cast on less than {rules.min_casting_number}."
    for figure in state.figures:
        yield from kit_of(state, figure).problems()


def _content(state: State) -> Iterator[str]:
    attached = [item for figure in state.figures for item in state.attached_to(figure)]
    owned = (state.figures, state.spells, state.items, state.holdings, attached)
    sources = [row.source for rows in owned for row in rows]
    sources += [item.spell for item in state.items]
    ours = (None, state.warband.revision.library_id)
    foreign = {
        source.name
        for source in sources
        if source and (source.library_id not in ours or source.book not in ("", *state.rules.books))
    }
    if state.warband.school.book not in ("", *state.rules.books):
        foreign.add(f"the {state.warband.school.name} school")
    if state.captain and not state.rules.has_captains:
        foreign.add("a captain")
    if foreign:
        yield f"It has {listed(sorted(foreign))}, which the campaign does not use."
