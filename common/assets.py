"""Where the templates, fixtures and manual are: beside the packages in a checkout, inside one in a wheel."""

import tomllib
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
_PACKAGED = ROOT / "frostledger" / "_assets"
_ASSETS = _PACKAGED if _PACKAGED.is_dir() else ROOT

TEMPLATES = _ASSETS / "templates"
FIXTURES = _ASSETS / "fixtures"
MANUAL = _ASSETS / "docs"


def read_fixture(path: str) -> dict[str, Any]:
    return tomllib.loads((FIXTURES / path).read_text(encoding="utf-8"))
