"""Spells grouped by school and numbered for one wizard, as the browser and the founding page show them."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from common import _names
from spells.casting import APPRENTICE_PENALTY, Relation, chance
from spells.models import School, Spell


@dataclass(frozen=True)
class ListedSpell:
    spell: Spell
    needs: int

    @property
    def chance(self) -> int:
        return chance(self.needs)

    @property
    def apprentice_needs(self) -> int:
        return self.needs + APPRENTICE_PENALTY

    @property
    def apprentice_chance(self) -> int:
        return chance(self.apprentice_needs)


@dataclass(frozen=True)
class SchoolGroup:
    school: School
    relation: Relation | None
    spells: list[ListedSpell]


def by_school(spells: Iterable[Spell], wizard: School | None) -> list[SchoolGroup]:
    """The wizard's own school comes first and the opposed one last."""
    listed: dict[School, list[ListedSpell]] = defaultdict(list)
    for spell in spells:
        listed[spell.school].append(ListedSpell(spell, spell.casting_number_for(wizard or spell.school)))
    groups = [
        SchoolGroup(school, wizard.relation_to(school) if wizard else None, rows)
        for school, rows in listed.items()
    ]
    return sorted(
        groups, key=lambda group: (group.relation.penalty if group.relation else 0, group.school.name)
    )


def search(spells: Iterable[Spell], query: str) -> list[Spell]:
    """Those with every word of the query in a name, a school, the category or the summary."""
    return _names.search(
        query,
        spells,
        names=lambda spell: (spell.name, *spell.aliases),
        about=lambda spell: " ".join(
            [spell.school.name, *spell.school.aliases, spell.category, spell.summary]
        ),
    )
