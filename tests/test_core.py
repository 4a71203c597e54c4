"""The five core metrics, worked out by hand."""

from decimal import Decimal
from fractions import Fraction

import pytest

from regmetrics.core import (
    UndefinedError,
    coefficient_of_determination,
    mean,
    mse,
    rmse,
    squared_error,
)

# Six points, and what the line 4 + 3x/7 predicts for them:
#
#   x              1      2      3      4      5      6     sum
#   y              5      4      6      5      6      7      33
#   7·ŷ           31     34     37     40     43     46
#   7·(y - ŷ)      4     -6      5     -5     -1      3       0
#   49·(y - ŷ)²   16     36     25     25      1      9     112
#   4·(y - ȳ)²     1      9      1      1      1      9      22
Y = [5, 4, 6, 5, 6, 7]
LINE = [Fraction(sevenths, 7) for sevenths in (31, 34, 37, 40, 43, 46)]

short_and_long = pytest.mark.parametrize("times", [1, 5000])


def test_mean():
    assert mean(Y) == 5.5  # 33 / 6
    assert mean([Decimal("0.1"), Decimal("0.2")]) == 0.15
    assert mean([True, False, False, True]) == 0.5


def test_the_mean_of_floats_is_the_nearest_float():
    # The floats are 0.1 + 5.6e-18, 0.2 + 1.1e-17 and 0.3 - 1.1e-17, so the mean is 0.2 + 1.9e-18.
    assert mean([0.1, 0.2, 0.3]) == 0.2
    assert mean([1.0, 3.0], weights=[0.3, 0.7]) == 2.4  # 0.3 + 2.1


def test_squared_error():
    assert squared_error(Y, LINE) == 16 / 7  # 112 / 49
    assert squared_error(Y, [5.5] * 6) == 5.5  # 22 / 4


def test_mse():
    assert mse(Y, LINE) == 8 / 21  # 16/7 / 6
    assert mse(Y, LINE, ddof=2) == 4 / 7  # 16/7 / 4


def test_rmse():
    assert rmse([3, 4], [0, 0], ddof=1) == 5  # √((9 + 16) / 1)
    assert rmse([1.0, 7.0], [0.0, 0.0]) == 5  # √((1 + 49) / 2)


def test_a_float_counts_at_its_exact_value():
    # The floats are 8.3 + 7.1e-16 and 4.3 - 1.8e-16, which differ by 4 + 8.9e-16.
    assert rmse([8.3], [4.3]) == 4 + 2**-50
    assert rmse([Decimal("8.3")], [Decimal("4.3")]) == 4


def test_coefficient_of_determination():
    assert coefficient_of_determination(Y, LINE) == 45 / 77  # 1 - (16/7) / (11/2)
    assert coefficient_of_determination(Y, [5.5] * 6) == 0  # 1 - (11/2) / (11/2)
    assert coefficient_of_determination(Y, Y) == 1  # 1 - 0 / (11/2)


def test_a_rounded_mean_is_not_always_the_mean_line():
    y = [2.0**53, 2.0**53 + 2]  # no float lies between them
    assert coefficient_of_determination(y, [mean(y)] * 2) == -1  # 1 - (0 + 4) / (1 + 1)


def test_weights():
    y, y_pred, weights = [1, 2, 4], [2, 2, 2], [1, 2, 1]
    assert mean(y, weights=weights) == 9 / 4  # (1 + 4 + 4) / 4
    assert squared_error(y, y_pred, weights=weights) == 5  # 1 + 0 + 4
    assert mse(y, y_pred, weights=weights) == 5 / 4
    assert mse(y, y_pred, weights=weights, ddof=1) == 15 / 8  # 5/4 · 3/2
    assert rmse([1, 3], [0, 0], weights=[5, 3]) == 2  # √((5 + 27) / 8)
    # Σ w·(y - ȳ)² = (25 + 2·1 + 49) / 16 = 19/4, so R² = 1 - 20/19.
    assert coefficient_of_determination(y, y_pred, weights=weights) == -1 / 19


def test_equal_weights_change_nothing():
    assert mse(Y, LINE, weights=[0.25] * 6, ddof=2) == 4 / 7


def test_a_zero_weight_removes_its_point():
    assert mse([1, 3, 1e300], [0, 0, 0], weights=[1, 1, 0], ddof=1) == 10  # (1 + 9) / (2 - 1)
    with pytest.raises(UndefinedError, match="constant"):
        coefficient_of_determination([0.1, 0.1, 5.0], [0, 1, 2], weights=[0.3, 0.7, 0])


@short_and_long
@pytest.mark.parametrize(("y", "y_pred"), [([7] * 3, [7, 7, 8]), ([0.1] * 3, [0.1, 0.1, 0.2])])
def test_r_squared_of_a_constant(y, y_pred, times):
    with pytest.raises(UndefinedError, match="y_true is constant"):
        coefficient_of_determination(y * times, y_pred * times)


@short_and_long
def test_large_integers(times):
    assert squared_error([4_000_000_000] * times, [0] * times) == 1.6e19 * times
    y = [17 * 10**17, 17 * 10**17 + 100] * times  # nanoseconds since 1970
    assert mse(y, y[::-1]) == 10_000
    assert coefficient_of_determination(y, y[::-1]) == -3  # 1 - 100² / 50²
    assert mse([2**53 + 1] * times, [2.0**53] * times) == 1


@short_and_long
def test_squares_outside_the_range_of_floats(times):
    y = [1e-170, 2e-170] * times
    assert rmse(y, y[::-1]) == 1e-170
    assert coefficient_of_determination(y, y[::-1]) == -3  # 1 - 1² / 0.5²
    assert rmse([1e160] * times, [0.0] * times) == 1e160
    assert mean([1.5e308, 1.5e308, -1.5e308, 1.5e308] * times) == 0.75e308
    assert mean([1.0, 10**400, -(10**400)] * times) == 1 / 3


def test_a_heavy_weight_on_a_square_that_underflows():
    # 2**1000 · 2**-1200 + 1 · 2**-200
    assert squared_error([2.0**-600, 2.0**-100], [0.0, 0.0], weights=[2.0**1000, 1.0]) == 2.0**-199


@short_and_long
def test_cancellation(times):
    assert mean([1e16] * times + [1.0] * times + [-1e16] * times) == 1 / 3


@pytest.mark.parametrize(
    "call",
    [
        lambda: mse([1e160], [0.0]),  # 1e320
        lambda: squared_error([10**200], [0]),  # 1e400
        lambda: rmse([1.5e308], [-1.5e308]),  # 3e308
        lambda: mean([10**400]),
        lambda: coefficient_of_determination([0.0, 1e-100], [1e100, 0.0]),  # 1 - 2e400
    ],
)
def test_an_answer_too_large_for_a_float(call):
    with pytest.raises(OverflowError, match="too large for a float"):
        call()
