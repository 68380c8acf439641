"""The `frostledger` command, which is also manage.py."""

import os
import sys

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "frostledger.settings")
    # The demo has a database of its own, which must be chosen before the settings are read.
    if sys.argv[1:2] == ["serve"] and "--demo" in sys.argv:
        os.environ["FROSTLEDGER_DEMO"] = "1"
    try:
        execute_from_command_line(sys.argv)
    except ImproperlyConfigured as error:
        sys.exit(str(error))
