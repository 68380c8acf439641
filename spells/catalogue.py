from common.assets import read_fixture
from common.catalogue import Shelf, available, key_of, load_entries
from common.editions import EDITIONS, read_edition
from spells.models import School, Spell


def school_shelf() -> Shelf[School]:
    return Shelf(School.objects.all(), "school")


def spell_shelf(edition: int, library_id: object = None) -> Shelf[Spell]:
    return Shelf(Spell.objects.filter(available(edition, library_id)).prefetch_related("school"), "spell")


def load_spells() -> None:
    load_entries(
        School,
        (
            row | {"aligned": [key_of(name) for name in row["aligned"]], "opposed": key_of(row["opposed"])}
            for row in read_fixture("schools.toml")["school"]
        ),
    )
    schools = school_shelf()
    for edition in EDITIONS:
        rows = read_edition(edition, "spells")["spell"]
        load_entries(
            Spell, (row | {"school": schools.shipped(row["school"])} for row in rows), edition=edition
        )
