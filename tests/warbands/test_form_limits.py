import json
import uuid
import zlib

import pytest
from django.core.exceptions import ValidationError
from django.http import QueryDict

from tests.limits import check_between, check_most, refused
from warbands.api.combat import ShotIn
from warbands.catalogue import Catalogue
from warbands.forms import upload
from warbands.forms.dice import DicePanel
from warbands.forms.house_rules import HouseRulesForm
from warbands.forms.paper import PaperForm
from warbands.forms.paper_fields import CastingNumberField, ListField, NameField, StatLineField
from warbands.forms.play import read_batch
from warbands.rules.rulebook import load_rules


def query(**typed):
    data = QueryDict(mutable=True)
    data.update(typed)
    return data


@pytest.mark.parametrize(
    ("field", "typed", "most", "words"),
    [
        (NameField(), lambda n: "x" * n, 60, "The name can be 60 characters at most, and has 61."),
        (ListField(most=3), lambda n: "x" * n, 200, "The name can be 200 characters at most, and has 201."),
        (ListField(most=3), lambda n: f"Rope, {n - 1} x Lamp", 3, "You can list at most 3 here."),
        (
            ListField(most=3),
            lambda n: "," * n,
            20_000,
            "Ensure this value has at most 20000 characters…",
        ),
    ],
)
def test_a_paper_field_may_be_filled_to_its_limit(field, typed, most, words):
    check_most(lambda n: field.clean(typed(n)), most, words, ValidationError)


@pytest.mark.parametrize(
    ("field", "typed", "least", "most", "words"),
    [
        (StatLineField(), "6 {} 0 10 0 10", -20, 99, "Fight must be from −20 to 99."),
        (StatLineField(), "{} 0 0 10 0 10", 0, 99, "Move must be from 0 to 99."),
        (CastingNumberField(), "{}+", 1, 40, "This must be from 1 to 40."),
    ],
)
def test_a_paper_number_stays_in_its_range(field, typed, least, most, words):
    check_between(lambda n: field.clean(typed.format(n)), least, most, words, ValidationError)


@pytest.mark.parametrize("stats", [5, 7])
def test_a_stat_line_has_exactly_six(stats):
    with refused("Type all six stats in order, such as 6 +2 +0 10 −1 10.", ValidationError):
        StatLineField().clean("1 " * stats)


def test_a_paper_row_needs_its_name_and_rows_add_up_to_forty_soldiers(site):
    def form(**typed):
        return PaperForm(query(name="Old Hands", school="Witch", **typed), catalogue=Catalogue(load_rules(1)))

    def describe(count):
        filled = form(soldier1_type=f"{count} x Thug")
        assert filled.is_valid()
        filled.description()

    assert form(spell1_casting_number="9", soldier1_name="Hob").errors == {
        "spell1_name": ["Name this spell."],
        "soldier1_type": ["Enter this soldier's type."],
    }
    check_most(describe, 40, "The field “soldiers” is wrong: list should have at most 40 items…")


def test_the_house_rules_page_explains_its_own_fields(site):
    rules = load_rules(1)
    catalogue = Catalogue(rules)
    for typed, field, errors in [
        ("1, 6, 11", "spell_column_starts", ["Give four rolls, such as 1, 6, 11, 16."]),
        ("1, 6, 11, 16", "spell_column_starts", None),
        ("1, 6, 11, 16, 18", "spell_column_starts", ["Give four rolls, such as 1, 6, 11, 16."]),
        ("1, six", "spell_column_starts", ["“six” is not a number."]),
        ("1, 6, 11, 16", "own-0", ["Say what this experience is for."]),
    ]:
        data = {"spell_column_starts": typed, "own-0-each": "5"}
        form = HouseRulesForm(data, rules=rules, catalogue=catalogue, for_campaign=False)
        assert form.errors.get(field) == errors


def test_a_typed_roll_is_from_one_to_twenty():
    panels = [DicePanel(query(die=str(roll)), "die", title="", first_roll="") for roll in (0, 1, 20, 21)]
    assert [panel.throw.rolls for panel in panels] == [(None,), (1,), (20,), (None,)]
    assert {panels[0].error, panels[-1].error} == {"A roll must be from 1 to 20."}


@pytest.mark.parametrize("rolls", [1, 3])
def test_a_calculator_takes_both_rolls_or_none(rolls):
    with refused("Give two rolls, the attacker's and then the defender's, or none."):
        ShotIn(shoot=0, fight=0, armour=10, rolls=[1] * rolls).outcome(None)


def test_a_batch_of_taps_stays_within_its_limits():
    def batch(have=0, taps=0):
        body = {"play": str(uuid.UUID(int=1)), "have": have, "taps": [{"id": "abcdefgh", "text": ""}] * taps}
        return read_batch(json.dumps(body).encode())

    check_between(lambda n: batch(have=n), 0, 5000, "The field “have” is wrong: it should be …")
    check_most(lambda n: batch(taps=n), 200, "The field “taps” is wrong: list should have at most 200 items…")


@pytest.mark.parametrize("packed", ["", "bm90IHpsaWI="])
def test_an_upload_needs_a_file(packed):
    form = upload.UploadForm({"packed": packed})
    assert form.is_valid()
    with refused("Choose a file."):
        form.content()


@pytest.mark.parametrize(("room", "rides"), [(1, True), (0, True), (-1, False)])
def test_a_file_rides_in_its_preview_only_if_it_fits(monkeypatch, room, rides):
    monkeypatch.setattr(upload, "_MOST_PACKED", len(zlib.compress(b"{}", 1)) + room)
    assert bool(upload.pack(b"{}")) is rides
