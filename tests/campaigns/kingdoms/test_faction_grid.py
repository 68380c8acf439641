"""Editing a faction: its grid of types, and its units' names."""

import pytest

from campaigns.kingdoms.models import Faction
from tests.limits import check_most, refused
from tests.support import signed_in, words


def stored(war):
    return Faction.objects.get(pk=war.north.faction_id)


@pytest.fixture
def save(war, organiser):
    client, url = signed_in(organiser), war.url(f"factions/{war.north.faction_id}/")
    return lambda fields: client.post(url, {"name": "Men of Hawkshold", **fields})


def test_units_names_are_cleaned_and_kept_once(war):
    war.list_for(
        war.north, units={"Blade": ["  Sword\x00  men ", "sword men", " "], "blades": ["Axes"], "god": []}
    )
    assert stored(war).units == {"blades": ["Sword men", "Axes"]}


def test_leaving_out_the_units_keeps_those_that_are_stored(war):
    Faction.objects.filter(pk=war.north.faction_id).update(units={"spears": ["Pikes"]})
    war.list_for(war.north, barred=["god"])
    assert stored(war).units == {"spears": ["Pikes"]}
    war.list_for(war.north, units={})
    assert stored(war).units == {}


def test_units_stay_within_their_limits(war):
    check_most(
        lambda count: war.list_for(war.north, units={"blades": list(map(str, range(count)))}),
        20,
        "Blades can have 20 units' names at most.",
    )
    check_most(
        lambda length: war.list_for(war.north, units={"blades": ["x" * length]}),
        40,
        "The unit's name “xxx…” can be 40 characters at most, and has 41.",
    )
    with refused("There is no element type called “tanks”."):
        war.list_for(war.north, units={"tanks": ["Tiger"]})


def test_the_grid_bars_and_the_boxes_name(war, save):
    save({"barred-god": "on", "most-hero": "1", "units-blades": "Swords,Axes;\r\n Guards, "})
    faction = stored(war)
    assert (faction.barred, faction.most) == (["god"], {"hero": 1})
    assert faction.units == {"blades": ["Swords", "Axes", "Guards"]}


def test_a_box_that_is_left_alone_or_not_sent_keeps_its_names(war, save):
    units = {"blades": ["Hal, the Bold"], "spears": ["Pikes"]}
    war.list_for(war.north, units=units | {"hordes": ["Mob"]})
    save({"units-blades": "Hal, the Bold", "units-hordes": ""})
    assert stored(war).units == units


@pytest.mark.parametrize(
    ("fields", "said", "fold"),
    [
        ({"most-hero": "many"}, "“many” is not a number", "Limits"),
        ({"units-hero": "x" * 41}, "can be 40 characters at most", "Unit names"),
        ({"trait-0-effect": "Runs"}, "The trait's name cannot be blank", "Traits and notes"),
    ],
)
def test_a_refusal_unfolds_what_is_wrong_and_keeps_the_taps(war, save, fields, said, fold):
    response = save({"barred-god": "on", **fields})
    markup = " ".join(response.content.decode().split())
    assert said in words(response)
    assert markup.count(" open>") == 1
    assert f" open> <summary>{fold}</summary>" in markup
    assert 'name="barred-god" checked' in markup
    assert stored(war).barred == []


def test_a_list_with_units_alone_is_shown_and_a_barred_types_units_are_not(war, web):
    war.list_for(war.north, units={"blades": ["<b>Swords</b>"]})
    war.list_for(war.south, units={"god": ["Gork"]}, barred=["god"])
    page = words(web.get(war.url("lists/")))
    assert ("Blades <b>Swords</b>" in page, "X God" in page, "Gork" in page) == (True, True, False)
