# SPDX-License-Identifier: MIT
"""The everyday figures in one call, as a report that can be added to other reports."""

from __future__ import annotations

from fractions import Fraction
from operator import add
from typing import NamedTuple

from ._base import UndefinedError
from ._figures import aligned, as_text, or_none
from ._inputs import Data, Series, paired_series
from ._sums.moments import ONE, Y_HAT, Y, squares_of, variation_of
from ._sums.rounding import root, rounded
from .core import sum_of_squared_errors, unexplained
from .metrics import absolute_error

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
    data = paired_series(y_true, y_pred, weights, may_be_empty=True)
    if data.n == 0:
        return Report(_Sums())
    weight, sum_y, sum_y_hat = data.totals(ONE, Y, Y_HAT)
    return Report(
        _Sums(
            n=data.n,
            n_floats=data.n if data.of_floats() else 0,
            weight=weight,
            y=sum_y,
            y_squared=squares_of(weight, sum_y, data.variation()),
            y_hat=sum_y_hat,
            squared_error=Fraction(sum_of_squared_errors(data)),
            absolute_error=Fraction(data.sum(absolute_error)),
            max_error=Fraction(data.largest(absolute_error)),
        )
    )


class _Sums(NamedTuple):
    """All that a report keeps. Fractions add without rounding, so the order cannot matter."""

    n: int = 0
    n_floats: int = 0  # how many of them went into sums of floats
    weight: Fraction = Fraction()  # Σw
    y: Fraction = Fraction()  # Σ w·y
    y_squared: Fraction = Fraction()  # Σ w·y²
    y_hat: Fraction = Fraction()  # Σ w·ŷ
    squared_error: Fraction = Fraction()  # Σ w·(y - ŷ)²
    absolute_error: Fraction = Fraction()  # Σ w·|y - ŷ|
    max_error: Fraction = Fraction()


class Report:
    """The immutable result of evaluate. Reading a figure with no answer raises UndefinedError.

    a + b and sum(reports) give the report of the joined data; for floats, within their accuracy,
    not to the last bit. A pickled report is for transport between equal versions of regmetrics; to
    store one, use as_dict.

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
        return rounded(sums.squared_error / sums.weight)

    @property
    def rmse(self) -> float:
        """The root mean squared error."""
        sums = self._sums_for("rmse")
        return root(sums.squared_error, sums.weight)

    @property
    def mae(self) -> float:
        """The mean absolute error."""
        sums = self._sums_for("mae")
        return rounded(sums.absolute_error / sums.weight)

    @property
    def mean_error(self) -> float:
        """The mean of y_true - y_pred: positive when the predictions run low."""
        sums = self._sums_for("mean_error")
        return rounded((sums.y - sums.y_hat) / sums.weight)

    @property
    def max_error(self) -> float:
        """The largest absolute error."""
        return rounded(self._sums_for("max_error").max_error)

    @property
    def r_squared(self) -> float:
        """The coefficient of determination."""
        sums = self._sums_for("r_squared")
        variation, of_floats = variation_of(sums.weight, sums.y, sums.y_squared), sums.n_floats > 0
        return rounded(1 - unexplained(sums.squared_error, variation, of_floats=of_floats))

    def as_dict(self) -> dict[str, float | None]:
        """Return the figures, ready for JSON, with None for any that is undefined or too large.

        >>> evaluate([7, 7], [7, 9]).as_dict()["r_squared"] is None
        True
        """
        return {name: or_none(getattr, self, name) for name in ("n", *_FIGURES)}

    def _sums_for(self, name: str) -> _Sums:
        if self.n == 0:
            raise UndefinedError(f"{name} is undefined because the report has no data")
        return self._sums

    def __add__(self, other: Report | int) -> Report:
        if not isinstance(other, Report):  # sum() starts from 0, and gives 0 for no reports
            return self if type(other) is int and other == 0 else NotImplemented
        added = _Sums(*map(add, self._sums, other._sums))
        return Report(added._replace(max_error=max(self._sums.max_error, other._sums.max_error)))

    __radd__ = __add__

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Report) and self._sums == other._sums

    def __hash__(self) -> int:
        return hash(self._sums)

    def __reduce__(self) -> tuple[type[Report], tuple[_Sums]]:
        return Report, (self._sums,)

    def _printed(self) -> list[tuple[str, str]]:
        return [("n", str(self.n)), *((name, as_text(getattr, self, name)) for name in _FIGURES)]

    def __repr__(self) -> str:
        return f"Report({', '.join(f'{name}={text}' for name, text in self._printed())})"

    def __str__(self) -> str:
        return aligned(self._printed())
