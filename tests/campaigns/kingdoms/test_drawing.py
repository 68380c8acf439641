"""The map's geometry and heraldry, with no database."""

import re
from pathlib import Path
from uuid import uuid4

import pytest
from django.contrib.staticfiles import finders

from campaigns.kingdoms.models import COLOURS
from campaigns.kingdoms.rules._drawing import Survey
from campaigns.kingdoms.rules._heraldry import WASHES, grant_arms
from campaigns.kingdoms.rules._island import roll_island
from campaigns.kingdoms.rules._provinces import Shape


def square(left):
    outline = [(left, 100), (left + 100, 100), (left + 100, 150), (left + 100, 200), (left, 200), (left, 150)]
    return Shape(outline=outline, label=(left + 50, 150))


ROW = Survey({"west": square(100), "middle": square(200), "east": square(300)})


def test_a_realms_border_leaves_out_the_line_between_its_provinces():
    assert ROW.boundary(["west", "middle"]) == (
        "M100 100l100 0M200 200l-100 0 0 -50 0 -50M200 100l100 0M300 100l0 50 0 50M300 200l-100 0"
    )


def test_an_army_crosses_the_shared_border_or_else_lands_on_the_nearest_edge():
    assert ROW.way_in(["west", "middle"], ["east"]) == (300, 150, 0)
    assert ROW.way_in(["east"], ["west"]) == (200, 150, 180)


@pytest.mark.parametrize("players", [2, 5, 16])
def test_provinces_touch_exactly_where_the_island_says_that_they_adjoin(players):
    island = roll_island(players, 7)
    survey = Survey(dict(enumerate(province.shape for province in island)))
    for place, province in enumerate(island):
        assert {other for other in range(len(island)) if survey.touch(place, other)} == province.neighbours


@pytest.mark.parametrize(
    "name", ["A", "Saint Osyth-under-the-Long Mynd", "W" * 30, "北" * 30, "a b " * 7 + "c", "Ab " + "c" * 27]
)
def test_any_name_is_set_whole_on_three_lines_at_most(name):
    label = ROW.label("west", name, has_marks=True)
    assert "".join(line for line, _ in label.lines).replace(" ", "") == name.replace(" ", "")
    assert len(label.lines) <= 3
    assert ROW.type_size * 0.6 < label.size <= ROW.type_size


def arms_for(*names, colour="blue"):
    return list(grant_arms((uuid4(), name, colour) for name in names).values())


def test_a_shield_has_the_first_initials_that_are_free():
    arms = arms_for("The North", "North Reach", "Norland", "n", "🔥", "ßig", "Ærland")
    assert [each.letters for each in arms] == ["N", "NR", "No", "1", "2", "S", "Æ"]


def test_kingdoms_of_one_colour_and_nearly_one_name_differ_in_letters_and_hatching():
    arms = arms_for(*(f"Realm {number}" for number in range(200)))
    assert len({each.letters for each in arms}) == 200
    assert len({each.hatching for each in arms[:16]}) == 16


def test_every_colour_has_a_wash_and_a_class_of_the_same_hue():
    styles = Path(finders.find("frostledger/kingdoms.css")).read_text()
    hues = dict(re.findall(r"\.colour-(\w+) \{\s*--tint: (\d+)", styles))
    assert hues == {name: str(hue) for name, (hue, _, _) in WASHES.items()}
    assert set(WASHES) == {name.lower() for name in COLOURS}
