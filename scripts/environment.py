"""Builds .venv for the other scripts. Standard library only, since it runs before anything is installed."""

import hashlib
import os
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def prepare(*extras: str) -> None:
    """Install the pinned dependencies and the named extras, unless they are already there."""
    if sys.version_info < (3, 11):  # noqa: UP036 - this is the check that older Pythons meet
        sys.exit(f"Frostledger needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    if sysconfig.get_platform() == "win-arm64":
        sys.exit("Some dependencies have no build for Windows on Arm. Use the x64 Python there.")
    import tomllib

    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    groups = {"site": project["dependencies"]} | {
        name: project["optional-dependencies"][name] for name in extras
    }
    if not PYTHON.exists():
        venv.create(VENV, clear=True, symlinks=os.name != "nt")
    for name, requirements in groups.items():
        wanted = hashlib.sha256(
            (ROOT / "constraints.txt").read_bytes() + repr(requirements).encode()
        ).hexdigest()
        stamp = VENV / f"installed-{name}"
        if not stamp.exists() or stamp.read_text() != wanted:
            print(f"Installing the {name} dependencies into .venv", flush=True)
            install(requirements)
            stamp.write_text(wanted)


def install(requirements: list[str]) -> None:
    if uv := shutil.which("uv"):
        installer = [uv, "pip", "install", "--python", str(PYTHON)]
    else:
        if subprocess.run([PYTHON, "-m", "ensurepip"], stdout=subprocess.DEVNULL).returncode:
            sys.exit("This Python has no pip. On Debian or Ubuntu, install the python3-venv package.")
        installer = [str(PYTHON), "-m", "pip", "install", "--disable-pip-version-check"]
    if subprocess.run([*installer, "--quiet", "-c", "constraints.txt", *requirements], cwd=ROOT).returncode:
        sys.exit("The dependencies could not be installed; the reason is above.")


def run(*arguments: str) -> None:
    """Hand this process over to the environment's Python, so that signals reach it."""
    command = [str(PYTHON), *arguments]
    if os.name == "nt":  # Windows has no true exec
        sys.exit(subprocess.call(command))
    os.execv(PYTHON, command)


if __name__ == "__main__":
    prepare(*sys.argv[1:])
