import io
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from django.apps import apps
from django.core.management import CommandError, call_command

from frostledger.accounts.models import User
from tests.frostledger.routes import route_ids
from tests.serving.server import POSTGRESQL, Host
from tests.support import found


def run(*arguments):
    output = io.StringIO()
    call_command(*map(str, arguments), stdout=output)
    return output.getvalue().strip()


def every_row():
    def plain(row):
        return [bytes(value) if isinstance(value, memoryview) else value for value in row]

    return {
        model._meta.label: list(map(plain, model._base_manager.order_by("pk").values_list()))
        for model in apps.get_models(include_auto_created=True)
    }


def query(path, sql):
    with closing(sqlite3.connect(path)) as file, file:
        return file.execute(sql).fetchall()


@pytest.fixture
def club(transactional_db, band, campaign):
    """With a photo, both kinds of campaign and one of everything else."""
    route_ids(band, campaign)
    rows = every_row()
    assert all(rows[label] for label in ("warbands.Photo", "kingdoms.BattleRound", "kingdoms.Army"))
    return rows


def test_a_restore_brings_back_every_row_and_keeps_what_it_replaces(club, band, tmp_path):
    backup = Path(run("backup", tmp_path))
    assert list(tmp_path.iterdir()) == [backup]
    band.play(100)
    User.objects.create_user("latecomer")

    kept = run("restore", backup).rpartition("kept in ")[2]
    assert every_row() == club
    assert query(kept, "SELECT username FROM accounts_user ORDER BY id")[-1] == ("latecomer",)


@pytest.mark.parametrize("folder", ["stick", "stick.d/"])
def test_a_missing_folder_is_not_taken_for_a_files_name(site, tmp_path, folder):
    with pytest.raises(CommandError, match="no folder called"):
        run("backup", f"{tmp_path}/{folder}")
    assert list(tmp_path.iterdir()) == []


def test_a_command_on_a_new_site_says_how_to_set_it_up(empty_host):
    answer = empty_host.run("token", "ann", succeeds=False)
    assert "frostledger migrate" in answer
    assert "Traceback" not in answer


@pytest.mark.skipif(not POSTGRESQL, reason="Needs PostgreSQL.")
def test_the_move_from_sqlite_to_postgresql(club, band, tmp_path, empty_host):
    laptop = Host(tmp_path / "laptop")
    laptop.run("restore", run("backup", tmp_path))
    assert query(laptop.folder / "frostledger.sqlite3", "SELECT COUNT(*) FROM warbands_photo") == [(1,)]
    moving = laptop.run("backup").strip()

    assert "kept in" not in empty_host.run("restore", moving)
    assert "Checked 4 warbands: all agree" in empty_host.run("audit")

    # Again where the rows can be compared: ids, microseconds, points and photos.
    call_command("flush", interactive=False)
    run("restore", moving)
    assert every_row() == club
    newcomer = User.objects.create_user("newcomer")
    assert newcomer.pk == club["accounts.User"][-1][0] + 1
    found(newcomer).play(100)
    band.undo()


def test_a_bad_or_newer_file_is_refused_whole(club, tmp_path):
    good, bad = Path(run("backup", tmp_path)), tmp_path / "bad"
    whole = good.read_bytes()

    def refused(words):
        with pytest.raises(CommandError, match=words):
            run("restore", bad)

    refused("no file called")
    for content, words in (
        (b"", "not a Frostledger backup"),
        (b'{"format": "frostledger"}', "not a Frostledger backup"),
        (whole[: len(whole) // 2], "damaged"),
        (whole[:8192] + b"\xff" * 40_000 + whole[48_192:], "damaged"),
    ):
        bad.write_bytes(content)
        refused(words)
    for sql, words in (
        ("DROP TABLE django_migrations", "not a Frostledger backup"),
        ("INSERT INTO django_migrations VALUES (999, 'warbands', '9999_later', '2030-01-01')", "newer"),
        ("DELETE FROM accounts_user", "damaged"),
        ("DROP TABLE kingdoms_tap", "damaged"),
    ):
        shutil.copy(good, bad)
        query(bad, sql)
        refused(words)
    assert every_row() == club


def test_a_backup_overwrites_nothing(transactional_db, tmp_path):
    (tmp_path / "taken").write_text("Mine")
    with pytest.raises(CommandError, match="already exists"):
        run("backup", tmp_path / "taken")
    with pytest.raises(CommandError, match="no folder"):
        run("backup", tmp_path / "nowhere" / "file")
    assert (tmp_path / "taken").read_text() == "Mine"


def test_an_older_site_is_backed_up_before_it_is_migrated_and_upgraded_when_restored(empty_host):
    sessions = "SELECT COUNT(*) FROM sqlite_master WHERE name = 'django_session'"
    empty_host.run("migrate", "accounts")  # stands for a version with fewer tables
    older = empty_host.run("backup").strip()
    assert query(older, sessions) == [(0,)]

    empty_host.run("migrate")
    empty_host.run("migrate")
    automatic = list(empty_host.folder.glob("backups/before-upgrade-*"))
    assert [query(path, sessions) for path in automatic] == ([] if POSTGRESQL else [[(0,)]])

    empty_host.run("restore", older)
    assert "Checked 0 warbands" in empty_host.run("audit")
    assert query(older, sessions) == [(0,)]


def test_a_damaged_sqlite_site_is_moved_aside(transactional_db, band, tmp_path):
    laptop = Host(tmp_path / "laptop")
    laptop.folder.mkdir()
    (laptop.folder / "frostledger.sqlite3").write_bytes(b"ruined" * 1000)
    kept = laptop.run("restore", run("backup", tmp_path)).rpartition("kept in ")[2].strip()
    assert Path(kept).read_bytes() == b"ruined" * 1000
    assert "Checked 1 warband: all agree" in laptop.run("audit")
