"""The five core metrics, against values worked out by hand."""

import random
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest

import regmetrics
from regmetrics import UndefinedError, fit_line
from regmetrics.core import coefficient_of_determination, mean, mse, rmse, squared_error

Y = [5, 4, 6, 5, 6, 7]
# The line 4 + 3x/7 at x = 1..6 is 31/7, 34/7, …, 46/7. In sevenths, the errors are 4, -6, 5, -5,
# -1, 3, whose squares add up to 112: the squared error is 112/49 = 16/7.
LINE = [Fraction(28 + 3 * x, 7) for x in range(1, 7)]
N = 17 * 10**17
repeated = pytest.mark.parametrize("times", [1, 5000])


def test_mean():
    assert mean(Y) == 5.5  # 33 / 6
    assert mean([Decimal("0.1"), Decimal("0.2")]) == 0.15
    assert mean([True, False, False, True]) == 0.5


def test_squared_error():
    assert squared_error(Y, LINE) == 16 / 7
    assert squared_error(Y, [5.5] * 6) == 5.5  # 4 · 0.5² + 2 · 1.5²
    assert squared_error([1.0, 1.0], [0.0, 0.0]) == 2.0  # not √2 squared


def test_mse():
    assert mse(Y, LINE) == 8 / 21  # 16/7 / 6
    assert mse(Y, LINE, ddof=2) == 4 / 7  # 16/7 / 4
    assert mse(Y, LINE, ddof=np.int64(5)) == 16 / 7


def test_rmse():
    assert rmse([3, 4], [0, 0], ddof=1) == 5  # √(25 / 1)
    assert rmse([1.0, 7.0], [0.0, 0.0]) == 5  # √(50 / 2)


def test_coefficient_of_determination():
    assert coefficient_of_determination(Y, LINE) == 45 / 77  # 1 - (16/7) / (11/2)
    assert coefficient_of_determination(Y, [mean(Y)] * 6) == 0
    assert coefficient_of_determination(Y, Y) == 1


@pytest.mark.parametrize("n", [3, 7, 5000])
@pytest.mark.parametrize("seed", range(5))
def test_the_mean_line_scores_exactly_zero(n, seed):
    rng = random.Random(seed)
    floats, ints = [rng.gauss(9, 2) for _ in range(n)], rng.sample(range(10**4), n)
    for y, weights in ((floats, None), (ints, None), (floats, ints)):
        mean_line = [mean(y, weights=weights)] * n
        assert coefficient_of_determination(y, mean_line, weights=weights) == 0


def test_a_rounded_mean_is_not_always_the_mean_line():
    y = [2.0**53, 2.0**53 + 2]  # no float lies between them
    assert coefficient_of_determination(y, [mean(y)] * 2) == -1  # 1 - 4/2


def test_weights():
    y, y_pred, weights = [1, 2, 4], [2, 2, 2], [1, 2, 1]
    assert mean(y, weights=weights) == 9 / 4  # (1 + 4 + 4) / 4
    assert squared_error(y, y_pred, weights=weights) == 5  # 1 + 0 + 4
    assert mse(y, y_pred, weights=weights) == 5 / 4
    assert mse(y, y_pred, weights=weights, ddof=1) == 15 / 8  # 5/4 · 3/2
    assert rmse([1, 3], [0, 0], weights=[5, 3]) == 2  # √((5 + 27) / 8)
    # Σ w·(y - ȳ)² = (25 + 2·1 + 49) / 16 = 19/4
    assert coefficient_of_determination(y, y_pred, weights=weights) == -1 / 19


def test_equal_weights_change_nothing():
    # The line is 1.1·x, so the errors are -0.1, 0.8, -1.3, 0.6: 2.7 / (4 - 2) = 27/20.
    x, y = [1, 2, 3, 4], [1, 3, 2, 5]
    y_pred = fit_line(x, y).predict(x)
    assert mse(y, y_pred, weights=[0.25] * 4, ddof=2) == pytest.approx(27 / 20, rel=1e-15, abs=0)


def test_a_zero_weight_removes_its_point():
    assert mse([1, 3, 1e300], [0, 0, 0], weights=[1, 1, 0], ddof=1) == 10  # (1 + 9) / (2 - 1)
    with pytest.raises(UndefinedError, match="constant"):
        coefficient_of_determination([0.1, 0.1, 5.0], [0, 1, 2], weights=[0.3, 0.7, 0])


@repeated
@pytest.mark.parametrize(("y", "y_pred"), [([7] * 3, [7, 7, 8]), ([0.1] * 3, [0.1, 0.1, 0.2])])
def test_r_squared_of_a_constant(y, y_pred, times):
    with pytest.raises(UndefinedError, match="y_true is constant"):
        coefficient_of_determination(y * times, y_pred * times)


@repeated
def test_large_integers(times):
    assert squared_error([4_000_000_000] * times, [0] * times) == 1.6e19 * times
    y = [N, N + 100] * times
    assert mse(y, y[::-1]) == 10_000
    assert coefficient_of_determination(y, y[::-1]) == -3  # 1 - 100² / 50²
    assert mse([2**53 + 1] * times, [2.0**53] * times) == 1


@repeated
def test_squares_outside_the_range_of_floats(times):
    y = [1e-170, 2e-170] * times
    assert rmse(y, y[::-1]) == 1e-170
    assert coefficient_of_determination(y, y[::-1]) == -3
    assert rmse([1e160] * times, [0.0] * times) == 1e160
    assert mean([1.5e308, 1.5e308, -1.5e308, 1.5e308] * times) == 0.75e308
    assert mean([1.0, 10**400, -(10**400)] * times) == 1 / 3


@repeated
def test_cancellation(times):
    assert mean([1e16] * times + [1.0] * times + [-1e16] * times) == 1 / 3


@repeated
def test_small_numpy_integers_do_not_wrap(times):
    y, y_pred = np.array([0, 40] * times, np.uint8), np.array([32, 8] * times, np.uint8)
    assert mse(y, y_pred) == mse(list(y), list(y_pred)) == 1024  # 32²
    assert mse([Fraction(v) for v in y], [Fraction(v) for v in y_pred]) == 1024


@pytest.mark.parametrize(
    "call",
    [
        lambda: mse([1e160], [0.0]),
        lambda: squared_error([10**200], [0]),
        lambda: rmse([1.5e308], [-1.5e308]),
        lambda: mean([10**400]),
        lambda: coefficient_of_determination([0.0, 1e-100], [1e100, 0.0]),
        lambda: regmetrics.residuals([1.5e308], [-1.5e308]),
        lambda: fit_line([0.0, 1e-200], [0.0, 1e200]),
        lambda: fit_line([0, 1], [0, 10]).predict(1e308),
    ],
)
def test_an_answer_too_large_for_a_float(call):
    with pytest.raises(OverflowError, match="too large for a float"):
        call()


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
