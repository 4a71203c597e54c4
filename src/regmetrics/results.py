# SPDX-License-Identifier: MIT
"""What a fit can tell. Every figure comes from the unrounded fit.

Standard errors, p-values and intervals assume errors that are independent and normal, with a
variance of σ² / w. They need a point to spare, and raise UndefinedError without one.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from fractions import Fraction
from math import hypot
from operator import mul
from typing import Any, TypeAlias, overload

from ._fitting import printing, storage
from ._fitting.cost import MAX_DEGREE, MAX_PREDICTORS
from ._fitting.distributions import critical_value, p_value
from ._fitting.points import predictions, standard_errors
from ._fitting.solve import Equations
from ._inputs import Predictors, Scalar, Series
from ._reading.labels import are_names
from ._reading.new_points import read_series, require_width, with_weights
from ._reading.tables import Table, read
from ._reading.values import UndefinedError, is_series, option
from ._sums.integers import integers
from ._sums.moments import Y
from ._sums.rounding import root, rounded
from .core import unexplained

Interval: TypeAlias = tuple[float, float]


class Fit:
    """What the results of all the fits have in common. print() shows a summary.

    A fit is immutable. To store one, use as_dict and load_fit.
    """

    __slots__ = ("_equations", "_estimates", "_rounded")
    # For storage: the model's name, how many coefficients it may have, and its single figures.
    _model: str
    _sizes: range
    _figure_names: tuple[str, ...] = (
        *("n", "degrees_of_freedom", "r_squared", "adjusted_r_squared", "residual_stderr"),
        *("intercept", "intercept_stderr", "intercept_pvalue"),
    )

    def __init__(self, equations: Equations, estimates: list[Fraction]) -> None:
        self._equations, self._estimates = equations, estimates  # the intercept comes first
        self._rounded = tuple(map(rounded, estimates))

    @property
    def names(self) -> tuple[str, ...]:
        """The names of the columns of x, as text, or () if they had none or just 0, 1, 2, …."""
        return self._equations.labels if are_names(self._equations.labels) else ()

    @property
    def n(self) -> int:
        """The number of observations, not counting those of weight zero."""
        return self._equations.n

    @property
    def degrees_of_freedom(self) -> int:
        """n less the number of fitted parameters."""
        return self.n - len(self._equations.fitted)

    @property
    def intercept(self) -> float:
        """The prediction where every predictor is 0."""
        return self._rounded[0]

    @property
    def coefficients(self) -> tuple[float, ...]:
        """The estimates other than the intercept: for x, x², …, or in column order."""
        return self._rounded[1:]

    @property
    def r_squared(self) -> float:
        """1 - Σ(y - ŷ)² / Σ(y - ȳ)², through the origin too. It is undefined for a constant y."""
        variation = self._equations.moments.around_means(Y, Y)
        return rounded(1 - unexplained(self._squared_error(), variation, "y"))

    @property
    def adjusted_r_squared(self) -> float:
        """1 - (1 - R²)(n - 1) / degrees_of_freedom."""
        noise, variation = self._noise_variance(), self._equations.moments.around_means(Y, Y)
        return rounded(1 - unexplained(noise, variation / (self.n - 1), "y"))

    @property
    def residual_stderr(self) -> float:
        """√(Σ(y - ŷ)² / (n - p)) for p fitted parameters: the rmse of the fit with ddof=p."""
        mean_weight = self._equations.moments.weight / self.n
        return root(self._noise_variance(), mean_weight)

    @property
    def intercept_stderr(self) -> float:
        """The standard error of the intercept: how much it would vary from sample to sample."""
        return self._stderr(0)

    @property
    def coefficient_stderrs(self) -> tuple[float, ...]:
        """The standard errors of the coefficients, in the same order."""
        return tuple(map(self._stderr, range(1, len(self._estimates))))

    @property
    def intercept_pvalue(self) -> float:
        """The chance of an intercept this far from 0, either way, if the true one were 0."""
        return self._pvalue(0)

    @property
    def coefficient_pvalues(self) -> tuple[float, ...]:
        """The two-sided p-values of the coefficients, in the same order."""
        return tuple(map(self._pvalue, range(1, len(self._estimates))))

    def intercept_interval(self, *, level: float = 0.95) -> Interval:
        """Return (low, high): a range that holds the true intercept in that share of samples."""
        return _around(self.intercept, self._t(level) * self.intercept_stderr)

    def coefficient_intervals(self, *, level: float = 0.95) -> tuple[Interval, ...]:
        """Return (low, high) for each coefficient, in the same order."""
        t = self._t(level)
        return tuple(_around(b, t * s) for b, s in zip(self.coefficients, self.coefficient_stderrs))

    @overload
    def predict(self, x: Predictors) -> list[float]: ...
    @overload
    def predict(self, x: Scalar) -> float: ...
    def predict(self, x: Any) -> Any:
        """Return ŷ: a float for a number, and a list for a series or for the rows of a table.

        If both x and the fit have column names, they must be the same, in any order.

        >>> from regmetrics import fit_line
        >>> line = fit_line([1, 2, 3], [3, 5, 7])
        >>> line.predict(10), line.predict([0, 0.5])
        (21.0, [1.0, 2.0])
        """
        columns, _ = with_weights(self._read(x))
        y_hat = predictions(self._estimates, columns)
        return y_hat if is_series(x) else y_hat[0]

    @overload
    def confidence_interval(self, x: Predictors, *, level: float = ...) -> list[Interval]: ...
    @overload
    def confidence_interval(self, x: Scalar, *, level: float = ...) -> Interval: ...
    def confidence_interval(self, x: Any, *, level: float = 0.95) -> Any:
        """Return (low, high) for the mean of y at x, or a list of them, as predict does."""
        t, (columns, _) = self._t(level), with_weights(self._read(x))
        y_hat = predictions(self._estimates, columns)
        of_fit = standard_errors(self._equations, self._noise_variance(), columns)
        intervals = [_around(centre, t * stderr) for centre, stderr in zip(y_hat, of_fit)]
        return intervals if is_series(x) else intervals[0]

    @overload
    def prediction_interval(
        self, x: Predictors, *, level: float = ..., weights: Series | Scalar | None = ...
    ) -> list[Interval]: ...
    @overload
    def prediction_interval(
        self, x: Scalar, *, level: float = ..., weights: Series | Scalar | None = ...
    ) -> Interval: ...
    def prediction_interval(self, x: Any, *, level: float = 0.95, weights: Any = None) -> Any:
        """Return (low, high) for one new observation at x, or a list of them, as predict does.

        The observation's own noise adds to the uncertainty of the fit. After a weighted fit, pass
        the new points' weights, or one for all of them, on the scale of the fit's weights.
        """
        if weights is None and self._equations.weighted:
            raise ValueError("the fit was weighted, so pass weights= for the new points too")
        t, (columns, weights) = self._t(level), with_weights(self._read(x), weights)
        y_hat, variance = predictions(self._estimates, columns), self._noise_variance()
        of_fit = standard_errors(self._equations, variance, columns)
        of_noise = {w: root(variance, w) for w in set(weights)}
        intervals = [
            _around(centre, t * hypot(stderr, of_noise[w]))
            for centre, stderr, w in zip(y_hat, of_fit, weights)
        ]
        return intervals if is_series(x) else intervals[0]

    def as_dict(self) -> dict[str, Any]:
        """Return the fit, ready for strict JSON. load_fit reads it back.

        The figures are under the names of their attributes, with None for any that is undefined or
        too large for a float. "version" is 2, and "model" is "line", "polynomial" or "multiple".

        "exact" holds "n", "weighted", "through_origin", "known_errors", the "labels" of x's
        columns, whether they are "named", and "sums": for the columns 1, x₁, …, xₚ, y, row i has
        Σ w·(column i)·(column j) for each j ≤ i, as a hexadecimal "numerator/denominator".
        """
        return storage.pack(self)

    def _squared_error(self) -> Fraction:
        """Return Σ(y - ŷ)². The errors are uncorrelated with ŷ, so that is Σy² - Σŷ·y."""
        *with_y, sum_yy = self._equations.moments[Y]
        (b, b_scale), (sums, scale) = integers(self._estimates), integers(with_y)
        return sum_yy - Fraction(sum(map(mul, b, sums)), b_scale * scale)

    def _noise_variance(self) -> Fraction:
        """Return σ² = Σ(y - ŷ)² / (n - p)."""
        return self._squared_error() / self._points_to_spare()

    def _points_to_spare(self) -> int:
        if self.degrees_of_freedom == 0:
            raise UndefinedError(
                f"the noise is undefined with as many parameters as points ({self.n}); "
                "pass more points"
            )
        return self.degrees_of_freedom

    def _variance(self, j: int) -> Fraction:
        """Return σ²·(XᵀX)⁻¹ⱼⱼ, the variance of an estimate. For a slope, it is σ² / Σ(x - x̄)²."""
        return self._noise_variance() * self._equations.solution.inverse_diagonal[j]

    def _stderr(self, j: int) -> float:
        return root(self._variance(j)) if j in self._equations.fitted else 0.0

    def _pvalue(self, j: int) -> float:
        if j not in self._equations.fitted:
            raise UndefinedError("the intercept's p-value is undefined because it is held at 0")
        estimate, variance = self._estimates[j], self._variance(j)
        if estimate == variance == 0:
            raise UndefinedError("the p-value of an estimate of 0 is undefined in a perfect fit")
        return p_value(estimate**2 / variance, self.degrees_of_freedom) if variance else 0.0

    def _t(self, level: float) -> float:
        """Return how many standard errors an interval reaches to either side."""
        exact = option(level, "level", "between 0 and 1, such as 0.95", lambda v: 0 < v < 1)
        return critical_value(Fraction(exact), self._points_to_spare())

    @property
    def _width(self) -> int:
        """The number of columns of x."""
        return 1

    def _read(self, x: Any) -> Table:
        """Return new values of x, checked against the fit."""
        raise NotImplementedError

    def _terms(self) -> list[str]:
        """Return what each coefficient multiplies, as text."""
        raise NotImplementedError

    def __str__(self) -> str:
        return printing.summary(self)

    def __repr__(self) -> str:
        name = type(self).__name__
        return f"{name}(intercept={self.intercept}, coefficients={self.coefficients})"

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and self._equations == other._equations

    def __hash__(self) -> int:
        return hash(self._equations)

    def __reduce__(self) -> tuple[Any, ...]:
        return load_fit, (self.as_dict(),)


class PolynomialFit(Fit):
    """The result of fit_polynomial."""

    __slots__ = ()
    _model, _sizes = "polynomial", range(MAX_DEGREE + 1)

    def _read(self, x: Any) -> Table:
        return read_series(x, "x").lined_up("the fit", self._equations.labels, same_names=True)

    def _terms(self) -> list[str]:
        (x,) = map(printing.variable, self.names or ["x"])
        return [x if k == 1 else f"{x}^{k}" for k in range(1, len(self._estimates))]


class Line(PolynomialFit):
    """The result of fit_line. It unpacks as slope, intercept."""

    __slots__ = ()
    _model, _sizes = "line", range(1, 2)
    _figure_names = (*Fit._figure_names, "slope", "slope_stderr", "slope_pvalue")

    @property
    def slope(self) -> float:
        """The change in ŷ when x grows by 1."""
        return self._rounded[1]

    @property
    def slope_stderr(self) -> float:
        """The standard error of the slope."""
        return self._stderr(1)

    @property
    def slope_pvalue(self) -> float:
        """The chance of a slope this far from 0, either way, if the true one were 0."""
        return self._pvalue(1)

    def slope_interval(self, *, level: float = 0.95) -> Interval:
        """Return (low, high): a range that holds the true slope in that share of samples."""
        return self.coefficient_intervals(level=level)[0]

    def __iter__(self) -> Iterator[float]:
        return iter((self.slope, self.intercept))

    def __repr__(self) -> str:
        return f"Line(slope={self.slope}, intercept={self.intercept})"


class MultipleFit(Fit):
    """The result of fit_multiple."""

    __slots__ = ()
    _model, _sizes = "multiple", range(1, MAX_PREDICTORS + 1)

    @property
    def _width(self) -> int:
        return len(self.coefficients)

    def _read(self, x: Any) -> Table:
        table = read(x, "x", dicts=True).lined_up(
            "the fit", self._equations.labels, same_names=True
        )
        require_width(table, self._width)
        return table

    def _terms(self) -> list[str]:
        return list(map(printing.variable, self.names or map(str, range(self._width))))


def load_fit(saved: Mapping[str, Any]) -> Fit:
    """Return the fit that as_dict saved, exactly as it was. Nothing in the dict is evaluated.

    Its exact sums define it. A figure beside them may be absent, or rounded to six digits or six
    decimal places, and other keys are ignored. A figure that disagrees raises ValueError, as does
    a later format. Every earlier format loads.

    >>> from regmetrics import fit_line
    >>> load_fit(fit_line([1, 2, 3], [3, 5, 7]).as_dict())
    Line(slope=2.0, intercept=1.0)
    """
    return storage.unpack(saved, [Line, PolynomialFit, MultipleFit])


def _around(centre: float, reach: float) -> Interval:
    return rounded(centre - reach), rounded(centre + reach)
