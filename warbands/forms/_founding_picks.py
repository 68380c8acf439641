"""How the founding page groups spells and weapons."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from django.forms.boundfield import BoundField

from warbands.rules.rulebook import Gear

if TYPE_CHECKING:
    from warbands.forms.founding import SpellPicks


@dataclass(frozen=True)
class SpellSections:
    """The schools that a wizard must pick from, and the others, which the page folds together."""

    required: list["SpellPicks"]
    others: list["SpellPicks"]

    @property
    def others_picked(self) -> list[str]:
        return [name for picks in self.others for name in picks.picked]


@dataclass(frozen=True, kw_only=True)
class WeaponRow:
    name: str
    gear: Gear
    slots: int
    facts: str


@dataclass(frozen=True, kw_only=True)
class WeaponPicks:
    """One caster's ordinary gear on the founding page."""

    field: BoundField
    slots: int
    chosen: list[str]
    rows: list[WeaponRow]
