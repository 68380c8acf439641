"""An uploaded JSON file, however it was saved, as values that know where they came from."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, NoReturn, TypeVar

from pydantic import TypeAdapter, ValidationError

from common.refusals import Refusal
from common.text import printable

MAX_BYTES = 64 * 2**20
MAX_DEPTH = 24
MAX_VALUES = 4_000_000
MAX_REQUEST_VALUES = 150_000
MAX_NUMBER = 10**15

_ENCODINGS = "ascii utf_8 utf_16 utf_16_le utf_16_be utf_32 utf_32_le utf_32_be cp1252".split()  # noqa: SIM905
_NOT_JSON = {
    b"PK\x03\x04": "That is a zip file. Unzip it, and choose one of the files inside.",
    b"%PDF": "That is a PDF, which cannot be imported. Type its warband in as one from paper.",
    b"SQLite format 3": "That is a backup of a whole site. Its host can restore it.",
}

T = TypeVar("T")


def check_size(size: int, most: int = MAX_BYTES) -> None:
    if size > most:
        raise Refusal(f"The file can be {most // 2**20} MB at most.", field="file")


def refuse_other_formats(data: bytes) -> None:
    for start, advice in _NOT_JSON.items():
        if data.startswith(start):
            raise Refusal(advice, field="file")


def check_values(data: bytes, most: int, *, what: str) -> None:
    """Before parsing, which is what would take the time and memory. A list or object costs three numbers."""
    if data.count(b",") > most or 3 * (data.count(b"[") + data.count(b"{")) > most:
        raise Refusal(
            f"The {what} can hold {most:,} values at most, and a third as many lists and objects.",
            field="file",
        )


def _text_of(data: bytes) -> str:
    from charset_normalizer import from_bytes  # large, and needed only here

    # JSON opens in ASCII, so its start settles the encoding. Odd names and symbols are no mistakes.
    found = from_bytes(
        data, steps=1, chunk_size=12, threshold=1, cp_isolation=_ENCODINGS, preemptive_behaviour=False
    )
    if (best := found.best()) is None:
        raise Refusal("The file cannot be read as text in UTF-8, UTF-16 or Windows-1252.", field="file")
    return str(best)


def read_document(data: bytes, *, any_size: bool = False, advice: str = "") -> "Node":
    """`advice` is for a file that is plainly of another sort, and says which sorts are read."""
    refuse_other_formats(data)
    if not any_size:
        check_size(len(data))
        check_values(data, MAX_VALUES, what="file")
    text = _text_of(data)
    try:
        document = Node(_cleaned(json.loads(text), ()))
    except json.JSONDecodeError as error:
        if advice and text.strip() and "{" not in text[:200]:
            raise Refusal(advice, field="file") from None
        where = f"at line {error.lineno}, column {error.colno}" if text.strip() else "at all: it is empty"
        raise Refusal(f"The file cannot be read as JSON {where}.", field="file") from None
    except RecursionError:
        _too_deep()
    except ValueError:
        raise Refusal("The file has a number with too many digits.", field="file") from None
    if not isinstance(document.value, dict):
        raise Refusal(advice or "The file should hold one JSON object.", field="file")
    return document


def _too_deep() -> NoReturn:
    raise Refusal(f"The file's values can be nested {MAX_DEPTH} deep at most.", field="file")


def _cleaned(value: Any, path: tuple[str | int, ...]) -> Any:
    """Without the characters and numbers that a database would choke on."""
    if isinstance(value, str):
        return value if value.isascii() and value.isprintable() else printable(value)
    if isinstance(value, dict | list) and len(path) >= MAX_DEPTH:
        _too_deep()
    # Each part is let go as it is cleaned, so that the file is never in memory twice.
    if isinstance(value, dict):
        return {_cleaned(key, path): _cleaned(value.pop(key), (*path, key)) for key in list(value)}
    if isinstance(value, list):
        for place, item in enumerate(value):
            value[place] = _cleaned(item, (*path, place))
        return value
    if value is not None and not abs(value) < MAX_NUMBER:
        Node(value, path).refuse("it is not a usable number")
    return int(value) if isinstance(value, float) and value.is_integer() else value


@dataclass(frozen=True)
class Node:
    value: Any
    path: tuple[str | int, ...] = ()

    @property
    def name(self) -> str:
        name = "".join(
            f"[{part}]" if isinstance(part, int) else f".{printable(part)[:40]}" for part in self.path
        )
        return f"“{name.lstrip('.')}”"

    def refuse(self, problem: str) -> NoReturn:
        raise Refusal(
            f"The field {self.name} is wrong: {problem[:1].lower()}{problem[1:].rstrip('.')}.", field="file"
        )

    @property
    def fields(self) -> dict[str, Any]:
        if not isinstance(self.value, dict):
            self.refuse("it should be a JSON object")
        return self.value

    def __getitem__(self, name: str) -> "Node":
        child = self.get(name)
        if name not in self.fields:
            raise Refusal(f"The field {child.name} is missing.", field="file")
        return child

    def get(self, name: str, default: Any = None) -> "Node":
        return Node(self.fields.get(name, default), (*self.path, name))

    def only(self, *names: str) -> None:
        """A field that is not understood is refused, so that nothing is dropped in silence."""
        if (unknown := next((name for name in self.fields if name not in names), None)) is not None:
            raise Refusal(f"There is no field called {self.get(unknown).name}.", field="file")

    def each(self, most: int) -> list["Node"]:
        if not isinstance(self.value, list):
            self.refuse("it should be a list")
        if len(self.value) > most:
            self.refuse(f"it can have {most:,} entries at most")
        return [Node(item, (*self.path, place)) for place, item in enumerate(self.value)]

    def read(self, adapter: TypeAdapter[T]) -> T:
        with self.blamed():
            return adapter.validate_python(self.value)

    @contextmanager
    def blamed(self) -> Iterator[None]:
        """Names this field in any refusal that reading it raises."""
        try:
            yield
        except ValidationError as invalid:
            error = invalid.errors()[0]
            problem = error["msg"].removeprefix("Value error, ").replace("Input should", "it should", 1)
            if error["type"].startswith("date"):
                problem = "it should have its date written as 2027-01-09"
            Node(error["input"], (*self.path, *error["loc"])).refuse(problem)
        except Refusal as refusal:
            if refusal.field == "file":
                raise
            self.refuse(refusal.message)
