"""How one field of a model is written to a file, and checked on its way back."""

import base64
import binascii
import uuid
from collections.abc import Hashable
from datetime import date
from functools import cached_property
from itertools import count
from typing import Annotated, Any, Literal

from django.db import models
from pydantic import AfterValidator, AwareDatetime, BeforeValidator, Field, TypeAdapter

from common.api import Whole
from common.catalogue import CatalogueEntry, available
from common.pictures import MOST_STORED_BYTES, Prepared, is_heavy, prepare, prepare_again, small_jpeg
from common.text import clean_line, fold, quoted
from common.transfer.documents import Node

LONGEST_TEXT = 50_000
_LIMITS = {"SmallIntegerField": 2**15 - 1, "IntegerField": 10**9, "BigIntegerField": 10**15}
_YEARS = range(1900, 2200)

EmptyObject = Annotated[dict[str, None], Field(max_length=0)]


class Links:
    """What the rows of one file use to point at each other, and at the catalogue."""

    def __init__(self, edition: int | None = None, library_id: object = None) -> None:
        self.edition, self.library_id = edition, library_id
        self.ids: dict[tuple[str, Hashable], Any] = {}
        self.large_pictures = count(1)
        # Each picture that has been written, with its row, for `common.transfer._pictures.fit_pictures`.
        self.pictures: list[tuple[dict[str, Any], Any]] = []
        self._keys: dict[type[CatalogueEntry], dict[Any, str]] = {}
        self._entries: dict[type[CatalogueEntry], dict[str, Any]] = {}

    def scoped(self) -> "Links":
        """Knows all that this one does, but what it learns stays its own."""
        inner = Links(self.edition, self.library_id)
        inner.ids, inner._keys, inner._entries = dict(self.ids), self._keys, self._entries
        inner.large_pictures, inner.pictures = self.large_pictures, self.pictures
        return inner

    def declare(self, kind: str, node: Node, new: Any = None) -> Any:
        if (kind, _id_in(node)) in self.ids:
            node.refuse("another entry has the same id")
        return self.ids.setdefault((kind, _id_in(node)), new or uuid.uuid4())

    def knows(self, kind: str, node: Node) -> bool:
        return (kind, _id_in(node)) in self.ids

    def find(self, kind: str, node: Node) -> Any:
        if not self.knows(kind, node):
            node.refuse(f"the file has no {kind} with that id")
        return self.ids[kind, _id_in(node)]

    def key_of(self, model: type[CatalogueEntry], pk: object) -> str:
        if model not in self._keys:
            self._keys[model] = dict(model._default_manager.values_list("pk", "key"))
        return self._keys[model][pk]

    def entry(self, model: type[CatalogueEntry], node: Node) -> Any:
        """Only the shipped catalogue and the importer's own library can be named."""
        if model not in self._entries:
            rows = model._default_manager.all()
            if hasattr(model, "edition"):
                rows = rows.filter(available(self.edition or 0, self.library_id))
            self._entries[model] = {fold(key): pk for key, pk in rows.values_list("key", "pk")}
        if (key := fold(str(node.value)[:200])) not in self._entries[model]:
            node.refuse(f"this site has no {model._meta.verbose_name} called {quoted(str(node.value))}")
        return self._entries[model][key]


def _id_in(node: Node) -> Hashable:
    if isinstance(node.value, bool) or not isinstance(node.value, str | int):
        node.refuse("it should be an id")
    return str(node.value).strip().lower()


class Column:
    """Null passes through both ways, where the model allows it."""

    def write(self, value: Any, links: Links) -> Any:
        if isinstance(value, date):
            return value.isoformat()
        return str(value) if isinstance(value, uuid.UUID) else value

    def read(self, node: Node, links: Links) -> Any:
        raise NotImplementedError


class Typed(Column):
    def __init__(self, annotation: Any) -> None:
        self._annotation = annotation

    @cached_property
    def _adapter(self) -> TypeAdapter[Any]:
        """There are hundreds, and only an import needs them."""
        return TypeAdapter(self._annotation)

    def read(self, node: Node, links: Links) -> Any:
        return node.read(self._adapter)


class Json(Typed):
    """A JSON field. With `sparse`, it is stored without its defaults."""

    def __init__(self, annotation: Any, *, sparse: bool = False) -> None:
        super().__init__(annotation)
        self._sparse = sparse

    def read(self, node: Node, links: Links) -> Any:
        return self._adapter.dump_python(
            super().read(node, links), mode="json", exclude_defaults=self._sparse
        )


class Ref(Column):
    """Another row of the same file."""

    def __init__(self, kind: str) -> None:
        self.kind = kind

    def read(self, node: Node, links: Links) -> Any:
        return links.find(self.kind, node)


class Refs(Ref):
    def read(self, node: Node, links: Links) -> Any:
        return [str(links.find(self.kind, item)) for item in node.each(1000)]


class Keyed(Column):
    """A catalogue entry, by its lasting key."""

    def __init__(self, model: type[CatalogueEntry]) -> None:
        self._model = model

    def write(self, value: Any, links: Links) -> Any:
        return links.key_of(self._model, value)

    def read(self, node: Node, links: Links) -> Any:
        return links.entry(self._model, node)


class Picture(Column):
    MOST_BYTES = MOST_STORED_BYTES
    MOST_LARGE = 30  # each takes seconds, unlike the JPEGs that the site makes

    def write(self, value: Any, links: Links) -> Any:
        return base64.b64encode(value).decode()

    def read(self, node: Node, links: Links) -> Any:
        picture = self._decoded(node)
        with node.blamed():
            self._count(picture, node, links)
            cleaned = small_jpeg(picture)
        return picture if picture.startswith(b"\xff\xd8") else cleaned  # saving a JPEG again would blur it

    def read_prepared(self, node: Node, links: Links) -> Prepared:
        """As `read`, for a row that keeps a large picture beside the light one."""
        picture = self._decoded(node)
        with node.blamed():
            if ours := prepare_again(picture):
                return ours
            self._count(picture, node, links)
            return prepare(picture)

    def _decoded(self, node: Node) -> bytes:
        try:
            picture = base64.b64decode(str(node.value))
        except (binascii.Error, ValueError):
            node.refuse("it should be a picture in Base64")
        if len(picture) > self.MOST_BYTES:
            node.refuse("a picture can be 1 MB at most")
        return picture

    def _count(self, picture: bytes, node: Node, links: Links) -> None:
        if is_heavy(picture) and next(links.large_pictures) > self.MOST_LARGE:
            node.refuse(f"a file can hold {self.MOST_LARGE} pictures of over a megapixel at most")


def _in_range(moment: date) -> date:
    if moment.year not in _YEARS:
        raise ValueError(f"the year should be from {_YEARS[0]} to {_YEARS[-1]}")
    return moment


def _tidy_choice(value: Any) -> Any:
    return value.strip().lower() if isinstance(value, str) else value


def choice_of(*values: Any) -> Any:
    return Annotated[Literal[values], BeforeValidator(_tidy_choice)]


def line_of(limit: int, *, required: bool = False) -> Any:
    return Annotated[
        str, AfterValidator(lambda text: clean_line(text, what="text", limit=limit, required=required))
    ]


def column_for(field: "models.Field[Any, Any]") -> Column:
    """For the kinds of field whose model says all that there is to check."""
    kind = field.get_internal_type()
    if field.choices:
        return Typed(choice_of(*(value for value, _ in field.flatchoices), *[""] * field.blank))
    if limit := _LIMITS.get(kind.removeprefix("Positive")):
        return Typed(Annotated[Whole, Field(ge=0 if kind.startswith("Positive") else -limit, le=limit)])
    annotations = {
        "BooleanField": bool,
        "CharField": line_of(field.max_length or 0, required=not field.blank),
        "TextField": Annotated[str, Field(max_length=LONGEST_TEXT)],
        "DateField": Annotated[date, AfterValidator(_in_range)],
        "DateTimeField": Annotated[AwareDatetime, AfterValidator(_in_range)],
    }
    return Typed(annotations[kind])
