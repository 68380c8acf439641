"""Reading the host's settings. A malformed value stops the site with its name."""

import os
import secrets
import tempfile
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

import dj_database_url
import platformdirs
from django.core.exceptions import ImproperlyConfigured


def text(name: str) -> str:
    return os.environ.get(name, "").strip()


def flag(name: str) -> bool:
    value = text(name).lower()
    if value not in ("", "0", "false", "no", "off", "1", "true", "yes", "on"):
        raise ImproperlyConfigured(f"{name} must be true or false, not {value!r}.")
    return value in ("1", "true", "yes", "on")


def names(name: str, separator: str = ",") -> list[str]:
    return [part.strip() for part in text(name).split(separator) if part.strip()]


def time_zone(name: str) -> str:
    try:
        return ZoneInfo(text(name) or "UTC").key
    except (ZoneInfoNotFoundError, ValueError, OSError):
        raise ImproperlyConfigured(
            f"{name} must be a zone such as Europe/London, not {text(name)!r}."
        ) from None


def data_folder(*, demo: bool) -> Path:
    named = text("FROSTLEDGER_DATA_DIR")
    folder = (
        Path(named).expanduser().resolve() if named else platformdirs.user_data_path("frostledger", False)
    )
    folder = folder / "demo" if demo else folder
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(f"The data folder {folder} cannot be made: {error.strerror}.") from None
    return folder


def secret_key(folder: Path) -> str:
    path = folder / "secret-key"
    if not path.exists():
        handle, draft = tempfile.mkstemp(dir=folder)  # readable by its owner alone
        with os.fdopen(handle, "w") as file:
            file.write(secrets.token_urlsafe(50))
        Path(draft).replace(path)
    return path.read_text().strip()


def database(folder: Path, url: str) -> dict[str, Any]:
    if not url:
        # Without these three, concurrent writes fail with "database is locked".
        options = {"init_command": "PRAGMA journal_mode=WAL", "transaction_mode": "IMMEDIATE", "timeout": 20}
        name = folder / "frostledger.sqlite3"
        return {"ENGINE": "django.db.backends.sqlite3", "NAME": name, "OPTIONS": options, "CONN_MAX_AGE": 600}
    try:
        if url.startswith(("postgres://", "postgresql://")):
            return dict(dj_database_url.parse(url, conn_max_age=600, conn_health_checks=True))
    except ValueError:
        pass
    raise ImproperlyConfigured("DATABASE_URL must look like postgres://user:password@host:5432/name.")
