"""What becomes of a figure that fell to 0 Health."""

from collections.abc import Collection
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


def caster_survival(
    rules: Rules, dice: Dice, *, spent: Collection[str] = (), is_wizard: bool = False
) -> Survival:
    """`spent` names the injuries that the figure cannot have again."""

    def fate_of(roll: int) -> Fate:
        fate = row_for(rules.tables.caster_survival, min(SIDES, roll)).fate
        return Fate.INJURED if fate is Fate.DEAD and is_wizard and rules.wizard_death == "injury" else fate

    roll, bonus = dice.roll("Survival"), rules.wizard_survival_bonus if is_wizard else 0
    fate, with_bonus = fate_of(roll), fate_of(roll + bonus)
    question = f"Add the wizard's {signed(bonus)}: {FATE_NAMES[with_bonus]} instead of {FATE_NAMES[fate]}"
    if with_bonus is not fate and dice.ask(ADD_BONUS, question):
        fate = with_bonus
    if fate is not Fate.INJURED or all(row.name in spent for row in rules.tables.injuries):
        return Survival(Fate.RECOVERED if fate is Fate.INJURED else fate)
    injury = rules.injury_for(dice.roll("Injury"))
    while injury.name in spent:
        injury = rules.injury_for(dice.roll("Injury, again"))
    return Survival(fate, injury)


def most_times(rules: Rules, injury: InjuryRow, *, is_wizard: bool, is_captain: bool) -> int:
    spared = is_wizard and injury.twice.fatal and rules.wizard_death == "injury"
    return 1 if spared or (is_captain and injury.name in rules.captain.injuries) else 2


def harm_of(rules: Rules, injury: InjuryRow, times: int, *, is_captain: bool) -> Harm:
    if is_captain and injury.name in rules.captain.injuries:
        return rules.captain.injuries[injury.name]
    return injury.once if times == 1 else injury.twice


def describe_harm(harm: Harm) -> str:
    effects = [
        describe_mods(harm.mods),
        harm.casting and f"{signed(harm.casting)} to casting rolls",
        harm.fee and f"{harm.fee} gc before each game, or {signed(harm.unpaid_health)} Health in it",
        harm.fatal and "blind",
        harm.note,
    ]
    return ", ".join(effect for effect in effects if effect)
