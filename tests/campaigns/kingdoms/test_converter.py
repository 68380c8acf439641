from decimal import Decimal
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from campaigns.kingdoms.points import convert, from_bgfw, from_hott
from tests.support import Api, words


@pytest.mark.parametrize(
    ("query", "bgfw", "hott", "army_points"),
    [
        ("bgfw=2000", "2000", "24", 24),
        ("bgfw=1,500", "1500", "18", 18),
        ("bgfw=1600", "1600", "19.2", 19),
        ("bgfw=1", "1", "0.012", 0),
        ("bgfw=0", "0", "0", 0),
        ("hott=18", "1500", "18", 18),
        ("hott=2", "166.67", "2", 2),
        ("bgfw=18 AP", "1500", "18", 18),
        ("hott=1,500 points", "1500", "18", 18),
        ("bgfw=1,583⅓", "1583.33", "19", 19),
        ("bgfw=166⅔ pts", "166.67", "2", 2),
    ],
)
def test_conversions(query, bgfw, hott, army_points):
    assert Api().ok(f"/convert?{query}") == {"bgfw": bgfw, "hott": hott, "army_points": army_points}


@given(st.integers(0, 1_000_000))
def test_conversion_is_exact_and_comes_back(points):
    there = from_bgfw(Decimal(points))
    assert Fraction(there.hott) == Fraction(3, 250) * points
    assert from_hott(there.hott).bgfw == points


@pytest.mark.parametrize(
    "query", ["", "bgfw=-5", "bgfw=NaN", "bgfw=1000001", "hott=lots", "hott=1⅓", "bgfw=1&hott=1"]
)
def test_nonsense_is_refused(query):
    assert Api().refusal(f"/convert?{query}").endswith(".")


def test_a_rounded_answer_says_so(client):
    assert not convert(hott="0.01").is_exact
    assert "about 0.83 points" in words(client.get("/convert/", {"amount": "0.01", "unit": "hott"}))
    assert "19.2 AP for 1,600 points An army may spend 19 AP." in words(
        client.get("/convert/", {"amount": "1600"})
    )


def test_the_page_answers_in_the_unit_that_was_not_typed(client):
    assert "1,500 points for 18 AP" in words(client.get("/convert/", {"amount": "18 AP"}))
    assert "19 AP for 1,583⅓ points" in words(client.get("/convert/", {"amount": "1,583⅓"}))


@pytest.mark.parametrize(
    ("army_points", "points"),
    [("2", "166⅔"), ("19", "1,583⅓"), ("0.006", "0.5"), ("19.00001", "about 1,583.33")],
)
def test_a_third_of_a_point_is_given_exactly(army_points, points):
    assert convert(hott=army_points).in_points == points
