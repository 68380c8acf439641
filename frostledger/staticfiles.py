"""Static files: fingerprinted and compressed once `serve` has collected them, and plain until then."""

import hashlib
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.management import call_command
from whitenoise.storage import CompressedManifestStaticFilesStorage

# Bootstrap's scripts and partial builds, which no page uses and which take seconds to compress.
_UNUSED = ["bootstrap/js/*", "bootstrap-*", "bootstrap.rtl*", "bootstrap.css*"]


class Storage(CompressedManifestStaticFilesStorage):
    def stored_name(self, name: str) -> str:
        try:
            return str(super().stored_name(name))
        except ValueError:
            return name


def collect_if_changed() -> None:
    digest = hashlib.sha256()
    for path in sorted(storage.path(name) for finder in get_finders() for name, storage in finder.list([])):
        digest.update(f"{path} {Path(path).stat().st_mtime_ns}".encode())
    stamp = settings.DATA_DIR / "static.stamp"
    collected = (settings.STATIC_ROOT / Storage.manifest_name).exists()
    if not (collected and stamp.exists() and stamp.read_text() == digest.hexdigest()):
        call_command("collectstatic", interactive=False, clear=True, verbosity=0, ignore_patterns=_UNUSED)
        stamp.write_text(digest.hexdigest())
