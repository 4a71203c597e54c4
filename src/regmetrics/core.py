# SPDX-License-Identifier: MIT
"""The five core metrics, and the two sums of squares that they rest on.

Each one checks its input, takes a sum or two, applies the textbook formula, and rounds once. In the
formulas, y is a true value, ŷ is its prediction, ȳ is the mean of y, and n counts the observations.

With weights, each term of a sum is multiplied by its weight w, and Σw takes the place of n.
"""

from __future__ import annotations

from fractions import Fraction

from . import _shortcuts as shortcuts
from ._exact import Number, ratio, root, rounded
from ._inputs import PER_COLUMN, Data, Series, paired, single
from ._sample import Sample
from ._values import UndefinedError, whole_number

__all__ = ["UndefinedError", "coefficient_of_determination", "mean", "mse", "rmse", "squared_error"]


def mean(values: Data, *, weights: Series | None = None) -> float:
    """Return the average of a series.

        ȳ = Σy / n

    >>> mean([5, 4, 6, 5, 6, 7])
    5.5
    >>> mean([10, 20], weights=[3, 1])
    12.5
    """
    n, sum_y = single(values, weights, "values").totals("1", "y")
    return rounded(sum_y / n)


def squared_error(y_true: Data, y_pred: Data, *, weights: Series | None = None) -> float:
    """Return the sum of the squared errors. It is a sum, not a mean: for that, use mse.

        SE = Σ(y - ŷ)²

    >>> squared_error([1, 2, 3], [1, 4, 6])  # 0² + 2² + 3²
    13.0
    """
    return rounded(sum_of_squared_errors(paired(y_true, y_pred, weights)))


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
    data = paired(y_true, y_pred, weights)
    return rounded(ratio(sum_of_squared_errors(data), _n_minus(ddof, data)))


def rmse(y_true: Data, y_pred: Data, *, ddof: int = 0, weights: Series | None = None) -> float:
    """Return the root mean squared error: the size of a typical error, in the units of y.

        RMSE = √(Σ(y - ŷ)² / (n - ddof))

    >>> rmse([10, 20], [11, 27])  # √((1² + 7²) / 2)
    5.0
    """
    data = paired(y_true, y_pred, weights)
    return root(sum_of_squared_errors(data), _n_minus(ddof, data))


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
    data = paired(y_true, y_pred, weights, if_table=PER_COLUMN)
    error_of_mean, error_of_model = variation(data), sum_of_squared_errors(data)
    return share_explained(error_of_model, error_of_mean)


def sum_of_squared_errors(data: Sample) -> Number:
    """Return Σ(y - ŷ)²."""
    if (quick := shortcuts.squared_distance(data)) is not None:
        return quick
    return data.sum(lambda y, y_hat: (y - y_hat) ** 2)


def variation(data: Sample) -> Number:
    """Return Σ(y - ȳ)²: the squared error of predicting the mean every time."""
    if (quick := shortcuts.variation(data, sum_of_squared_errors)) is not None:
        return quick
    n, sum_y = data.totals("1", "y")
    y_mean = sum_y / n
    if data.kind is float:
        centre = float(y_mean)
        around_centre = sum_of_squared_errors(data.against(centre))
        # Rounding the mean adds this much, which shows if y varies only past its eighth digit.
        excess = n * (Fraction(centre) - y_mean) ** 2
        if excess * 2**53 <= around_centre:
            return around_centre
    (sum_yy,) = data.totals("y*y")
    return sum_yy - n * y_mean**2  # in floats this would cancel, but these are Fractions


def share_explained(unexplained: Number, total: Number, y: str = "y_true") -> float:
    """Return R², or a score of its kind, from what is left of the total variation of y."""
    if total == 0:
        raise UndefinedError(
            f"R^2 and scores like it are undefined because {y} is constant; use rmse instead"
        )
    return rounded(1 - ratio(unexplained, total))


def _n_minus(ddof: int, data: Sample) -> Number:
    """Return n - ddof for each column, in units of the average weight."""
    if type(ddof) is int and ddof == 0:
        return data.total_weight
    ddof = whole_number(ddof, "ddof")
    if data.n <= ddof:
        raise UndefinedError(f"ddof is {ddof}, but n is only {data.n}; lower ddof or add data")
    return Fraction(data.total_weight) * (data.n - ddof) / data.n
