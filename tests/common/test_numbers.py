from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from common.numbers import parse_number, parse_whole_number, plain, signed
from common.refusals import Refusal


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        (" 1,500 ", "1500"),
        ("1\u00a0500", "1500"),
        ("+2", "2"),
        ("− 5", "-5"),
        ("150 gc", "150"),
        ("1500pts", "1500"),
        ("19,2", "19.2"),
        ("0,012", "0.012"),
        ("1,000,000.5", "1000000.5"),
        ("１２", "12"),
    ],
)
def test_numbers_are_read_as_people_type_them(typed, value):
    assert parse_number(typed) == Decimal(value)


@pytest.mark.parametrize(
    "typed", ["", "lots", "NaN", "Infinity", "1e999999", "1,50,0", "1_000", "9" * 41, "--1"]
)
def test_anything_else_is_refused(typed):
    with pytest.raises(Refusal, match="is not a number"):
        parse_number(typed)


@pytest.mark.parametrize(("typed", "reason"), [("2.5", "whole number"), ("1.000", "two ways")])
def test_a_whole_number_is_never_guessed_at(typed, reason):
    with pytest.raises(Refusal, match=reason):
        parse_whole_number(typed)


@given(st.integers(-(10**12), 10**12))
def test_what_the_site_writes_it_reads_back(number):
    assert parse_whole_number(plain(number)) == parse_whole_number(signed(number)) == number
