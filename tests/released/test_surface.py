"""The pages, commands, settings and API of each release are still there."""

import json
import re
from argparse import ArgumentParser
from typing import Literal

import pytest
from pydantic import create_model

from tests.released.support import FOLDER, RELEASES, frozen
from tests.released.surface import arguments, broken, settings_read, surface

NOTHING = {"pages": [], "commands": {}, "settings": {}, "openapi": {"paths": {}}}


def released(release):
    return json.loads(frozen(release, "surface.json"))


@pytest.mark.parametrize("release", RELEASES)
def test_what_it_offered_is_still_offered(release):
    faults = broken(released(release), surface())
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize("release", RELEASES)
def test_it_names_its_commit(release):
    assert re.fullmatch(r"[0-9a-f]{40}", (FOLDER / release / "commit").read_text().strip())


def test_removals_are_named_and_additions_pass():
    whole, less = released("1"), released("1")
    schemas = less["openapi"]["components"]["schemas"]
    less["pages"].remove(["odds", "/odds/"])
    del less["commands"]["audit"], less["commands"]["serve"]["--port"], less["settings"]["DATABASE_URL"]
    del less["openapi"]["paths"]["/api/v1/spells"], schemas["Spend"]["properties"]["cost"]
    *named, field, command, flag, page, setting = broken(whole, less)
    assert named == ["GET /api/v1/spells has gone"]
    assert field.endswith("takes application/json action (spend) cost has gone")
    assert (command, flag) == ("command audit has gone", "command serve --port has gone")
    assert (page, setting) == ("page odds at /odds/ has gone", "setting DATABASE_URL has gone")
    assert broken(less, whole) == []


@pytest.mark.parametrize("page", [["chances", "/odds/"], ["odds", "/chances/"]])
def test_a_page_keeps_its_name_and_its_path(page):
    faults = broken(NOTHING | {"pages": [["odds", "/odds/"]]}, NOTHING | {"pages": [page]})
    assert faults == ["page odds at /odds/ has gone"]


def test_a_setting_must_be_read_and_keep_its_choices():
    old = 'environment.choice("FROSTLEDGER_A", "open", "shut"); environment.flag("FROSTLEDGER_B")'
    new = 'environment.choice("FROSTLEDGER_A", "open", "ajar")  # FROSTLEDGER_B'
    assert broken(*(NOTHING | {"settings": settings_read(source)} for source in (old, new))) == [
        "setting FROSTLEDGER_A no longer takes = shut",
        "setting FROSTLEDGER_B has gone",
    ]


def command(taken):
    parser = ArgumentParser()
    for name, options in taken.items():
        parser.add_argument(name, **options)
    return NOTHING | {"commands": {"run": arguments(parser)}}


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ({"path": {}}, {"file": {"nargs": "?"}, "--fast": {}}, None),
        ({"path": {}}, {}, "argument 1 has gone"),
        ({}, {"path": {}}, "argument 1 is now required"),
        ({"path": {"nargs": "+"}}, {"path": {}}, "argument 1 no longer takes several values"),
        ({"--to": {}}, {"--to": {"required": True}}, "--to is now required"),
        ({"--to": {"action": "store_true"}}, {"--to": {}}, "--to no longer takes no value"),
        ({"--to": {}}, {"--to": {"type": int}}, "--to no longer takes one value"),
        ({"--to": {"choices": "ab"}}, {"--to": {"choices": "ac"}}, "--to no longer takes one value = b"),
    ],
)
def test_a_commands_arguments(old, new, fault):
    assert broken(command(old), command(new)) == ([f"command run {fault}"] if fault else [])


def offering(operation, schemas=None):
    return NOTHING | {"openapi": {"paths": {"/x": {"post": operation}}, "components": {"schemas": schemas}}}


def faults_of(side, *versions):
    def api(fields):
        schema = create_model("Body", **fields).model_json_schema()
        body = {"content": {"json": {"schema": schema}}}
        operation = {"requestBody": body, "responses": {}} if side == "sent" else {"responses": {"200": body}}
        return offering(operation, schema.get("$defs"))

    return [fault.partition(" json ")[2] for fault in broken(*map(api, versions))]


INNER, EMPTY = create_model("Inner", b=int), create_model("Empty")


@pytest.mark.parametrize(
    ("old", "new", "sent", "answered"),
    [
        ({"a": int}, {}, "a has gone", "a has gone"),
        ({"a": list[INNER]}, {"a": list[EMPTY]}, "a [] b has gone", "a [] b has gone"),
        ({}, {"a": (INNER, None)}, None, None),
        ({}, {"a": int}, "a is now required", None),
        ({"a": (int, 0)}, {"a": int}, "a is now required", None),
        ({"a": int}, {"a": str}, "a no longer takes integer", "a may now be string"),
        ({"a": int}, {"a": float}, None, "a may now be number"),
        ({"a": int}, {"a": int | None}, None, "a may now be null"),
        ({"a": int | None}, {"a": int}, "a no longer takes null", None),
        ({"a": Literal["x"]}, {"a": Literal["x", "y"]}, None, None),
        ({"a": str}, {"a": Literal["x"]}, "a no longer takes string", None),
        (
            {"a": Literal["x", "y"]},
            {"a": Literal["x"]},
            "a no longer takes string = y",
            "a is no longer ever string = y",
        ),
    ],
)
def test_the_apis_fields(old, new, sent, answered):
    assert faults_of("sent", old, new) == ([sent] if sent else [])
    assert faults_of("answered", old, new) == ([answered] if answered else [])


def test_an_operation_keeps_its_query_and_status_and_stays_open():
    def query(name, **more):
        return {"in": "query", "name": name, "schema": {"type": "string"}, **more}

    old = {"parameters": [query("a"), query("b")], "responses": {"200": {}}}
    new = {"parameters": [query("b", required=True)], "responses": {"201": {}}, "security": [{"Token": []}]}
    assert broken(offering(old), offering(new)) == [
        "POST /x answers 200 has gone",
        "POST /x query a has gone",
        "POST /x query b is now required",
        "POST /x token is now required",
    ]
