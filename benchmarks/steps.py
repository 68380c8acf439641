"""One step of the benchmark, on the site that the environment names."""

import json
import sys

import django
from django.conf import settings
from django.core.management import call_command
from django.db import connections

django.setup()

from benchmarks import growth, requests, site  # noqa: E402
from frostledger.staticfiles import collect_if_changed  # noqa: E402


def one() -> None:
    call_command("migrate", verbosity=0)
    call_command("load_catalogue")
    site.build_campaign()


def ten() -> None:
    call_command("migrate", verbosity=0)
    site.multiply(10)


def _upgrade() -> None:
    call_command("migrate", verbosity=0)  # an earlier commit may have built it
    call_command("load_catalogue")
    collect_if_changed()


def books() -> None:
    _upgrade()
    site.switch_every_book_on()


def tables() -> None:
    _upgrade()
    (settings.DATA_DIR / "phones.json").write_text(json.dumps(requests.phones()))


def prepare() -> None:
    _upgrade()
    plan = {name: requests.prepared(name) for name in requests.REQUESTS}
    (settings.DATA_DIR / "requests.json").write_text(json.dumps(plan))


def grow() -> None:
    (settings.DATA_DIR / "growth.json").write_text(json.dumps(growth.prepared()))


{step.__name__: step for step in (one, ten, prepare, tables, books, grow)}[sys.argv[1]]()
connections.close_all()  # which folds SQLite's log into the file that is copied
