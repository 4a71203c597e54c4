"""The accuracy promise for the fits, against the oracle; and the limits of their size."""

import random
from fractions import Fraction
from functools import partial

import pytest
from hypothesis import given, reject, settings
from hypothesis import strategies as st

import oracle
from regmetrics import UndefinedError, coefficient_of_determination, rmse
from regmetrics.fit import fit_line, fit_multiple, fit_polynomial
from samples import (
    LONG,
    SHORT,
    any_exact,
    any_float,
    columns,
    exact_weight,
    measurements,
    random_table,
)

X, Y = [1, 2, 3, 4, 5, 6], [5, 4, 6, 5, 6, 7]


def check_fit(fit, x, rows, y, weights=None, *, through_origin=False):
    if weights and not any(weights):
        reject()
    expected = oracle.least_squares(rows, y, weights, through_origin)
    fit = partial(fit, x, y, weights=weights, through_origin=through_origin)
    check = partial(oracle.check, nearest=True)
    if expected is None or max(map(abs, expected["estimates"])) >= oracle.TOO_LARGE:
        with pytest.raises(OverflowError if expected else UndefinedError):
            fit()
        return
    result = fit()
    for j, value in enumerate(expected["estimates"]):
        check(partial((result.intercept, *result.coefficients).__getitem__, j), value)
    check(lambda: result.r_squared, expected["r_squared"])
    check(lambda: result.residual_stderr, expected["residual_stderr"])
    if expected["stderrs"] and max(expected["stderrs"]) < oracle.LARGEST:
        stderrs = (result.intercept_stderr, *result.coefficient_stderrs)
        for j, value in enumerate(expected["stderrs"]):
            check(partial(stderrs.__getitem__, j), value)
    if max(map(abs, expected["fitted"])) < oracle.LARGEST:
        assert result.predict(x) == list(map(float, expected["fitted"]))


@given(columns(any_float, any_float), st.booleans())
def test_line_of_any_floats(data, through_origin):
    x, y = data
    check_fit(fit_line, x, [[v] for v in x], y, through_origin=through_origin)


@settings(max_examples=settings().max_examples * 2)
@given(measurements(SHORT | st.just(200)), st.booleans())
def test_line_of_measurements(data, through_origin):
    x, y, weights = data
    check_fit(fit_line, x, [[v] for v in x], y, weights, through_origin=through_origin)


@pytest.mark.long
@settings(max_examples=settings().max_examples // 6)
@given(measurements(LONG))
def test_line_of_long_measurements(data):
    x, y, weights = data
    check_fit(fit_line, x, [[v] for v in x], y, weights)


def test_line_of_floats_mixed_with_ints():
    x = [u * 1e3 if i % 2 == 0 else int(u * 1e3) for i, (u,) in enumerate(random_table(200, 1))]
    y = [2 * v + e for v, (e,) in zip(x, random_table(200, 1, seed=1))]
    check_fit(fit_line, x, [[v] for v in x], y)


@given(columns(any_exact, any_exact, exact_weight), st.integers(1, 4), st.booleans())
def test_polynomial_of_exact_numbers(data, degree, through_origin):
    x, y, weights = data
    rows = [[Fraction(v) ** k for k in range(1, degree + 1)] for v in x]
    fit = partial(fit_polynomial, degree=degree)
    check_fit(fit, x, rows, y, weights, through_origin=through_origin)


@given(columns(any_exact, any_exact, any_exact, any_exact, exact_weight), st.booleans())
def test_multiple_of_exact_numbers(data, through_origin):
    *xs, y, weights = data
    rows = list(zip(*xs))
    check_fit(fit_multiple, rows, rows, y, weights, through_origin=through_origin)


@pytest.mark.parametrize("n", [9, 4200])
def test_polynomial_and_multiple_of_floats(n):
    a, b, c, y = zip(*random_table(n, 4))
    powers = [[Fraction(v) ** k for k in (1, 2, 3)] for v in a]
    check_fit(partial(fit_polynomial, degree=3), a, powers, y, list(map(abs, b)))
    rows = [[u * 1e-80, v * 1e80, v + 1e-9 * w] for u, v, w in zip(a, b, c)]
    check_fit(fit_multiple, rows, rows, y)


@given(columns(any_exact, any_exact, exact_weight), st.booleans())
def test_the_formula_of_the_line_agrees_with_the_solver(data, through_origin):
    x, y, weights = data
    options = {"weights": weights, "through_origin": through_origin}
    try:
        general = fit_polynomial(x, y, 1, **options)
    except (UndefinedError, OverflowError) as error:
        with pytest.raises(type(error)):
            fit_line(x, y, **options)
    else:
        assert tuple(fit_line(x, y, **options)) == (*general.coefficients, general.intercept)


def test_an_intercept_that_rounds_down_to_the_largest_float():
    x = [2.0**54, 1.0]
    check_fit(fit_line, x, [[v] for v in x], [0.0, float(oracle.LARGEST)])


def test_one_heavy_row_is_not_a_dependence():
    rows = random_table(8, 2)
    check_fit(fit_multiple, rows, rows, list(range(8)), [1e40] + [1.0] * 7)


def test_r_squared_falls_as_the_noise_grows():
    rng, x = random.Random(1), [i / 100 for i in range(1000)]
    scores = []
    for noise in (0.1, 1, 5, 20):
        y = [2 * value + 3 + rng.gauss(0, noise) for value in x]
        line = fit_line(x, y)
        assert abs(line.slope - 2) < 4 * line.slope_stderr
        assert rmse(y, line.predict(x), ddof=2) == pytest.approx(noise, rel=0.1)
        scores.append(coefficient_of_determination(y, line.predict(x)))
    assert 1 > scores[0] > 0.999 > scores[1] > scores[2] > scores[3] > 0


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


def test_weights_are_named_when_they_make_a_fit_too_costly():
    with pytest.raises(ValueError, match=r"^the weights span too many digits"):
        fit_multiple(random_table(60, 50), range(60), weights=[1e-300] + [1.0] * 59)


def test_a_range_that_is_too_wide_only_across_a_long_series():
    x = [1e-150 * (i + 1) for i in range(8192)] + [float(i) for i in range(8192)]
    with pytest.raises(ValueError, match=r"^the data span too many digits"):
        fit_polynomial(x, x, 20)
