"""The three fits, against values worked out by hand, the oracle and statsmodels."""

import pickle
import random
from fractions import Fraction
from functools import partial

import numpy as np
import pandas as pd
import polars as pl
import pytest
import statsmodels.api as sm
from hypothesis import given, reject, settings
from hypothesis import strategies as st

import oracle
from regmetrics import UndefinedError, rmse
from regmetrics.fit import fit_line, fit_multiple, fit_polynomial
from samples import LONG, SHORT, any_exact, any_float, columns, exact_weight, measurements

X, Y = [1, 2, 3, 4, 5, 6], [5, 4, 6, 5, 6, 7]
SQUARE = [[0, 0], [1, 0], [0, 1], [1, 1]]


def root(top, bottom):
    return float(oracle.root(Fraction(top, bottom)))


def random_table(n, width, seed=0):
    rng = random.Random(seed)
    return [[rng.gauss(0, 1) for _ in range(width)] for _ in range(n)]


@pytest.mark.parametrize("cls", [int, float])
def test_line_by_hand(cls):
    # x̄ = 7/2, ȳ = 11/2, Sxx = 35/2, Sxy = 15/2, Syy = 11/2. The squared error is
    # Syy - Sxy²/Sxx = 16/7, so the variance of the noise is 16/7 / 4 = 4/7.
    line = fit_line(map(cls, X), map(cls, Y))
    assert tuple(line) == (line.slope, line.intercept) == (3 / 7, 4)
    assert line.coefficients == (3 / 7,)
    assert line.r_squared == 45 / 77
    assert line.residual_stderr == root(4, 7)
    assert line.coefficient_stderrs == (line.slope_stderr,) == (root(8, 245),)  # 4/7 / Sxx
    assert line.intercept_stderr == root(52, 105)  # 4/7 · (1/6 + x̄²/Sxx)
    assert line.predict(7) == line.predict(np.float32(7)) == 7
    assert line.predict([0, 14.0]) == [4, 10]
    assert line.predict([]) == []


def test_line_through_the_origin():
    # Σxy / Σx² = 11/14. The squared error is 9 - 11²/14 = 5/14, and Syy = 2/3.
    line = fit_line([1, 2, 3], [1, 2, 2], through_origin=True)
    assert (line.slope, line.intercept, line.intercept_stderr) == (11 / 14, 0, 0)
    assert line.r_squared == 13 / 28  # 1 - 15/28
    assert line.slope_stderr == root(5, 392)  # 5/14 / 2 / 14


def test_weighted_line():
    # x̄ = 5/4, ȳ = 3/2, Sxx = 9 - 25/4, Sxy = 10 - 15/2.
    line = fit_line([0, 1, 2, 50], [0, 2, 2, 99], weights=[1, 1, 2, 0])
    assert tuple(line) == (10 / 11, 4 / 11)
    assert line.residual_stderr == root(6, 11)  # Σ w·e² = 3 - 25/11 = 8/11; / 4 · 3/1


def test_polynomial_by_hand():
    # y is 1 + 2x + 3x² plus (-1, 3, -3, 1), which is orthogonal to 1, x and x².
    fit = fit_polynomial([0, 1, 2, 3], [0, 9, 14, 35], 2)
    assert (fit.intercept, fit.coefficients, fit.predict(10)) == (1, (2, 3), 321)
    assert fit.residual_stderr == root(20, 1)
    assert fit.coefficient_stderrs[1] == root(20, 4)  # x² less its line is (1, -1, -1, 1)
    assert fit_polynomial(X, Y, 0).predict([1, 2]) == [5.5, 5.5]


def test_multiple_by_hand():
    # y is 1 + 2a + 3b plus (1, -1, -1, 1). Each centred column has Σx² = 1, and Syy = 17.
    fit = fit_multiple(SQUARE, [2, 2, 3, 7])
    assert (fit.intercept, fit.coefficients, fit.coefficient_stderrs) == (1, (2, 3), (2, 2))
    assert (fit.r_squared, fit.intercept_stderr) == (13 / 17, root(3, 1))  # 4 · (1/4 + 1/4 + 1/4)
    assert fit.predict([[10, 0.5]]) == [22.5]


def test_printed_forms():
    assert repr(fit_line([0, 1], [1, 3])) == "Line(slope=2.0, intercept=1.0)"
    assert str(fit_multiple(pd.DataFrame(SQUARE, columns=["a", "b"]), [2, -2, 3, 3])) == (
        "y = 1 - 2·a + 3·b\n"
        "           estimate  std. error\n"
        "intercept         1     1.73205\n"
        "a                -2           2\n"
        "b                 3           2\n"
        "R² = 0.764706, n = 4, residual std. error = 2"
    )
    assert str(fit_polynomial([1, 2], [-2, -6], 2, through_origin=True)).startswith(
        "y = -1·x - 1·x^2"
    )


@pytest.mark.parametrize("fit", [fit_line(X, Y), fit_polynomial(X, Y, 2), fit_multiple(X, Y)])
def test_immutable_and_pickles(fit):
    for protocol in range(pickle.HIGHEST_PROTOCOL + 1):
        copy = pickle.loads(pickle.dumps(fit, protocol))
        assert {copy} == {fit}
        assert copy.predict(X) == fit.predict(X)
    assert fit != fit_line(Y, X)
    for name in ("intercept", "slope", "other"):
        with pytest.raises(AttributeError):
            setattr(fit, name, 0)


@pytest.mark.parametrize("times", [1, 3000])
def test_constant_x_and_constant_y(times):
    with pytest.raises(UndefinedError, match="slope is undefined because x is constant"):
        fit_line([0.1] * 3 * times, [1, 2, 4] * times)
    line = fit_line([1, 2, 4] * times, [0.1] * 3 * times)
    assert tuple(line) == (0, 0.1)
    with pytest.raises(UndefinedError, match="y is constant"):
        _ = line.r_squared


@pytest.mark.parametrize("n", [5, 10_000])
def test_timestamps_as_x(n):
    x = [17 * 10**17 + 100 * i for i in range(n)]
    line = fit_line(x, range(n))
    assert line.slope == 0.01
    assert line.predict(x) == list(range(n))


def test_as_many_points_as_parameters():
    line = fit_line([0, 1], [1, 3])
    assert (*line, line.r_squared) == (2, 1, 1)
    assert "undefined" in str(line)
    for name in ("slope_stderr", "intercept_stderr", "coefficient_stderrs", "residual_stderr"):
        with pytest.raises(UndefinedError, match="as many parameters as points"):
            getattr(line, name)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (partial(fit_line, [1], [1]), "slope"),
        (partial(fit_line, [0, 0], [1, 2], through_origin=True), "nonzero"),
        (
            partial(fit_polynomial, [1, 2, 1, 2], [1, 2, 3, 4], 3),
            r"x\^2 .* only 2 distinct .* 4 distinct",
        ),
        (partial(fit_polynomial, X, Y, 0, through_origin=True), "nothing to fit"),
        (partial(fit_multiple, [[1, 2], [3, 5]], [1, 2]), "column 1 .* at least 3 points"),
        (partial(fit_multiple, [[5, x] for x in X], Y), "column 0 .* constant"),
        (
            partial(fit_multiple, [[x, y, x - y] for x, y in zip(X, Y)], Y),
            "column 2 .* combination",
        ),
        (partial(fit_multiple, [0.3, 0.1 + 0.2, 0.3], [1, 2, 3]), "constant, up to rounding"),
    ],
)
def test_no_answer(call, message):
    with pytest.raises(UndefinedError, match=message):
        call()


@pytest.mark.parametrize("dtype", [np.float64, np.float32])
@pytest.mark.parametrize("n", [6, 5000])
@pytest.mark.parametrize("weighted", [False, True])
def test_celsius_beside_fahrenheit(dtype, n, weighted):
    celsius, wind, y, w = np.random.default_rng(n).uniform(-20, 40, (4, n)).astype(dtype)
    named = {"celsius": celsius, "wind": wind, "fahrenheit": celsius * 9 / 5 + 32}
    array = np.column_stack(list(named.values()))
    for x in (
        array,
        list(array),
        list(zip(*named.values())),
        pd.DataFrame(named),
        pl.DataFrame(named),
    ):
        label = r" \('fahrenheit'\)" * hasattr(x, "columns")
        with pytest.raises(UndefinedError, match=f"column 2{label} of x .* up to rounding"):
            fit_multiple(x, y, weights=abs(w) if weighted else None)


def test_columns_that_share_a_rounded_source():
    kelvin = [273.15 + 30 * row[0] for row in random_table(40, 1)]
    with pytest.raises(UndefinedError, match="up to rounding"):
        fit_multiple([[k - 273.15, k * 1.8 - 459.67] for k in kelvin], range(40))


@pytest.mark.parametrize("cls", [int, float])
def test_badly_scaled_data_is_fitted(cls):
    fit = fit_multiple([map(cls, row) for row in [[0, 0], [10**6, 0], [0, 1]]], [0, 0, 1])
    assert (fit.intercept, fit.coefficients) == (0, (0, 1))
    assert fit_multiple([cls(10**15 + i) for i in range(3)], [0, 2, 4]).coefficients == (2,)


def check_fit(fit, x, rows, y, weights=None, *, through_origin=False, nearest=False):
    if weights and not any(weights):
        reject()
    expected = oracle.least_squares(rows, y, weights, through_origin)
    fit = partial(fit, x, y, weights=weights, through_origin=through_origin)
    check = partial(oracle.check, nearest=nearest)
    if expected is None or max(map(abs, expected["estimates"])) > oracle.LARGEST:
        with pytest.raises(OverflowError if expected else UndefinedError):
            fit()
        return
    result = fit()
    for j, value in enumerate(expected["estimates"]):
        check(partial((result.intercept, *result.coefficients).__getitem__, j), value)
    check(lambda: result.r_squared, expected["r_squared"], like_r_squared=True)
    check(lambda: result.residual_stderr, expected["residual_stderr"])
    if expected["stderrs"] and max(expected["stderrs"]) < oracle.LARGEST:
        stderrs = (result.intercept_stderr, *result.coefficient_stderrs)
        for j, value in enumerate(expected["stderrs"]):
            check(partial(stderrs.__getitem__, j), value)
    if max(map(abs, expected["fitted"])) < oracle.LARGEST:
        allowed = max(map(abs, oracle.exact(y))) * Fraction(2, 10**15)
        for ours, value in zip(result.predict(x), expected["fitted"], strict=True):
            assert ours == float(value) or (not nearest and abs(Fraction(ours) - value) <= allowed)


@given(columns(any_float, any_float), st.booleans())
def test_line_of_any_floats(data, through_origin):
    x, y = data
    check_fit(fit_line, x, [[v] for v in x], y, through_origin=through_origin)


@settings(max_examples=settings().max_examples * 2)
@given(measurements(SHORT | st.just(200)), st.booleans())
def test_line_of_measurements(data, through_origin):
    x, y, weights = data
    check_fit(fit_line, x, [[v] for v in x], y, weights, through_origin=through_origin)


@settings(max_examples=settings().max_examples // 6)
@given(measurements(LONG))
def test_line_of_long_measurements(data):
    x, y, weights = data
    check_fit(fit_line, x, [[v] for v in x], y, weights)


@pytest.mark.parametrize("offset", [0, 1e3, 1e5, 1e7, 1e10])
@pytest.mark.parametrize("noise", [0, 1e-12, 1e-7, 1e-5, 1])
@pytest.mark.parametrize("slope", [0, 1e-9, 3])
def test_line_at_the_edge_of_what_float_sums_resolve(offset, noise, slope):
    rows = random_table(40, 2)
    # Mirrored, so that the slope is almost exactly as given and the intercept cancels.
    x = [offset + sign * u for u, _ in rows for sign in (1, -1)]
    errors = [sign * noise * e for _, e in rows[:20] for sign in (1, 1, -1, -1)]
    check_fit(fit_line, x, [[v] for v in x], [slope * v + e for v, e in zip(x, errors)])


def test_line_of_floats_mixed_with_ints():
    x = [u * 1e3 if i % 2 == 0 else int(u * 1e3) for i, (u,) in enumerate(random_table(200, 1))]
    y = [2 * v + e for v, (e,) in zip(x, random_table(200, 1, seed=1))]
    check_fit(fit_line, x, [[v] for v in x], y)


@given(columns(any_exact, any_exact, exact_weight), st.integers(1, 4), st.booleans())
def test_polynomial_of_exact_numbers(data, degree, through_origin):
    x, y, weights = data
    rows = [[Fraction(v) ** k for k in range(1, degree + 1)] for v in x]
    fit = partial(fit_polynomial, degree=degree)
    check_fit(fit, x, rows, y, weights, through_origin=through_origin, nearest=True)


@given(columns(any_exact, any_exact, any_exact, any_exact, exact_weight), st.booleans())
def test_multiple_of_exact_numbers(data, through_origin):
    *xs, y, weights = data
    rows = list(zip(*xs))
    check_fit(fit_multiple, rows, rows, y, weights, through_origin=through_origin, nearest=True)


@pytest.mark.parametrize("n", [9, 4200])
def test_polynomial_and_multiple_of_floats(n):
    a, b, c, y = zip(*random_table(n, 4))
    powers = [[Fraction(v) ** k for k in (1, 2, 3)] for v in a]
    check_fit(partial(fit_polynomial, degree=3), a, powers, y, list(map(abs, b)))
    rows = [[u * 1e-80, v * 1e80, v + 1e-9 * w] for u, v, w in zip(a, b, c)]
    check_fit(fit_multiple, rows, rows, y)


def test_one_huge_or_heavy_row_is_not_a_dependence():
    rows, y = random_table(8, 2), list(range(8))
    check_fit(fit_multiple, rows, rows, y, [1e40] + [1.0] * 7)
    rows[0] = [1e20, 3e20]
    check_fit(fit_multiple, rows, rows, y)


@pytest.mark.parametrize("through_origin", [False, True])
def test_agrees_with_statsmodels(through_origin):
    x, (y, w) = np.array(random_table(80, 3)), np.array(random_table(2, 80, seed=1))
    theirs = sm.WLS(y, x if through_origin else sm.add_constant(x), weights=w**2).fit()
    ours = fit_multiple(x, y, weights=w**2, through_origin=through_origin)
    assert [ours.intercept, *ours.coefficients][through_origin:] == pytest.approx(theirs.params)
    stderrs = [ours.intercept_stderr, *ours.coefficient_stderrs][through_origin:]
    assert stderrs == pytest.approx(theirs.bse, rel=1e-12)
    by_definition = rmse(y, ours.predict(x), weights=w**2, ddof=4 - through_origin)
    assert ours.residual_stderr == pytest.approx(by_definition, rel=1e-14)


@pytest.mark.parametrize("frame", [pd.DataFrame, pl.DataFrame])
def test_predict_refuses_other_columns(frame):
    x = frame({"a": [0, 1, 0], "b": [0, 0, 1]})
    fit = fit_multiple(x, [1, 3, 4])
    assert fit.predict(x) == [1, 3, 4]
    with pytest.raises(ValueError, match="different order"):
        fit.predict(x[["b", "a"]])
    for rows in ([[1, 2, 3]], [1, 2]):
        with pytest.raises(ValueError, match="rows of 2 values"):
            fit.predict(rows)


def test_at_the_limits():
    x = range(-12, 13)
    assert fit_polynomial(x, [v**20 - v for v in x], 20).coefficients == (-1, *[0] * 18, 1)
    rows = [[round(9 * v) for v in row] for row in random_table(60, 50)]
    y = [sum(j * v for j, v in enumerate(row)) for row in rows]
    assert fit_multiple(rows, y).coefficients == tuple(range(50))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (partial(fit_polynomial, X, Y, 21), "limit is 20"),
        (partial(fit_polynomial, X, Y, 10**9), "limit is 20"),
        (partial(fit_multiple, random_table(60, 51), range(60)), "limit is 50"),
        (partial(fit_polynomial, [10.0**k for k in range(-300, 300, 20)], range(30), 20), "digits"),
        (partial(fit_multiple, [*random_table(59, 50), [1e-300] * 50], range(60)), "digits"),
    ],
)
def test_past_the_limits(call, message):
    with pytest.raises(ValueError, match=f"{message}.*numpy"):
        call()
