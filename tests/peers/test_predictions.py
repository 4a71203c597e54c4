"""Predictions from long arrays are the nearest floats, as those from lists are."""

from fractions import Fraction
from operator import mul

import numpy as np
import pandas as pd
import polars as pl
import pytest
from hypothesis import given, reject
from hypothesis import strategies as st

import checks
import regmetrics as rm
from samples import MAGNITUDES, OFFSETS, any_exact, any_float

pytestmark = [pytest.mark.filterwarnings("error"), pytest.mark.usefixtures("numpy_raises")]
N = 600


def exactly(intercept, *coefficients):
    """Return the fit with just these estimates."""
    corners = np.eye(len(coefficients) + 1, dtype=int)[:, 1:].tolist()
    y = [Fraction(intercept) + Fraction(b) for b in (0, *coefficients)]
    return rm.fit_multiple(corners, y) if len(coefficients) > 1 else rm.fit_line([0, 1], y)


def check(estimates, x, hold=np.asarray):
    fit, (intercept, *coefficients) = exactly(*estimates), map(Fraction, estimates)
    rows = x.reshape(len(x), -1).tolist()
    x.flags.writeable = False
    try:
        exact = [float(intercept + sum(map(mul, coefficients, map(Fraction, r)))) for r in rows]
    except OverflowError:
        with pytest.raises(OverflowError, match="too large for a float"):
            fit.predict(hold(x))
        return
    found = fit.predict(hold(x))
    assert type(found) is list
    assert list(map(repr, found)) == list(map(repr, exact))  # which tells 0.0 from -0.0
    assert found == fit.predict(x.tolist())


@given(any_float | any_exact, any_float | any_exact, st.lists(any_float, min_size=1, max_size=5))
def test_any_line_at_any_floats(intercept, slope, x):
    if max(abs(Fraction(intercept)), abs(Fraction(slope))) > 1e308:
        reject()
    check([intercept, slope], np.resize(x, N))


@given(st.sampled_from(MAGNITUDES), st.sampled_from(OFFSETS), st.sampled_from([1e-20, 1e-3, 1]))
def test_terms_that_cancel(scale, offset, slope):
    rng, slope = np.random.default_rng(0), Fraction(slope) / 3
    x = np.array([scale * (offset + value) for value in rng.normal(size=N).tolist()])
    check([-slope * Fraction(x[0]), slope], x)


@pytest.mark.parametrize(
    "nudge", [0, *(sign * Fraction(1, 2**k) for k in (20, 60) for sign in (1, -1))]
)
@pytest.mark.parametrize("unit", [2.0**-52, 2.0**-1074, 2.0**970])
def test_ties_and_values_just_beside_them(unit, nudge):
    for start in (2**52, 2**40):  # every prediction is near the middle between two multiples
        x = np.array([(start + 12345 * i) * unit for i in range(N)])
        check([(Fraction(1, 2) + nudge) * Fraction(unit), 1], x)
        check(
            [(Fraction(1, 2) + nudge) * Fraction(unit), Fraction(1, 3), Fraction(2, 3)], np.c_[x, x]
        )


def test_a_prediction_with_fewer_than_53_bits_is_rounded_once():
    tiniest = Fraction(5e-324)
    check([(Fraction(1, 2) + Fraction(1, 2**20)) * tiniest, tiniest], 2.0**40 + np.arange(N))


def test_fifty_terms_at_their_largest():
    rng = np.random.default_rng(0)
    estimates = [1 - Fraction(k, 10**9) for k in rng.integers(1, 10**6, 51).tolist()]
    check(estimates, rng.uniform(0.99, 1, (300, 50)))


def test_zeros():
    x = np.arange(-N, N) / 4
    for estimates in ([0, 0], [0, -1], [-1, Fraction(1, 3)], [0, Fraction(1, 10**400)]):
        check(estimates, x)
    check([1, 1e300, 0.1], np.c_[0 * x, x])


@pytest.mark.parametrize("width", [2, 5, 50])
@pytest.mark.parametrize(
    "hold",
    [np.array, np.asfortranarray, pd.DataFrame, pl.DataFrame, lambda x: dict(enumerate(x.T))],
)
def test_several_predictors(width, hold):
    rng = np.random.default_rng(width)
    x = rng.normal(size=(300, width)) * 10.0 ** rng.integers(-3, 4, width)
    check([Fraction(b, 7) for b in rng.integers(-99, 99, width + 1).tolist()], x, hold)


@pytest.mark.parametrize("dtype", ["f4", "f2", ">f8", "u1", "i8", "?"])
@pytest.mark.parametrize("hold", [np.asarray, pd.Series])
def test_other_dtypes(dtype, hold):
    check([0.1, Fraction(1, 3)], np.linspace(0, 250, N).astype(dtype), hold)


def test_ints_that_no_float_holds():
    check([-(2**60), 1], 2**60 + np.arange(N))


def test_more_than_one_block():
    check([0.1, Fraction(1, 3)], np.random.default_rng(0).lognormal(0, 4, 70_000))


def test_named_columns_in_another_order():
    fit = rm.fit_multiple({"a": [0, 1, 0], "b": [0, 0, 1]}, [1, 3, 11])  # 1 + 2a + 10b
    a, b = pd.Series(np.arange(N) / 2), pd.Series(np.ones(N))
    for x in ({"b": b, "a": a}, {"b": b.tolist(), "a": a}, pd.DataFrame({"b": b, "a": a})):
        assert fit.predict(x) == list(range(11, N + 11))
    assert "index labels" in checks.message(fit.predict, {"a": a, "b": b[::-1]})


def test_a_polynomial_and_an_inverse():
    x = np.arange(N, dtype=float)
    assert rm.fit_polynomial([0, 1, 2], [1, 2, 5], 2).predict(x) == [1 + i * i for i in range(N)]
    assert rm.fit_polynomial([0, 1], [1, 3], 0).predict(x) == [2] * N
    assert exactly(1, 3).inverse(x) == [(i - 1) / 3 for i in range(N)]


@pytest.mark.parametrize("value", [np.nan, np.inf, -np.inf])
@pytest.mark.parametrize("slope", [0, 1, 1e308])
def test_a_bad_value_is_named_before_any_overflow(value, slope):
    x = np.full(40_000, 9.0)
    x[-1] = value
    assert checks.message(exactly(1, slope).predict, x).startswith("x[39999] is")
    assert checks.message(exactly(1, 1, slope).predict, np.c_[np.ones(40_000), x]).startswith(
        "x[39999][1] is"
    )
