"""What the books have given a warband, when its wizard dies."""

import pytest

from tests.books.articles import do
from tests.books.test_choosing import SHAMAN, SHAMANS
from tests.support import found, found_second
from tests.warbands.moving.support import STARTING
from warbands.roster.careers import careers_of
from warbands.services.succession import promote_apprentice, replace_wizard

NEWCOMER = {"wizard": "Odo", "school": "Necromancer", "spells": STARTING}


def playing(owner, book):
    return found_second(
        owner, house_rules={"books": [book], "promotion_min_level": 0, "wizard_death": "heir"}
    )


def on_the_wizard(band):
    state = band.state
    return {each.name for each in state.attached_to(state.wizard)}


@pytest.fixture
def ragged(owner):
    band = playing(owner, "The Red King")
    do(band, "Become a ragged warband")
    band.play(down={"wizard": [1], "Archer": [5]})
    return band


@pytest.fixture
def stranded(owner):
    band = playing(owner, "The Wildwoods")
    do(band, "Start a wilderness campaign")
    do(band, "Buy a cargo transport", choose="Cargo Transport")
    do(band, "Cargo Transport: Upgrade it", choose="Giant Cook Pot")
    band.adjust(own_attachment="A cold stare")
    band.play(down={"wizard": [1]})
    return band


def test_a_ragged_wizard_dies_as_usual_and_the_warband_stays_ragged(ragged):
    assert ragged.state.wizard is None
    assert ragged.state.suspended("hiring")
    ragged.do(promote_apprentice)
    do(ragged, "Ragged warband: Come home")
    do(ragged, "Welcome back a separated soldier")
    assert ragged.card("Archer")


def test_a_separated_soldiers_career_has_no_death(ragged):
    archer = next(figure for figure in ragged.state.everyone if figure.type_name == "Archer")
    assert [outing.wound for outing in careers_of(ragged.warband)[archer.pk].outings] == ["Out of action"]


def test_a_fresh_start_is_not_ragged_and_waits_for_nobody(ragged):
    ragged.do(replace_wizard, **NEWCOMER)
    assert not ragged.state.suspended("hiring")
    with ragged.refused("Nobody is waiting to return"):
        do(ragged, "Welcome back a separated soldier")


def test_the_living_eat_after_the_game_that_killed_the_wizard(stranded):
    assert stranded.state.counters["Supplies"] == 50 + 2 - 4 * 2


@pytest.mark.parametrize(
    ("service", "details"), [(promote_apprentice, {}), (replace_wizard, NEWCOMER | {"inherit": True})]
)
def test_an_heir_has_the_expedition_and_its_transport(stranded, service, details):
    before = stranded.json
    stranded.do(service, **details)
    assert on_the_wizard(stranded) == {"Wilderness Expedition", "Cargo Transport", "Giant Cook Pot"}
    stranded.undo()
    assert stranded.json == before


def test_a_shamans_apprentice_becomes_a_shaman(owner):
    band = found(owner, SHAMANS | {"promotion_min_level": 0, "starting_gold": 900}, **SHAMAN, soldiers=[])
    band.play(down={"wizard": [1]})
    band.do(promote_apprentice)
    assert (on_the_wizard(band), band.state.rules.max_soldiers_without_apprentice) == ({"Rangifer Shaman"}, 5)
