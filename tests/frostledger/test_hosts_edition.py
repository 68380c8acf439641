"""FROSTLEDGER_EDITION is read as the API is imported, so this takes a process of its own."""

import json
import os
import subprocess
import sys

import pytest

from common.assets import ROOT

_PRINT_THE_SCHEMA = """
import json, django
django.setup()
from frostledger.api import api
print(json.dumps(api.get_openapi_schema(), default=str))
"""


@pytest.mark.slow
def test_every_api_call_with_no_edition_means_the_hosts():
    setting = {"FROSTLEDGER_EDITION": "2", "DJANGO_SETTINGS_MODULE": "tests.settings"}
    command = [sys.executable, "-c", _PRINT_THE_SCHEMA]
    schema = json.loads(subprocess.check_output(command, env=os.environ | setting, cwd=ROOT))
    editions = {
        name: body.get("properties", {}).get("edition", {})
        for name, body in schema["components"]["schemas"].items()
    } | {
        path: parameter["schema"]
        for path, methods in schema["paths"].items()
        for parameter in methods.get("get", {}).get("parameters", ())
        if parameter["name"] == "edition"
    }
    defaults = {name: edition["default"] for name, edition in editions.items() if "default" in edition}
    assert "/api/v1/spells" in defaults
    assert defaults == dict.fromkeys(defaults, 2)
