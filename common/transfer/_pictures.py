"""Pictures in a file. Each travels once, as large as leaves the file small enough to import."""

import base64
from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from django.db.models import Model, QuerySet
from django.db.models.functions import Length

from common._portraits import Portrayal, picture_fields
from common._writing import STORY_LENGTH
from common.pictures import smaller
from common.text import clean_notes
from common.transfer.columns import Column, Links, Picture, Typed
from common.transfer.documents import MAX_BYTES, Node
from common.transfer.tables import Table

# Of Base64. The rest of the file's size is for journals and stories.
ROOM_FOR_PICTURES = MAX_BYTES * 3 // 4
_LESSER_SIDES = (480, 320, 160)
_PICTURE = Picture()
_TEXT = Typed(str)


class Story(Column):
    def read(self, node: Node, links: Links) -> Any:
        with node.blamed():
            return clean_notes(_TEXT.read(node, links), limit=STORY_LENGTH)


def _without_large(rows: QuerySet[Any]) -> Iterable[Any]:
    light: Iterable[Any] = rows.defer("large").annotate(large_bytes=Length("large"))
    return light


def write_pictures(table: Table[Any], rows: QuerySet[Any], links: Links) -> list[dict[str, Any]]:
    """Write each row with its light picture, until `fit_pictures` is called."""
    written = [(table.write_row(row, links), row) for row in _without_large(rows)]
    links.pictures += written
    return [entry for entry, _ in written]


def write_portraits(rows: QuerySet[Any], links: Links, *, by_id: str = "") -> list[dict[str, Any]]:
    """As `write_pictures`. `by_id` names a field that says whose each one is."""
    written = []
    for row in _without_large(rows):
        entry: dict[str, Any] = {by_id: str(getattr(row, by_id))} if by_id else {}
        entry["story"] = row.story
        if row.picture_id:
            entry["jpeg"] = _PICTURE.write(row.jpeg, links)
            links.pictures.append((entry, row))
        written.append(entry)
    return written


def fit_pictures(links: Links) -> None:
    """Enlarge the written pictures, from the last, while there is room. If there is none, shrink them all."""
    room = _room_left(links)
    enlarged: dict[type[Model], dict[object, dict[str, Any]]] = defaultdict(dict)
    for entry, row in reversed(links.pictures):
        growth = 4 * (row.large_bytes or 0) // 3 + 4 - len(entry["jpeg"])
        if row.large_bytes and room >= 0 and growth <= room:
            enlarged[type(row)][row.pk] = entry
            room -= growth
    for model, entries in enlarged.items():
        rows = model._base_manager.filter(pk__in=entries).exclude(large=None)
        for key, large in rows.values_list("pk", "large").iterator(10):
            entries[key]["jpeg"] = _PICTURE.write(large, links)
    for side in _LESSER_SIDES:
        if _room_left(links) < 0:
            for entry, row in links.pictures:
                entry["jpeg"] = base64.b64encode(smaller(bytes(row.jpeg), side)).decode()


def _room_left(links: Links) -> int:
    return ROOM_FOR_PICTURES - sum(len(entry["jpeg"]) for entry, _ in links.pictures)


def restore_pictures(table: Table[Any], rows: Node, links: Links, **fixed: Any) -> None:
    """Save them one by one, each with the light copy that the site makes of it."""
    for node in rows.each(table.limit):
        others = Node({name: value for name, value in node.fields.items() if name != "jpeg"}, node.path)
        row: Model = table.model(**fixed)
        values = table.read_values(others, links, also=["id"] * bool(table.kind), whole=False)
        for name, value in (values | vars(_PICTURE.read_prepared(node["jpeg"], links))).items():
            setattr(row, name, value)
        if table.kind:
            row.pk = links.declare(table.kind, node["id"])
        row.save(force_insert=True)


def restore_portrait(row: Portrayal, node: Node, links: Links, *, also: Iterable[str] = ()) -> None:
    node.only("story", "jpeg", *also)
    row.story = Story().read(node.get("story", ""), links)
    if node.get("jpeg").value is not None:
        for name, value in picture_fields(_PICTURE.read_prepared(node["jpeg"], links)).items():
            setattr(row, name, value)
    row.save(force_insert=True)
