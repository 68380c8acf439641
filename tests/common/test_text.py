import pytest

from common.refusals import Refusal
from common.text import clean_line, clean_notes, fold, listed


def test_a_line_loses_stray_space_and_control_characters():
    assert clean_line("  Zoe\u0308\x00 \n the\u202e Bold\ud800 ") == "Zoë the Bold"


@pytest.mark.parametrize("name", ["", "   ", "\u200b", "\u00a0\t"])
def test_an_invisible_name_is_blank(name):
    with pytest.raises(Refusal, match="cannot be blank"):
        clean_line(name)


def test_a_long_name_is_refused_with_its_length():
    with pytest.raises(Refusal, match="60 characters at most, and has 61"):
        clean_line("x" * 61)


def test_notes_keep_their_lines():
    assert clean_notes("one\r\ntwo\r\n") == "one\ntwo"


def test_names_match_however_they_are_spelt():
    assert fold("Man-at-Arms") == fold(" man at arms")
    assert fold("Fool’s Gold") == fold("fools gold")


def test_lists_read_as_english():
    assert [listed("a"), listed("ab"), listed("abc", "or")] == ["a", "a and b", "a, b or c"]
