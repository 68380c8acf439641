"""Survival rolls and what follows from them."""

from collections.abc import Sequence
from typing import Unpack

from common.dice import Dice, Throw
from common.refusals import Refusal
from common.text import listed
from warbands.models import Departure, Figure, Injury, Item, Role
from warbands.roster._tags import is_beyond_revival
from warbands.roster.figures import injury_lines
from warbands.roster.figures import spent_injuries as spent_injuries
from warbands.roster.kit import kit_of
from warbands.roster.prices import wound_fee
from warbands.rules.lines import Facts, LineKind
from warbands.rules.survival import (
    FATE_NAMES,
    Hook,
    Survival,
    caster_survival,
    possible_results,
    soldier_survival,
    survival_without_a_roll,
)
from warbands.rules.tables import Fate
from warbands.services._outcomes import stated_survival
from warbands.services._survival_hooks import SurvivalHooks
from warbands.services.figures import strike_off
from warbands.services.journal import Change
from warbands.services.possessions import lose_items, return_to_vault
from warbands.services.remedies import bring_back
from warbands.state import State

PAY_FEE = "pay_fee"
REVIVE = "revive"


def survival_dice(figure: Figure) -> str:
    return f"survival-{figure.number}"


def roll_survival(change: Change, figure: Figure, throw: Throw, hooks: SurvivalHooks | None = None) -> None:
    """`hooks` are shared by all of a game's rolls."""
    if figure.role == Role.SUMMONED:
        return
    hooks = hooks or SurvivalHooks(change)
    dice = change.dice(survival_dice(figure), throw)
    if throw.outcome:
        survival = _without_a_roll(change, figure, dice, throw, hooks.on(figure))
    else:
        survival = _roll(change, figure, dice, hooks.on(figure))
    hooks.settle(figure, survival, dice)
    saviour = None
    if survival.injury:
        _injure(change, figure, survival.injury.name, dice)
        saviour = hooks.against_death(figure, dice) if figure.departure else None
    elif survival.fate is Fate.DEAD:
        strike_off(change, figure, Departure.DIED)
        saviour = hooks.against_death(figure, dice)
        text = f"{figure} would be dead, but for {saviour.name}" if saviour else f"{figure} is dead"
        _note_fate(change, text, figure, Fate.DEAD, dice)
    elif survival.fate is Fate.BADLY_WOUNDED:
        _wound(change, figure, dice)
    elif survival.fate is Fate.CLOSE_CALL:
        _close_call(change, figure, dice, hooks.save_items(figure, dice))
    else:
        _note_fate(change, f"{figure} makes a full recovery", figure, Fate.RECOVERED, dice)
    if saviour:
        hooks.cheat_death(figure, saviour, dice)
    if figure.departure == Departure.DIED:
        _offer_revival(change, figure, dice)
    if _loses_items(change, figure):
        hooks.save_items(figure, dice)


def _roll(change: Change, figure: Figure, dice: Dice, hooks: Sequence[Hook]) -> Survival:
    rules = change.rules
    spent = spent_injuries(change.state, figure) if figure.is_leader or hooks else ()
    if figure.is_leader:
        return caster_survival(rules, dice, spent=spent, is_wizard=figure.role == Role.WIZARD, hooks=hooks)
    if figure.called_with and not rules.creatures_roll_survival:
        return Survival(Fate.DEAD)
    return soldier_survival(rules, dice, spent=spent, hooks=hooks)


def results_for(state: State, figure: Figure, hooks: Sequence[Hook]) -> list[str]:
    """The outcomes that may be entered for this figure."""
    if figure.called_with and not figure.is_leader and not state.rules.creatures_roll_survival:
        return [FATE_NAMES[Fate.DEAD]]
    return possible_results(
        state.rules,
        is_leader=figure.is_leader,
        is_wizard=figure.role == Role.WIZARD,
        spent=spent_injuries(state, figure),
        hooks=hooks,
    )


def _without_a_roll(
    change: Change, figure: Figure, dice: Dice, throw: Throw, hooks: Sequence[Hook]
) -> Survival:
    stated = stated_survival(change, dice.name, throw)
    name, possible = change.outcomes[dice.name].words, results_for(change.state, figure, hooks)
    if name not in possible:
        raise Refusal(
            f"{name} is not possible for {figure.name}. Choose {listed(possible, 'or')}.", field=dice.name
        )
    return survival_without_a_roll(
        change.rules,
        dice,
        stated,
        is_leader=figure.is_leader,
        is_wizard=figure.role == Role.WIZARD,
        spent=spent_injuries(change.state, figure),
        hooks=hooks,
    )


def recover_without_a_roll(change: Change, figure: Figure, throw: Throw | None = None) -> None:
    name = survival_dice(figure)
    if throw and throw.outcome and stated_survival(change, name, throw).fate is not Fate.RECOVERED:
        raise Refusal(f"Nobody rolls for survival in this scenario, so {figure.name} recovers.", field=name)
    if figure.role != Role.SUMMONED:
        text = f"{figure} recovers, as nobody rolls for survival in this scenario"
        _note_fate(change, text, figure, Fate.RECOVERED, change.dice(name, Throw()))


def _loses_items(change: Change, figure: Figure) -> bool:
    rules = change.rules
    loses = rules.dead_casters_lose_items if figure.is_leader else rules.dead_soldiers_lose_items
    return loses and figure.departure == Departure.DIED


def revives(item: Item) -> bool:
    return item.effects.use == "revive"


def _offer_revival(change: Change, figure: Figure, dice: Dice) -> None:
    """Here, or it could be lost with whoever carried it."""
    elixirs = filter(revives, change.state.items)
    elixir = min(elixirs, key=lambda item: (item.carrier_id != figure.pk, not item.carrier_id), default=None)
    if (
        elixir
        and not is_beyond_revival(change.state, figure)
        and dice.ask(REVIVE, f"Use the {elixir.name}, and {figure.name} lives again")
    ):
        bring_back(change, figure)
        text = f"Used {lose_items(change, [elixir], 'used')}: {figure} lives again"
        facts = Facts(item=elixir.name, count=1, effect="revived", target=figure.number)
        change.note(text, LineKind.USED, dice=Dice("", Throw(), name=dice.name), **facts)


def _note_fate(
    change: Change,
    text: str,
    figure: Figure,
    fate: Fate,
    dice: Dice,
    /,
    *,
    fee: int = 0,
    **facts: Unpack[Facts],
) -> None:
    facts |= Facts(figure=figure.number, role=str(figure.role), fate=fate.value)
    change.note(text, LineKind.SURVIVAL, gold=-fee, dice=dice, **facts)


def _injure(change: Change, figure: Figure, name: str, dice: Dice) -> None:
    change.add(Injury(figure=figure, name=name, game=change.game))
    line = next(line for line in injury_lines(change.state, figure) if line.name == name)
    text = f"{figure} is injured for good: {line.title} ({line.effect})"
    if line.harm.fatal:
        strike_off(change, figure, Departure.DIED)
        _note_fate(change, f"{text}, which counts as death", figure, Fate.DEAD, dice, injuries=[name])
    elif change.rules.injury_misses_a_game:
        missed = change.game + 1
        change.set(figure, misses_game=missed)
        text = f"{text}, and misses game {missed}"
        _note_fate(change, text, figure, Fate.INJURED, dice, injuries=[name], misses_game=missed)
    else:
        _note_fate(change, text, figure, Fate.INJURED, dice, injuries=[name])


def _wound(change: Change, figure: Figure, dice: Dice) -> None:
    wounded, fee = f"{figure} is Badly Wounded", wound_fee(change.state)
    healer = next((held for held in change.state.working if held.effects.heals_wizard), None)
    on_credit = fee > max(change.purse, 0)
    may_pay = figure.is_leader and (change.rules.fee_may_cause_debt or not on_credit)
    if healer and figure.role == Role.WIZARD:
        text = f"{wounded}, and is healed by the {healer.name}"
        _note_fate(change, text, figure, Fate.BADLY_WOUNDED, dice, item=healer.name)
    elif may_pay and dice.ask(
        PAY_FEE, f"Pay {fee} gc{', going into debt,' if on_credit else ''} to play the next game"
    ):
        text = f"{wounded}, and pays to be fit for the next game"
        _note_fate(change, text, figure, Fate.BADLY_WOUNDED, dice, fee=fee)
    else:
        change.set(figure, misses_game=change.game + 1)
        text = f"{wounded}, and misses game {change.game + 1}"
        _note_fate(change, text, figure, Fate.BADLY_WOUNDED, dice, misses_game=change.game + 1)


def _close_call(change: Change, figure: Figure, dice: Dice, saved: Sequence[Item]) -> None:
    carried = [item for item in change.state.carried_by(figure) if item not in saved]
    kept = kit_of(change.state, figure).gear_after_close_call()
    lost = [item.name for item in carried] + [name for name in figure.gear_list if name not in kept]
    lose_items(change, carried, "lost")
    change.set(figure, gear=", ".join(kept))
    text = f"{figure} has a Close Call, and loses {listed(lost) or 'nothing'}"
    _note_fate(change, text, figure, Fate.CLOSE_CALL, dice, items=lost)


def strip_the_dead(change: Change) -> None:
    """Left until after the spells, so that one who is brought back at once keeps what they carried."""
    for figure in change.state.everyone:
        if figure.departure and (carried := change.state.carried_by(figure)):
            facts = Facts(figure=figure.number, items=[item.name for item in carried])
            if _loses_items(change, figure):
                lost = lose_items(change, carried, "lost")
                change.note(f"Lost with {figure.name}: {lost}", LineKind.LOST, **facts)
            else:
                returned = return_to_vault(change, carried)
                change.note(f"Back in the vault from {figure.name}: {returned}", LineKind.RETURNED, **facts)
