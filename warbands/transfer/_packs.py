"""A library as a file of its definitions, to share with another campaign or site."""

import json
from dataclasses import dataclass, field
from typing import Any

from django.db import transaction
from pydantic import TypeAdapter

from common import quotas
from common.catalogue import EditionEntry
from common.editions import EDITIONS
from common.heavy import FILES
from common.models import Library
from common.refusals import Refusal
from common.text import counted, fold, listed, quoted
from common.transfer.documents import Node, check_size, read_document
from common.transfer.tables import FORMAT, VERSION, FileKind, check_kind
from common.users import User
from warbands.rules.definitions import Definition
from warbands.services import library as content
from warbands.services._naming import Naming
from warbands.transfer.content import edition_of

MAX_BYTES = 4 * 2**20
_MOST_NAMED = 8
# What an entry names comes before it.
_FIRST = ("spells", "items")


@dataclass
class Unpacked:
    """The names of a pack's entries, by what became of each."""

    added: list[str] = field(default_factory=list)
    replaced: list[str] = field(default_factory=list)
    already_here: list[str] = field(default_factory=list)
    # Left out, since a different entry of the library's has the name.
    kept_yours: list[str] = field(default_factory=list)
    # Left out, since the core rulebook or another kind of entry has the name.
    name_taken: list[str] = field(default_factory=list)

    def sentences(self) -> list[str]:
        said = [
            (self.added, "Added {}."),
            (self.replaced, "Replaced your {} with the pack's."),
            (self.already_here, "You already had {}."),
            (self.kept_yours, "Kept your own {}. To take the pack's, import it again and tick the box."),
            (self.name_taken, "Left out {}: the rulebook or another kind of entry has that name."),
        ]
        return [words.format(_some(names)) for names, words in said if names] or ["The pack is empty."]


def _some(names: list[str]) -> str:
    more = len(names) - _MOST_NAMED
    return listed([*names[:_MOST_NAMED], counted(more, "other")] if more > 1 else names)


def export_pack(library: Library) -> bytes:
    """A retired entry goes only if another names it."""
    naming = Naming(library)
    shelves = {name: kind.entries(library) for name, kind in content.KINDS.items()}
    named = ""
    for name in reversed(_in_order()):
        shelves[name] = [e for e in shelves[name] if e.definition and (not e.retired or e.key in named)]
        named += json.dumps([entry.traits for entry in shelves[name]])
    document = {"format": FORMAT, "version": VERSION, "kind": FileKind.PACK, "edition": library.edition}
    document |= {name: [_packed(naming, entry) for entry in entries] for name, entries in shelves.items()}
    return json.dumps(document, ensure_ascii=False, indent=1).encode()


def _in_order() -> list[str]:
    return [*_FIRST, *(name for name in content.KINDS if name not in _FIRST)]


def _packed(naming: Naming, entry: EditionEntry) -> dict[str, Any]:
    return naming.present_definition(entry) | ({"retired": True} if entry.retired else {})


@FILES.turn()
def import_pack(*, library: Library, data: bytes, replace: bool = False, by: User) -> Unpacked:
    """All of it or nothing. An entry of the library's own keeps its name, unless `replace`."""
    check_size(len(data), MAX_BYTES)
    document = read_document(data)
    check_kind(document, FileKind.PACK)
    document.only("format", "version", "kind", "edition", *content.KINDS)
    if (edition := edition_of(document)) != library.edition:
        theirs, ours = EDITIONS[edition].lower(), EDITIONS[library.edition].lower()
        raise Refusal(f"That pack is for the {theirs}, and this content is for the {ours}.", field="file")
    quotas.check_storage(by, adding=len(data), field="file")
    with transaction.atomic():
        editor, unpacked = content.Editor(library), Unpacked()
        for name in _in_order():
            _unpack(editor, content.KINDS[name], document.get(name, []), unpacked, replace=replace)
    return unpacked


def _unpack(
    editor: content.Editor, kind: content.ContentKind, nodes: Node, unpacked: Unpacked, *, replace: bool
) -> None:
    retired, seen = {fold(e.name) for e in kind.entries(editor.library) if e.retired}, set[str]()
    for node in nodes.each(content.MAX_ENTRIES):
        values = {name: value for name, value in node.fields.items() if name != "retired"}
        is_retired = node.get("retired", False).read(TypeAdapter(bool))
        try:
            definition = editor.read(kind, values)
            name, holder = definition.name, editor.naming.holder(kind.model, definition.name)
            if is_retired:
                if not (holder or fold(name) in retired):
                    editor.save(kind, definition, retired=True)
                continue
            if fold(name) in seen:
                raise Refusal("The pack has two of that name.")
            seen.add(fold(name))
            if holder is None:
                unpacked.added.append(editor.save(kind, definition).name)
            elif not (holder.library_id and kind.holds(holder)):
                unpacked.name_taken.append(name)
            elif _is_same(editor, kind, holder, definition):
                unpacked.already_here.append(name)
            elif replace:
                unpacked.replaced.append(editor.save(kind, definition, holder).name)
            else:
                unpacked.kept_yours.append(holder.name)
        except Refusal as refusal:
            called = f", {quoted(values['name'])}" if isinstance(values.get("name"), str) else ""
            raise Refusal(
                f"Nothing was imported, because of the {kind.noun} at {node.name}{called}. {refusal.message}",
                field="file",
            ) from None


def _is_same(
    editor: content.Editor, kind: content.ContentKind, entry: EditionEntry, definition: Definition
) -> bool:
    try:
        return editor.read(kind, editor.naming.present_definition(entry)) == definition
    except Refusal:  # a fault in the library's entry is not the pack's
        return False
