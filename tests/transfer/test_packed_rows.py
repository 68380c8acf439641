import json

import pytest

from common.transfer._packed import PackedRows
from common.transfer.tables import FileKind, write_file


def test_packed_rows_are_written_as_a_list_and_no_other_iterable_is():
    assert json.loads(write_file(FileKind.PACK, {"rows": PackedRows([{"a": 1}])}))["rows"] == [{"a": 1}]
    with pytest.raises(TypeError, match="bytes"):
        write_file(FileKind.PACK, {"rows": b"a picture"})
