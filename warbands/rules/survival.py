"""What becomes of a figure that fell to 0 Health."""

from collections.abc import Sequence
from dataclasses import dataclass

from common.dice import SIDES, Dice
from common.numbers import signed
from warbands.rules.rulebook import Rules
from warbands.rules.stats import describe_mods
from warbands.rules.tables import Fate, Harm, InjuryRow, row_for

ADD_BONUS = "add_bonus"

FATE_NAMES = {
    Fate.DEAD: "Dead",
    Fate.INJURED: "Permanent Injury",
    Fate.BADLY_WOUNDED: "Badly Wounded",
    Fate.CLOSE_CALL: "Close Call",
    Fate.RECOVERED: "Full Recovery",
}


@dataclass(frozen=True)
class Survival:
    fate: Fate
    injury: InjuryRow | None = None


def soldier_survival(rules: Rules, dice: Dice) -> Survival:
    return Survival(row_for(rules.tables.soldier_survival, dice.roll("Survival")).fate)


def caster_survival(rules: Rules, dice: Dice, *, injuries: Sequence[str], bonus: int = 0) -> Survival:
    """`injuries` names each one that the figure has, twice over where it has it twice."""
    roll = dice.roll("Survival")
    fate = row_for(rules.tables.caster_survival, roll).fate
    with_bonus = row_for(rules.tables.caster_survival, min(SIDES, roll + bonus)).fate
    if with_bonus is not fate and dice.ask(
        ADD_BONUS, f"Add the wizard's {signed(bonus)}: {FATE_NAMES[with_bonus]} instead of {FATE_NAMES[fate]}"
    ):
        fate = with_bonus
    if fate is not Fate.INJURED:
        return Survival(fate)
    injury = row_for(rules.tables.injuries, dice.roll("Injury"))
    while injuries.count(injury.name) >= 2:
        injury = row_for(rules.tables.injuries, dice.roll("Injury, again"))
    return Survival(fate, injury)


def harm_of(injury: InjuryRow, times: int) -> Harm:
    return injury.once if times == 1 else injury.twice


def describe_harm(harm: Harm) -> str:
    effects = [
        describe_mods(harm.mods),
        harm.casting and f"{signed(harm.casting)} to casting rolls",
        harm.fee and f"{harm.fee} gc before each game, or {signed(harm.unpaid_health)} Health in it",
        harm.fatal and "blind",
    ]
    return ", ".join(effect for effect in effects if effect)
