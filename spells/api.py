from django.http import HttpRequest
from ninja import Router, Schema

from common.editions import DEFAULT_EDITION, check_edition
from spells.catalogue import school_shelf, spell_shelf
from spells.listing import by_school, search

router = Router(tags=["Catalogue"], auth=None)


class SpellOut(Schema):
    name: str
    school: str
    category: str
    summary: str
    casting_number: int
    chance: int


@router.get("/spells", response=list[SpellOut])
def list_spells(
    request: HttpRequest, edition: int = DEFAULT_EDITION, school: str = "", q: str = ""
) -> list[SpellOut]:
    """An edition's spells, with the casting number and its chance in percent for a wizard of `school`."""
    wizard = school_shelf().find(school) if school else None
    return [
        SpellOut(
            name=row.spell.name,
            school=group.school.name,
            category=row.spell.category,
            summary=row.spell.summary,
            casting_number=row.needs,
            chance=row.chance,
        )
        for group in by_school(search(spell_shelf(check_edition(edition)), q[:100]), wizard)
        for row in group.spells
    ]
