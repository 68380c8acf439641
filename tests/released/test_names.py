"""The check of Python names, run on a small repository whose one commit is its release."""

import subprocess
import sys
from pathlib import Path

import pytest

pytest.importorskip("griffe", reason="scripts/check installs griffe")
pytestmark = pytest.mark.slow

CHECK = Path(__file__).parents[2] / ".ci/released_names.py"
ROLL = "def roll(sides, times=1): ...\n"
RELEASED = f"""\
import os
from dataclasses import dataclass
from typing import NamedTuple
from pydantic import BaseModel, Field
__all__ = ["roll"]
LIMIT = 10
APPS = ["one"]
{ROLL}
def _private(): ...
class Die:
    faces = 20
    def throw(self): ...
@dataclass
class Cup:
    dice: int = 2
class Pair(NamedTuple):
    low: int
    high: int
class Rules(BaseModel):
    cap: int = Field(default=3, ge=0)
"""


def git(folder, *arguments):
    settings = ["-c", "user.name=Test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false"]
    return subprocess.check_output(["git", *settings, *arguments], cwd=folder, text=True)


def write(clone, files):
    for name, text in files.items():
        (clone / name).parent.mkdir(parents=True, exist_ok=True)
        (clone / name).write_text(text)


@pytest.fixture
def clone(tmp_path):
    clone = tmp_path / "clone"
    write(clone, {"common/__init__.py": "", "spells/__init__.py": "", "spells/dice.py": RELEASED})
    git(clone, "init", "--quiet")
    git(clone, "add", ".")
    git(clone, "commit", "--quiet", "--message=Release")
    write(clone, {"tests/released/1/commit": git(clone, "rev-parse", "HEAD")})
    return clone


def check(clone, *edits):
    source = RELEASED
    for old, new in edits:
        assert old in source
        source = source.replace(old, new)
    write(clone, {"spells/dice.py": source})
    return subprocess.run([sys.executable, CHECK], cwd=clone, capture_output=True, text=True)


def faults(result):
    assert result.returncode == 1
    return {line.removeprefix("Release 1: spells.dice.") for line in result.stderr.splitlines()[:-1]}


def test_what_keeps_programs_working_passes_and_leaves_nothing_behind(clone):
    write(clone, {"common/dice.py": ROLL})
    before = git(clone, "worktree", "list"), git(clone, "for-each-ref")
    result = check(
        clone,
        (ROLL, "from common.dice import roll\n"),
        ("import os\n", ""),
        ("def _private(): ...", ""),
        ("LIMIT = 10", "LIMIT = 12"),
        ('["one"]', '["one", "two"]'),
        ("faces = 20", "faces = 6"),
        ("throw(self)", "throw(self, hard=False)"),
        ("dice: int = 2", "dice: int = 3\n    lid: bool = False"),
        ("class Pair", "class Couple"),
        ("class Rules(BaseModel):", "Pair = Couple\nclass Rules(BaseModel):\n    floor: int = 0"),
        ("ge=0)", "ge=0)\n    @property\n    def half(self) -> int: ..."),
    )
    assert result.returncode == 0, result.stderr
    assert (git(clone, "worktree", "list"), git(clone, "for-each-ref")) == before


def test_a_name_that_goes_fails(clone):
    edits = (ROLL, ""), ("LIMIT = 10", ""), ("def throw", "def hurl"), ("class Cup", "class Mug")
    assert faults(check(clone, *edits)) == {
        f"{name}: Public object was removed" for name in ("roll", "LIMIT", "Die.throw", "Cup")
    }


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("sides, times=1", "sides", "roll(times): Parameter was removed"),
        ("times=1", "times", "roll(times): Parameter is now required"),
        ("times=1", "luck=0, times=1", "roll(times): Positional parameter was moved"),
        ("times=1", "*, times=1", "roll(times): Parameter kind was changed"),
        ("throw(self)", "throw(self, hard)", "Die.throw(hard): Parameter was added as required"),
        ("dice: int = 2", "dice: int", "Cup.__init__(dice): Parameter is now required"),
        ("low: int", "mid: int\n    low: int", "Pair.__init__(low): Positional parameter was moved"),
        ("default=3, ", "", "Rules.__init__(cap): Parameter is now required"),
    ],
)
def test_a_call_that_stops_working_fails(clone, old, new, fault):
    assert fault in faults(check(clone, (old, new)))


def test_a_moved_function_keeps_its_parameters(clone):
    write(clone, {"common/dice.py": "def roll(sides): ..."})
    result = check(clone, (ROLL, "from common.dice import roll\n"))
    assert faults(result) == {"Release 1: common.dice.roll(times): Parameter was removed"}


def test_a_moved_class_keeps_its_members_even_in_a_base(clone):
    write(clone, {"common/dice.py": "class Base:\n    def throw(self, hard): ...\nclass Die(Base): ..."})
    result = check(clone, ("class Die:", "from common.dice import Die\nclass Other:"))
    assert faults(result) == {
        "Die.faces: Public object was removed",
        "Release 1: common.dice.Base.throw(hard): Parameter was added as required",
    }


def test_an_import_for_type_checkers_does_not_keep_a_name(clone):
    write(clone, {"common/dice.py": ROLL})
    result = check(clone, (ROLL, "if TYPE_CHECKING:\n    from common.dice import roll\n"))
    assert faults(result) == {"roll: Public object was removed"}


def test_a_shallow_clone_is_told_what_to_do(clone, tmp_path):
    git(clone, "add", ".")
    git(clone, "commit", "--quiet", "--message=Later")
    git(tmp_path, "clone", "--quiet", "--depth=1", clone.as_uri(), "shallow")
    result = check(tmp_path / "shallow")
    assert result.returncode == 1
    assert "git fetch --unshallow" in result.stderr
    git(tmp_path / "shallow", "fetch", "--quiet", "--unshallow")
    assert check(tmp_path / "shallow").returncode == 0
