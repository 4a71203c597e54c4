# SPDX-License-Identifier: MIT
"""The everyday figures in one call, as a report that can be added to other reports."""

from __future__ import annotations

from fractions import Fraction
from operator import add
from typing import Literal, NamedTuple

from ._deviations import sum_of_squares
from ._exact import divide, root_of_ratio, rounded
from ._exceptions import UndefinedError
from ._inputs import Data, Series, paired_or_empty
from ._residuals import sum_and_largest_of_absolute_errors
from ._squares import sum_of_squared_errors
from ._text import figure, table
from ._totals import count, exact_total, exact_weight

_FIGURES = ("mse", "rmse", "mae", "mean_error", "max_error", "r_squared")


def evaluate(y_true: Data, y_pred: Data, *, weights: Series | None = None) -> Report:
    """Return a Report of n, mse, rmse, mae, mean_error, max_error and r_squared.

    Empty data, or weights that are all zero, give a report with n = 0, so that any chunk of a
    stream can be scored. For tables, use per_column(evaluate, y_true, y_pred).

    >>> print(evaluate([2, 4, 6, 8], [3, 4, 6, 5]))
    n                 4
    mse             2.5
    rmse        1.58114
    mae               1
    mean_error      0.5
    max_error         3
    r_squared       0.5
    """
    y, y_hat, w = paired_or_empty(y_true, y_pred, weights, tables=False)
    if count(y, w) == 0:
        return Report(_Sums())
    weight, total = exact_weight(y, w), exact_total(y, w)
    absolute_error, max_error = sum_and_largest_of_absolute_errors(y, y_hat, w)
    return Report(
        _Sums(
            n=count(y, w),
            weight=weight,
            y=total,
            y_squared=sum_of_squares(y, w, total, weight),
            y_hat=exact_total(y_hat, w),
            squared_error=Fraction(sum_of_squared_errors(y, y_hat, w)),
            absolute_error=Fraction(absolute_error),
            max_error=Fraction(max_error),
        )
    )


class _Sums(NamedTuple):
    """All that a report keeps. Fractions add without rounding, so the order cannot matter."""

    n: int = 0
    weight: Fraction = Fraction()  # Σw
    y: Fraction = Fraction()  # Σ w·y
    y_squared: Fraction = Fraction()  # Σ w·y²
    y_hat: Fraction = Fraction()  # Σ w·ŷ
    squared_error: Fraction = Fraction()  # Σ w·(y - ŷ)²
    absolute_error: Fraction = Fraction()  # Σ w·|y - ŷ|
    max_error: Fraction = Fraction()


class Report:
    """The immutable result of evaluate. Reading a figure with no answer raises UndefinedError.

    a + b and sum(reports) give the report of the joined data. A pickled report is for transport
    between equal versions of regmetrics; to store one, use as_dict.

    >>> (evaluate([2, 4], [3, 4]) + evaluate([6, 8], [6, 5])).r_squared
    0.5
    """

    __slots__ = ("_sums",)

    def __init__(self, sums: _Sums) -> None:
        self._sums = sums

    @property
    def n(self) -> int:
        """The number of observations, not counting those of weight zero."""
        return self._sums.n

    @property
    def mse(self) -> float:
        """The mean squared error."""
        sums = self._sums_for("mse")
        return divide(sums.squared_error, sums.weight)

    @property
    def rmse(self) -> float:
        """The root mean squared error."""
        sums = self._sums_for("rmse")
        return root_of_ratio(sums.squared_error, sums.weight)

    @property
    def mae(self) -> float:
        """The mean absolute error."""
        sums = self._sums_for("mae")
        return divide(sums.absolute_error, sums.weight)

    @property
    def mean_error(self) -> float:
        """The mean of y_true - y_pred: positive when the predictions run low."""
        sums = self._sums_for("mean_error")
        return divide(sums.y - sums.y_hat, sums.weight)

    @property
    def max_error(self) -> float:
        """The largest absolute error."""
        return rounded(self._sums_for("max_error").max_error)

    @property
    def r_squared(self) -> float:
        """The coefficient of determination."""
        sums = self._sums_for("r_squared")
        error_of_mean = sums.y_squared - sums.y**2 / sums.weight
        if error_of_mean == 0:
            raise UndefinedError("R² is undefined because y_true is constant; use rmse instead")
        return rounded(1 - sums.squared_error / error_of_mean)

    def as_dict(self) -> dict[str, float | None]:
        """Return the figures, ready for JSON, with None for any that is undefined.

        >>> evaluate([7, 7], [7, 9]).as_dict()["r_squared"] is None
        True
        """
        figures: dict[str, float | None] = {"n": self.n}
        for name in _FIGURES:
            try:
                figures[name] = getattr(self, name)
            except UndefinedError:
                figures[name] = None
        return figures

    def _sums_for(self, name: str) -> _Sums:
        if self.n == 0:
            raise UndefinedError(f"{name} is undefined because the report has no data")
        return self._sums

    def __add__(self, other: Report) -> Report:
        if not isinstance(other, Report):
            return NotImplemented
        added = _Sums(*map(add, self._sums, other._sums))
        return Report(added._replace(max_error=max(self._sums.max_error, other._sums.max_error)))

    def __radd__(self, other: Literal[0]) -> Report:
        return self if other == 0 else NotImplemented  # sum() starts from 0

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Report) and self._sums == other._sums

    def __hash__(self) -> int:
        return hash(self._sums)

    def __reduce__(self) -> tuple[type[Report], tuple[_Sums]]:
        return Report, (self._sums,)

    def __repr__(self) -> str:
        figures = (f"{name}={figure(getattr, self, name)}" for name in _FIGURES)
        return f"Report(n={self.n}, {', '.join(figures)})"

    def __str__(self) -> str:
        rows = [(name, figure(getattr, self, name)) for name in _FIGURES]
        return table([("n", str(self.n)), *rows])
