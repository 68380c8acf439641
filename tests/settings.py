"""The real settings, with a throwaway data folder and quick password hashing."""

import atexit
import os
import shutil
import tempfile

os.environ["FROSTLEDGER_DATA_DIR"] = _folder = tempfile.mkdtemp(prefix="frostledger-tests-")
atexit.register(shutil.rmtree, _folder, ignore_errors=True)

from frostledger.settings import *  # noqa: E402, F403
from frostledger.settings import DATA_DIR, DATABASES  # noqa: E402

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
CHAT_HOSTS = ["https://chat.invalid"]  # so that no test stores a real chat's address
WHITENOISE_AUTOREFRESH = True  # otherwise every test client scans all the static files

DATABASES["default"]["CONN_MAX_AGE"] = 0
if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, so that threads lock it as they do in real use.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "tests.sqlite3")}
