# SPDX-License-Identifier: MIT
"""The five core metrics.

Each one checks its input, takes a sum or two, and applies the textbook formula. In the formulas,
y is a true value, ŷ is its prediction, ȳ is the mean of y, and n is the number of observations.

With weights, each term of a sum is multiplied by its weight w, and Σw takes the place of n.
"""

from __future__ import annotations

from ._deviations import squared_errors_of_model_and_mean
from ._exact import divide, ratio, root_of_ratio, rounded
from ._exceptions import UndefinedError
from ._inputs import Data, Series, paired, single, whole_number
from ._squares import sum_of_squared_errors
from ._totals import degrees_of_freedom, sum_of_values, total_weight


def mean(values: Data, *, weights: Series | None = None) -> float:
    """Return the average of a series.

        ȳ = Σy / n

    >>> mean([5, 4, 6, 5, 6, 7])
    5.5
    >>> mean([10, 20], weights=[3, 1])
    12.5
    """
    y, w = single(values, weights, "values")
    return divide(sum_of_values(y, w), total_weight(y, w))


def squared_error(y_true: Data, y_pred: Data, *, weights: Series | None = None) -> float:
    """Return the sum of the squared errors. It is a sum, not a mean: for that, use mse.

        SE = Σ(y - ŷ)²

    >>> squared_error([1, 2, 3], [1, 4, 6])  # 0² + 2² + 3²
    13.0
    """
    y, y_hat, w = paired(y_true, y_pred, weights)
    return rounded(sum_of_squared_errors(y, y_hat, w))


def mse(y_true: Data, y_pred: Data, *, ddof: int = 0, weights: Series | None = None) -> float:
    """Return the mean squared error.

        MSE = Σ(y - ŷ)² / (n - ddof)

    A model is closer to the data that it was fitted to than it will be to new data. To estimate
    the variance of the noise without that bias, set ddof to the number of fitted parameters: 2 for
    a line. With weights, the divisor is Σw · (n - ddof) / n, and n counts the positive weights.

    >>> mse([1, 2, 3, 4], [1, 2, 4, 7])  # (1² + 3²) / 4
    2.5
    >>> mse([1, 2, 3, 4], [1, 2, 4, 7], ddof=2)
    5.0
    """
    y, y_hat, w = paired(y_true, y_pred, weights)
    n_minus_ddof = degrees_of_freedom(y, w, whole_number(ddof, "ddof"))
    return divide(sum_of_squared_errors(y, y_hat, w), n_minus_ddof)


def rmse(y_true: Data, y_pred: Data, *, ddof: int = 0, weights: Series | None = None) -> float:
    """Return the root mean squared error: the size of a typical error, in the units of y.

        RMSE = √(Σ(y - ŷ)² / (n - ddof))

    >>> rmse([10, 20], [11, 27])  # √((1² + 7²) / 2)
    5.0
    """
    y, y_hat, w = paired(y_true, y_pred, weights)
    n_minus_ddof = degrees_of_freedom(y, w, whole_number(ddof, "ddof"))
    return root_of_ratio(sum_of_squared_errors(y, y_hat, w), n_minus_ddof)


def coefficient_of_determination(
    y_true: Data, y_pred: Data, *, weights: Series | None = None
) -> float:
    """Return R², the share of the variation in y_true that the predictions explain.

        R² = 1 - Σ(y - ŷ)² / Σ(y - ȳ)²

    Perfect predictions score 1, predicting ȳ every time scores 0, and doing worse is negative.
    A constant y_true has no variation to explain, and raises UndefinedError.

    >>> coefficient_of_determination([2, 4, 6], [3, 4, 5])  # 1 - 2/8
    0.75
    """
    y, y_hat, w = paired(y_true, y_pred, weights, tables=False)
    error_of_model, error_of_mean = squared_errors_of_model_and_mean(y, y_hat, w)
    if error_of_mean == 0:
        raise UndefinedError("R² is undefined because y_true is constant; use rmse instead")
    return rounded(1 - ratio(error_of_model, error_of_mean))
