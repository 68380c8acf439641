"""Starting the server afresh whenever the code changes."""

import sys

from django.core.management.base import CommandError

from common.assets import FIXTURES, MANUAL, ROOT, TEMPLATES

_PACKAGES = ("frostledger", "campaigns", "warbands", "spells", "common")


def serve_until_stopped(arguments: list[str]) -> None:
    """The whole command starts again, so new migrations, fixtures and static files are taken up too."""
    try:
        from watchfiles import run_process
    except ImportError:
        raise CommandError("--reload needs watchfiles, which `scripts/serve --reload` installs.") from None
    watched = [TEMPLATES, FIXTURES, MANUAL, *(ROOT / package for package in _PACKAGES)]
    run_process(*watched, target=_serve, args=(arguments,), callback=lambda _: print("Reloading", flush=True))


def _serve(arguments: list[str]) -> None:
    from frostledger.cli import main

    sys.argv[1:] = ["serve", *arguments]
    main()
