"""Putting a backup in the site's place. It is checked and upgraded as a draft, before anything is touched."""

import shutil
import sqlite3
from pathlib import Path

from django.apps.registry import Apps
from django.conf import settings
from django.core.management import call_command
from django.db import DatabaseError, OperationalError, connections
from django.db.backends.base.base import BaseDatabaseWrapper as Database

from campaigns.models import PostState
from common.refusals import Refusal
from frostledger.backups import files, schema
from frostledger.backups.making import back_up
from frostledger.backups.rows import replace_rows
from frostledger.startup import one_at_a_time

_SQLITE_HEADER = b"SQLite format 3\0"


def restore(path: Path) -> Path | None:
    """Returns where the site that it replaced is kept, if there was one."""
    site = connections["default"]
    with one_at_a_time(), files.draft_in(settings.DATA_DIR) as draft:
        _copy(path, draft)
        with files.opened(draft) as backup:
            models = _check_and_upgrade(backup, path)
            _empty_the_outbox(models, backup)
            if site.vendor == "sqlite":
                kept = _keep_even_if_damaged(site)
                site.ensure_connection()
                backup.connection.backup(site.connection)
            else:
                kept = _keep_and_migrate(site)
                replace_rows(models, source=backup, target=site)
        call_command("migrate", verbosity=0)  # adds the permissions of models that the backup lacked
        call_command("load_catalogue")
    return kept


def _copy(path: Path, draft: Path) -> None:
    if not path.is_file():
        raise Refusal(f"There is no file called {path}.")
    with path.open("rb") as file:
        if file.read(len(_SQLITE_HEADER)) != _SQLITE_HEADER:
            raise Refusal(f"{path} is not a Frostledger backup.")
    shutil.copyfile(path, draft)
    # A site's own database, as opposed to a backup, has its latest writes in this second file.
    if (log := Path(f"{path}-wal")).exists():
        shutil.copyfile(log, f"{draft}-wal")


def _check_and_upgrade(backup: Database, path: Path) -> Apps:
    try:
        with backup.cursor() as cursor:
            if cursor.execute("PRAGMA integrity_check").fetchone() != ("ok",):
                raise DatabaseError("it fails SQLite's integrity check")
        if not schema.holds_a_site(backup):
            raise Refusal(f"{path} is not a Frostledger backup.")
        if schema.is_newer(backup):
            raise Refusal(f"{path} was made by a newer Frostledger. Upgrade this one first.")
        models = schema.bring_to(backup, schema.known())
        backup.check_constraints()
        for model in models.get_models(include_auto_created=True):
            list(model._base_manager.using(backup.alias)[:1])  # it has every table and column
    except (DatabaseError, sqlite3.DatabaseError) as error:
        raise Refusal(f"{path} is damaged: {error}") from None
    return models


def _empty_the_outbox(models: Apps, backup: Database) -> None:
    """What was waiting when the backup was made has probably been posted since."""
    posts = models.get_model("campaigns", "ChatPost")._base_manager.using(backup.alias)
    posts.filter(state=PostState.WAITING).delete()


def _keep(site: Database) -> Path | None:
    return back_up(files.new_path("before-restore")) if schema.holds_a_site(site) else None


def _keep_and_migrate(site: Database) -> Path | None:
    if schema.is_newer(site):
        raise Refusal("This database belongs to a newer Frostledger. Restore into an empty one.")
    kept = _keep(site)
    call_command("migrate", verbosity=0)
    return kept


def _keep_even_if_damaged(site: Database) -> Path | None:
    """Damage is the usual reason to restore, and a damaged file can only be moved aside."""
    try:
        return _keep(site)
    except (OperationalError, sqlite3.OperationalError):
        raise  # busy, or a full disk, which is not damage
    except (DatabaseError, sqlite3.DatabaseError):
        site.close()
        kept = files.new_path("damaged")
        for suffix in ("", "-wal", "-shm"):
            if (part := Path(f"{site.settings_dict['NAME']}{suffix}")).exists():
                shutil.move(part, f"{kept}{suffix}")
        return kept
