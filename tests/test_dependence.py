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


@pytest.mark.skipif(not nist.FOLDER.is_dir(), reason="set NIST_STRD: see the README")
def test_filip_as_ten_columns():
    problem = nist.Problem.named("Filip", float)
    fit = fit_multiple(zip(*powers([x for (x,) in problem.x], 10)), problem.y)
    # The powers were rounded, by a fit whose columns are independent only in their ninth digit.
    assert min(map(nist.digits, fit.coefficients, problem.estimates[1:])) >= 6
