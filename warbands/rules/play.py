"""The rules of play, as the companion and the quick reference both state them."""

from dataclasses import dataclass

from common.text import counted
from warbands.rules._bounds import Count, Name, strict
from warbands.rules.rulebook import Rules

SUPPORT_BONUS = 2
TREASURE_FIGHT = -1
WOUNDED_PENALTY = -2
# The least that a spell fails by, and the damage to its caster.
FAILURE_DAMAGE = ((20, 5), (10, 2), (5, 1), (1, 0))

PHASES = {
    "Wizard": "The wizard activates, with up to three soldiers within 3″.",
    "Apprentice": "The apprentice activates, with up to three soldiers within 3″.",
    "Soldier": "Every soldier that has not activated yet, one at a time.",
    "Creature": "Uncontrolled creatures activate.",
}
CREATURES_ACT = (
    "One in combat fights. Any other goes for the nearest figure that it can see, or else moves at random. "
    "Your book has the full order."
)
USUAL_ENCOUNTER_ROLL = 10
SOLO_TREASURES, COOPERATIVE_TREASURES = 2, 3
ACTIONS = (
    "A figure has two actions, and one must be a move; a second move is at half speed. "
    "A single action can be anything."
)


@strict
@dataclass(frozen=True, kw_only=True)
class SpellInPlay:
    health_each_try: Count = 0
    health_if_cast: Count = 0
    summons: Name = ""  # a soldier or a creature, where the spell has no ritual that names one
    one_at_a_time: bool = False  # of what it summons


@dataclass(frozen=True)
class Modifier:
    """Added to the target's roll against a shot."""

    key: str
    name: str
    amount: int
    when: str


def shooting_modifiers(rules: Rules) -> tuple[Modifier, ...]:
    return (
        Modifier("intervening", "Intervening terrain", 1, "For each piece or figure in between"),
        Modifier("light", "Light cover", 2, "Touching cover that hides up to half"),
        Modifier("heavy", "Heavy cover", 4, "Touching cover that hides nearly all"),
        Modifier("hasty", "Hasty shot", 1, "The shooter has moved already"),
        Modifier("large", "Large target", -rules.large_target_bonus, "A large creature"),
    )


def set_up(rules: Rules) -> list[str]:
    treasure = []
    if count := rules.table_treasures:
        treasure.append(f"Place {counted(count, 'treasure')}, one at the centre, as your book says.")
    if count := rules.treasures_per_player:
        treasure.append(
            f"Each player places {counted(count, 'treasure')}, 9″ or more from the edges and 6″ apart."
        )
    return [
        "Use a table 3′ square.",
        *treasure,
        "The higher d20 picks an edge and deploys first. Deploy within 6″ of your edge.",
    ]


def set_up_together(treasures: int) -> list[str]:
    """For a solo or co-operative game."""
    return [
        f"Place {counted(treasures, 'treasure')}, or as many as your scenario says.",
        "Add the creatures that start on the table, under Creatures.",
        "Deploy as the scenario says. The game goes on until the treasure or the warbands have gone.",
    ]


def last_side_takes(rules: Rules) -> str:
    if rules.loose_treasure_roll == 1:
        return "takes all the treasure that is left"
    return f"keeps what it carries, and gets each loose treasure on {rules.loose_treasure_roll} or more"


def endings(rules: Rules) -> list[str]:
    return [
        "The last treasure leaves the table.",
        f"Only one side has figures on the table. It {last_side_takes(rules)}.",
        "Nobody has figures on the table. The treasure that is left is lost.",
        "The scenario's own objective is met.",
    ]
