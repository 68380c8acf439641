from datetime import date
from decimal import Decimal

import pytest
from django.core.exceptions import ValidationError

from common import throttle
from common.charts import BarChart, LineChart
from common.days import check_date
from common.dice import Dice, Throw
from common.editions import check_edition
from common.forms import WholeNumberField
from common.numbers import check_range, parse_number, parse_whole_number
from common.text import clean_line, clean_notes, quoted
from tests.limits import check_between, check_most, refused


@pytest.mark.parametrize(
    ("attempt", "least", "most", "words"),
    [
        (lambda n: check_range(n, -3, 1000, what="It"), -3, 1000, "It must be from −3 to 1,000."),
        (lambda n: check_date(date(n, 1, 1), "day"), 2000, 2099, "The year must be from 2000 to 2099."),
        (lambda n: Dice("seed", Throw((None, n))), 1, 20, "A roll must be from 1 to 20."),
        (check_edition, 1, 2, "The edition must be 1 or 2."),
    ],
)
def test_a_range_includes_both_its_ends(attempt, least, most, words):
    check_between(attempt, least, most, words)


@pytest.mark.parametrize(
    ("attempt", "most", "words"),
    [
        (lambda n: clean_line(f" {'x' * n} "), 60, "The name can be 60 characters at most, and has 61."),
        (lambda n: clean_notes("x" * n), 4000, "The text can be 4,000 characters at most, and has 4,001."),
        (lambda n: parse_number("1" * n), 40, "“1…1” is not a number."),
        (lambda n: Dice("seed", Throw((1,) * n)), 40, "No table needs more than 40 rolls."),
    ],
)
def test_a_length_may_reach_its_limit(attempt, most, words):
    check_most(attempt, most, words)


@pytest.mark.parametrize(
    ("attempt", "typed", "words"),
    [
        (parse_whole_number, "1.5", "“1.5” is not a whole number."),
        (parse_whole_number, "1.000", "“1.000” could be read two ways. Leave out the full stop."),
        (clean_line, " \u200b", "The name cannot be blank."),
    ],
)
def test_a_bad_value_is_explained(attempt, typed, words):
    with refused(words):
        attempt(typed)


def test_a_number_field_includes_both_its_ends():
    field = WholeNumberField(low=-2, high=5)
    check_between(lambda n: field.clean(str(n)), -2, 5, "This must be from −2 to 5.", ValidationError)


def test_a_quotation_is_cut_after_sixty_characters():
    assert [quoted("x" * n) for n in (59, 60, 61)] == [f"“{'x' * 59}”", f"“{'x' * 60}”", f"“{'x' * 60}…”"]


def test_a_throttle_lets_exactly_its_limit_through(db, monkeypatch):
    monkeypatch.setattr(throttle, "_minute", lambda: 600)
    assert [throttle.within_limit("page", 2) for _ in range(3)] == [True, True, False]


@pytest.mark.parametrize(("points", "shown"), [(4, 4), (5, 5), (6, 3)])
def test_a_line_chart_has_five_labels_at_most(points, shown):
    assert len(LineChart(title="", axis="", labels=["x"] * points, series=[]).x_ticks()) == shown


@pytest.mark.parametrize(("bars", "shown"), [(15, 15), (16, 16), (17, 9)])
def test_a_bar_chart_has_sixteen_labels_at_most(bars, shown):
    chart = BarChart(title="", axis="", labels=["x"] * bars, percentages=[Decimal(1)] * bars)
    assert sum(bool(bar["label"]) for bar in chart.bars()) == shown
