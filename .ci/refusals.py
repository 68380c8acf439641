"""List the refusals that no test reached, and fail if there is one. Run it after the tests.

Coverage counts lines, so a reason in one arm of a conditional expression counts as reached with its line.
"""

import ast
import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path

COVERAGE = Path("coverage.json")
PACKAGES = ("frostledger", "campaigns", "warbands", "spells", "common")
RAISED = {
    "AlreadyRecorded",
    "Busy",
    "PermissionDenied",
    "Refusal",
    "ValidationError",
    "refusal_from",
    "too_many",
}
# These run in processes that coverage does not follow.
NOT_FOLLOWED = re.compile(r"^frostledger/_server/|/management/commands/")
GIVES_REASONS = re.compile(r"_?(cannot|why)_")


def name_of(node: ast.expr | None) -> str:
    if isinstance(node, ast.Call):
        return name_of(node.func)
    return node.id if isinstance(node, ast.Name) else node.attr if isinstance(node, ast.Attribute) else ""


def has_words(node: ast.AST) -> bool:
    return any(isinstance(part, ast.Constant) and " " in str(part.value) for part in ast.walk(node))


def sites_in(node: ast.AST, gives_reasons: bool = False) -> Iterator[ast.stmt]:
    match node:
        case ast.FunctionDef(name=name):
            gives_reasons = bool(GIVES_REASONS.match(name))
        case ast.Raise(exc=raised) if name_of(raised) in RAISED:
            yield node
        case ast.Expr(value=call) | ast.Return(value=call) if name_of(call) in ("refuse", "add_error"):
            yield node
        case ast.Return() | ast.Assign() if gives_reasons and has_words(node):
            yield node
    for child in ast.iter_child_nodes(node):
        yield from sites_in(child, gives_reasons)


def main() -> int:
    if not COVERAGE.exists():
        print(f"There is no {COVERAGE}. Run `scripts/test --all --coverage` first.")
        return 1
    files = json.loads(COVERAGE.read_bytes())["files"]
    faults, sites = [], 0
    for path in sorted(path for package in PACKAGES for path in Path(package).rglob("*.py")):
        if NOT_FOLLOWED.search(path.as_posix()):
            continue
        ran = set(files.get(str(path), {}).get("executed_lines", ()))
        for site in sites_in(ast.parse(path.read_text(encoding="utf-8"))):
            sites += 1
            if site.lineno not in ran:
                faults.append(f"{path.as_posix()}:{site.lineno}: {ast.unparse(site)}")
    print(*faults, f"The tests reach {sites - len(faults)} of {sites} refusals.", sep="\n")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
