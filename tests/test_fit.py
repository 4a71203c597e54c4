"""The three fits, worked out by hand."""

from decimal import Decimal

import pytest

from regmetrics import UndefinedError
from regmetrics.fit import fit_line, fit_multiple, fit_polynomial

X, Y = [1, 2, 3, 4, 5, 6], [5, 4, 6, 5, 6, 7]
SQUARE = [[0, 0], [1, 0], [0, 1], [1, 1]]


def root(top, bottom):
    return float((Decimal(top) / bottom).sqrt())  # to 28 digits, and then rounded


@pytest.mark.parametrize("cls", [int, float])
def test_line_by_hand(cls):
    #   2·(x - x̄)   -5  -3  -1   1   3   5      x̄ = 7/2
    #   2·(y - ȳ)   -1  -3   1  -1   1   3      ȳ = 11/2
    #
    # Sxx = (25 + 9 + 1 + 1 + 9 + 25) / 4 = 35/2, Sxy = (5 + 9 - 1 - 1 + 3 + 15) / 4 = 15/2, and
    # Syy = 22/4. The slope is Sxy / Sxx = 3/7, and the intercept 11/2 - 3/7 · 7/2 = 4. The squared
    # error is Syy - Sxy²/Sxx = 16/7, so the variance of the noise is 16/7 / 4 = 4/7.
    line = fit_line(map(cls, X), map(cls, Y))
    assert tuple(line) == (line.slope, line.intercept) == (3 / 7, 4)
    assert line.coefficients == (3 / 7,)
    assert line.r_squared == 45 / 77
    assert line.residual_stderr == root(4, 7)
    assert line.coefficient_stderrs == (line.slope_stderr,) == (root(8, 245),)  # 4/7 / Sxx
    assert line.intercept_stderr == root(52, 105)  # 4/7 · (1/6 + x̄²/Sxx)
    assert line.predict(7) == 7
    assert line.predict([0, 14.0]) == [4, 10]
    assert line.predict([]) == []


def test_line_through_the_origin():
    # Σxy / Σx² = 11/14. The squared error is 9 - 11²/14 = 5/14, and Syy = 2/3.
    line = fit_line([1, 2, 3], [1, 2, 2], through_origin=True)
    assert (line.slope, line.intercept, line.intercept_stderr) == (11 / 14, 0, 0)
    assert line.r_squared == 13 / 28  # 1 - 15/28
    assert line.slope_stderr == root(5, 392)  # 5/14 / 2 / 14


def test_an_intercept_held_at_zero_is_certain_with_no_point_to_spare():
    assert fit_line([2], [3], through_origin=True).intercept_stderr == 0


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
        (lambda: fit_line([1], [1]), "slope"),
        (lambda: fit_line([0, 0], [1, 2], through_origin=True), "nonzero"),
        (lambda: fit_polynomial([1, 2, 1, 2], [1, 2, 3, 4], 3), "needs 4 distinct .* only 2"),
        (lambda: fit_polynomial([0, 1], [1, 2], 2, through_origin=True), "nonzero .* only 1"),
        (lambda: fit_polynomial(X, Y, 0, through_origin=True), "nothing to fit"),
        (lambda: fit_multiple([[1, 2], [3, 5]], [1, 2]), "3 parameters .* there are 2"),
        (lambda: fit_multiple([[5, x] for x in X], Y), "column 0 .* constant"),
        (lambda: fit_multiple([[x, y, x - y] for x, y in zip(X, Y)], Y), "column 2 .* combination"),
        (lambda: fit_multiple([0.3, 0.1 + 0.2, 0.3], [1, 2, 3]), "constant, up to rounding"),
    ],
)
def test_no_answer(call, message):
    with pytest.raises(UndefinedError, match=message):
        call()


def test_an_answer_too_large_for_a_float():
    with pytest.raises(OverflowError, match="too large for a float"):
        fit_line([0.0, 1e-200], [0.0, 1e200])  # a slope of 1e400
    with pytest.raises(OverflowError, match="too large for a float"):
        fit_line([0, 1], [0, 10]).predict(1e308)


def test_equal_fits_tell_the_same_in_everything():
    # Both lines are flat at 2/3, but the second is a hundred times surer of its slope.
    assert fit_line([-1, 0, 1], [1, 0, 1]) != fit_line([-100, 0, 100], [1, 0, 1])
    assert fit_line([-1, 0, 1], [1, 0, 1]) == fit_line([1.0, -1.0, 0.0], [1.0, 1.0, 0.0])
