"""The orthogonal line and Pearson's r, by hand and against the oracle."""

import math
from decimal import Context
from fractions import Fraction
from functools import partial

import pytest
from hypothesis import given, reject
from hypothesis import strategies as st

import oracle
from regmetrics import UndefinedError, correlation, fit_line, fit_orthogonal
from samples import SHORT, any_exact, columns, exact_weight, measurements

X, Y = [1, 2, 3, 4], [1, 3, 2, 6]  # x̄ = 5/2, ȳ = 3, Sxx = 5, Sxy = 7, Syy = 14
near = partial(pytest.approx, rel=2e-15, abs=0)


def test_by_hand():
    slope, intercept = line = fit_orthogonal(X, Y)
    assert (slope, intercept) == (line.slope, line.intercept)
    assert slope == near((9 + math.sqrt(277)) / 14)  # 277 = (14 - 5)² + 4·7²
    assert intercept == near((39 - 5 * math.sqrt(277)) / 28)  # 3 - 5/2 · slope
    assert fit_orthogonal(Y, X).slope == near(14 / (9 + math.sqrt(277)))
    assert fit_orthogonal(X, Y, variance_ratio=2).slope == near((4 + math.sqrt(408)) / 14)
    assert fit_orthogonal(X, Y, variance_ratio=1e30) == near(tuple(fit_line(X, Y)))
    assert correlation(X, Y) == near(7 / math.sqrt(70))
    assert correlation(X, [-x for x in X]) == -1


def test_a_weight_counts_as_repeats():
    for function in (fit_orthogonal, correlation):
        assert function(X, Y, weights=[2, 1, 1, 0]) == function([1, 1, 2, 3], [1, 1, 3, 2])


def test_an_intercept_that_cancels():
    x = [17 * 10**40 + i for i in range(3)]
    assert fit_orthogonal(x, [-3 * value + 1 for value in x]) == (-3, 1)
    assert fit_orthogonal(x, [3 * value for value in x]) == (3, 0)


def test_correlation_in_the_last_bit():
    # In units of 2**-51, y is 0, 1, 1: r = 1 / √(2 · 2/3).
    assert correlation([0, 1, 2], [2.5, 2.5 + 2**-51, 2.5 + 2**-51]) == math.sqrt(3) / 2


def test_the_ratio_decides_between_flat_and_vertical():
    x, y = [-1, 1, 0, 0], [0, 0, 2, -2]  # Sxx = 2, Sxy = 0, Syy = 8
    assert fit_orthogonal(x, y, variance_ratio=9) == (0, 0)  # 8 < 9·2
    with pytest.raises(UndefinedError, match="no direction"):
        fit_orthogonal(x, y, variance_ratio=4)  # 8 = 4·2
    with pytest.raises(UndefinedError, match="vertical"):
        fit_orthogonal(x, y, variance_ratio=3)  # 8 > 3·2


def test_no_answer():
    assert fit_orthogonal([0, 1, 2], [5, 5, 5]) == (0, 5)
    with pytest.raises(UndefinedError, match="vertical"):
        fit_orthogonal([5, 5, 5], [0, 1, 2])
    with pytest.raises(UndefinedError, match="no direction"):
        fit_orthogonal([0, 1, 0, 1], [0, 0, 1, 1])
    with pytest.raises(UndefinedError, match="y is constant"):
        correlation([0, 1, 2], [0.1] * 3)
    with pytest.raises(UndefinedError, match="x is constant"):
        correlation([0.1] * 3, [0, 1, 2])
    for ratio in (0, -1, math.inf):
        with pytest.raises(ValueError, match="variance_ratio must be positive and finite"):
            fit_orthogonal(X, Y, variance_ratio=ratio)


@given(measurements(SHORT) | columns(any_exact, any_exact, exact_weight), st.sampled_from([1, 0.3]))
def test_against_the_oracle(data, ratio):
    x, y, w = oracle.exact(data[0]), oracle.exact(data[1]), data[2] or [1] * len(data[0])
    w = oracle.exact(w)
    x_mean, y_mean = (sum(k * v for k, v in zip(w, c)) / (sum(w) or reject()) for c in (x, y))
    dx, dy = [v - x_mean for v in x], [v - y_mean for v in y]
    s_xx, s_xy, s_yy = (
        sum(k * a * b for k, a, b in zip(w, *pair)) for pair in ((dx, dx), (dx, dy), (dy, dy))
    )
    if s_xy == 0:
        reject()
    r = oracle.root(s_xy**2 / (s_xx * s_yy)) * (1 if s_xy > 0 else -1)
    assert correlation(*data[:2], weights=data[2]) == float(r)

    gap, context = s_yy - Fraction(ratio) * s_xx, Context(prec=3000)
    square = gap**2 + 4 * Fraction(ratio) * s_xy**2
    slope = (gap + Fraction(context.sqrt(context.divide(*square.as_integer_ratio())))) / (2 * s_xy)
    expected = slope, y_mean - slope * x_mean
    if max(map(abs, expected)) < oracle.LARGEST:
        line = fit_orthogonal(*data[:2], weights=data[2], variance_ratio=ratio)
        assert line == near(tuple(map(float, expected)))
