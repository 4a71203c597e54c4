"""The five core metrics, worked out by hand. `lib` is regmetrics.core, and then textbook.py."""

from decimal import Decimal
from fractions import Fraction

import pytest

from regmetrics import UndefinedError, core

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


def test_mean(lib):
    assert lib.mean(Y) == 5.5  # 33 / 6
    assert lib.mean([Decimal("0.1"), Decimal("0.2")]) == 0.15
    assert lib.mean([True, False, False, True]) == 0.5


def test_the_mean_of_floats_is_the_nearest_float(lib):
    # The floats are 0.1 + 5.6e-18, 0.2 + 1.1e-17 and 0.3 - 1.1e-17, so the mean is 0.2 + 1.9e-18.
    assert lib.mean([0.1, 0.2, 0.3]) == 0.2


def test_squared_error(lib):
    assert lib.squared_error(Y, LINE) == 16 / 7  # 112 / 49
    assert lib.squared_error(Y, [5.5] * 6) == 5.5  # 22 / 4


def test_mse(lib):
    assert lib.mse(Y, LINE) == 8 / 21  # 16/7 / 6
    assert lib.mse(Y, LINE, ddof=2) == 4 / 7  # 16/7 / 4


def test_rmse(lib):
    assert lib.rmse([3, 4], [0, 0], ddof=1) == 5  # √((9 + 16) / 1)
    assert lib.rmse([1.0, 7.0], [0.0, 0.0]) == 5  # √((1 + 49) / 2)


def test_a_float_counts_at_its_exact_value(lib):
    # The floats are 8.3 + 7.1e-16 and 4.3 - 1.8e-16, which differ by 4 + 8.9e-16.
    assert lib.rmse([8.3], [4.3]) == 4 + 2**-50
    assert lib.rmse([Decimal("8.3")], [Decimal("4.3")]) == 4


def test_coefficient_of_determination(lib):
    assert lib.coefficient_of_determination(Y, LINE) == 45 / 77  # 1 - (16/7) / (11/2)
    assert lib.coefficient_of_determination(Y, [5.5] * 6) == 0  # 1 - (11/2) / (11/2)
    assert lib.coefficient_of_determination(Y, Y) == 1  # 1 - 0 / (11/2)


def test_weights():
    y, y_pred, weights = [1, 2, 4], [2, 2, 2], [1, 2, 1]
    assert core.mean(y, weights=weights) == 9 / 4  # (1 + 4 + 4) / 4
    assert core.mean([1.0, 3.0], weights=[0.3, 0.7]) == 2.4  # 0.3 + 2.1
    assert core.squared_error(y, y_pred, weights=weights) == 5  # 1 + 0 + 4
    assert core.mse(y, y_pred, weights=weights) == 5 / 4
    assert core.mse(y, y_pred, weights=weights, ddof=1) == 15 / 8  # 5/4 · 3/2
    assert core.rmse([1, 3], [0, 0], weights=[5, 3]) == 2  # √((5 + 27) / 8)
    # Σ w·(y - ȳ)² = (25 + 2·1 + 49) / 16 = 19/4, so R² = 1 - 20/19.
    assert core.coefficient_of_determination(y, y_pred, weights=weights) == -1 / 19


def test_equal_weights_change_nothing():
    assert core.mse(Y, LINE, weights=[0.25] * 6, ddof=2) == 4 / 7


def test_a_zero_weight_removes_its_point():
    assert core.mse([1, 3, 1e300], [0, 0, 0], weights=[1, 1, 0], ddof=1) == 10  # (1 + 9) / (2 - 1)
    with pytest.raises(UndefinedError, match="constant"):
        core.coefficient_of_determination([0.1, 0.1, 5.0], [0, 1, 2], weights=[0.3, 0.7, 0])
