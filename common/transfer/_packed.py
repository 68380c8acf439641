import pickle
import zlib
from collections.abc import Iterator
from typing import Any


class PackedRows:
    """Written rows that wait, compressed, for the rest of their file. `write_file` takes it for a list.

    As dicts, a large campaign's fill 150 MB, much of which a worker never gets back.
    """

    def __init__(self, rows: list[dict[str, Any]]) -> None:
        self._packed = zlib.compress(pickle.dumps(rows), 1)

    def __iter__(self) -> Iterator[dict[str, Any]]:
        rows: list[dict[str, Any]] = pickle.loads(zlib.decompress(self._packed))
        return iter(rows)


def unpack(value: object) -> list[dict[str, Any]]:
    """The `default` for `json.dumps`."""
    if not isinstance(value, PackedRows):
        raise TypeError(f"A {type(value).__name__} cannot be written to a file.")
    return list(value)
