"""What one field of a file, and a file from Warband Keeper, may hold."""

import base64
import json

import pytest
from django.db import models

from campaigns.kingdoms import transfer as kingdoms
from campaigns.kingdoms.rules.armies import Allowance, muster
from common.transfer.columns import Links, Picture, Refs, column_for
from common.transfer.documents import Node
from tests.campaigns.kingdoms.support import army, pts
from tests.limits import check_between, check_most, refused
from tests.support import picture
from warbands.transfer import tables, uploads
from warbands.transfer.keeper import reader


def read(column, value, links=None):
    return column.read(Node(value, ("it",)), links or Links())


@pytest.mark.parametrize(
    ("column", "value_for", "least", "most"),
    [
        (column_for(models.SmallIntegerField()), int, -32_767, 32_767),
        (column_for(models.PositiveIntegerField()), int, 0, 10**9),
        (column_for(models.BigIntegerField()), int, -(10**15), 10**15),
        (column_for(models.DateField()), "{}-01-01".format, 1900, 2199),
        (column_for(models.CharField(max_length=9)), lambda n: "x" * n, 1, 9),
        (tables.ROWS["figures"].columns["profile"], lambda n: {"will": n}, -999, 999),
        (tables.ROWS["reports"].columns["treasures"], int, 0, 999),
        (tables.ROWS["reports"].columns["tokens"], int, 0, 4995),
        (kingdoms.TABLES["factions"][0].columns["most"], lambda n: {"hero": n}, 0, 200),
        (kingdoms.TABLES["journal"][0].columns["round_number"], int, 0, 10_000),
    ],
)
def test_a_field_stays_in_its_range(column, value_for, least, most):
    check_between(lambda n: read(column, value_for(n)), least, most, "The field “it…” is wrong: …")


@pytest.mark.parametrize(
    ("column", "value_for", "most", "words"),
    [
        (column_for(models.TextField()), lambda n: "x" * n, 50_000, "at most 50000 characters"),
        (tables.ROWS["figures"].columns["tricks"], lambda n: ["Brace"] * n, 50, "at most 50 items"),
        (tables.ROWS["reports"].columns["awards"], lambda n: [{"label": "A"}] * n, 100, "at most 100 items"),
        (
            tables.ENTRIES.columns["details"],
            lambda n: [{"text": "A", "gold": -1, "xp": n - 1}],
            10**8,
            "its amounts can come to 100,000,000 at most",
        ),
    ],
)
def test_a_field_may_reach_its_size(column, value_for, most, words):
    check_most(lambda n: read(column, value_for(n)), most, f"The field “it” is wrong: …{words}…")


def test_a_mustered_army_has_from_one_to_two_hundred_elements():
    mustered = muster(army(hordes=1), Allowance(budget=pts(100))).model_dump(mode="json")
    column = kingdoms.TABLES["forces"][0].columns["army"]
    check_between(
        lambda n: read(column, mustered | {"elements": mustered["elements"] * n}),
        1,
        200,
        "…it should have 1 to 200 elements of HoTT's types.",
    )


def test_a_mustered_element_costs_from_1_to_99_ap():
    mustered = muster(army(hordes=1), Allowance(budget=pts(100))).model_dump(mode="json")

    def costing(ap):
        mustered["elements"][0]["profile"]["ap"] = ap
        read(kingdoms.TABLES["forces"][0].columns["army"], mustered)

    check_between(costing, 1, 99, "…elements of HoTT's types.")


def test_a_picture_is_in_base64_and_a_megabyte_at_most():
    check_most(
        lambda n: read(Picture(), base64.b64encode(picture().ljust(n, b"\0")).decode()),
        2**20,
        "The field “it” is wrong: a picture can be 1 MB at most.",
    )
    with refused("The field “it” is wrong: it should be a picture in Base64."):
        read(Picture(), "x")


def test_ids_are_single_values_that_occur_once():
    links = Links()
    links.declare("figure", Node("a"))
    with refused("The field “id” is wrong: another entry has the same id."):
        links.declare("figure", Node(" A", ("id",)))
    with refused("The field “id” is wrong: it should be an id."):
        links.declare("figure", Node(True, ("id",)))
    check_most(lambda n: read(Refs("figure"), ["a"] * n, links), 1000, "…it can have 1,000 entries at most.")


def test_a_keeper_file_is_a_megabyte_at_most():
    file = json.dumps({"wizard": {}}).encode()
    check_most(lambda n: uploads.read_upload(file.ljust(n)), 2**20, "The file can be 1 MB at most.")


def keeper(wizard=(), **parts):
    return reader.read_keeper(Node({"wizard": {"school": "Witch", **dict(wizard)}, **parts}))


def test_a_keeper_file_stays_within_its_limits(site, monkeypatch):
    monkeypatch.setattr(reader, "MOST_HISTORY", 3)
    monkeypatch.setattr(reader, "MOST_RECORDS", 42)
    check_most(
        lambda n: keeper(soldiers=[{}] * n),
        40,
        "…“soldiers” is wrong: it can have 40 living soldiers at most.",
    )
    check_most(lambda n: keeper(soldiers=[{"status": "dead"}] * n), 42, "…it can have 42 entries at most.")
    check_most(lambda n: keeper(history=[{}] * n), 3, "…“history” is wrong: it can have 3 entries at most.")
    check_between(
        lambda n: keeper({"level": n}), 0, 999, "…“wizard.level” is wrong: it must be from 0 to 999."
    )
    check_between(lambda n: keeper(gold=n), -(10**6), 10**6, "…it must be from −1,000,000 to 1,000,000.")


def test_a_keeper_file_names_its_bad_field(site):
    for parts, field, problem in [
        ({"soldiers": [{"status": "asleep"}]}, "soldiers[0].status", "it should be active, injured or dead"),
        ({"wizard": {"permanent_injuries": [{}]}}, "wizard.permanent_injuries[0]", "it should have an id"),
        ({"wizard": {"spells": [{}]}}, "wizard.spells[0]", "it should name a spell"),
        ({"name": 7}, "name", "it should be text"),
    ]:
        with refused(f"The field “{field}” is wrong: {problem}."):
            keeper(**parts)
