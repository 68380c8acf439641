import json

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from common.refusals import Refusal
from common.transfer.documents import MAX_BYTES, MAX_VALUES, check_values, read_document

TEXT = '{\r\n "name": "Zoë’s\\u0000 band",\r\n "gold": 5\r\n}'


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_a_file_reads_the_same_however_it_was_saved(encoding):
    assert read_document(TEXT.encode(encoding)).value == {"name": "Zoë’s band", "gold": 5}


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"", "it is empty"),
        (b'{"a": 1,\n"b": }', "line 2, column 6"),
        (b"[]", "one JSON object"),
        (b'{"a": [NaN]}', "“a[0]” is wrong: it is not a usable number"),
        (b'{"a": 1e400}', "not a usable number"),
        (b'{"a": ' + b"9" * 5000 + b"}", "too many digits"),
        (b'{"a": ' + b"[" * 30 + b"]" * 30 + b"}", "nested 24 deep"),
        (b"[" * 100_000, "nested 24 deep"),
        (b"," * (MAX_VALUES + 1), "values at most"),
        (b'{"a": ' + b"[[[[[[[[]]]]]]]]," * 200_000, "values at most"),
        (b'{"a": "\x81\xe9"}', "cannot be read as text"),
        (b" " * (MAX_BYTES + 1), "64 MB at most"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_past_a_limit_or_broken_is_refused(data, reason):
    with pytest.raises(Refusal) as refusal:
        read_document(data)
    assert reason in refusal.value.message


WESTERN = "abcdeno BMS-'’“”–£€°×äöüßéèêçñøåÆØÅÉšžœ"
NAMES = st.lists(st.text(WESTERN + "ИванΟδόςŁłő雪☃🧙", max_size=12), max_size=5)


def saved(names, encoding):
    return json.dumps({"warband": names}, ensure_ascii=False).encode(encoding)


@given(NAMES, st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]))
def test_any_names_come_back_from_any_unicode_encoding(names, encoding):
    assert read_document(saved(names, encoding)).value == {"warband": names}


@given(st.lists(st.text(WESTERN, max_size=12), max_size=5))
@example(["Señor Muñoz"])
def test_western_names_come_back_from_windows_1252(names):
    names = ["Bjørn Æsir", *names]
    assert read_document(saved(names, "cp1252")).value == {"warband": names}


@pytest.mark.parametrize(("mark", "most"), [(b",", 30), (b"[", 10), (b"{", 10)])
def test_a_list_or_object_counts_as_three_values(mark, most):
    for count in (most - 1, most):
        check_values(mark * count, 30, what="file")
    with pytest.raises(Refusal, match="30 values at most"):
        check_values(mark * (most + 1), 30, what="file")


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
@pytest.mark.parametrize("first", ["$schema", "@type", "_$#"])
def test_a_file_may_open_with_symbols(first, encoding):
    document = {first: "Bjørn"}
    assert read_document(json.dumps(document, ensure_ascii=False).encode(encoding)).value == document
