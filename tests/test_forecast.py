"""The scores for forecasts, by hand. test_accuracy.py holds all but rmsle to the oracle."""

import math
from decimal import Context
from fractions import Fraction
from functools import partial

import pytest
from hypothesis import given
from hypothesis import strategies as st

import oracle
from regmetrics import UndefinedError, mape, mase, per_column, pinball_loss, rmsle, wape
from samples import any_exact, columns


def test_wape():
    assert wape([0, 2, -4], [0, 3, -2]) == 1 / 2  # (0 + 1 + 2) / (0 + 2 + 4)
    assert wape([0, 2, -4], [1, 3, -2], weights=[2, 1, 0]) == 3 / 2  # (2·1 + 1) / 2
    assert wape([[0, 2], [-4, 2]], [[0, 3], [-2, 2]]) == 3 / 8
    with pytest.raises(UndefinedError, match="use wape"):
        mape([0, 2], [0, 3])
    with pytest.raises(UndefinedError, match="all zero"):
        wape([0, 0], [1, 2])


def test_mase():
    y, y_pred, history = [10, 20], [7, 21], [1, 4, 9, 7]
    assert mase(y, y_pred, history=history) == 3 / 5  # 2 / ((3 + 5 + 2) / 3)
    assert mase(y, y_pred, history=iter(history), season=2) == 4 / 11  # 2 / ((8 + 3) / 2)
    assert mase(y, y_pred, history=history, weights=[3, 1]) == 3 / 4  # (10/4) / (10/3)


@pytest.mark.parametrize(
    ("history", "season", "error", "message"),
    [
        ([5, 5, 5], 1, UndefinedError, "constant"),
        ([1, 2, 1, 2], 2, UndefinedError, "constant from season to season"),
        ([1, 2], 2, UndefinedError, "needs at least 3"),
        ([], 1, UndefinedError, "history is empty"),
        ([1, 2], 0, ValueError, "season must be a whole number, 1 or more"),
        ([1, None, 3], 1, ValueError, r"history\[1\] is None; .* example in help\(mase\)"),
        ([1, "2"], 1, TypeError, r"history\[1\]"),
        ([[1, 2], [3, 4]], 1, ValueError, "history .* one column at a time"),
    ],
)
def test_a_bad_history(history, season, error, message):
    with pytest.raises(error, match=message):
        mase([1], [2], history=history, season=season)


def test_mase_of_a_table():
    y, y_pred, histories = [[3, 300]], [[1, 100]], [[1, 2], [100, 200]]
    for score in (mase, partial(per_column, mase)):
        with pytest.raises(ValueError, match="call mase for each column, with its own history"):
            score(y, y_pred, history=histories[0])
    columns = zip(zip(*y), zip(*y_pred), histories)
    assert [mase(a, b, history=own) for a, b, own in columns] == [2, 2]  # 2 / 1 and 200 / 100


def test_pinball_loss():
    y, y_pred = [10, 20], [7, 21]  # 3 too low, and 1 too high
    assert pinball_loss(y, y_pred, quantile=0.75) == 1.25  # (9/4 + 1/4) / 2
    assert (
        pinball_loss(y, y_pred, quantile=Fraction(1, 3), weights=[2, 1]) == 8 / 9
    )  # (2 + 2/3) / 3
    assert pinball_loss([y], [y_pred], quantile=0) == 1 / 2
    assert pinball_loss([10.0], [7.0], quantile=0) == 0
    assert pinball_loss([10.0], [7.0], quantile=5e-324) == 3 * 5e-324
    assert pinball_loss(y, y_pred, quantile=1) == 3 / 2
    for quantile in (-0.1, 90, math.nan):
        with pytest.raises(ValueError, match="quantile must be from 0 to 1"):
            pinball_loss(y, y_pred, quantile=quantile)


def test_rmsle():
    # The ratios of 1 + y are 2 and 1/4, and (3·1² + 2²) / 4 = 7/4.
    expected = pytest.approx(math.log(2) * math.sqrt(7 / 4), rel=1e-15, abs=0)
    assert rmsle([1, 0], [0, 3], weights=[3, 1]) == expected
    assert rmsle([[1, 1], [1, 0]], [[0, 0], [0, 3]]) == expected
    # ln(1 + t) = t - t²/2, at t = 1 / (1e15 + 1).
    assert rmsle([1e15], [1e15 + 1]) == pytest.approx(1e-15 - 1.5e-30, rel=2e-15, abs=0)
    with pytest.raises(UndefinedError, match=r"y_pred\[2\] is -1 or less"):
        rmsle([1, -5, 1], [1, 1, -1], weights=[1, 0, 1])


floats = st.floats(-1, exclude_min=True, allow_infinity=False)
exact = any_exact.map(abs) | st.just(10**400)


@given(columns(floats, floats, st.floats(1e-300, 1e300)) | columns(exact, exact, st.just(1)))
def test_rmsle_against_the_oracle(data):
    y, y_pred, weights = map(oracle.exact, data)
    context, total = Context(prec=800), 0
    for a, b, w in zip(y, y_pred, weights):
        total += (
            w * Fraction(context.ln(context.divide(*((1 + a) / (1 + b)).as_integer_ratio()))) ** 2
        )
    expected = oracle.root(total / sum(weights))
    error = abs(Fraction(rmsle(*data[:2], weights=data[2])) - expected)
    assert error <= expected * Fraction(2, 10**15) + oracle.SMALLEST / 2
