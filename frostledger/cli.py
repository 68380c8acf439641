"""The `frostledger` command, which is also manage.py."""

import os
import sys
from contextlib import suppress

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import DatabaseError, OperationalError, connection

from frostledger.environment import folder_trouble

OVERVIEW = """\
Usage: frostledger COMMAND [OPTIONS]

  serve            Serve the site, setting it up the first time
  backup           Copy the whole site to one file
  restore          Replace the whole site with a backup
  audit            Check every warband and kingdom against its journal
  createsuperuser  Make an administrator
  reset_link       Print a link with which a player sets a new password
  changepassword   Set a player's password
  token            Print a new API token
  import_warband   Import a warband's file for a player
  import_campaign  Import a campaign's file for its organiser

`frostledger COMMAND --help` gives its options, and `frostledger help` lists Django's commands too."""


def main() -> None:
    if sys.argv[1:] in ([], ["--help"], ["-h"]):
        print(OVERVIEW)
        return
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "frostledger.settings")
    # The demo has a database of its own, which must be chosen before the settings are read.
    if sys.argv[1:2] == ["serve"] and "--demo" in sys.argv:
        os.environ["FROSTLEDGER_DEMO"] = "1"
    try:
        execute_from_command_line(sys.argv)
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    except DatabaseError:
        if "--traceback" in sys.argv or not (cause := _why_the_database_failed()):
            raise
        sys.exit(cause)


def _why_the_database_failed() -> str:
    from frostledger.backups import schema  # needs the apps to be loaded

    if trouble := folder_trouble(settings.DATA_DIR):
        return f"The command stopped: {trouble}. It is {settings.DATA_DIR}"
    with suppress(DatabaseError):
        try:
            connection.ensure_connection()
        except OperationalError as error:
            return f"The database cannot be reached: {error}"
        if not schema.holds_a_site(connection):
            return f"{schema.NO_SITE} For a new site, run `frostledger migrate` or serve it first."
        if schema.known() - schema.applied(connection):
            return "The database is from an older version. Run `frostledger migrate` or serve it first."
    return ""
