"""What follows a game because of what a warband has: awards' results, upkeep, and soldiers who walk out."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from common.dice import Dice, Throw
from common.numbers import plain
from common.text import listed
from warbands.models import Departure, Figure, Item, ItemKind, Role
from warbands.roster._rites import (
    Undertaking,
    cannot_pay,
    cannot_undergo,
    counters_for,
    gold_for,
    roll_needed,
    subjects_of,
)
from warbands.roster._tags import lacking
from warbands.roster.prices import cannot_afford
from warbands.rules._options import options_on
from warbands.rules._rites import Cost, Result, Rite
from warbands.rules.lines import Facts, LineKind
from warbands.rules.scenarios import Claim
from warbands.services._further_dice import further_dice
from warbands.services._results import Scene, apply_result
from warbands.services._rites import attempt
from warbands.services.figures import strike_off
from warbands.services.journal import Change
from warbands.state import State

DO = "do"
SUBJECT = "subject"


@dataclass(frozen=True)
class Duty:
    """One rite of one thing."""

    source: str
    rite: Rite
    place: int  # among the source's
    bearer: Figure | None = None
    item: Item | None = None

    @property
    def title(self) -> str:
        return (
            f"{self.bearer.name}'s {self.source}"
            if self.bearer and self.item
            else str(self.bearer or self.source)
        )


def duties(state: State) -> list[Duty]:
    """Ask before the game, so that what comes of it has nothing to do until after the next."""
    bearers: dict[object, Figure] = {
        figure.pk: figure for figure in state.figures if figure.role != Role.SUMMONED
    }
    found = [
        Duty(option.name, rite, place)
        for option in options_on(state.warband.rules)
        for place, rite in enumerate(option.after_game, 1)
    ]
    found += [
        Duty(figure.type_name, rite, place, figure)
        for figure in bearers.values()
        for place, rite in enumerate(figure.effects.after_game, 1)
    ]
    locked = [item for item in state.items if item.is_locked]
    found += [
        Duty(item.name, rite, place, bearers.get(item.carrier_id), item)
        for item in (*state.working, *locked)
        for place, rite in enumerate(item.effects.after_game, 1)
        if rite.success.unlocks == item.is_locked
    ]
    return found


def _of_counters(state: State) -> Iterator[Duty]:
    rows = {row.name: row for row in state.counter_rows if row.effects.after_game}
    for name in sorted(rows):
        for place, rite in enumerate(rows[name].effects.after_game, 1):
            yield Duty(name, rite, place, item=rows[name])


def _still_holds(state: State, duty: Duty) -> bool:
    if duty.item and duty.item.kind == ItemKind.COUNTER:
        return duty.source in state.counters
    is_at_home = bool(duty.item and (duty.item.effects.in_vault or duty.item.effects.of_the_warband))
    return not (duty.item and duty.item.gone) and (is_at_home or not (duty.bearer and duty.bearer.departure))


def do_duties(change: Change, before: Sequence[Duty], throws: Mapping[str, Throw]) -> None:
    """What costs nothing goes first, since it may bring in what the rest is paid with."""
    state = change.state
    for duty in sorted([*before, *_of_counters(state)], key=lambda duty: duty.rite.cost != Cost()):
        if _still_holds(state, duty) and (subjects := _subjects(change, duty)):
            name = (
                f"{duty.title}: {duty.rite.name[0].lower()}{duty.rite.name[1:]}"
                if duty.rite.name
                else duty.title
            )
            parts = (duty.bearer.number if duty.bearer else 0, duty.source, duty.place)
            _run(change, duty, name, subjects, further_dice(change, throws, name, *parts))


def _subjects(change: Change, duty: Duty) -> list[Figure | None]:
    """Those that meet its requirements. With the wizard dead, one for the warband as a whole still runs."""
    state, rite = change.state, duty.rite
    figures: list[Figure | None] = [*subjects_of(state, rite, last_game=change.game, bearer=duty.bearer)]
    if not figures and rite.subject in ("wizard", "bearer"):
        figures = [None]
    return [figure for figure in figures if not lacking(state, rite.needs, figure)]


def _run(change: Change, duty: Duty, name: str, subjects: Sequence[Figure | None], dice: Dice) -> None:
    state, rite = change.state, duty.rite
    plan = Undertaking(rite=rite, subject=subjects[0], item=duty.item)
    gold = gold_for(state, plan)
    problem = cannot_afford(gold, change.purse) or cannot_pay(state, plan)
    if rite.optional and not problem:
        problem = cannot_undergo(state, rite, plan.subject) if len(subjects) == 1 else ""
    if problem or (rite.optional and not dice.ask(DO, _question(state, plan, gold))):
        if rite.unpaid or not rite.optional:
            scene = Scene(name=duty.source, dice=dice, subject=plan.subject, item=duty.item)
            _pass_up(change, name, problem, rite.unpaid or Result(), scene)
        return
    if len(subjects) > 1:
        by_id = {str(figure.pk): figure for figure in subjects if figure}
        chosen = dice.select(SUBJECT, "Who?", {key: str(figure) for key, figure in by_id.items()})
        plan = replace(plan, subject=by_id[chosen])
    attempt(change, plan, name, dice, needs=roll_needed(state, rite), gold=gold)


def _question(state: State, plan: Undertaking, gold: int) -> str:
    costs = [f"{plain(gold)} gc"] * bool(gold)
    costs += [f"{plain(amount)} {kind.name}" for kind, amount in counters_for(state, plan).items()]
    return (plan.rite.name or "Use it") + (f", for {listed(costs)}" if costs else "")


def _pass_up(change: Change, name: str, problem: str, result: Result, scene: Scene) -> None:
    outcome = apply_result(change, result, scene)
    verdict = f"not done ({problem[0].lower()}{problem[1:].rstrip('.')})" if problem else "not done"
    facts = Facts(name=name, count=0, declined=True) | outcome.facts
    text = f"{name}: {'; '.join(filter(None, [verdict, outcome]))}"
    change.note(text, LineKind.RITE, gold=outcome.gold, xp=outcome.xp, dice=scene.dice, **facts)


def give_results(change: Change, claims: Sequence[Claim], throws: Mapping[str, Throw]) -> None:
    for claim in claims:
        if result := claim.award.result:
            plan, label = (
                Undertaking(rite=Rite(success=result), subject=change.state.wizard),
                claim.award.label,
            )
            for _ in range(claim.count):
                attempt(
                    change,
                    plan,
                    label,
                    further_dice(change, throws, label, "award", label),
                    needs=None,
                    gold=0,
                )


def contented(state: State) -> list[Figure]:
    return [figure for figure in state.soldiers if not lacking(state, figure.effects.stays_while, figure)]


def walk_out(change: Change, among: Sequence[Figure] | None = None) -> None:
    """By default, of those who were with the warband before the game."""
    state = change.state
    for figure in state.soldiers:
        is_asked = figure.joined_after_game < change.game if among is None else figure in among
        if is_asked and (reason := lacking(state, figure.effects.stays_while, figure)):
            strike_off(change, figure, Departure.LEFT)
            facts = Facts(figure=figure.number, role=str(figure.role), reason=reason)
            change.note(f"{figure} will not stay. {reason.rstrip('.')}", LineKind.WALKED_OUT, **facts)
