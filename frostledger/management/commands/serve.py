import os
import socket
from argparse import ArgumentParser
from ipaddress import IPv4Address, IPv6Address, ip_address
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError
from django.db import connections

from common.once import forget_old_receipts
from common.refusals import Refusal
from frostledger import demo
from frostledger._server import processes
from frostledger._server.reloading import serve_until_stopped
from frostledger.accounts._temporary import delete_expired_accounts
from frostledger.backups import schema
from frostledger.environment import folder_trouble
from frostledger.management.failures import as_sentences
from frostledger.startup import one_at_a_time, serving
from frostledger.staticfiles import collect_if_changed

THREADS = processes.THREADS


class Command(BaseCommand):
    help = "Migrate, load the catalogue and serve the site."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.allow_abbrev = False  # frostledger.cli looks for --demo spelt out
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 serves the whole local network")
        parser.add_argument("--port", type=int, default=8000, help="8000 by default")
        parser.add_argument(
            "--workers", type=int, default=1, help="server processes; one for each core at most"
        )
        parser.add_argument(
            "--demo", action="store_true", help="serve a made-up club from its own data folder"
        )
        parser.add_argument("--reload", action="store_true", help="start again whenever the code changes")

    def handle(self, *args: Any, host: str, port: int, workers: int, **options: Any) -> None:
        address = _address(host)
        if workers < 1:
            raise CommandError("--workers must be at least 1.")
        if options["demo"] and not settings.DEMO:
            raise CommandError(
                "Start the demo with `frostledger serve --demo`, so that it gets its own database."
            )
        if settings.DEMO and not address.is_loopback:
            raise CommandError("The demo's passwords are public, so it is only served on this computer.")
        if options["reload"]:
            demo_flag = ["--demo"] if options["demo"] else []
            serve_until_stopped([f"--host={host}", f"--port={port}", f"--workers={workers}", *demo_flag])
            return
        with processes.claimed(address, port):
            with as_sentences("The site cannot start"):
                _check_data_folder()
                with one_at_a_time():
                    self._prepare()
            connections.close_all()  # a forked worker must not share them
            self._announce(address, port)
            with serving():
                processes.serve(address, port, workers)

    def _announce(self, address: processes.Address, port: int) -> None:
        shown = (
            "localhost"
            if address.is_unspecified
            else f"[{address}]"
            if address.version == 6
            else str(address)
        )
        if not (settings.SITE_URL or os.environ.get("FROSTLEDGER_ALLOWED_HOSTS")):
            # Phones reach a laptop by whatever address the hall's router gave it.
            _allow_host(shown if address.is_loopback else "*")
        self.stdout.write(
            f"Frostledger is at http://{shown}:{port}/ and keeps its data in {settings.DATA_DIR}"
        )
        if settings.SITE_URL:
            self.stdout.write(f"Players reach it at {settings.SITE_URL}/")
        if settings.DEMO:
            self.stdout.write(demo.HOW_TO_SIGN_IN)
        else:
            if address.is_loopback and not settings.SITE_URL:
                self.stdout.write("Only this computer can open it. To let phones in, add --host 0.0.0.0")
            elif address.is_unspecified and not settings.SITE_URL:
                self.stdout.write(
                    f"Phones need this computer's network address, such as http://192.168.1.20:{port}/\n"
                    "Use that address here too, since invitations and QR codes copy it."
                )
            site = settings.SITE_URL or f"http://{shown}:{port}"
            self.stdout.write(f"Backups, administrators and settings: {site}/help/hosting/")
        self.stdout.flush()

    def _prepare(self) -> None:
        if schema.is_newer(connections["default"]):
            raise Refusal(
                "This database belongs to a newer Frostledger. Upgrade this one, or restore an older backup."
            )
        call_command("migrate", verbosity=0)
        call_command("load_catalogue")
        call_command("clearsessions")
        forget_old_receipts()
        delete_expired_accounts()
        if settings.DEMO:
            self.stdout.write("Setting up the demo club. The first time takes a little while.")
            self.stdout.flush()
            demo.build_once()
        collect_if_changed()


def _address(host: str) -> IPv4Address | IPv6Address:
    try:
        return ip_address(host if ":" in host else socket.gethostbyname(host))
    except (OSError, ValueError):
        raise CommandError(f"{host} is not an address of this computer.") from None


def _check_data_folder() -> None:
    """A disk that is nearly full does not stop it, since players can still read their warbands."""
    if trouble := folder_trouble(settings.DATA_DIR, least_free=0):
        raise Refusal(f"{trouble}. It is {settings.DATA_DIR}")


def _allow_host(name: str) -> None:
    # A forked worker inherits the settings; a spawned one, as on Windows, reads the environment again.
    settings.ALLOWED_HOSTS.append(name)
    os.environ["FROSTLEDGER_ALLOWED_HOSTS"] = name
