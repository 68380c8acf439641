import json
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest
from django.apps import apps
from django.db import transaction

from common.refusals import Refusal
from common.transfer.documents import read_document
from tests.support import GRIMOIRE_OF_IMP, Band, picture, signed_in, words
from tests.transfer.support import comparable, spoiled
from tests.warbands.test_random_campaigns import Player
from warbands.models import Warband, WarbandRow
from warbands.services.corrections import Correction, correct_game
from warbands.services.house_rules import library_of
from warbands.services.library import KINDS, define
from warbands.services.photos import set_photo
from warbands.transfer import tables
from warbands.transfer.own import export_warband, import_own

VERSION_1 = Path(__file__).with_name("warband-version-1.json")


def bring(data, by):
    data = data if isinstance(data, bytes) else json.dumps(data).encode()
    return Band(import_own(document=read_document(data), by=by), by)


def roster_of(band):
    return comparable(band.json)


@pytest.fixture
def veteran(band, owner):
    library = library_of(owner, 1)
    define(library=library, kind=KINDS["spells"], values={"name": "Hoarfrost", "school": "Witch"})
    define(
        library=library,
        kind=KINDS["items"],
        values={"name": "Lantern", "spell": "Hoarfrost", "spell_bonus": 2},
    )
    band.house_rules(xp_cap_per_game=400)
    band.teach("Hoarfrost")
    band.give("Lantern", "wizard")
    band.do(set_photo, figure=band.card("Thug").id, picture=picture())
    band.play(350, down={"wizard": [3, 8], "Tracker": [1]}, treasure=[GRIMOIRE_OF_IMP, None])
    band.level(stat="fight")
    band.level(learn="Imp")
    band.undo()
    return band


def test_a_warband_comes_back_whole_with_its_history(veteran, stranger):
    copy = bring(export_warband(veteran.warband), stranger)
    assert roster_of(copy) == roster_of(veteran)
    assert copy.warband.dice_seed != veteran.warband.dice_seed
    assert "owner" in words(signed_in(stranger).get(copy.url("journal")))
    with copy.refused("already"):
        copy.level(stat="fight")
    for band in (veteran, copy):
        band.do(correct_game, number=1, correction=Correction(reason="A slip", casualties=[]))
    assert roster_of(copy) == roster_of(veteran)
    for _ in range(4):
        copy.undo()
    assert (copy.warband.games_played, copy.card("Thug").photo, veteran.warband.games_played) == (0, None, 1)


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.slow
def test_so_does_one_after_random_play(second, band, stranger, seed):
    played, random = (band, second)[seed], Random(seed)
    played.house_rules(books=["Sellsword"], black_market_rolls=2)
    player = Player(played, random)
    for _ in range(80):
        move = player.move(has_wizard=bool(played.state.wizard))
        with suppress(Refusal):
            played.undo() if move == "undo" else getattr(player, move)()
    copy = bring(export_warband(played.warband), stranger)
    assert roster_of(copy) == roster_of(played)
    assert copy.warband.entries.count() == played.warband.entries.count() + 1


def test_own_content_is_shared_or_kept_apart(veteran, owner, stranger):
    def lanterns(user):
        return sorted(entry.retired for entry in KINDS["items"].entries(library_of(user, 1)))

    define(library=library_of(stranger, 1), kind=KINDS["items"], values={"name": "Lantern", "will": 1})
    data = export_warband(veteran.warband)
    for user in (owner, stranger, stranger):
        assert roster_of(bring(data, user)) == roster_of(veteran)
    assert (lanterns(owner), lanterns(stranger)) == ([False], [False, True])


def test_a_campaigns_warband_arrives_alone(band, campaign, stranger):
    copy = bring(export_warband(band.warband), stranger)
    copy.adjust(gold=5)
    assert (copy.warband.has_own_rules, copy.warband.rules.has_house_rules) == (True, False)


def test_version_1_still_opens(stranger):
    band = bring(VERSION_1.read_bytes(), stranger)
    assert (band.warband.level, band.warband.xp_earned, band.stats("wizard")) == (
        1,
        400,
        (6, 2, 0, 10, 4, 14),
    )
    assert "Hoarfrost" in band.spells
    band.undo()
    assert band.warband.level == 0


def test_every_field_of_a_warbands_rows_travels():
    listed = {table.model: set(table.fields) for table in tables.ROWS.values()}
    for model in apps.get_app_config("warbands").get_models():
        if issubclass(model, WarbandRow):
            assert listed[model] == {field.name for field in model._meta.fields} - {"id", "warband"}


def change(document, path, value):
    *way, last = (int(part) if part.isdigit() else part for part in path.split("."))
    for part in way:
        document = document[part]
    document[last] = value


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        ("warband.gold", "plenty", "“warband.gold” is wrong: “plenty” is not a number"),
        ("warband.gold", 9999, "gold is 9999, and the journal says"),
        ("warband.figures.1.profile.fight", "x", "“warband.figures[1].profile.fight”"),
        ("warband.figures.0.colour", "red", "no field called “warband.figures[0].colour”"),
        ("warband.spells.0.source", "fireball", "this site has no spell called “fireball”"),
        ("warband.items.0.carrier", "nobody", "the file has no figure with that id"),
        ("warband.journal.0.details.0.gold", 10**12, "its amounts can come to"),
        ("warband.reports.0.number", 7, "has number 7, and the journal says 1"),
        ("warband.reports.0.played_on", "09.01.2027", "its date written as 2027-01-09"),
        ("version", 3, "a newer Frostledger"),
        ("version", 0, "“version” is wrong"),
        ("kind", "kingdoms campaign", "Import it from the Campaigns page"),
    ],
)
def test_a_bad_file_is_refused_whole_naming_the_field(stranger, path, value, message):
    change(document := json.loads(VERSION_1.read_bytes()), path, value)
    with pytest.raises(Refusal) as refusal:
        bring(document, stranger)
    assert message in refusal.value.message
    assert not Warband.objects.exists()
    assert not KINDS["items"].entries(library_of(stranger, 1))


def test_the_games_must_be_the_journals(stranger):
    document = json.loads(VERSION_1.read_bytes())
    warband = document["warband"]
    warband["games_played"] += 5000
    warband["journal"][0]["games"] += 5000
    with pytest.raises(Refusal, match="games_played” is wrong"):
        bring(document, stranger)
    next(entry for entry in warband["journal"] if entry["action"] == "game")["game"] = 7
    with pytest.raises(Refusal, match="reports” is wrong"):
        bring(document, stranger)


def test_what_the_site_accepts_it_can_read_back(band, api):
    assert "The year must be" in api.refusal(f"/warbands/{band.id}/games", {"played_on": "0026-01-05"})
    longest_log = {"wizard": {"school": "Witch"}, "history": [{"text": f"Line {n}"} for n in range(5000)]}
    file = api.send(f"/warbands/{api.ok('/imports', longest_log)['id']}/export").content
    assert len(bring(file, band.by).warband.entries.first().details) > 5000


def test_typed_values_read_the_same(stranger):
    document = json.loads(VERSION_1.read_bytes())
    clean = bring(document, stranger)
    for path, value in {
        "warband.xp_earned": " +400 xp",
        "warband.revision": float(document["warband"]["revision"]),
        "warband.school": " NECROMANCER ",
        "warband.figures.0.role": "Wizard ",
    }.items():
        change(document, path, value)
    assert roster_of(bring(json.dumps(document, ensure_ascii=False).encode("utf-16"), stranger)) == roster_of(
        clean
    )


def test_a_files_journal_cannot_reach_another_warband(band, stranger):
    document, victim = json.loads(VERSION_1.read_bytes()), band.card("Thug")
    thug = next(figure for figure in document["warband"]["figures"] if figure["type_name"] == "Thug")
    renaming = {
        "table": "figures",
        "id": str(victim.id),
        "before": {"name": "Mine"},
        "after": {"name": "Yours"},
    }
    document["warband"]["journal"][-3]["changes"].append(renaming)
    with pytest.raises(Refusal, match="not what the earlier entries left"):
        bring(document, stranger)
    document = json.loads(VERSION_1.read_text("utf-8").replace(thug["id"], str(victim.id)))
    assert bring(document, stranger).card("Thug").id != victim.id
    assert band.card("Thug").name == victim.name


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.slow
def test_a_spoiled_file_imports_or_is_refused(stranger, seed):
    random, document, web, imported = Random(seed), json.loads(VERSION_1.read_bytes()), signed_in(stranger), 0
    for _ in range(100):
        with transaction.atomic(), suppress(Refusal):
            band = bring(spoiled(document, random), stranger)
            imported += 1
            for page in ("roster", "journal", "levels", "post_game"):
                assert web.get(band.url(page)).status_code < 500
            transaction.set_rollback(True)
    assert 5 < imported < 95
