"""Run it as: .venv/bin/python -m benchmarks.starter"""

import argparse
import os
import tempfile

import django
from django.core.management import call_command
from django.db import connections


def main() -> None:
    parser = argparse.ArgumentParser(
        description="Simulate seasons of the Kingdoms starter, on a throwaway site."
    )
    parser.add_argument(
        "--seasons", type=int, default=100, help="for each club size and model (default: 100)"
    )
    parser.add_argument(
        "--checked", type=int, default=2, help="how many of those also go through the services (default: 2)"
    )
    options = parser.parse_args()
    if options.seasons < 1 or options.checked < 0:
        parser.error("--seasons must be 1 or more, and --checked 0 or more")
    with tempfile.TemporaryDirectory() as folder:
        for name in [name for name in os.environ if name.startswith(("FROSTLEDGER_", "DATABASE_URL"))]:
            del os.environ[name]
        os.environ.update(FROSTLEDGER_DATA_DIR=folder, DJANGO_SETTINGS_MODULE="frostledger.settings")
        django.setup()
        from benchmarks.starter._study import study  # its models need Django to be set up

        call_command("migrate", verbosity=0)
        for table in study(seasons=options.seasons, checked=options.checked):
            print(table, end="\n\n", flush=True)
        connections.close_all()


if __name__ == "__main__":
    main()
