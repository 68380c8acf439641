import argparse
import io
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median
from zipfile import ZipFile

from benchmarks.server import serving
from benchmarks.tables import report_tables
from benchmarks.targets import report_targets
from benchmarks.timing import Plan, report

DATABASE = "frostledger.sqlite3"
SIZES = {"one": "one campaign", "ten": "ten times the data"}
SERVE = (sys.executable, "manage.py", "serve")
BARE = (sys.executable, "-m", "benchmarks.bare")
HERE = Path.cwd()
STARTS = 3


def _environment(folder: Path) -> dict[str, str]:
    ours = ("FROSTLEDGER_", "DATABASE_URL")
    others = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    return others | {"FROSTLEDGER_DATA_DIR": str(folder), "DJANGO_SETTINGS_MODULE": "frostledger.settings"}


def _step(step: str, folder: Path, code: Path = HERE) -> None:
    """Django reads its data folder once, so each step has a process of its own."""
    command = [sys.executable, "-m", "benchmarks.steps", step]
    subprocess.run(command, env=_environment(folder), cwd=code, check=True)


def _copy(source: Path, folder: Path) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    shutil.copy(source / DATABASE, folder)
    return folder


def _build(sites: Path, size: str, code: Path = HERE) -> Path:
    folder = sites / size
    if not (folder / "built").exists():
        print(f"Building {SIZES[size]}. This takes some minutes.", flush=True)
        shutil.rmtree(folder, ignore_errors=True)
        _step(size, folder if size == "one" else _copy(sites / "one", folder), code)
        (folder / "built").touch()
    return folder


def _plan(folder: Path, code: Path = HERE) -> Plan:
    _step("prepare", folder, code)
    plan: Plan = json.loads((folder / "requests.json").read_text())
    return plan


def _measure(sites: Path, scratch: Path) -> None:
    small, large = (_copy(_build(sites, size), scratch / f"measuring-{size}") for size in SIZES)
    plans = _plan(small), _plan(large)
    with (
        serving(*BARE) as bare,
        serving(*SERVE, environment=_environment(small)) as one,
        serving(*SERVE, environment=_environment(large)) as ten,
    ):
        report(bare, one, ten, *plans)


def _measure_tables(sites: Path, scratch: Path) -> None:
    folder = _copy(_build(sites, "one"), scratch / "tables")
    _step("tables", folder)
    with serving(*SERVE, environment=_environment(folder)) as server:
        report_tables(server, json.loads((folder / "phones.json").read_text()))


def _git(*arguments: str) -> bytes:
    return subprocess.run(["git", *arguments], capture_output=True, check=True).stdout


def _measure_against(revision: str, sites: Path, scratch: Path, *, books: bool) -> None:
    """The other commit builds the site, and this checkout upgrades a copy, so both have the same data."""
    try:
        commit = _git("rev-parse", "--verify", "--short", "--end-of-options", f"{revision}^{{commit}}")
    except (OSError, subprocess.CalledProcessError):
        sys.exit(f"This clone has no commit called {revision}.")
    name, code = commit.decode().strip(), scratch / "code"
    ZipFile(io.BytesIO(_git("archive", "--format=zip", name))).extractall(code)
    if not (code / "benchmarks/steps.py").exists():
        sys.exit(f"{name} is from before there was a benchmark.")
    built = _build(sites / name, "one", code)
    theirs, ours = _copy(built, scratch / "theirs"), _copy(built, scratch / "ours")
    if books:
        _step("books", ours)
    plans = _plan(theirs, code), _plan(ours)
    _step("grow", ours)
    with (
        serving(*SERVE, environment=_environment(theirs), folder=code) as then,
        serving(*SERVE, environment=_environment(ours)) as now,
    ):
        report_targets(name, then, now, plans, json.loads((ours / "growth.json").read_text()))
    starts = [(_seconds_to_start(theirs, code), _seconds_to_start(ours, HERE)) for _ in range(STARTS)]
    before, after = (median(each) for each in zip(*starts, strict=True))
    print(
        f"From the command to its first answer: {before:.2f} s, and now {after:.2f} s. Medians of {STARTS}."
    )


def _seconds_to_start(folder: Path, code: Path) -> float:
    began = time.perf_counter()
    with serving(*SERVE, environment=_environment(folder), folder=code) as server:
        server.fetch("/healthz", {})
        return time.perf_counter() - began


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="scripts/benchmark", description="Build a large site, and time the real server on it."
    )
    parser.add_argument(
        "--keep", type=Path, metavar="FOLDER", help="build the sites here, or use the ones built here before"
    )
    parser.add_argument(
        "--against",
        metavar="COMMIT",
        help="measure this checkout beside an earlier commit, and against each target",
    )
    parser.add_argument("--books", action="store_true", help="with --against, switch every book on here")
    parser.add_argument("--tables", action="store_true", help="time six games that are played at once")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        # An installed site keeps its bytecode. Without it, a start would mostly time the compiler.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ["PYTHONPYCACHEPREFIX"] = str(Path(scratch, "bytecode"))
        sites = (options.keep or Path(scratch)).resolve()
        if options.against:
            _measure_against(options.against, sites, Path(scratch), books=options.books)
        elif options.tables:
            _measure_tables(sites, Path(scratch))
        else:
            _measure(sites, Path(scratch))


main()
