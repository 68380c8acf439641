"""House rules, libraries and the host's catalogue."""

import pytest
from django.core.exceptions import ValidationError

from spells.models import Spell
from tests.limits import check_between, refused
from warbands.models import ItemType, SoldierType
from warbands.services import library
from warbands.services.house_rules import library_of, new_revision


@pytest.fixture
def shelves(owner):
    return library_of(owner, 1)


def test_house_rules_name_only_what_there_is(shelves):
    with refused("This edition's presets are: The 2018 experience table and The 2018 rules update."):
        new_revision(shelves, preset="Hard")
    for house_rules, words in [
        ({"books": ["Atlas"]}, "There is no book called “Atlas”. There are Sellsword, …"),
        ({"starting_items": ["Kennel"]}, "Kennel belongs to a base, and cannot be a starting item."),
        ({"starting_items": ["Xyzzy"]}, "There is no item called “Xyzzy”."),
    ]:
        with refused(words):
            new_revision(shelves, house_rules)


def test_a_full_library_takes_changes_but_no_more_entries(shelves, monkeypatch):
    monkeypatch.setattr(library, "MAX_ENTRIES", 2)

    def define(name, entry=None):
        return library.define(
            library=shelves, kind=library.KINDS["items"], values={"name": name}, entry=entry
        )

    _, last = define("Pebble"), define("Lamp")
    with refused("You can have at most 2 custom entries of each kind."):
        define("Rope")
    assert define("Rope", last).name == "Rope"


def test_a_definition_that_makes_no_sense_is_refused(shelves):
    for shelf, values, words in [
        ("items", {"name": "???"}, "The name needs a letter or a digit in it."),
        ("soldiers", {"name": "thug"}, "There is already one called Thug. Choose another name."),
        ("items", {"name": "Lance", "gear": "Pike"}, "“Pike” is not ordinary gear. Choose from Staff, …"),
        ("items", {}, "The field “name” is missing."),
        ("scenarios", {"name": "Pit", "awards": [{"label": ""}]}, "Each award needs a label of its own."),
        (
            "hats",
            {},
            "…are soldiers, items, holdings, spells, scenarios, creatures and tables.",
        ),
    ]:
        with refused(words):
            library.define(library=shelves, kind=library.kind_named(shelf), values=values)


@pytest.mark.parametrize(
    ("traits", "words"),
    [
        ({"table": "attic"}, "This edition has no dice table called attic."),
        ({"glow": 1}, "There is no field called “glow”."),
    ],
)
def test_the_hosts_traits_are_checked(db, traits, words):
    with refused(words, ValidationError):
        ItemType(edition=1, traits=traits).clean()


@pytest.mark.parametrize(
    ("model", "field", "least", "most"),
    [
        (SoldierType, "price", 0, 100_000),
        (ItemType, "sale_price", 0, 100_000),
        (Spell, "casting_number", 1, 40),
    ],
)
def test_the_hosts_numbers_stay_in_their_ranges(db, model, field, least, most):
    validate = model._meta.get_field(field).run_validators
    check_between(validate, least, most, "Ensure this value is …", ValidationError)
