"""A journal line's kind and facts in a file."""

import json
from contextlib import suppress
from dataclasses import fields
from random import Random

import pytest

from campaigns.services.games import GameDetails, create_game
from common.refusals import Refusal
from frostledger.api import api
from tests.limits import check_between, check_most, refused, taken_back
from tests.support import GRIMOIRE_OF_IMP, Api, faults_in_lines, signed_in
from tests.transfer.support import spoiled
from tests.transfer.test_limits import read
from tests.transfer.test_warband_files import VERSION_1, bring
from warbands.api.answers import LineOut
from warbands.models import Line
from warbands.services.figures import dismiss, hire_soldier
from warbands.transfer._lines import FileLine
from warbands.transfer.own import export_warband
from warbands.transfer.tables import ENTRIES


@pytest.fixture
def document(band):
    band.play(100, down={"Tracker": [1]}, treasure=[GRIMOIRE_OF_IMP])
    band.level(stat="fight")
    return json.loads(export_warband(band.warband))


def lines_of(band):
    return [entry.lines for entry in band.warband.entries.all()]


def test_they_travel_in_version_2(band, document, stranger):
    assert document["version"] == 2
    assert lines_of(bring(document, stranger))[:-1] == lines_of(band)


def test_every_field_of_a_line_is_in_files_and_the_api():
    stored = {field.name for field in fields(Line)}
    assert set(FileLine.model_fields) == set(LineOut.model_fields) == stored


def test_version_1s_lines_keep_their_words_and_get_no_kind(stranger):
    written = json.loads(VERSION_1.read_bytes())["warband"]["journal"]
    band = bring(VERSION_1.read_bytes(), stranger)
    again = bring(export_warband(band.warband), stranger)
    assert [[(line.text, line.kind) for line in lines] for lines in lines_of(again)[: len(written)]] == [
        [(line["text"], "") for line in entry["details"]] for entry in written
    ]


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"kind": "sung"}, "[0]” is wrong: there is no kind of line called “sung”."),
        ({"facts": {}}, "[0]” is wrong: a line of the kind “survival” needs the fact “fate”."),
        ({"facts": []}, "[0].facts” is wrong: it should be a valid dictionary."),
        (
            {"facts": {"figure": {"a": 1}, "role": "soldier", "fate": "dead"}},
            "[0]” is wrong: the fact “figure” should be a whole number.",
        ),
        (
            {"facts": {"figure": 99, "role": "soldier", "fate": "dead"}},
            "” is wrong: the warband has no figure with the number 99.",
        ),
    ],
)
def test_a_bad_one_is_refused_by_name(document, stranger, change, words):
    document["warband"]["journal"][1]["details"][0] |= change
    with refused(f"The field “warband.journal[1].details{words}"):
        bring(document, stranger)


def test_an_undone_entry_may_name_a_figure_that_went_with_it(band, stranger):
    band.do(dismiss, figure=band.card("Tracker").id)
    band.adjust(gold=100)
    band.do(hire_soldier, kind="Thug")
    band.undo()
    assert lines_of(bring(export_warband(band.warband), stranger))[-3][0].facts["figure"] == 11


def test_the_limits_on_a_fact():
    def line(kind, **facts):
        return read(ENTRIES.columns["details"], [{"text": "A", "kind": kind, "facts": facts}])

    check_most(
        lambda n: line("lost", items=["A"] * n), 10_000, "…facts.items” is wrong: …10,000 entries at most."
    )
    check_most(lambda n: line("lost", items=["A" * n]), 50_000, "…50,000 characters at most.")
    check_between(lambda n: line("capped", amount=n), -(10**9), 10**9, "…1,000,000,000 at most…")


@pytest.mark.slow
def test_spoiled_lines_are_refused_or_draw(document, stranger):
    random, web, client, imported = Random(0), signed_in(stranger), Api(stranger), 0
    journal = document["warband"]["journal"]
    sound = [entry["details"] for entry in journal]
    for _ in range(200):
        for entry, details in zip(journal, sound, strict=True):
            entry["details"] = details
        entry = random.choice(journal)
        entry["details"] = json.loads(spoiled(entry["details"], random))
        with taken_back(), suppress(Refusal):
            copy = bring(document, stranger)
            imported += 1
            assert list(faults_in_lines(copy.warband)) == []
            assert {web.get(url).status_code for url in (copy.url("journal"), copy.url("game", 1))} == {200}
            client.ok(f"/warbands/{copy.id}/journal")
    assert 20 < imported < 180


def test_no_route_answers_with_the_stored_shape():
    schemas = api.get_openapi_schema()["components"]["schemas"]
    assert [name for name, schema in schemas.items() if "in_summary" in schema.get("properties", {})] == [
        "LineOut"
    ]


@pytest.mark.parametrize("route", ["void", "void/preview"])
def test_a_void_games_preview_has_the_apis_lines(band, campaign, organiser, route):
    game = create_game(campaign=campaign, details=GameDetails(warbands=[band.id]), by=organiser)
    band.play(50, meeting=game.pk)
    answer = Api(organiser).ok(f"/campaigns/{campaign.pk}/games/{game.pk}/{route}")
    (warband,) = answer if route == "void" else answer["warbands"]
    assert (warband["xp"], warband["lines"][0].keys()) == (-50, LineOut.model_fields.keys())
