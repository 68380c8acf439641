"""Reading the host's settings. A malformed value stops the site with its name."""

import os
import secrets
import shutil
import tempfile
from collections.abc import Collection
from contextlib import suppress
from ipaddress import ip_network
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, unquote, urlsplit
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

import dj_database_url
import idna
import platformdirs
from django.core.exceptions import ImproperlyConfigured
from django.core.mail.message import sanitize_address
from django.http.request import split_domain_port

LEAST_FREE_BYTES = 16 * 2**20


def text(name: str) -> str:
    return os.environ.get(name, "").strip()


def flag(name: str) -> bool:
    value = text(name).lower()
    if value not in ("", "0", "false", "no", "off", "1", "true", "yes", "on"):
        raise ImproperlyConfigured(f"{name} must be true or false, not {value!r}.")
    return value in ("1", "true", "yes", "on")


def names(name: str, separator: str = ",") -> list[str]:
    return [part.strip() for part in text(name).split(separator) if part.strip()]


def host_names(name: str) -> list[str]:
    for host in (hosts := names(name)):
        if host != "*" and split_domain_port(host) != (host.lower().removesuffix("."), ""):
            raise ImproperlyConfigured(f"{name} must list names with no scheme or port, not {host!r}.")
    return hosts


def choice(name: str, *choices: str) -> str:
    """The first is the default."""
    if (value := text(name).lower() or choices[0]) not in choices:
        raise ImproperlyConfigured(f"{name} must be {' or '.join(choices)}, not {value!r}.")
    return value


def networks(name: str) -> list[str]:
    try:
        return [str(ip_network(part)) for part in names(name)]
    except ValueError as error:
        raise ImproperlyConfigured(
            f"{name} must list addresses or networks such as 10.0.0.0/24: {error}."
        ) from None


def _url(name: str, value: str, schemes: Collection[str], example: str) -> SplitResult:
    """The value stays out of the complaint, since it may hold a password."""
    with suppress(ValueError):
        url = urlsplit(value)
        is_bare = url.path in ("", "/") and not (url.query or url.fragment)
        if url.scheme in schemes and url.hostname and url.port != 0 and is_bare:
            return url
    raise ImproperlyConfigured(f"{name} must look like {example}.")


def site_url(name: str) -> str:
    return _origin(name, text(name), "https://club.example.org, with no path") if text(name) else ""


def origins(name: str) -> list[str]:
    """One with no scheme is https."""
    example = "chat.example.org or http://10.0.0.5:8065, with no path"
    return [_origin(name, part if "://" in part else f"https://{part}", example) for part in names(name)]


def _origin(name: str, value: str, example: str) -> str:
    url = _url(name, value, ("http", "https"), example)
    # As a browser writes it in Host and Origin: in ASCII, and without the scheme's usual port.
    hostname = url.hostname or ""
    try:
        host = hostname if hostname.isascii() else idna.encode(hostname, uts46=True).decode()
    except idna.IDNAError as error:
        raise ImproperlyConfigured(f"{name} has a host name that cannot be used: {error}.") from None
    port = "" if url.port in (None, {"http": 80, "https": 443}[url.scheme]) else f":{url.port}"
    return f"{url.scheme}://{f'[{host}]' if ':' in host else host}{port}"


def mail_server(name: str) -> dict[str, Any]:
    """Django's EMAIL_ settings, without that prefix."""
    if not text(name):
        return {}
    ports = {"smtp": 587, "smtps": 465, "smtp+plain": 25}
    url = _url(name, text(name), ports, "smtp://user:password@host:587")
    if not unquote(url.netloc.rpartition("@")[0]).isascii():
        raise ImproperlyConfigured(
            f"{name} has a character such as £ or é in its user or password. Only ASCII can be used there."
        )
    return {
        "HOST": url.hostname,
        "PORT": url.port or ports[url.scheme],
        "HOST_USER": unquote(url.username or ""),
        "HOST_PASSWORD": unquote(url.password or ""),
        "USE_TLS": url.scheme == "smtp",
        "USE_SSL": url.scheme == "smtps",
    }


def mail_sender(name: str) -> str:
    try:
        if text(name) and "@" not in sanitize_address(text(name), "utf-8"):
            raise ValueError
    except ValueError:
        raise ImproperlyConfigured(
            f"{name} must be one address. Put a name that has a comma in quotes, "
            'like "Wargames, Leeds" <club@example.org>.'
        ) from None
    return text(name)


def whole_number(name: str, default: int) -> int:
    try:
        if (number := int(text(name).replace(",", "") or default)) > 0:
            return number
    except ValueError:
        pass
    raise ImproperlyConfigured(f"{name} must be a whole number above 0, not {text(name)!r}.")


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
        (folder / "static").mkdir(exist_ok=True)
    except OSError as error:
        raise _unusable(folder, error) from None
    return folder


def _unusable(folder: Path, error: OSError) -> ImproperlyConfigured:
    return ImproperlyConfigured(f"The data folder {folder} cannot be used: {error.strerror}.")


def folder_trouble(folder: Path, *, least_free: int = LEAST_FREE_BYTES) -> str:
    """Return why the site could not go on writing in its data folder, or nothing."""
    try:
        if shutil.disk_usage(folder).free <= least_free:
            return "the data folder's disk is full"
        with tempfile.TemporaryFile(dir=folder, buffering=0) as probe:
            probe.write(b"x")
    except OSError as error:
        return f"the data folder cannot be written to ({error.strerror})"
    return ""


def secret_key(folder: Path) -> str:
    try:
        return _read_or_make_key(folder)
    except OSError as error:
        raise _unusable(folder, error) from None


def _read_or_make_key(folder: Path) -> str:
    path = folder / "secret-key"
    if not path.exists():
        handle, draft = tempfile.mkstemp(dir=folder)  # readable by its owner alone
        with os.fdopen(handle, "w") as file:
            file.write(secrets.token_urlsafe(50))
        try:
            path.hardlink_to(draft)  # fails if it exists, so servers that start together get one key
        except OSError:
            if not path.exists():  # a file system with no links
                Path(draft).replace(path)
        Path(draft).unlink(missing_ok=True)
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
