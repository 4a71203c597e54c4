"""The five core metrics where floats fail, in the package and in textbook.py."""

import pytest

from regmetrics import UndefinedError, core

short_and_long = pytest.mark.parametrize("times", [1, 5000])


def test_a_rounded_mean_is_not_always_the_mean_line(lib):
    y = [2.0**53, 2.0**53 + 2]  # no float lies between them
    assert lib.coefficient_of_determination(y, [lib.mean(y)] * 2) == -1  # 1 - (0 + 4) / (1 + 1)


@short_and_long
@pytest.mark.parametrize(("y", "y_pred"), [([7] * 3, [7, 7, 8]), ([0.1] * 3, [0.1, 0.1, 0.2])])
def test_r_squared_of_a_constant(lib, y, y_pred, times):
    with pytest.raises(UndefinedError if lib is core else ValueError, match="y_true is constant"):
        lib.coefficient_of_determination(y * times, y_pred * times)


@short_and_long
def test_large_integers(lib, times):
    assert lib.squared_error([4_000_000_000] * times, [0] * times) == 1.6e19 * times
    y = [17 * 10**17, 17 * 10**17 + 100] * times  # nanoseconds since 1970
    assert lib.mse(y, y[::-1]) == 10_000
    assert lib.coefficient_of_determination(y, y[::-1]) == -3  # 1 - 100² / 50²
    assert lib.mse([2**53 + 1] * times, [2.0**53] * times) == 1


@short_and_long
def test_squares_outside_the_range_of_floats(lib, times):
    y = [1e-170, 2e-170] * times
    assert lib.rmse(y, y[::-1]) == 1e-170
    assert lib.coefficient_of_determination(y, y[::-1]) == -3  # 1 - 1² / 0.5²
    assert lib.rmse([1e160] * times, [0.0] * times) == 1e160
    assert lib.mean([1.5e308, 1.5e308, -1.5e308, 1.5e308] * times) == 0.75e308
    assert lib.mean([1.0, 10**400, -(10**400)] * times) == 1 / 3


def test_a_heavy_weight_on_a_square_that_underflows():
    # 2**1000 · 2**-1200 + 1 · 2**-200
    y, weights = [2.0**-600, 2.0**-100], [2.0**1000, 1.0]
    assert core.squared_error(y, [0.0, 0.0], weights=weights) == 2.0**-199


@short_and_long
def test_cancellation(lib, times):
    assert lib.mean([1e16] * times + [1.0] * times + [-1e16] * times) == 1 / 3


@pytest.mark.parametrize(
    "call",
    [
        lambda lib: lib.mse([1e160], [0.0]),  # 1e320
        lambda lib: lib.squared_error([10**200], [0]),  # 1e400
        lambda lib: lib.rmse([1.5e308], [-1.5e308]),  # 3e308
        lambda lib: lib.mean([10**400]),
        lambda lib: lib.coefficient_of_determination([0.0, 1e-100], [1e100, 0.0]),  # 1 - 2e400
    ],
)
def test_an_answer_too_large_for_a_float(lib, call):
    with pytest.raises(OverflowError, match="too large for a float"):
        call(lib)
