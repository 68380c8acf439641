"""The players' own content that a file carries, and its house rules."""

import json
import re
from collections.abc import Iterable
from dataclasses import replace
from typing import Annotated, Any

from django.core.exceptions import ValidationError
from django.db.models import Q
from pydantic import Field, TypeAdapter

from common.api import Whole
from common.catalogue import Shelf, available
from common.editions import check_edition
from common.models import Library
from common.transfer._packed import unpack
from common.transfer.columns import Json, Keyed, Links, Typed
from common.transfer.documents import Node
from common.transfer.tables import Table
from spells.models import School, Spell
from warbands.models import Creature, DiceTable, ItemType, RulesRevision, Scenario, SoldierType
from warbands.rules.rulebook import FIRST_RULINGS, LATEST_RULINGS, house_rules_of, load_rules
from warbands.rules.tables import TableTraits
from warbands.rules.traits import CreatureTraits, ItemTraits, ScenarioTraits, SoldierTraits
from warbands.services._club_numbers import in_force
from warbands.services.library import KINDS, MAX_ENTRIES
from warbands.transfer.tables import RITUAL

_OWN_KEY = re.compile(r"own-[0-9a-f]{12}", re.IGNORECASE)
_SHARED = "name summary retired book"
_KEY = Typed(Annotated[str, Field(pattern=f"^{_OWN_KEY.pattern}$")])
_DEFINITION = Json(dict[str, Any])
_RULINGS: TypeAdapter[int] = TypeAdapter(Annotated[Whole, Field(ge=FIRST_RULINGS, le=LATEST_RULINGS)])
_MOST = 4 * MAX_ENTRIES

_SHELVES: dict[str, Table[Any]] = {
    "spells": Table(
        Spell,
        f"{_SHARED} casting_number category attack",
        limit=_MOST,
        key=_KEY,
        school=Keyed(School),
        traits=RITUAL,
        definition=_DEFINITION,
    ),
    "soldiers": Table(
        SoldierType,
        f"{_SHARED} for_hire price move fight shoot armour will health gear item_slots",
        limit=_MOST,
        key=_KEY,
        traits=Json(SoldierTraits, sparse=True),
        definition=_DEFINITION,
    ),
    "items": Table(
        ItemType,
        f"{_SHARED} kind price sale_price",
        limit=_MOST,
        key=_KEY,
        traits=Json(ItemTraits, sparse=True),
        definition=_DEFINITION,
    ),
    "scenarios": Table(
        Scenario,
        _SHARED,
        limit=_MOST,
        key=_KEY,
        traits=Json(ScenarioTraits, sparse=True),
        definition=_DEFINITION,
    ),
    "creatures": Table(
        Creature,
        f"{_SHARED} move fight shoot armour will health gear",
        limit=_MOST,
        key=_KEY,
        traits=Json(CreatureTraits, sparse=True),
        definition=_DEFINITION,
    ),
    "tables": Table(
        DiceTable,
        _SHARED,
        limit=_MOST,
        key=_KEY,
        traits=Json(TableTraits, sparse=True),
        definition=_DEFINITION,
    ),
}


def write_content(library_id: object, links: Links, used_in: Any) -> dict[str, Any]:
    """The whole of one library, and whatever else that is not shipped is named in `used_in`."""
    parts = used_in if isinstance(used_in, list) else [used_in]  # one at a time, since all may be large
    keys, content = {key for part in parts for key in _OWN_KEY.findall(json.dumps(part, default=unpack))}, {}
    for name, table in reversed(_SHELVES.items()):  # a table may name an item, and that a spell
        rows = table.model.objects.filter(Q(library=library_id) | Q(key__in=keys), edition=links.edition)
        content[name] = [
            table.write_row(row, links) | ({} if row.library_id in (None, library_id) else {"retired": True})
            for row in rows
        ]
        keys.update(_OWN_KEY.findall(json.dumps(content[name])))
    return content


def restore_content(document: Node, library: Library) -> Node:
    """Adds to the library what it lacks, and returns the document with the keys that those have here."""
    content, keys = document.get("content", {}), dict[str, str]()
    content.only(*_SHELVES)
    Library.objects.select_for_update().get(pk=library.pk)
    for name, table in _SHELVES.items():
        here = list(table.model.objects.filter(available(library.edition, library.pk)))
        # A book takes no name from a club.
        shelf, links = Shelf((entry for entry in here if not entry.book), name), Links(library.edition)
        nodes = _rekeyed(content.get(name, []), keys).each(table.limit)
        # Of two that are alike only the first is kept, so that must be the one on offer.
        for node in sorted(nodes, key=lambda node: node.get("retired").value is True):
            row = table.read_row(node, links, library=library, edition=library.edition)
            # A wizard can know two spells that are alike, from two libraries, so they must stay two.
            free = (entry for entry in here if table.model is not Spell or entry.key not in keys.values())
            if not (twin := next((entry for entry in free if _is_same(entry, row, table)), None)):
                _check(row, node)
                # A different entry of that name keeps it; this one is only for what the file holds.
                row.retired, row.key = row.retired or bool(shelf.get(row.name)), ""
                row.save()
                here.append(row)
            keys[node["key"].value.lower()] = (twin or row).key
        if sum(entry.library_id == library.pk for entry in here) > table.limit:
            content[name].refuse(f"you can have {table.limit:,} of them at most")
    return _rekeyed(document, keys)


def _is_same(entry: Any, row: Any, table: Table[Any]) -> bool:
    names = [field.attname for name, field in table.fields.items() if name not in ("key", "retired")]
    return bool(entry.key == row.key or all(getattr(entry, name) == getattr(row, name) for name in names))


def _check(row: Any, node: Node) -> None:
    """As the admin would, and as the library's own form would when the entry is next edited."""
    try:
        row.full_clean(exclude=["key", "aliases", "definition"], validate_constraints=False)
    except ValidationError as invalid:
        name, (problem, *_) = next(iter(invalid.message_dict.items()))
        node.get(name).refuse(problem)
    if row.definition is not None:
        kind = next(kind for kind in KINDS.values() if kind.holds(row))
        node["definition"].read(TypeAdapter(kind.definition))


def _rekeyed(node: Node, keys: dict[str, str]) -> Node:
    if all(old == new for old, new in keys.items()):
        return node
    text = _OWN_KEY.sub(lambda found: keys.get(found[0].lower(), found[0]), json.dumps(node.value))
    return Node(json.loads(text), node.path)


def write_rules(revisions: Iterable[RulesRevision], campaign_library: object = None) -> list[dict[str, Any]]:
    return [
        {
            "id": str(revision.pk),
            "house_rules": revision.house_rules,
            "rulings": revision.rulings,
            "campaign": revision.library_id == campaign_library,
        }
        for revision in revisions
    ]


def restore_rules(rules: Node, links: Links, *, own: Library, campaign: Library | None = None) -> None:
    for node in rules.each(20_000):
        node.only("id", "house_rules", "rulings", "campaign")
        rulings = node.get("rulings", FIRST_RULINGS).read(_RULINGS)
        with node["house_rules"].blamed():
            read = load_rules(own.edition, node["house_rules"].fields, rulings=rulings)
        values = house_rules_of(replace(read, amendments=in_force(read)))
        library = campaign if campaign and node.get("campaign").value else own
        revision = library.revisions.create(edition=own.edition, house_rules=values, rulings=rulings)
        links.declare("set of rules", node["id"], revision.pk)


def edition_of(document: Node) -> int:
    edition = document["edition"].read(TypeAdapter(Whole))
    with document["edition"].blamed():
        return check_edition(edition)
