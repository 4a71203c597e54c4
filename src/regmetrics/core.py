# SPDX-License-Identifier: MIT
"""The five core metrics, for any data. textbook.py has the same formulas in their plainest form.

Each one checks its input, takes a sum or two, applies the textbook formula, and rounds once. In the
formulas, y is a true value, ŷ is its prediction, ȳ is the mean of y, and n counts the observations.

With weights, each term of a sum is multiplied by its weight w, and Σw takes the place of n.
"""

from __future__ import annotations

from fractions import Fraction

from ._base import Number, UndefinedError
from ._inputs import Data, Series, paired, paired_series, single
from ._reading.values import whole_number
from ._speed.lists import squares_by_distance
from ._sums.moments import ONE, Y
from ._sums.rounding import ratio, root, rounded, share
from ._sums.sample import Sample

__all__ = ["UndefinedError", "coefficient_of_determination", "mean", "mse", "rmse", "squared_error"]


def mean(values: Data, *, weights: Series | None = None) -> float:
    """Return the average of a series.

        ȳ = Σy / n

    >>> mean([5, 4, 6, 5, 6, 7])
    5.5
    >>> mean([10, 20], weights=[3, 1])
    12.5
    """
    total_weight, sum_y = single(values, weights, "values").totals(ONE, Y)
    return rounded(sum_y / total_weight)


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

    A table is pooled over its cells, and ddof counts for each column. For one score a row, loop:

    >>> [mse(y, y_hat) for y, y_hat in zip([[1, 2], [3, 4]], [[1, 4], [0, 3]])]  # 4/2 and 10/2
    [2.0, 5.0]
    """
    data = paired(y_true, y_pred, weights)
    return rounded(ratio(sum_of_squared_errors(data), _divisor(data, ddof)))


def rmse(y_true: Data, y_pred: Data, *, ddof: int = 0, weights: Series | None = None) -> float:
    """Return the root mean squared error: the size of a typical error, in the units of y.

        RMSE = √(Σ(y - ŷ)² / (n - ddof))

    >>> rmse([10, 20], [11, 27])  # √((1² + 7²) / 2)
    5.0

    For unweighted floats that are whole, halves or quarters, with Σ(y - ŷ)² below 1e13, this, mse
    and squared_error give the nearest float: 2.0, never 2.0000000000000004.
    """
    data = paired(y_true, y_pred, weights)
    return root(sum_of_squared_errors(data), _divisor(data, ddof))


def coefficient_of_determination(
    y_true: Data, y_pred: Data, *, weights: Series | None = None
) -> float:
    """Return R², the share of the variation in y_true that the predictions explain.

        R² = 1 - Σ(y - ŷ)² / Σ(y - ȳ)²

    Perfect predictions score 1, predicting ȳ every time scores 0, and doing worse is negative.
    A constant y_true has no variation to explain, and raises UndefinedError.

    For floats, R² and the scores like it are within 2e-15 × max(1, 1 - R²). Without weights,
    predicting mean(y_true) scores exactly 0, unless y varies only past its eighth digit, where
    rounding the mean really costs something.

    >>> coefficient_of_determination([2, 4, 6], [3, 4, 5])  # 1 - 2/8
    0.75
    """
    data = paired_series(y_true, y_pred, weights)
    error_of_mean, error_of_model = data.variation(), sum_of_squared_errors(data)
    return rounded(1 - unexplained(error_of_model, error_of_mean))


def sum_of_squared_errors(data: Sample) -> Number:
    """Return Σ(y - ŷ)²."""
    if (quick := squares_by_distance(data)) is not None:  # the same sum, sooner
        return quick
    return data.sum(lambda y, y_hat: (y - y_hat) ** 2)


def unexplained(
    error: Number, variation: Number, *, name: str = "y_true", of_floats: bool = False
) -> Number:
    """Return 1 - R²: the share of the variation of y that is left in a model's squared error."""
    if variation == 0:
        raise UndefinedError(
            f"R^2 and scores like it are undefined because {name} is constant; use rmse instead"
        )
    return share(error, variation, of_floats=of_floats)


def _divisor(data: Sample, ddof: int) -> Number:
    """Return Σw · (n - ddof) / n. For one series without weights, that is n - ddof."""
    if type(ddof) is int and ddof == 0:  # the default, which needs no check
        return data.total_weight
    ddof = whole_number(ddof, "ddof")
    if data.n <= ddof:
        raise UndefinedError(f"ddof is {ddof}, but n is only {data.n}; lower ddof or add data")
    return Fraction(data.total_weight) * (data.n - ddof) / data.n
