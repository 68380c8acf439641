"""Files whose fields each pass, but which do not hang together. Each is refused whole."""

import json
from pathlib import Path

import pytest

from campaigns.transfer import import_campaign
from tests.limits import check_most, refused
from tests.warbands.moving.support import bring
from warbands.transfer import content


def stored(kind):
    return json.loads(Path(__file__).with_name(f"{kind}-version-1.json").read_bytes())


def edited(kind, changes):
    document = stored(kind)
    for path, value in changes.items():
        *way, last = (int(part) if part.isdigit() else part for part in path.split("."))
        parent = document
        for part in way:
            parent = parent[part]
        parent[last] = value
    return json.dumps(document).encode()


def with_first(table, **values):
    """The stored warband with its first such row changed, and the journal agreeing."""
    document = stored("warband")
    (row := document["warband"][table][0]).update(values)
    for entry in document["warband"]["journal"]:
        for change in entry["changes"]:
            if change["id"] == row["id"]:
                change["after"].update(values)
    return document


@pytest.mark.parametrize(
    ("path", "value", "field", "problem"),
    [
        ("warband.gold", 21, "warband", "it does not agree with its journal, since its gold is 21, …"),
        ("warband.journal.0.position", 2, "…[0].position", "it should be 1"),
        (
            "warband.journal.0.changes.0.table",
            "hats",
            "…[0].table",
            "it should be one of warband, figures, …",
        ),
        ("warband.journal.1.changes.0.after", None, "…changes[0]", "it should be a change to this warband"),
        (
            "warband.journal.1.changes.0.after",
            {},
            "…changes[0]",
            "its before and after should have the same fields",
        ),
        (
            "warband.journal.6.game",
            2,
            "warband.reports",
            "each needs its game in the journal, and each game…",
        ),
        ("warband.advances.0.figure", None, "warband.advances", "it breaks the rule “…”"),
        (
            "content.spells.0.casting_number",
            41,
            "content.spells[0].casting_number",
            "ensure this value is … 40",
        ),
    ],
)
def test_a_warbands_file_must_agree_with_itself(stranger, path, value, field, problem):
    with refused(f"The field “{field}” is wrong: {problem}."):
        bring(stranger, edited("warband", {path: value}))


@pytest.mark.parametrize(
    ("table", "values", "problem"),
    [
        ("figures", {"role": "soldier"}, "a warband needs a wizard, living or not"),
        ("figures", {"profile": {"move": 6}}, "… needs all six stats in its profile"),
        ("injuries", {"name": "Gout"}, "there is no injury called “Gout”"),
        ("advances", {"stat": ""}, "one that is to a figure needs a stat"),
        (
            "items",
            {"kind": "base", "traits": {"table": "attic"}},
            "a base names a dice table that this edition does not have",
        ),
    ],
)
def test_a_warband_must_be_playable(stranger, table, values, problem):
    with refused(f"The field “warband.{table}” is wrong: {problem}."):
        bring(stranger, with_first(table, **values))


def test_a_warbands_health_and_earlier_games_have_limits(stranger):
    def with_health(health):
        document = with_first(
            "figures", profile=stored("warband")["warband"]["figures"][0]["profile"] | {"health": 999}
        )
        (advance := document["warband"]["advances"][0]).update(stat="health", amount=health - 999)
        document["warband"]["journal"][7]["changes"][0]["after"].update(
            stat="health", amount=advance["amount"]
        )
        bring(stranger, document)

    check_most(
        with_health, 999, "The field “warband.figures” is wrong: a figure can have 999 Health at most."
    )
    check_most(
        lambda n: bring(
            stranger, edited("warband", {"warband.games_played": n + 1, "warband.journal.0.games": n})
        ),
        999,
        "The field “warband.games_played” is wrong: it can be 999 more than the games in its journal…",
    )


def test_files_fill_a_library_only_to_its_limit(stranger, monkeypatch):
    def bring_spell(name):
        bring(stranger, edited("warband", {"content.spells.0.name": name}))

    monkeypatch.setattr(content._SHELVES["spells"], "limit", 2)
    bring_spell("Rime")
    bring_spell("Sleet")
    with refused("The field “content.spells” is wrong: you can have 2 of them at most."):
        bring_spell("Hail")


FINAL = {"xp_earned": 0, "level": 0, "gold": 0, "games_played": 1, "position": 3}
LEFT = {"enrolments.0.status": "left"}


@pytest.mark.parametrize(
    ("kind", "changes", "field", "problem"),
    [
        (
            "frostgrave",
            {"campaign.revision": 3},
            "campaign.revision",
            "it should be one of the campaign's own…",
        ),
        ("frostgrave", {"enrolments": []}, "enrolments", "each warband needs one"),
        ("frostgrave", {"sides": []}, "sides", "each game needs one at least"),
        ("frostgrave", LEFT, "enrolments[0].final", "a warband that has left or finished needs its totals"),
        (
            "frostgrave",
            LEFT | {"enrolments.0.final": FINAL | {"position": 2}},
            "enrolments[0].final.position",
            "it should be that of the warband's last journal entry",
        ),
        (
            "frostgrave",
            LEFT | {"enrolments.0.final": FINAL | {"games_played": 2}},
            "enrolments[0].final.games_played",
            "it is more than the warband has played",
        ),
        (
            "frostgrave",
            LEFT | {"enrolments.0.final": FINAL},
            "enrolments[0]",
            "the warband's rules should be the campaign's while it is active, and otherwise its own",
        ),
        ("kingdoms", {"forces": []}, "forces", "each battle needs an attacker and a defender"),
        (
            "kingdoms",
            {"battles.0.ending": ""},
            "battles",
            "the report of North v South needs its ending and dates",
        ),
        ("kingdoms", {"forces.2.lost": [5]}, "forces", "… has lost an element that it does not have"),
        ("kingdoms", {"journal.3.building": None}, "journal", "an entry for a building should name it"),
        (
            "kingdoms",
            {"territories.0.holder": None},
            "territories",
            "… holds 0 territories, not its journal's 1",
        ),
    ],
)
def test_a_campaigns_file_must_agree_with_itself(stranger, kind, changes, field, problem):
    with refused(f"The field “{field}” is wrong: {problem}."):
        import_campaign(data=edited(kind, changes), by=stranger)


def test_a_file_may_name_an_armys_last_element_as_lost(stranger):
    assert import_campaign(data=edited("kingdoms", {"forces.2.lost": [4]}), by=stranger).name == "Four Crowns"


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"{}", "That is not a file that Frostledger exported: its “format” does not say so."),
        (edited("warband", {}), "That file is one warband. Import it from the Warbands page."),
    ],
    ids=["foreign", "warband"],
)
def test_only_a_campaigns_file_is_imported_as_one(data, words):
    with refused(words):
        import_campaign(data=data, by=None)
