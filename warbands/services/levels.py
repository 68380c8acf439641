"""Spending experience on levels."""

from typing import Any, Unpack

from common.refusals import Refusal
from common.text import fold
from common.users import User
from warbands.models import Action, Advance, Entry, Role, Warband
from warbands.roster._lost_levels import owes_advances
from warbands.roster.levels import LevelChoices
from warbands.roster.spells import casting_number
from warbands.rules.levels import Choice
from warbands.rules.lines import Facts, LineKind
from warbands.rules.stats import Stat
from warbands.services.journal import Change, changing
from warbands.services.possessions import add_spell, find_known_spell


def add_advance(change: Change, **fields: Any) -> Advance:
    return change.add(Advance(number=len(change.state.advances) + 1, after_game=change.game, **fields))


def _spend(change: Change, choices: LevelChoices, choice: Choice, text: str, **facts: Unpack[Facts]) -> str:
    """Returns the reason, if any, that this level is outside the limits after each game."""
    overruled = change.require(choice.closed)
    change.require(choices.short_of_experience)
    was_catching_up = bool(change.warband.catch_up_levels)
    take_level(change, text, **facts)
    return overruled or "catching up" * was_catching_up


def take_level(change: Change, text: str, **facts: Unpack[Facts]) -> None:
    state, warband = change.state, change.warband
    change.require(owes_advances(state))
    facts |= Facts(figure=state.living_wizard().number, role=Role.WIZARD.value, level=warband.level + 1)
    change.note(f"Level {warband.level + 1}: {text}", LineKind.LEVEL, **facts)
    change.entry.xp_spent += change.rules.xp_per_level
    change.gain_levels(1)
    if warband.catch_up_levels:
        change.set(warband, catch_up_levels=warband.catch_up_levels - 1)


def spend_level(
    *,
    warband: Warband,
    stat: str | None = None,
    improve: str | None = None,
    learn: str | None = None,
    by: User,
) -> Entry:
    match stat, improve, learn:
        case str(), None, None:
            return raise_stat(warband=warband, stat=stat, by=by)
        case None, str(), None:
            return improve_spell(warband=warband, spell=improve, by=by)
        case None, None, str():
            return learn_spell(warband=warband, spell=learn, by=by)
    raise Refusal("A level buys exactly one thing: a stat, a spell to improve, or a spell to learn.")


def raise_stat(*, warband: Warband, stat: str, by: User) -> Entry:
    with changing(warband, Action.LEVEL, by=by) as change:
        choices, chosen = LevelChoices(change.state), Stat.named(stat)
        choice = choices.raising(chosen)
        reason = _spend(change, choices, choice, f"{choice.name} {choice.effect}", stat=chosen.value)
        add_advance(change, figure=choices.wizard, stat=chosen, amount=1, reason=reason)
    return change.entry


def improve_spell(*, warband: Warband, spell: str, by: User) -> Entry:
    with changing(warband, Action.LEVEL, by=by) as change:
        choices, known = LevelChoices(change.state), find_known_spell(change.state, spell)
        choice = choices.improving(known)
        reason = _spend(change, choices, choice, f"{choice.name} {choice.effect}", spell=known.name)
        if casting_number(change.state, known) <= 1:
            raise Refusal(f"{known.name} is cast on any roll already.")
        add_advance(change, spell=known, amount=-1, reason=reason)
    return change.entry


def learn_spell(*, warband: Warband, spell: str, by: User) -> Entry:
    with changing(warband, Action.LEVEL, by=by) as change:
        choices = LevelChoices(change.state)
        # The grimoire's own spell comes first: it can be learned even if the catalogue has retired it.
        owned = {fold(other.name): other for other in choices.grimoire_spells()}
        chosen = owned.get(fold(spell)) or change.state.catalogue.spells.find(spell)
        choice = choices.learning(chosen)
        _spend(
            change,
            choices,
            choice,
            f"learned {choice.name}, {choice.effect}",
            spell=chosen.name,
            learned=True,
        )
        add_spell(change, change.state.catalogue.amended(chosen), learned_after_game=change.game)
        if change.rules.learning_uses_grimoire and (grimoire := choices.grimoire_of(chosen)):
            change.set(grimoire, gone="learned")
            change.note(
                f"{grimoire.name} is used up", LineKind.USED, item=grimoire.name, count=1, spell=chosen.name
            )
    return change.entry
