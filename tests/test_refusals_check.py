"""The check that every refusal has a test, run on a made-up project."""

import json
import runpy
from pathlib import Path

import pytest

main = runpy.run_path(str(Path(__file__).parents[1] / ".ci" / "refusals.py"))["main"]

SOURCE = """\
def buy(node):
    raise Refusal("Too dear.")
    raise PermissionDenied("Not yours.")
    raise forms.ValidationError("Too long.")
    node["gold"].refuse("it is odd")
    raise KeyError("Not a refusal.")
    return "Nor is this."

def cannot_sell(item):
    return f"{item} is empty."
    return ""
"""
SITES = {2, 3, 4, 5, 10}


@pytest.fixture
def check(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (shop := tmp_path / "warbands" / "shop.py").parent.mkdir()
    shop.write_text(SOURCE)

    def run(reached):
        if reached:
            files = {str(shop.relative_to(tmp_path)): {"executed_lines": sorted(reached)}}
            Path("coverage.json").write_text(json.dumps({"files": files}))
        return main(), capsys.readouterr().out.splitlines()

    return run


def test_it_passes_when_every_refusal_is_reached(check):
    assert check(SITES) == (0, ["The tests reach 5 of 5 refusals."])


def test_it_fails_and_lists_each_refusal_that_is_not_reached(check):
    assert check({1, 3}) == (
        1,
        [
            "warbands/shop.py:2: raise Refusal('Too dear.')",
            "warbands/shop.py:4: raise forms.ValidationError('Too long.')",
            "warbands/shop.py:5: node['gold'].refuse('it is odd')",
            "warbands/shop.py:10: return f'{item} is empty.'",
            "The tests reach 1 of 5 refusals.",
        ],
    )


@pytest.mark.parametrize("raised", ["Busy('Later.')", "refusals.Refusal('Not now.')"])
@pytest.mark.parametrize(
    ("file", "is_counted"),
    [
        ("frostledger/middleware.py", True),
        ("frostledger/management/importing.py", True),
        ("frostledger/_server/bodies.py", False),
        ("frostledger/management/commands/serve.py", False),
        ("frostledger/accounts/management/commands/token.py", False),
    ],
)
def test_a_refusal_counts_only_where_coverage_follows(check, raised, file, is_counted):
    Path(file).parent.mkdir(parents=True)
    Path(file).write_text(f"raise {raised}")
    status, lines = check(SITES)
    assert (status, lines[:-1]) == ((1, [f"{file}:1: raise {raised}"]) if is_counted else (0, []))


def test_it_fails_without_coverage(check):
    assert check(set()) == (1, ["There is no coverage.json. Run `scripts/test --all --coverage` first."])
