"""The quick reference. Everything is worded here; templates/print/reference.typ only lays it out."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

from common.numbers import signed
from common.pdf import masthead, render_pdf
from spells.casting import APPRENTICE_PENALTY
from warbands.printing.tallies import experience_terms
from warbands.rules import play
from warbands.rules.rulebook import TOOK_PART, Gear, Rules
from warbands.rules.stats import describe_mods
from warbands.rules.survival import FATE_NAMES
from warbands.rules.tables import SurvivalRow


@dataclass(frozen=True)
class Section:
    """Its sentences come first, then its table of terms and their meanings."""

    title: str
    sentences: Sequence[str]
    rows: Sequence[tuple[str, str]] = ()
    is_list: bool = False


def quick_reference(rules: Rules, *, name: str, paper: str = "a4", usual: Rules | None = None) -> bytes:
    """`name` is the warband's or campaign's whose rules these are.

    `usual` has them without a warband's statuses, which change the rules but are not house rules.
    """
    return render_pdf("print/reference.typ", reference_data(rules, name=name, usual=usual), paper=paper)


def reference_data(rules: Rules, *, name: str, usual: Rules | None = None) -> dict[str, Any]:
    set_up = Section("Setting up", play.set_up(rules), is_list=True)
    endings = Section("The game ends when", play.endings(rules), is_list=True)
    columns = (
        [set_up, _turn(), _casting(rules), _treasure(rules), endings],
        [_melee(rules), _shooting(rules), _damage(rules), _survival(rules), _experience(rules)],
    )
    house = "with house rules" if (usual or rules).has_house_rules else ""
    return {
        **masthead("Quick reference", name, rules.title, house, emblem="die"),
        "footnote": "A reminder only: the rulebook has the rules in full",
        "columns": [list(map(asdict, column)) for column in columns],
    }


def _turn() -> Section:
    initiative = "Roll a d20 for initiative, and again on a tie. The winner goes first in each phase."
    return Section("The turn", [initiative, play.ACTIONS], list(play.PHASES.items()))


def _casting(rules: Rules) -> Section:
    most = "" if rules.most_empowered is None else f", up to a result of {rules.most_empowered}"
    sentences = [
        f"Roll the casting number or more on a d20. An apprentice needs {APPRENTICE_PENALTY} more, "
        "which the roster sheet already shows.",
        f"After the roll, each {rules.health_to_empower} Health spent adds 1{most}.",
    ]
    if rules.easy_casting_number:
        sentences.append(f"A casting number of {rules.easy_casting_number} or less earns no experience.")
    steps = sorted(play.FAILURE_DAMAGE)
    spans = [f"–{following - 1}" for following, _ in steps[1:]] + [" or more"]
    rows = [
        (f"Failed by {least}{span}", f"{damage} damage" if damage else "No damage")
        for (least, damage), span in zip(steps, spans, strict=True)
    ]
    return Section("Casting", sentences, rows)


def _treasure(rules: Rules) -> Section:
    fight = f"{signed(play.TREASURE_FIGHT)} Fight"
    if not rules.treasure_hinders_the_lightly_armed:
        fight += " if it has a shield, staff, two-handed weapon, bow or crossbow"
    return Section(
        "Treasure",
        [
            "Picking it up or dropping it is an action. Nobody picks it up with an enemy within 1″.",
            f"A figure carries one, at half Move, and {fight}.",
            "It is secured when its carrier leaves by any edge but the opponent's.",
        ],
    )


def _melee(rules: Rules) -> Section:
    support = f"Each supporting figure gives {signed(play.SUPPORT_BONUS)}"
    support += "." if rules.max_support_bonus is None else f", up to {signed(rules.max_support_bonus)}."
    support += " The two sides' supporters cancel out." * rules.support_cancels_out
    sentences = ["Each side rolls d20 + Fight. The higher strikes, and on a tie both do.", support]
    if rules.max_roll_bonus is not None:
        sentences.append(f"No roll's bonus is more than {signed(rules.max_roll_bonus)} in all.")
    return Section("Melee", sentences)


def _shooting(rules: Rules) -> Section:
    return Section(
        "Shooting",
        ["Within 24″ and in sight: d20 + Shoot against d20 + Fight, and a tie misses. The target adds:"],
        [(f"{signed(m.amount)} {m.name}", m.when) for m in play.shooting_modifiers(rules) if m.amount],
    )


def _damage(rules: Rules) -> Section:
    sentences = ["The striker's total, with its weapon's modifier, less the target's Armour."]
    if rules.critical_hits:
        sentences.append("A natural 20 wins, and doubles the damage.")
    if rules.wounded_at:
        sentences.append(
            f"At {rules.wounded_at} Health or less a figure is wounded: "
            f"one action, and {signed(play.WOUNDED_PENALTY)} to its rolls."
        )
    weapons = [(name, _weapon(gear)) for name, gear in rules.gear.items() if gear.damage or gear.guard]
    return Section("Damage", sentences, weapons)


def _weapon(gear: Gear) -> str:
    effects = (
        gear.damage and f"{signed(gear.damage)} damage",
        gear.guard and f"{signed(-gear.guard)} to the enemy's in melee",
        describe_mods(gear.mods),
    )
    return ", ".join(effect for effect in effects if effect)


def _survival(rules: Rules) -> Section:
    def results(table: Sequence[SurvivalRow]) -> str:
        return "\n".join(f"{row.roll[0]}–{row.roll[1]} {FATE_NAMES[row.fate]}" for row in table)

    sentences = ["After the game, roll a d20 for each figure that fell to 0 Health."]
    if rules.wizard_survival_bonus:
        sentences.append(f"A wizard may add {rules.wizard_survival_bonus}.")
    if rules.wizard_death == "injury":
        sentences.append("A wizard's death counts as a Permanent Injury.")
    tables = {"Soldier": rules.tables.soldier_survival, "Spellcaster": rules.tables.caster_survival}
    return Section(
        "Survival", [" ".join(sentences)], [(who, results(table)) for who, table in tables.items()]
    )


def _experience(rules: Rules) -> Section:
    rows = [(line.label, line.terms) for key, line in rules.xp.items() if line.each and key != TOOK_PART]
    return Section("Experience", [experience_terms(rules)], rows)
