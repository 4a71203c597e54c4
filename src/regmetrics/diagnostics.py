# SPDX-License-Identifier: MIT
"""The other everyday metrics. They use the notation and the weights of regmetrics.core."""

from __future__ import annotations

from fractions import Fraction
from typing import Any, overload

from ._deviations import (
    squared_errors_of_model_and_mean,
    sum_of_squared_deviations,
    sum_of_squared_error_deviations,
)
from ._exact import divide, ratio, rounded
from ._exceptions import UndefinedError
from ._inputs import Data, Series, Table, paired, single, whole_number
from ._residuals import (
    largest_absolute_error,
    list_of_errors,
    middle_absolute_errors,
    sum_of_absolute_errors,
    sum_of_relative_errors,
)
from ._totals import count, sum_of_errors, total_weight


@overload
def residuals(y_true: Series, y_pred: Data) -> list[float]: ...
@overload
def residuals(y_true: Table, y_pred: Data) -> list[Any]: ...
def residuals(y_true: Data, y_pred: Data) -> list[Any]:
    """Return the errors as a list, or as a list of rows for tables.

        e = y - ŷ

    >>> residuals([3, 5, 7], [2, 5, 9])
    [1.0, 0.0, -2.0]
    """
    y, y_hat, _ = paired(y_true, y_pred)
    return list_of_errors(y, y_hat)


def mean_error(y_true: Data, y_pred: Data, *, weights: Series | None = None) -> float:
    """Return the bias of the predictions. It is positive when they run low.

        ME = Σ(y - ŷ) / n

    >>> mean_error([10, 20], [7, 21])  # (3 - 1) / 2
    1.0
    """
    y, y_hat, w = paired(y_true, y_pred, weights)
    return divide(sum_of_errors(y, y_hat, w), total_weight(y, w))


def mae(y_true: Data, y_pred: Data, *, weights: Series | None = None) -> float:
    """Return the mean absolute error, which an outlier sways less than it does rmse.

        MAE = Σ|y - ŷ| / n

    >>> mae([10, 20], [7, 21])  # (3 + 1) / 2
    2.0
    """
    y, y_hat, w = paired(y_true, y_pred, weights)
    return divide(sum_of_absolute_errors(y, y_hat, w), total_weight(y, w))


def median_absolute_error(y_true: Data, y_pred: Data) -> float:
    """Return the median of |y - ŷ|: half of the errors are no larger.

    >>> median_absolute_error([10, 20, 30], [11, 18, 130])  # of 1, 2 and 100
    2.0
    """
    y, y_hat, _ = paired(y_true, y_pred)
    lower, upper = middle_absolute_errors(y, y_hat)
    return divide(lower + upper, 2)


def max_error(y_true: Data, y_pred: Data) -> float:
    """Return the largest |y - ŷ|.

    >>> max_error([10, 20, 30], [11, 18, 130])
    100.0
    """
    y, y_hat, _ = paired(y_true, y_pred)
    return rounded(largest_absolute_error(y, y_hat))


def mape(y_true: Data, y_pred: Data, *, weights: Series | None = None) -> float:
    """Return the mean absolute percentage error as a fraction: 0.25 is 25%.

        MAPE = Σ|(y - ŷ) / y| / n

    A zero in y_true raises UndefinedError.

    >>> mape([100, 50], [90, 70])  # (10% + 40%) / 2
    0.25
    """
    y, y_hat, w = paired(y_true, y_pred, weights)
    return divide(sum_of_relative_errors(y, y_hat, w), total_weight(y, w))


def explained_variance(y_true: Data, y_pred: Data, *, weights: Series | None = None) -> float:
    """Return a score like R² that forgives a constant bias in the predictions.

        EV = 1 - Var(y - ŷ) / Var(y)

    >>> explained_variance([1, 2, 3], [11, 12, 13])
    1.0
    """
    y, y_hat, w = paired(y_true, y_pred, weights, tables=False)
    spread_of_y = sum_of_squared_deviations(y, w)
    if spread_of_y == 0:
        raise UndefinedError(
            "explained variance is undefined because y_true is constant; use rmse instead"
        )
    spread_of_errors = sum_of_squared_error_deviations(y, y_hat, w, beside=spread_of_y)
    return rounded(1 - ratio(spread_of_errors, spread_of_y))


def adjusted_r_squared(
    y_true: Data, y_pred: Data, *, predictors: int, weights: Series | None = None
) -> float:
    """Return R² less what p predictors would gain by chance. The intercept is not one of them.

        adjusted R² = 1 - (Σ(y - ŷ)² / (n - p - 1)) / (Σ(y - ȳ)² / (n - 1))

    >>> adjusted_r_squared([2, 4, 6], [3, 4, 5], predictors=1)  # 1 - (2/1) / (8/2)
    0.5
    """
    y, y_hat, w = paired(y_true, y_pred, weights, tables=False)
    n, p = count(y, w), whole_number(predictors, "predictors")
    if n <= p + 1:
        raise UndefinedError(
            f"adjusted R² is undefined because n is {n}; predictors={p} needs at least {p + 2}"
        )
    error_of_model, error_of_mean = squared_errors_of_model_and_mean(y, y_hat, w)
    variance_of_errors = Fraction(error_of_model) / (n - p - 1)
    variance_of_y = Fraction(error_of_mean) / (n - 1)
    if variance_of_y == 0:
        raise UndefinedError(
            "adjusted R² is undefined because y_true is constant; use rmse instead"
        )
    return rounded(1 - variance_of_errors / variance_of_y)


def total_sum_of_squares(y_true: Data, *, weights: Series | None = None) -> float:
    """Return the variation of y_true around its mean.

        TSS = Σ(y - ȳ)²

    >>> total_sum_of_squares([2, 4, 6])  # 2² + 0² + 2²
    8.0
    """
    y, w = single(y_true, weights, "y_true")
    return rounded(sum_of_squared_deviations(y, w))


def explained_sum_of_squares(y_true: Data, y_pred: Data, *, weights: Series | None = None) -> float:
    """Return the variation of the predictions around the mean of y_true.

        ESS = Σ(ŷ - ȳ)²

    For a least-squares fit with an intercept, TSS = ESS + squared_error.

    >>> explained_sum_of_squares([2, 4, 6], [3, 4, 5])  # 1² + 0² + 1²
    2.0
    """
    y, y_hat, w = paired(y_true, y_pred, weights, tables=False)
    # The predictions vary around their own mean, which misses ȳ by the mean error.
    around_own_mean = Fraction(sum_of_squared_deviations(y_hat, w))
    between_the_means = sum_of_errors(y, y_hat, w) ** 2 / total_weight(y, w)
    return rounded(around_own_mean + between_the_means)
