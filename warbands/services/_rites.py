"""Paying for a rite and rolling for it: as a spell's effect, or by itself after a game."""

from collections.abc import Iterator
from functools import partial
from itertools import islice, product

from common.dice import Dice
from warbands.models import Figure, Item
from warbands.roster._rites import (
    Undertaking,
    cannot_undertake,
    counters_for,
    gold_for,
    items_for,
    subjects_of,
    suited,
)
from warbands.rules._rites import Result, Rite
from warbands.rules.lines import Facts, LineKind
from warbands.services._attaching import count
from warbands.services._results import Scene, apply_result
from warbands.services.journal import Change
from warbands.services.options import Option, Outcome
from warbands.state import State

_MOST_OPTIONS = 600


def use_up(change: Change, item: Item) -> str:
    """One of its charges, or all of it with the last."""
    if item.charges:
        change.set(item, charges=item.charges - 1)
    if item.charges or (item.charges == 0 and item.effects.power):
        return f"a charge of {item.name} is used"
    change.set(item, gone="used")
    return f"{item.name} is used up"


def _pay_in_kind(change: Change, plan: Undertaking) -> list[str]:
    state = change.state
    counters, items = counters_for(state, plan), [item for _, item in items_for(state, plan) if item]
    return [count(change, kind, -amount) for kind, amount in counters.items()] + [
        use_up(change, item) for item in items
    ]


def conclude(
    change: Change, plan: Undertaking, name: str, dice: Dice, margin: int, natural: int = 0
) -> Outcome:
    """Pay all but the gold and experience, and carry out what that margin brings."""
    paid = _pay_in_kind(change, plan)
    result = plan.rite.success if margin >= 0 else plan.rite.failure(margin, natural) or Result()
    chosen = plan.chosen if margin >= 0 else ()
    scene = Scene(name=name, dice=dice, subject=plan.subject, item=plan.item, chosen=chosen, times=plan.times)
    happened = apply_result(change, result, scene)
    outcome = Outcome("; ".join(filter(None, [happened, *paid])), **happened.facts)
    outcome.gold, outcome.xp = happened.gold, happened.xp
    return outcome


def attempt(
    change: Change, plan: Undertaking, name: str, dice: Dice, *, needs: int | None, gold: int
) -> None:
    """Roll if there is a roll, and write the rite's line."""
    facts, roll, margin, verdict = Facts(name=name, count=plan.times), 0, 0, ""
    if needs is not None:
        roll = dice.roll(f"Needs {needs}")
        is_fumble = any(failure.natural == roll for failure in plan.rite.failures)
        margin = min(roll - needs, -1) if is_fumble else roll - needs
        facts |= Facts(roll=roll, needs=needs)
        verdict = f"{'passed' if margin >= 0 else 'failed'}, with {roll} against {needs}"
    outcome = conclude(change, plan, name, dice, margin, roll)
    text = f"{name}: {'; '.join(filter(None, [verdict, outcome])) or 'done'}"
    change.note(
        text, LineKind.RITE, gold=outcome.gold - gold, xp=outcome.xp, dice=dice, **facts | outcome.facts
    )


def spell_options(state: State, rite: Rite, spell: str, caster: Figure, last_game: int) -> Iterator[Option]:
    """One for each subject that suits it and each choice. Any that cannot be done says why."""

    def ends(plan: Undertaking, change: Change, margin: int, natural: int = 0) -> Outcome:
        return conclude(change, plan, spell, change.latest_dice, margin, natural)

    subjects = subjects_of(state, rite, last_game=last_game, bearer=caster)
    choices = product(*map(state.catalogue.group, rite.choose))
    for subject, chosen in islice(product(suited(state, rite, subjects), choices), _MOST_OPTIONS):
        plan = Undertaking(rite=rite, subject=subject, chosen=chosen)
        whom = [str(subject)] if rite.subject in ("figure", "fallen") else []
        yield Option(
            ": ".join([*whom, *(kind.name for kind in chosen)]) or rite.name or spell,
            partial(ends, plan),
            "/".join([f"rite-{subject.number}", *(kind.key for kind in chosen)]),
            cannot_undertake(state, plan),
            rite.modifier,
            gold_for(state, plan),
            otherwise=partial(ends, plan),
            rolls_further=rite.rolls_further,
        )
