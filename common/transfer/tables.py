"""A model's rows in a file. Each field that travels is named, so that the format changes only on purpose."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from enum import StrEnum
from typing import Any, Generic, TypeVar

from django.db import IntegrityError, models, transaction

from common.refusals import Refusal
from common.transfer._packed import unpack
from common.transfer.columns import Column, Links, Typed, choice_of, column_for
from common.transfer.documents import Node

# A site refuses a field that it does not know, so a release that adds any takes the next number.
FORMAT, VERSION = "frostledger", 2

M = TypeVar("M", bound=models.Model)


class FileKind(StrEnum):
    WARBAND = "warband"
    FROSTGRAVE_CAMPAIGN = "frostgrave campaign"
    KINGDOMS_CAMPAIGN = "kingdoms campaign"
    PACK = "pack"


_A_CAMPAIGN = "That file is a whole campaign. Import it from the Campaigns page."
_WHERE_IT_GOES = {
    FileKind.WARBAND: "That file is one warband. Import it from the Warbands page.",
    FileKind.FROSTGRAVE_CAMPAIGN: _A_CAMPAIGN,
    FileKind.KINGDOMS_CAMPAIGN: _A_CAMPAIGN,
    FileKind.PACK: "That file is a pack. Import it from “Custom content”, on the rules page.",
}


class Table(Generic[M]):
    """`kind` is what other rows call one of these. A table that nothing points at has none, and no ids.

    `stored_as` gives the model's name for a field where it is not the file's.
    """

    def __init__(
        self,
        model: type[M],
        plain: str = "",
        *,
        kind: str = "",
        limit: int = 10_000,
        stored_as: Mapping[str, str] = {},
        **special: Column,
    ) -> None:
        self.model, self.kind, self.limit = model, kind, limit
        self.fields: dict[str, Any] = {
            name: model._meta.get_field(stored_as.get(name, name)) for name in (*plain.split(), *special)
        }
        self.columns = {name: special.get(name) or column_for(field) for name, field in self.fields.items()}

    @property
    def has_random_ids(self) -> bool:
        return bool(self.kind) and isinstance(self.model._meta.pk, models.UUIDField)

    def write_values(self, values: Mapping[str, Any], links: Links) -> dict[str, Any]:
        """`values` are by attribute, such as figure_id, and may be only some of them."""
        return {
            name: None
            if values[field.attname] is None
            else self.columns[name].write(values[field.attname], links)
            for name, field in self.fields.items()
            if field.attname in values
        }

    def write_row(self, row: M, links: Links) -> dict[str, Any]:
        return ({"id": str(row.pk)} if self.kind else {}) | self.write_values(vars(row), links)

    def write(self, rows: Iterable[M], links: Links) -> list[dict[str, Any]]:
        return [self.write_row(row, links) for row in rows]

    def read_values(
        self, node: Node, links: Links, *, also: Iterable[str] = (), whole: bool = True
    ) -> dict[str, Any]:
        node.only(*self.fields, *also)
        values = {}
        for name, field in self.fields.items():
            if name in node.fields or (whole and not (field.has_default() or field.null or field.blank)):
                child = node[name]
                values[field.attname] = (
                    None if child.value is None and field.null else self.columns[name].read(child, links)
                )
        return values

    def read_row(self, node: Node, links: Links, *, also: Iterable[str] = (), **fixed: Any) -> M:
        return self.model(**self.read_values(node, links, also=[*also, *["id"] * bool(self.kind)]) | fixed)

    def declare(self, rows: Node, links: Links) -> None:
        """Gives rows their new random ids, so that they can be pointed at before they are read."""
        for node in rows.each(self.limit):
            links.declare(self.kind, node["id"])

    def restore(self, rows: Node, links: Links, *, also: Iterable[str] = (), **fixed: Any) -> list[M]:
        """Rows that have been declared are saved together, and any others one by one."""
        restored, declared = [], []
        with refusing_clashes(rows):
            for node in rows.each(self.limit):
                restored.append(row := self.read_row(node, links, also=also, **fixed))
                if self.has_random_ids:
                    row.pk = links.find(self.kind, node["id"])
                    declared.append(row)
                else:
                    row.save()
                    if self.kind:
                        links.declare(self.kind, node["id"], row.pk)
            if declared:
                self.model._default_manager.bulk_create(declared)
        return restored


@contextmanager
def refusing_clashes(node: Node) -> Iterator[None]:
    try:
        with transaction.atomic():
            yield
    except IntegrityError as error:
        # PostgreSQL names any constraint, and SQLite a check; ours are named as sentences.
        named = re.search(r'(?:constraint "|CHECK constraint failed: )([a-z_]+)', str(error))
        node.refuse(
            f"it breaks the rule “{named[1].replace('_', ' ')}”" if named else "two of its entries clash"
        )


def write_file(kind: FileKind, parts: Mapping[str, Any]) -> bytes:
    document = {"format": FORMAT, "version": VERSION, "kind": kind, **parts}
    return json.dumps(document, ensure_ascii=False, separators=(",", ":"), default=unpack).encode()


def is_ours(document: Node) -> bool:
    return str(document.get("format").value).strip().lower() == FORMAT


def kind_of(document: Node) -> FileKind:
    """Of one of the site's own files, which must be of a version that this site can read."""
    if not is_ours(document):
        raise Refusal(
            "That is not a file that Frostledger exported: its “format” does not say so.", field="file"
        )
    if isinstance(version := document["version"].value, int) and version > VERSION:
        document["version"].refuse(
            "a newer Frostledger made the file, so this site needs upgrading to read it"
        )
    known = range(1, VERSION + 1)
    Typed(choice_of(*known, *map(str, known))).read(document["version"], Links())
    return FileKind(Typed(choice_of(*map(str, FileKind))).read(document["kind"], Links()))


def check_kind(document: Node, *wanted: FileKind) -> FileKind:
    if (kind := kind_of(document)) not in wanted:
        raise Refusal(_WHERE_IT_GOES[kind], field="file")
    return kind
