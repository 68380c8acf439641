"""Fails if a Python name or parameter of a release has gone. Run it from the top of the clone."""

import io
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from zipfile import ZipFile

import griffe

PACKAGES = ("common", "spells", "warbands", "campaigns", "frostledger")  # a base class loads first
FIELD_KINDS = {
    "typing.NamedTuple": griffe.ParameterKind.positional_or_keyword,
    "pydantic.BaseModel": griffe.ParameterKind.keyword_only,
    "ninja.Schema": griffe.ParameterKind.keyword_only,
}
# Values may change, and a dataclass's values are its parameters' defaults.
ALLOWED = {griffe.BreakageKind.ATTRIBUTE_CHANGED_VALUE, griffe.BreakageKind.PARAMETER_CHANGED_DEFAULT}


def unpack(commit: str, folder: Path) -> None:
    """An archive, unlike griffe's own load_git, makes no worktree or branch."""
    archive = subprocess.run(["git", "archive", "--format=zip", commit], stdout=subprocess.PIPE)
    if archive.returncode:
        sys.exit(
            f"The released commit {commit} is not in this clone. "
            "If the clone is shallow, run `git fetch --unshallow` and try again."
        )
    ZipFile(io.BytesIO(archive.stdout)).extractall(folder)


def load(root: Path) -> griffe.Module:
    """One loader and one parent for all the packages, so that a name can move between them."""
    loader = griffe.GriffeLoader(search_paths=[root], allow_inspection=False)
    site = griffe.Module("site")
    for name in PACKAGES:
        if (root / name).is_dir():
            site.members[name] = loader.load(name, try_relative_path=False)
    loader.resolve_aliases(external=False)
    for package in site.modules.values():
        _as_imported(package)
    return site


def _as_imported(module: griffe.Module) -> None:
    """Where griffe's reading of a module differs from what a program can import."""
    for name, member in list(module.members.items()):
        if not member.runtime:  # under TYPE_CHECKING
            del module.members[name]
        elif isinstance(member, griffe.Module):
            _as_imported(member)
        elif isinstance(member, griffe.Object) and not name.startswith("_"):
            member.public = True  # even where __all__ leaves it out
            if isinstance(member, griffe.Class):
                _add_constructor(member)
            if isinstance(value := getattr(member, "value", None), griffe.ExprName | griffe.ExprAttribute):
                with suppress(KeyError, griffe.AliasResolutionError):
                    target = module.modules_collection[value.canonical_path]
                    if target.is_function or target.is_class:  # old_name = new_name
                        module.members[name] = alias = griffe.Alias(name, target, parent=module)
                        alias.public = True


def _add_constructor(model: griffe.Class) -> None:
    """griffe makes one from the fields of a dataclass only."""
    lineage = [*reversed(model.mro()), model]
    bases = {getattr(base, "canonical_path", base) for one in lineage for base in one.bases}
    kind = next((kind for base, kind in FIELD_KINDS.items() if base in bases), None)
    if kind and "__init__" not in model.members:
        fields = {
            name: griffe.Parameter(name, kind=kind, default=_default(field.value))
            for one in lineage
            for name, field in one.members.items()
            if isinstance(field, griffe.Attribute) and field.annotation and not name.startswith("_")
            if "instance-attribute" in field.labels  # not a property or a ClassVar
        }
        parameters = griffe.Parameters(*fields.values())
        model.set_member("__init__", griffe.Function("__init__", parameters=parameters))


def _default(value: str | griffe.Expr | None) -> str | griffe.Expr | None:
    if isinstance(value, griffe.ExprCall) and str(value.function).endswith("Field"):
        names = {one.name if isinstance(one, griffe.ExprKeyword) else "default" for one in value.arguments}
        return value if names & {"default", "default_factory"} else None
    return value


def _follow_moves(old: griffe.Object, new: griffe.Object) -> None:
    """griffe does not look inside a name that has become an import, or a method that is now inherited."""
    present = new.all_members
    for name, was in old.members.items():
        if isinstance(was, griffe.Object) and name in present:
            with suppress(griffe.AliasResolutionError):  # it now comes from a library
                now = present[name]
                new.members[name] = target = now.final_target if isinstance(now, griffe.Alias) else now
                _follow_moves(was, target)


def breakages(old: griffe.Module, new: griffe.Module) -> Iterator[str]:
    _follow_moves(old, new)
    for found in griffe.find_breaking_changes(old, new):
        if found.kind not in ALLOWED:
            parameters = (
                one for one in (found.old_value, found.new_value) if isinstance(one, griffe.Parameter)
            )
            named = next((f"({parameter.name})" for parameter in parameters), "")
            yield f"{found.obj.path}{named}: {found.kind.value}"


def main() -> None:
    releases = sorted(Path("tests/released").glob("*/commit"))
    if not releases:
        sys.exit("No tests/released/*/commit names a release.")
    now, faults = load(Path.cwd()), list[str]()
    for release in releases:
        with tempfile.TemporaryDirectory() as folder:
            unpack(release.read_text().strip(), Path(folder))
            faults += [f"Release {release.parent.name}: {one}" for one in breakages(load(Path(folder)), now)]
    if faults:
        advice = "Import a moved name in its old module, and put a new parameter last, with a default."
        sys.exit("\n".join([*faults, advice]))
    print("Every released name and parameter is still there.")


if __name__ == "__main__":
    main()
