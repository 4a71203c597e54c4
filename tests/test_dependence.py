"""Columns that depend on each other up to rounding, judged by their values."""

import statistics
from array import array
from fractions import Fraction

import pytest

import nist
import oracle
from regmetrics import UndefinedError, fit_multiple
from samples import random_table

CELSIUS, BODY = [10.1, 12.3, 15.7, 20.2, 25.9], [36.6, 36.8, 37.0, 37.2, 36.9]
KELVIN = [273.15 + 30 * value for (value,) in random_table(40, 1)]
BIDS = [5000 + 275.3 * i for i in range(200)]


def float32(values):
    return array("f", values).tolist()


def fahrenheit(celsius):
    return [1.8 * value + 32 for value in celsius]


def standardised(values):
    return [(value - statistics.mean(values)) / statistics.stdev(values) for value in values]


def powers(values, degree):
    return [[float(value) ** k for value in values] for k in range(1, degree + 1)]


DEPENDENT = {
    "float64": [CELSIUS, fahrenheit(CELSIUS)],
    "float32": [float32(CELSIUS), float32(fahrenheit(CELSIUS))],
    "one of each": [float32(CELSIUS), fahrenheit(CELSIUS)],
    "whole beside float32": [[10, 12, 15, 21, 26], float32(fahrenheit([10, 12, 15, 21, 26]))],
    "large float32": [float32(v * unit for v in CELSIUS) for unit in (1e7 + 1, 1.609344e7)],
    "standardised": [standardised(BODY), standardised(fahrenheit(BODY))],
    "standardised float32": [float32(standardised(float32(c))) for c in (BODY, fahrenheit(BODY))],
    "a shared source": [[k - 273.15 for k in KELVIN], [k * 1.8 - 459.67 for k in KELVIN]],
}
INDEPENDENT = {
    "years": powers(range(1990, 2025), 5),
    "quarters": powers([2000 + i / 4 for i in range(40)], 4),
    "half years": powers([1990.5 + i for i in range(35)], 3),
    "minutes": powers(range(1_700_000_000, 1_700_000_600, 60), 2),
    "midnights": powers([86400 * day for day in range(19_700, 19_710)], 2),
    "serial numbers": powers(range(10**7, 10**7 + 3), 1),
    "large serial numbers": powers(range(10**15, 10**15 + 3), 1),
    "half years, whose squares fill a float32": powers([2020 + i / 2 for i in range(7)], 2),
    "exact powers": powers([i * 5 / 1024 for i in range(400, 600)], 4),
    "bids and asks": [float32(BIDS), float32(b + 0.5 + i * i % 10 / 2 for i, b in enumerate(BIDS))],
    "few bits": [
        [1 + i / 1024 for i in range(999)],
        [1 + i / 1024 + (i == 9) / 2**19 for i in range(999)],
    ],
    "badly scaled": [[0.0, 1e6, 0.0], [0.0, 0.0, 1.0]],
    "float32 noise": [float32(column) for column in random_table(3, 30)],
    "Fractions": [list(map(Fraction, column)) for column in DEPENDENT["float32"]],
}


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("case", DEPENDENT)
def test_refused(case, order):
    rows = list(zip(*DEPENDENT[case][::order]))
    for weights in (None, [1e30] + [1] * (len(rows) - 1)):
        with pytest.raises(UndefinedError, match="other columns, up to rounding"):
            fit_multiple(rows, range(len(rows)), weights=weights)


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("case", INDEPENDENT)
def test_fitted(case, order):
    rows = list(zip(*INDEPENDENT[case][::order]))
    y = [i * i % 7 for i in range(len(rows))]
    _, *expected = oracle.least_squares(rows, y)["estimates"]
    assert fit_multiple(rows, y).coefficients == tuple(map(float, expected))


def test_half_years_beside_their_squares():
    # With u = 2·(t - 2021.5), u² - 4 is (5, 0, -3, -4, -3, 0, 5): Σ(u² - 4)·y / Σ(u² - 4)² = 50/84.
    t = [2020 + i / 2 for i in range(7)]
    assert fit_multiple(zip(*powers(t, 2)), [3, 1, 0, 1, 2, 5, 9]).coefficients[1] == 50 / 21


def test_the_message_offers_both_ways_out():
    with pytest.raises(UndefinedError, match=r"leave it out or, .* exact, pass them as Fractions"):
        fit_multiple(zip(*DEPENDENT["float32"]), range(5))
    with pytest.raises(UndefinedError, match=r"exactly; leave it out$"):
        fit_multiple([[1, 2], [2, 4], [4, 8]], range(3))


def test_a_float32_column_that_is_constant_but_for_its_last_bit():
    x = [float32([0.3])[0] + i % 2 / 2**25 for i in range(5)]
    with pytest.raises(UndefinedError, match="constant, up to rounding"):
        fit_multiple(x, range(5))
    assert fit_multiple(x, x, through_origin=True).coefficients == (1,)


@pytest.mark.skipif(not nist.FOLDER.is_dir(), reason="set NIST_STRD: see tests/README.md")
def test_filip_as_ten_columns():
    problem = nist.Problem.named("Filip", float)
    fit = fit_multiple(zip(*powers([x for (x,) in problem.x], 10)), problem.y)
    # The powers were rounded, by a fit whose columns are independent only in their ninth digit.
    assert min(map(nist.digits, fit.coefficients, problem.estimates[1:])) >= 6
