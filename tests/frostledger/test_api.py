from dataclasses import asdict

import pytest

from tests.support import EXAMPLE, Api
from warbands.models import Warband


def test_the_main_job(api):
    roster = api.ok("/warbands", asdict(EXAMPLE))
    path, thug = f"/warbands/{roster['id']}", roster["soldiers"][1]["id"]
    game = {
        "tallies": {"spell_cast": 4, "treasure_recovered": 2},
        "awards": [{"label": "The well", "xp": 100, "gold": 5}],
        "casualties": [{"figure": thug, "rolls": [1]}],
        "treasure": [{"rolls": [13, 4, 7]}],
    }
    roster = api.ok(f"{path}/games", game)
    assert (roster["xp_earned"], roster["gold"], len(roster["soldiers"])) == (240, 25, 7)
    assert roster["vault"][0] | {"id": ""} == {
        "id": "",
        "kind": "grimoire",
        "name": "Grimoire of Imp",
        "spell": "Imp",
        "locked": False,
        "charges": None,
    }
    assert api.ok(f"{path}/treasure", {"rolls": [1, 2]})["gold"] == 45
    assert api.ok(f"{path}/levels")["learn"] == [{"name": "Imp", "effect": "cast on 12: 45%", "closed": ""}]
    assert api.ok(f"{path}/levels", {"learn": "imp"})["level"] == 1
    assert api.ok(f"{path}/soldiers", {"type": "thief", "name": "Kit"})["soldiers"][-1]["name"] == "Kit"
    assert len(api.ok(f"{path}/undo", method="POST")["soldiers"]) == 7
    assert [entry["undone"] for entry in api.ok(f"{path}/journal")] == [False] * 4 + [True, False]
    assert api.ok(path, {"name": "Renamed"}, "PATCH")["name"] == api.ok("/warbands")[0]["name"] == "Renamed"


def test_a_repeated_key_gets_the_first_answer(api):
    key = {"Idempotency-Key": "one"}
    first = api.ok("/warbands", asdict(EXAMPLE), **key)
    assert api.ok("/warbands", dict(reversed(asdict(EXAMPLE).items())), **key) == first
    assert "different request" in api.refusal("/warbands", asdict(EXAMPLE) | {"name": "Other"}, **key)
    assert Warband.objects.count() == 1


def test_a_refused_write_does_not_use_up_its_key(api, band):
    path, key = f"/warbands/{band.id}/levels", {"Idempotency-Key": "one"}
    api.refusal(path, {"stat": "will"}, **key)
    band.play(100)
    assert api.ok(path, {"stat": "will"}, **key)["level"] == 1


@pytest.mark.parametrize(
    ("body", "detail"),
    [
        (b"{", "not valid JSON"),
        (b"[" * 40_000, "not valid JSON"),
        (b"[" * 100_000, "150,000 values at most"),
        (b" " * 3_000_000, "too large"),
        ([], "should be a JSON object"),
        ({"talies": {}}, "no field called “talies”"),
        ({"tallies": {"spell_cast": True}}, "“tallies.spell_cast” is wrong"),
        ({"awards": [{"xp": 1.5}]}, "“awards[0].xp” is wrong"),
        ({"casualties": [{}]}, "“casualties[0].figure” is missing"),
    ],
    ids=range(9),
)
def test_a_bad_body_gets_a_sentence(api, band, body, detail):
    assert detail in api.refusal(f"/warbands/{band.id}/games", body)


def test_the_schema_and_its_page_are_public(site):
    assert "/api/v1/warbands/{warband_id}/games" in Api().ok("/openapi.json")["paths"]
    assert b"//cdn" not in Api().send("/docs").content
