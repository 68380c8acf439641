"""Survival rolls and what follows from them."""

from common.dice import Dice, Throw
from common.refusals import Refusal
from warbands.models import Departure, Figure, Injury, Role
from warbands.rules.survival import caster_survival, describe_harm, harm_of, soldier_survival
from warbands.rules.tables import Fate, InjuryRow
from warbands.services.figures import strike_off
from warbands.services.journal import Change

PAY_FEE = "pay_fee"


def survival_dice(figure: Figure) -> str:
    return f"survival-{figure.number}"


def roll_survival(change: Change, figure: Figure, throw: Throw) -> None:
    if figure.misses_game == change.game:
        raise Refusal(f"{figure.name} missed this game, so cannot have gone down in it.")
    dice = change.dice(survival_dice(figure), throw)
    if figure.is_caster:
        survival = caster_survival(
            change.rules,
            dice,
            injuries=[injury.name for injury in change.state.injuries_of(figure)],
            bonus=change.rules.wizard_survival_bonus if figure.role == Role.WIZARD else 0,
        )
    else:
        survival = soldier_survival(change.rules, dice)

    if survival.injury:
        _injure(change, figure, survival.injury, dice)
    elif survival.fate is Fate.DEAD:
        strike_off(change, figure, Departure.DIED)
        change.note(f"{figure} is dead", dice=dice)
    elif survival.fate is Fate.BADLY_WOUNDED:
        _wound(change, figure, dice)
    elif survival.fate is Fate.CLOSE_CALL:
        change.note(f"{figure} has a Close Call, and is unhurt", dice=dice)
    else:
        change.note(f"{figure} makes a full recovery", dice=dice)


def _injure(change: Change, figure: Figure, injury: InjuryRow, dice: Dice) -> None:
    change.add(Injury(figure=figure, name=injury.name, game=change.game))
    times = sum(row.name == injury.name for row in change.state.injuries_of(figure))
    harm = harm_of(injury, times)
    text = (
        f"{figure} is injured for good: {injury.name}{', again' if times > 1 else ''} ({describe_harm(harm)})"
    )
    if harm.fatal:
        strike_off(change, figure, Departure.DIED)
        text += ", which counts as death"
    change.note(text, dice=dice)


def _wound(change: Change, figure: Figure, dice: Dice) -> None:
    fee = change.rules.badly_wounded_fee
    debt = ", going into debt," if fee > change.purse else ""
    if figure.is_caster and dice.ask(PAY_FEE, f"Pay {fee} gc{debt} to play the next game"):
        change.note(f"{figure} is Badly Wounded, and pays to be fit for the next game", gold=-fee, dice=dice)
    else:
        change.set(figure, misses_game=change.game + 1)
        change.note(f"{figure} is Badly Wounded, and misses game {change.game + 1}", dice=dice)
