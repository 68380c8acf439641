"""What becomes of a figure that fell to 0 Health."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from common.dice import SIDES, Dice
from common.numbers import signed
from common.text import fold
from warbands.rules._rites import SurvivalHook
from warbands.rules.rulebook import Rules
from warbands.rules.stats import describe_mods
from warbands.rules.tables import Fate, Harm, InjuryRow, SurvivalRow, row_for

ADD_BONUS = "add_bonus"

FATE_NAMES = {
    Fate.DEAD: "Dead",
    Fate.INJURED: "Permanent Injury",
    Fate.BADLY_WOUNDED: "Badly Wounded",
    Fate.CLOSE_CALL: "Close Call",
    Fate.RECOVERED: "Full Recovery",
}


def using(name: str) -> str:
    """The key of the question whether to use the thing with this name."""
    return f"use-{fold(name)}"


@dataclass(frozen=True, eq=False)
class Hook:
    name: str
    does: SurvivalHook

    @property
    def is_scarce(self) -> bool:
        """So it is kept back until it would change something."""
        return self.does.once_a_game or self.does.uses_up

    def is_wanted(self, dice: Dice, offer: str) -> bool:
        return not self.does.once_a_game or dice.ask(using(self.name), f"{self.name}: {offer}")


@dataclass(frozen=True)
class Survival:
    fate: Fate
    injury: InjuryRow | None = None
    # Each hook that had a part in it, with that part in words.
    acted: tuple[tuple[Hook, str], ...] = ()
    absorbed_by: Hook | None = None


def soldier_survival(
    rules: Rules, dice: Dice, *, spent: Collection[str] = (), hooks: Sequence[Hook] = ()
) -> Survival:
    return _Roll(rules, dice, rules.tables.soldier_survival, hooks).survival(spent)


def caster_survival(
    rules: Rules,
    dice: Dice,
    *,
    spent: Collection[str] = (),
    is_wizard: bool = False,
    hooks: Sequence[Hook] = (),
) -> Survival:
    """`spent` names the injuries that the figure cannot have again."""
    return _Roll(rules, dice, rules.tables.caster_survival, hooks, is_wizard).survival(spent)


def survival_without_a_roll(
    rules: Rules,
    dice: Dice,
    stated: Survival,
    *,
    is_leader: bool,
    is_wizard: bool,
    spent: Collection[str],
    hooks: Sequence[Hook],
) -> Survival:
    """`stated` is the row of the table that the player came to. What changes such a result still does."""
    table = rules.tables.caster_survival if is_leader else rules.tables.soldier_survival
    return _Roll(rules, dice, table, hooks, is_wizard).from_result(stated, spent)


def possible_results(
    rules: Rules, *, is_leader: bool, is_wizard: bool, spent: Collection[str], hooks: Sequence[Hook]
) -> list[str]:
    """The name of each fate and injury that a survival roll could give this figure."""
    own = rules.tables.caster_survival if is_leader else rules.tables.soldier_survival
    fates = {row.fate for table in (own, *(hook.does.table for hook in hooks)) for row in table}
    fates |= {fate for hook in hooks for fate in hook.does.becomes.values()}
    if is_wizard and rules.wizard_death == "injury":
        fates.discard(Fate.DEAD)
    names = [name for fate, name in FATE_NAMES.items() if fate in fates - {Fate.INJURED}]
    barred = set(spent) - {name for hook in hooks for name in hook.does.absorbs}
    injuries = [row.name for row in rules.tables.injuries if row.name not in barred]
    return names + injuries if Fate.INJURED in fates else names


@dataclass
class _Roll:
    rules: Rules
    dice: Dice
    table: Sequence[SurvivalRow]
    hooks: Sequence[Hook]
    is_wizard: bool = False
    acted: list[tuple[Hook, str]] = field(default_factory=list)

    def survival(self, spent: Collection[str]) -> Survival:
        return self._following(self._fate_of(self._with_bonuses(self._rolled())), spent)

    def from_result(self, stated: Survival, spent: Collection[str]) -> Survival:
        for hook in self.hooks:
            does = hook.does
            helps = does.reroll or does.bonus > 0 or does.keep or does.table
            if (
                helps
                and hook.is_scarce
                and self.dice.ask(using(hook.name), f"{hook.name} was used on this roll")
            ):
                self.acted.append((hook, "used on the roll"))
        return self._following(stated.fate, spent, stated.injury)

    def _following(self, rolled: Fate, spent: Collection[str], injury: InjuryRow | None = None) -> Survival:
        fate = self._changed(rolled)
        has_them_all = all(row.name in spent for row in self.rules.tables.injuries)
        if fate is not Fate.INJURED or (has_them_all and not injury):
            return Survival(Fate.RECOVERED if fate is Fate.INJURED else fate, None, tuple(self.acted))
        absorbers = {name: hook for hook in self.hooks for name in hook.does.absorbs}
        injury = injury or self.rules.roll_injury(self.dice, set(spent) - set(absorbers))
        if hook := absorbers.get(injury.name):
            self.acted.append((hook, f"{injury.name} counts as Badly Wounded"))
            return Survival(self._changed(Fate.BADLY_WOUNDED), None, tuple(self.acted), hook)
        return Survival(fate, injury, tuple(self.acted))

    def _takes(self, hook: Hook, part: str) -> bool:
        if is_wanted := hook.is_wanted(self.dice, part):
            self.acted.append((hook, part))
        return is_wanted

    def _rolled(self) -> int:
        """With all that holds whatever the die shows, and any second roll."""
        if other := next(
            (h for h in self.hooks if h.does.table and self._takes(h, "another survival table")), None
        ):
            self.table = other.does.table
        more = bonus = 0
        for hook in self.hooks:
            does = hook.does
            if does.keep and self._takes(hook, f"the {does.keep} of {does.dice} dice"):
                more += (does.dice - 1) * (1 if does.keep == "best" else -1)
            if does.bonus < 0 or (does.bonus and not hook.is_scarce):
                self.acted.append((hook, f"{signed(does.bonus)} to the roll"))
                bonus += does.bonus

        def roll(label: str) -> int:
            first = self.dice.roll(f"{label} {signed(bonus)}" if bonus else label)
            rolls = [first, *(self.dice.roll("Another die") for _ in range(abs(more)))]
            return (max if more > 0 else min)(rolls) + bonus

        total = roll("Survival")
        fate = self._foreseen(total)
        for hook in (hook for hook in self.hooks if hook.does.reroll and fate is not Fate.RECOVERED):
            if self.dice.ask(
                using(hook.name), f"{hook.name}: give up {FATE_NAMES[fate]}, and keep a new roll"
            ):
                self.acted.append((hook, f"a new roll in place of {FATE_NAMES[fate]}"))
                return roll("Re-roll")
        return total

    def _with_bonuses(self, total: int) -> int:
        has_own = self.is_wizard and not any(hook.does.no_wizard_bonus for hook in self.hooks)
        own = self.rules.wizard_survival_bonus * has_own
        for hook in (hook for hook in self.hooks if hook.does.bonus > 0 and hook.is_scarce):
            pairs = (
                (self._foreseen(roll), self._foreseen(roll + hook.does.bonus))
                for roll in (total, total + own)
            )
            was, now = next((pair for pair in pairs if pair[0] is not pair[1]), (None, None))
            if was and now and self._takes(hook, f"{signed(hook.does.bonus)}, for {_instead(now, was)}"):
                total += hook.does.bonus
        was, now = self._foreseen(total), self._foreseen(total + own)
        question = f"Add the wizard's {signed(own)}: {_instead(now, was)}"
        return total + own if now is not was and self.dice.ask(ADD_BONUS, question) else total

    def _fate_of(self, roll: int) -> Fate:
        fate = row_for(self.table, max(1, min(SIDES, roll))).fate
        is_spared = fate is Fate.DEAD and self.is_wizard and self.rules.wizard_death == "injury"
        return Fate.INJURED if is_spared else fate

    def _foreseen(self, roll: int) -> Fate:
        """Once it has been changed by what costs nothing."""
        fate = self._fate_of(roll)
        return next(
            (h.does.becomes[fate] for h in self.hooks if fate in h.does.becomes and not h.is_scarce), fate
        )

    def _changed(self, fate: Fate) -> Fate:
        for hook in sorted(self.hooks, key=lambda hook: hook.is_scarce):
            if (new := hook.does.becomes.get(fate, fate)) is not fate and self._takes(
                hook, _instead(new, fate)
            ):
                return new
        return fate


def _instead(now: Fate, was: Fate) -> str:
    return f"{FATE_NAMES[now]} instead of {FATE_NAMES[was]}"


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
