"""Backups that are refused before anything is touched. tests/serving makes and restores real ones."""

import sqlite3
from contextlib import closing

import pytest
from django.db import connection, connections
from django.db.migrations.recorder import MigrationRecorder

from frostledger.backups import making, restoring
from tests.limits import refused


def database(path, *migrations):
    with closing(sqlite3.connect(path)) as file, file:
        file.execute("CREATE TABLE django_migrations (id INTEGER PRIMARY KEY, app, name, applied)")
        file.executemany("INSERT INTO django_migrations (app, name) VALUES ('accounts', ?)", zip(migrations))
    return path


def test_a_backup_needs_a_free_name_a_folder_and_a_site(db, tmp_path):
    (taken := tmp_path / "taken").write_text("Mine")
    with refused(f"{taken} already exists. Choose another name."):
        making.back_up(taken)
    with refused(f"There is no folder called {tmp_path / 'nowhere'}."):
        making.back_up(tmp_path / "nowhere" / "backup")
    MigrationRecorder.Migration.objects.all().delete()
    with refused("There is no site in this database. Check FROSTLEDGER_DATA_DIR and DATABASE_URL."):
        making.back_up(tmp_path / "backup")
    assert [(file, file.read_text()) for file in tmp_path.iterdir()] == [(taken, "Mine")]


def test_only_a_sound_backup_of_this_version_or_an_older_is_restored(db, tmp_path):
    (text := tmp_path / "notes").write_text("Not a database")
    (torn := tmp_path / "torn").write_bytes(b"SQLite format 3\0" + b"x" * 200)
    for path, words in [
        (tmp_path / "missing", "There is no file called {}."),
        (text, "{} is not a Frostledger backup."),
        (database(tmp_path / "other"), "{} is not a Frostledger backup."),
        (
            database(tmp_path / "newer", "9999_later"),
            "{} was made by a newer Frostledger. Upgrade this one first.",
        ),
        (torn, "{} is damaged: …"),
    ]:
        with refused(words.format(path)):
            restoring.restore(path)


@pytest.fixture
def newer(db):
    MigrationRecorder(connection).record_applied("accounts", "9999_later")
    return connections["default"]


def test_rows_are_not_copied_from_or_into_a_newer_database(newer, tmp_path):
    """These are PostgreSQL's paths, called directly so that they run on SQLite too."""

    def within_the_tests_transaction(execute, sql, *arguments):
        return None if sql.startswith("SET TRANSACTION") else execute(sql, *arguments)

    with (
        newer.execute_wrapper(within_the_tests_transaction),
        refused("This database belongs to a newer Frostledger. Back it up with that version."),
    ):
        making._copy_rows(newer, tmp_path / "draft")
    with refused("This database belongs to a newer Frostledger. Restore into an empty one."):
        restoring._keep_and_migrate(newer)
