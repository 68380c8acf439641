from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand

from frostledger.backups.restoring import restore
from frostledger.management.failures import as_sentences
from frostledger.startup import is_being_served


class Command(BaseCommand):
    help = "Replace the whole site with a backup from either database, keeping what it replaces."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("path", type=Path, help="the backup's file; stop the server first")

    def handle(self, *args: Any, path: Path, **options: Any) -> None:
        with as_sentences("The restore stopped"):
            if is_being_served():
                self.stderr.write(
                    "Warning: the site is being served, so what players post during the restore may be lost. "
                    "Restart the server afterwards."
                )
            kept = restore(path)
        self.stdout.write(f"Restored {path}")
        if kept:
            self.stdout.write(f"What it replaced is kept in {kept}")
