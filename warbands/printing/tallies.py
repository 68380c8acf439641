"""The sheet's tally boxes, in the order in which the post-game asks for them."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from warbands.roster.build import Roster
from warbands.rules.rulebook import TOOK_PART, TREASURE, Rules, XpLine
from warbands.rules.traits import ScenarioAward

MOST_BOXES = 20
_USUAL_BOXES = 10
_BOXES = {"spell_cast": MOST_BOXES, "apprentice_killed": 3, "wizard_killed": 3}


class Tally(NamedTuple):
    label: str
    terms: str
    boxes: int


def used_items(roster: Roster) -> list[Tally]:
    return [
        Tally(item.name, f"Used by {card.name}", min(MOST_BOXES, item.charges or 1))
        for card in roster.figures
        if not card.absent
        for item in card.items
        if item.is_consumable or item.charges
    ]


def achievements(
    rules: Rules, awards: Sequence[ScenarioAward] = (), *, wizard: bool = True, captain: bool = False
) -> list[Tally]:
    """`wizard` and `captain` say who is playing, and `awards` are the scenario's."""
    tallies = [
        Tally(line.label, line.terms, _boxes(key, line))
        for key, line in rules.tallies(wizard_plays=wizard).items()
    ]
    if rules.central_treasure_reroll:
        tallies.append(Tally("One treasure was the central one", "You may reroll it", 1))
    if captain:
        tallies += [
            Tally(f"Captain's kills: {who}", f"{xp} captain XP each", boxes)
            for who, xp, boxes in (
                ("soldiers and creatures", rules.captain_xp_kill, _USUAL_BOXES),
                ("spellcasters", rules.captain_xp_caster, 5),
            )
        ]
    return tallies + [
        Tally(award.label, award.terms, min(MOST_BOXES, award.most)) for award in (*awards, *rules.bounties)
    ]


def experience_terms(rules: Rules) -> str:
    """What needs no tally."""
    took_part, cap = rules.xp.get(TOOK_PART), rules.xp_cap_per_game
    sentences = (
        took_part and took_part.each and f"{took_part.label}: {took_part.each} XP.",
        cap is not None and f"A game gives {cap} XP at most.",
        f"A level costs {rules.xp_per_level} XP.",
    )
    return " ".join(sentence for sentence in sentences if isinstance(sentence, str))


def _boxes(key: str, line: XpLine) -> int:
    """Treasure is counted past any cap on its experience, since each is still rolled for."""
    if line.max_per_game is None or key == TREASURE:
        return _BOXES.get(key, _USUAL_BOXES)
    return min(MOST_BOXES, max(1, ceil(line.max_per_game / line.each)))
