"""Casting numbers and their odds."""

from enum import StrEnum

from common.dice import SIDES

APPRENTICE_PENALTY = 2


class Relation(StrEnum):
    """How a spell's school stands to the wizard's."""

    OWN = "own"
    ALIGNED = "aligned"
    NEUTRAL = "neutral"
    OPPOSED = "opposed"

    @property
    def penalty(self) -> int:
        return _PENALTIES[self]


_PENALTIES = {Relation.OWN: 0, Relation.ALIGNED: 2, Relation.NEUTRAL: 4, Relation.OPPOSED: 6}


def chance(needs: int) -> int:
    """The percentage of d20 rolls that reach this number."""
    return min(SIDES, max(0, SIDES + 1 - needs)) * 100 // SIDES
