import pytest

from spells.casting import Relation, chance
from spells.models import School, Spell
from tests.support import Api, words

pytestmark = pytest.mark.usefixtures("site")


@pytest.mark.parametrize(
    ("needs", "percent"), [(0, 100), (1, 100), (8, 65), (10, 55), (20, 5), (21, 0), (26, 0)]
)
def test_chances(needs, percent):
    assert chance(needs) == percent


def test_each_school_has_three_allies_five_neutrals_and_one_opposite_all_mutual():
    schools = list(School.objects.filter(retired=False, book=""))
    assert len(schools) == 10
    for school in schools:
        relations = [school.relation_to(other) for other in schools]
        assert [relations.count(relation) for relation in Relation] == [1, 3, 5, 1]
        assert relations == [other.relation_to(school) for other in schools]
        spells = Spell.objects.filter(school=school, book="")
        assert [spells.filter(edition=edition).count() for edition in (1, 2)] == [8, 8]


@pytest.mark.parametrize(
    ("spell", "number", "percent"), [("Bone Dart", 8, 65), ("Leap", 10, 55), ("Heal", 14, 35)]
)
def test_numbers_follow_the_chosen_school(spell, number, percent):
    found = {row["name"]: row for row in Api().ok("/spells?school=Necromancy")}
    assert (found[spell]["casting_number"], found[spell]["chance"]) == (number, percent)


def test_a_visitor_sees_both_casters_numbers(client):
    text = words(client.get("/spells/", {"q": "fleet foot", "school": "necromancer"}))
    assert "1 spell," in text
    assert "12 45% 14 35%" in text


def test_search_takes_the_names_that_players_use(client):
    assert "8 spells" in words(client.get("/spells/", {"q": "chronomancy"}))
    assert "No spell matches" in words(client.get("/spells/", {"q": "fireworks"}))


def test_each_edition_has_its_own_numbers(client):
    assert "10 55%" in words(client.get("/spells/", {"q": "bone dart", "edition": 2}))
