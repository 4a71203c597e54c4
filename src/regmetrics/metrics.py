# SPDX-License-Identifier: MIT
"""The other everyday metrics. They use the notation and the weights of regmetrics.core."""

from __future__ import annotations

from fractions import Fraction
from typing import Any, overload

from ._base import UndefinedError
from ._inputs import Data, Rows, Series, paired, paired_series, single
from ._reading.values import whole_number
from ._speed.counts import by_denominator
from ._sums.moments import ONE, Y_HAT, Y
from ._sums.rounding import ratio, rounded
from .core import coefficient_of_determination, sum_of_squared_errors, unexplained

r_squared = coefficient_of_determination  # as fits and reports spell it


@overload
def residuals(y_true: Series, y_pred: Data) -> list[float]: ...
@overload
def residuals(y_true: Rows, y_pred: Data) -> list[Any]: ...
def residuals(y_true: Data, y_pred: Data) -> list[Any]:
    """Return the errors as a list, or as a list of rows for tables.

        e = y - ŷ

    >>> residuals([3, 5, 7], [2, 5, 9])
    [1.0, 0.0, -2.0]
    """
    data = paired(y_true, y_pred)
    errors = data.each(lambda y, y_hat: y - y_hat)
    if type(errors[0]) is not float:
        errors = list(map(rounded, errors))
    is_table = len(errors) > data.n  # its columns lie end to end
    return [errors[i :: data.n] for i in range(data.n)] if is_table else errors


def mean_error(y_true: Data, y_pred: Data, *, weights: Series | None = None) -> float:
    """Return the bias of the predictions. It is positive when they run low.

        ME = Σ(y - ŷ) / n

    >>> mean_error([10, 20], [7, 21])  # (3 - 1) / 2
    1.0

    The MSE is the square of this bias plus the variance of the errors:

    >>> from regmetrics import mse
    >>> y, y_hat = [10, 20], [7, 21]
    >>> mse(y, y_hat), mean_error(y, y_hat) ** 2, total_sum_of_squares(residuals(y, y_hat)) / 2
    (5.0, 1.0, 4.0)
    """
    total_weight, sum_y, sum_y_hat = paired(y_true, y_pred, weights).totals(ONE, Y, Y_HAT)
    return rounded((sum_y - sum_y_hat) / total_weight)


def mae(y_true: Data, y_pred: Data, *, weights: Series | None = None) -> float:
    """Return the mean absolute error, which an outlier sways less than it does rmse.

        MAE = Σ|y - ŷ| / n

    >>> mae([10, 20], [7, 21])  # (3 + 1) / 2
    2.0
    """
    data = paired(y_true, y_pred, weights)
    return rounded(ratio(data.sum(absolute_error), data.total_weight))


def median_absolute_error(y_true: Data, y_pred: Data) -> float:
    """Return the median of |y - ŷ|: half of the errors are no larger.

    >>> median_absolute_error([10, 20, 30], [11, 18, 130])  # of 1, 2 and 100
    2.0
    """
    lower, upper = paired(y_true, y_pred).middle(absolute_error)
    return rounded((Fraction(lower) + Fraction(upper)) / 2)


def max_error(y_true: Data, y_pred: Data) -> float:
    """Return the largest |y - ŷ|.

    >>> max_error([10, 20, 30], [11, 18, 130])
    100.0
    """
    return rounded(paired(y_true, y_pred).largest(absolute_error))


def mape(y_true: Data, y_pred: Data, *, weights: Series | None = None) -> float:
    """Return the mean absolute percentage error as a fraction: 0.25 is 25%.

        MAPE = Σ|(y - ŷ) / y| / n

    A zero in y_true raises UndefinedError; wape allows zeros. An exact tie may round either way.

    >>> mape([100, 50], [90, 70])  # (10% + 40%) / 2
    0.25
    """
    data = paired(y_true, y_pred, weights)
    try:
        quick = by_denominator(data)  # for ints, the same sum, sooner
        total = data.sum(lambda y, y_hat: abs((y - y_hat) / y)) if quick is None else quick
    except ZeroDivisionError:
        columns = data.columns()
        zero = columns.place(columns.y, columns.y.index(0))
        raise UndefinedError(f"mape is undefined because {zero} is 0; use wape instead") from None
    return rounded(ratio(total, data.total_weight))


def explained_variance(y_true: Data, y_pred: Data, *, weights: Series | None = None) -> float:
    """Return a score like R² that forgives a constant bias in the predictions.

        EV = 1 - Var(y - ŷ) / Var(y)

    >>> explained_variance([1, 2, 3], [11, 12, 13])
    1.0
    """
    moments = paired_series(y_true, y_pred, weights).moments()
    of_y, of_y_hat = moments.around_means(Y, Y), moments.around_means(Y_HAT, Y_HAT)
    # Var(y - ŷ) = Var(y) - 2·Cov(y, ŷ) + Var(ŷ). Each is a sum over n, and the n cancels.
    of_errors = of_y - 2 * moments.around_means(Y, Y_HAT) + of_y_hat
    return rounded(1 - unexplained(of_errors, of_y))


def adjusted_r_squared(
    y_true: Data, y_pred: Data, *, predictors: int, weights: Series | None = None
) -> float:
    """Return R² less what p predictors would gain by chance. The intercept is not one of them.

        adjusted R² = 1 - (1 - R²) · (n - 1) / (n - p - 1)

    >>> adjusted_r_squared([2, 4, 6], [3, 4, 5], predictors=1)  # 1 - 2/8 · 2/1
    0.5
    """
    data = paired_series(y_true, y_pred, weights)
    variation, error = data.variation(), sum_of_squared_errors(data)
    n, p = data.n, whole_number(predictors, "predictors")
    if n <= p + 1:
        raise UndefinedError(
            f"adjusted R^2 is undefined because n is {n}; predictors={p} needs at least {p + 2}"
        )
    return rounded(1 - Fraction(unexplained(error, variation)) * (n - 1) / (n - p - 1))


def total_sum_of_squares(y_true: Data, *, weights: Series | None = None) -> float:
    """Return the variation of y_true around its mean.

        TSS = Σ(y - ȳ)²

    >>> total_sum_of_squares([2, 4, 6])  # 2² + 0² + 2²
    8.0

    A regression tree picks the split with the greatest gain, which is how far this sum falls:

    >>> left, right = [1, 3], [7, 9]  # 40 - (2 + 2)
    >>> total_sum_of_squares(left + right) - sum(map(total_sum_of_squares, [left, right]))
    36.0
    """
    return rounded(single(y_true, weights, "y_true").variation())


def explained_sum_of_squares(y_true: Data, y_pred: Data, *, weights: Series | None = None) -> float:
    """Return the variation of the predictions around the mean of y_true.

        ESS = Σ(ŷ - ȳ)²

    For a least-squares fit with an intercept, TSS = ESS + squared_error.

    >>> explained_sum_of_squares([2, 4, 6], [3, 4, 5])  # 1² + 0² + 1²
    2.0
    """
    moments = paired_series(y_true, y_pred, weights).moments()
    bias = moments.mean(Y) - moments.mean(Y_HAT)
    return rounded(moments.around_means(Y_HAT, Y_HAT) + moments.weight * bias**2)


def absolute_error(y: Any, y_hat: Any) -> Any:
    """Return |y - ŷ| for one observation."""
    return abs(y - y_hat)
