"""Comparing two models: by hand, against the formula in Fractions, and by simulation."""

import math
import random
from decimal import Decimal
from fractions import Fraction
from functools import partial

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import oracle
import regmetrics as rm
from regmetrics import UndefinedError, compare
from regmetrics._distributions import p_value
from samples import any_exact, any_float, columns

near = partial(pytest.approx, rel=1e-13, abs=0)
ZEROS, ONES, ZIGZAG = [0] * 6, [1] * 6, [3, 1, 3, 1, 3, 2]


def beyond(t_squared):
    """The chance beyond ±t with 5 degrees of freedom, which is a finite sum."""
    angle = math.atan(math.sqrt(t_squared / 5))
    cos = math.cos(angle)
    return 1 - 2 / math.pi * (angle + math.sin(angle) * (cos + 2 / 3 * cos**3))


@pytest.mark.parametrize(
    ("y_pred", "horizon", "difference", "variance", "in_r"),
    [
        # d - d̄ is (7, -9, 7, -9, 7, -3) / 2, so S₀ = 159/2 and S₁ = -273/4. The taper halves S₁.
        (ZIGZAG, 1, 9 / 2, 159 / 2 / 30, 0.0396307789918355),
        (ZIGZAG, 2, 9 / 2, (159 / 2 - 273 / 4) / 20, 0.00184613828959401),
        # d - d̄ is (-11, -11, -2, 13, 13, -2) / 3, so S₀ = 588/9 and S₁ = 260/9, taken whole.
        ([1, 1, 2, 3, 3, 2], 2, 11 / 3, (588 + 2 * 260) / 9 / 20, 0.199489703427915),
    ],
)
def test_by_hand(y_pred, horizon, difference, variance, in_r):
    result = compare(ZEROS, y_pred, ONES, horizon=horizon)
    assert result.difference == difference
    assert result.pvalue == near(in_r) == pytest.approx(beyond(difference**2 / variance), rel=1e-11)
    low, high = result.interval
    assert (low + high) / 2 == near(difference)
    assert beyond(((high - low) / 2) ** 2 / variance) == near(0.05)
    swapped = compare(ZEROS, ONES, y_pred, horizon=horizon)
    assert swapped == (-difference, (-high, -low), result.pvalue)


def test_absolute_errors_and_another_level():
    # d is (-1, -2, -6), so Var(d̄) = 14/6 and t² = 27/7. With 2 degrees of freedom, the chance
    # within ±t is √(t² / (2 + t²)), which is 1/2 at t² = 2/3.
    result = compare([10, 20, 30], [11, 19, 30], [8, 23, 24], metric=rm.mae, level=0.5)
    assert result.difference == -3
    assert result.interval == near((-3 - math.sqrt(14 / 9), -3 + math.sqrt(14 / 9)))
    assert result.pvalue == near(1 - math.sqrt(27 / 41))


def test_models_that_differ_in_their_last_bits():
    # (1 + e)² - 1 is 2e + e², which no float holds. One such d among 0s gives t = 1.
    e = Fraction(1, 2**52)
    result = compare([0.0] * 6, [float(1 + e)] + [1.0] * 5, [1.0] * 6)
    assert (result.difference, result.pvalue) == (float((2 * e + e**2) / 6), near(beyond(1)))


@pytest.mark.parametrize("unit", [2.0**-1070, 2.0**500, Decimal("0.1"), Fraction(1, 7), 10**100])
@pytest.mark.parametrize("metric", [rm.mse, rm.mae])
def test_the_p_value_has_no_scale(unit, metric):
    scaled = ([unit * value for value in series] for series in (ZEROS, ZIGZAG, ONES))
    pvalue = partial(compare, metric=metric, horizon=2)
    assert pvalue(*scaled).pvalue == pvalue(ZEROS, ZIGZAG, ONES).pvalue


moderate = st.floats(-1e150, 1e150)


@given(columns(moderate, moderate, moderate) | columns(any_exact, moderate, any_exact))
def test_the_difference_is_the_nearest_float(data):
    rows = list(zip(*map(oracle.exact, data)))
    for metric, loss in ((rm.mse, lambda e: e * e), (rm.mae, abs)):
        d = [loss(y - a) - loss(y - b) for y, a, b in rows]
        expected = sum(d) / len(d) if len(d) > 1 and any(d) else None
        result = partial(compare, *data, metric=metric)
        oracle.check(lambda result=result: result().difference, expected, nearest=True)


def test_a_longer_horizon():
    # d is (0, 0, 0, 6, 6, 6), so S₀, S₁, S₂ and S₃ are 54, 27, 0 and -27. At h = 4, the plain sum
    # is 0 and the tapered one 3/4 · 27 - 1/4 · 27. At h = 3, they are 27 and 18.
    score = partial(compare, ZEROS, [0, 0, 0, 6, 6, 6], ZEROS, metric=rm.mae)
    assert score(horizon=4).pvalue == near(beyond(9 / ((54 + 27) / 6)))
    assert score(horizon=3).pvalue == near(beyond(9 / ((54 + 54) / 12)))


@given(columns(*[st.floats(-9, 9) | st.integers(-3, 3).map(float)] * 2), st.integers(1, 7))
def test_the_variance_against_the_docstrings_formula(data, h):
    d = [a**2 - b**2 for a, b in zip(*map(oracle.exact, data))]
    n, mean = len(d), sum(d) / len(d)
    assume(n > h and len(set(d)) > 1)
    s = [sum((a - mean) * (b - mean) for a, b in zip(d, d[k:])) for k in range(h)]
    c = max(sum(s[1:]), sum((1 - Fraction(k, h)) * s[k] for k in range(1, h)))
    variance = (s[0] + 2 * c) / ((n - h) * (n - h + 1))
    result = compare([0] * n, *data, horizon=h)
    assert result.pvalue == p_value(mean**2 / variance, n - 1)  # to the last bit


@given(any_float)
def test_a_constant_difference(y):
    y = Fraction(y)
    assert compare([y] * 3, [y + 1, y - 1, y + 1], [y + 2] * 3, horizon=2) == (-3, (-3, -3), 0)


def false_alarms(steps_ahead, horizon):
    """Return how often a 5% test parts two equally good forecasters, in 400 backtests."""
    rng, n, alarms = random.Random(steps_ahead), 60, 0
    for _ in range(400):
        shocks = [[rng.gauss(0, 1) for _ in range(n + steps_ahead)] for _ in range(2)]
        a, b = ([sum(each[i : i + steps_ahead]) for i in range(n)] for each in shocks)
        alarms += compare([0.0] * n, a, b, horizon=horizon).pvalue < 0.05
    return alarms / 400


def test_false_alarms():
    # A true rate of 5% gives 2% to 9% here, to three standard errors.
    assert 0.02 < false_alarms(1, horizon=1) < 0.09
    assert 0.02 < false_alarms(6, horizon=6) < 0.09
    assert false_alarms(6, horizon=1) > 0.2


@pytest.mark.parametrize("hold", [tuple, iter, partial(map, Decimal), zip])
def test_any_container(hold):
    assert compare(*map(hold, (ZEROS, ZIGZAG, ONES))) == compare(ZEROS, ZIGZAG, ONES)


@pytest.mark.parametrize(
    ("changes", "error", "cause"),
    [
        ({"metric": rm.rmse}, ValueError, r"rmse and R\^2 rank .* wape and mase as mae"),
        ({"metric": "mae"}, ValueError, "the function mse or mae"),
        ({"horizon": 0}, ValueError, "horizon must be a whole number, 1 or more"),
        ({"horizon": 1.5}, ValueError, "horizon must be a whole number"),
        ({"horizon": 6}, UndefinedError, "needs at least 7 rows"),
        ({"level": 95}, ValueError, "level must be between 0 and 1"),
        ({"baseline": [-3, 1, 3, -1, 3, 2]}, UndefinedError, "alike in every row"),
        ({"baseline": [1] * 5}, ValueError, r"baseline has shape \(5,\)"),
        ({"baseline": 1}, TypeError, "baseline must be a series"),
        ({"baseline": [*"123456"]}, TypeError, r"baseline\[0\] .* text"),
        ({"baseline": [1, None] * 3}, ValueError, r"baseline\[1\] .*\(y_true, y_pred, baseline\)"),
        ({"baseline": [[1, 2]] * 6}, ValueError, "baseline is a table .* one column at a time"),
        ({"y_true": [], "y_pred": [], "baseline": []}, UndefinedError, "no data"),
        ({"y_pred": [1e200] * 6}, OverflowError, "too large for a float"),
    ],
)
def test_refusals(changes, error, cause):
    with pytest.raises(error, match=cause) as caught:
        compare(**{"y_true": ZEROS, "y_pred": ZIGZAG, "baseline": ONES} | changes)
    assert type(caught.value) is error
