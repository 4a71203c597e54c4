# SPDX-License-Identifier: MIT
"""What a fit can tell. Every figure comes from the unrounded fit.

Standard errors, p-values and intervals assume errors that are independent and normal, with a
variance of σ² / w. σ² is estimated from the residuals, which needs a point to spare and gives
Student's t. With known errors, σ² is 1, and the normal distribution takes the place of t.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from fractions import Fraction
from math import hypot
from operator import mul
from typing import Any, TypeAlias, overload

from ._fitting import printing, storage
from ._fitting.cost import MAX_DEGREE, MAX_PREDICTORS
from ._fitting.distributions import ENDLESS, critical_value, p_value
from ._fitting.matching import check_nested, check_same_data
from ._fitting.points import fitted_points, predictions, standard_errors
from ._fitting.solve import Equations
from ._inputs import Data, Predictors, Scalar, Series
from ._reading.labels import are_names
from ._reading.new_points import fitted_columns, read_series, require_width, with_weights
from ._reading.tables import Table, read
from ._reading.values import Column, UndefinedError, is_series, option
from ._sums.integers import integers
from ._sums.moments import X, Y
from ._sums.rounding import plus_root, root, rounded
from .core import unexplained
from .judging import FTest, Influence, f_test_of, influence_of

Interval: TypeAlias = tuple[float, float]


class Fit:
    """What the results of all the fits have in common. print() shows a summary.

    A fit is immutable. To store one, use as_dict and load_fit.
    """

    __slots__ = ("_equations", "_error", "_estimates", "_rounded")
    # For storage: the model's name, how many coefficients it may have, and its single figures.
    _model: str
    _sizes: range
    _figure_names: tuple[str, ...] = (
        *("n", "degrees_of_freedom", "r_squared", "adjusted_r_squared", "residual_stderr"),
        *("intercept", "intercept_stderr", "intercept_pvalue", "chi_squared"),
    )

    def __init__(self, equations: Equations, estimates: list[Fraction]) -> None:
        self._equations, self._estimates = equations, estimates  # the intercept comes first
        self._rounded = tuple(map(rounded, estimates))
        self._error: Fraction | None = None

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
        noise, variation = self._residual_variance(), self._equations.moments.around_means(Y, Y)
        return rounded(1 - unexplained(noise, variation / (self.n - 1), "y"))

    @property
    def residual_stderr(self) -> float:
        """√(Σ(y - ŷ)² / (n - p)) for p fitted parameters: the rmse of the fit with ddof=p."""
        mean_weight = self._equations.moments.weight / self.n
        return root(self._residual_variance(), mean_weight)

    @property
    def chi_squared(self) -> float:
        """Σ w·(y - ŷ)². If the model and the known errors are right, it is near n - p."""
        if not self._equations.known_errors:
            raise UndefinedError(
                "chi_squared is undefined because the errors are not known; "
                "fit with weights of 1 / sigma**2 and known_errors=True"
            )
        return rounded(self._squared_error())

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
        return _around(self.intercept, rounded(self._reach(level)) * self.intercept_stderr)

    def coefficient_intervals(self, *, level: float = 0.95) -> tuple[Interval, ...]:
        """Return (low, high) for each coefficient, in the same order."""
        t = rounded(self._reach(level))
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
        t = rounded(self._reach(level))
        columns, _ = with_weights(self._read(x))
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
        the new points' weights, or one for all of them, on the scale of the fit's weights. After
        an unweighted fit, a mean of m readings has weight m.
        """
        t = rounded(self._reach(level))
        columns, weights = self._with_weights(self._read(x), weights)
        y_hat, variance = predictions(self._estimates, columns), self._noise_variance()
        of_fit = standard_errors(self._equations, variance, columns)
        of_noise = {w: root(variance, w) for w in set(weights)}
        intervals = [
            _around(centre, t * hypot(stderr, of_noise[w]))
            for centre, stderr, w in zip(y_hat, of_fit, weights)
        ]
        return intervals if is_series(x) else intervals[0]

    def influence(self, x: Predictors, y: Data, *, weights: Series | None = None) -> Influence:
        """Return what each point does to the fit. Pass the data that was fitted, in any order.

        Scoring the held-out predictions, with any metric, is leave-one-out cross-validation.

        >>> from regmetrics import fit_line, mse
        >>> x, y = [0, 1, 2], [0, 2, 2]
        >>> mse(y, fit_line(x, y).influence(x, y).held_out_prediction)  # (2² + 1² + 2²) / 3
        3.0
        """
        columns = fitted_columns(self._read(x), y, weights)
        check_same_data(self._equations, columns)
        points = fitted_points(self._equations, self._estimates, self._squared_error(), columns)
        return influence_of(points, len(self._equations.fitted), self.degrees_of_freedom)

    def f_test(self, smaller: Fit | None = None) -> FTest:
        """Return (statistic, pvalue): do the terms that a smaller fit lacks do better than chance?

        The smaller fit must be of the same data, with some of this fit's terms. Without one, all
        the coefficients are tested: against the mean line, or through the origin, against 0.

        >>> from regmetrics import fit_line, fit_polynomial
        >>> x, y = range(5), [1, 1, 4, 8, 17]
        >>> statistic, pvalue = fit_polynomial(x, y, 2).f_test(fit_line(x, y))
        >>> statistic, round(pvalue, 3)
        (56.40625, 0.017)
        """
        if smaller is None:
            moments, terms = self._equations.moments, len(self.coefficients)
            through_origin = self._equations.through_origin
            error = moments.total(Y, Y) if through_origin else moments.around_means(Y, Y)
        elif isinstance(smaller, Fit):
            check_nested(smaller._equations, self._equations)
            error = smaller._squared_error()
            terms = smaller.degrees_of_freedom - self.degrees_of_freedom
        else:
            raise TypeError(f"smaller must be a least-squares fit, not {type(smaller).__name__}")
        return f_test_of(error, self._squared_error(), terms, self._points_to_spare())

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
        if self._error is None:  # nearly every figure needs it
            *with_y, sum_yy = self._equations.moments[Y]
            (b, b_scale), (sums, scale) = integers(self._estimates), integers(with_y)
            self._error = sum_yy - Fraction(sum(map(mul, b, sums)), b_scale * scale)
        return self._error

    def _residual_variance(self) -> Fraction:
        """Return Σ(y - ŷ)² / (n - p)."""
        return self._squared_error() / self._points_to_spare()

    def _noise_variance(self) -> Fraction:
        """Return σ², the variance of a point of weight 1."""
        return Fraction(1) if self._equations.known_errors else self._residual_variance()

    def _noise_freedom(self) -> int:
        """Return the degrees of freedom that σ² rests on."""
        return ENDLESS if self._equations.known_errors else self._points_to_spare()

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
        return p_value(estimate**2 / variance, self._noise_freedom()) if variance else 0.0

    def _t_value(self, j: int) -> float:
        """Return how many standard errors an estimate is from 0."""
        estimate, variance = self._estimates[j], self._variance(j)
        if variance == 0:
            raise UndefinedError("t is undefined in a perfect fit")
        return root(estimate**2, variance) * (-1 if estimate < 0 else 1)

    def _reach(self, level: float) -> Fraction:
        """Return how many standard errors an interval reaches to either side."""
        exact = option(level, "level", "between 0 and 1, such as 0.95", lambda v: 0 < v < 1)
        return critical_value(Fraction(exact), self._noise_freedom())

    def _with_weights(self, table: Table, weights: Any) -> tuple[list[Column], Column]:
        if weights is None and self._equations.weighted:
            raise ValueError("the fit was weighted, so pass weights= for the new points too")
        return with_weights(table, weights)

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

    @overload
    def inverse(self, y: Data) -> list[float]: ...
    @overload
    def inverse(self, y: Scalar) -> float: ...
    def inverse(self, y: Any) -> Any:
        """Return the x at which the line predicts y, or a list of them, as predict does.

            x = (y - intercept) / slope

        >>> from regmetrics import fit_line
        >>> fit_line([1, 2, 3], [3, 5, 7]).inverse(21)
        10.0
        """
        intercept, slope = self._invertible()
        columns, _ = with_weights(read_series(y, "y"))
        x = predictions([-intercept / slope, 1 / slope], columns)
        return x if is_series(y) else x[0]

    @overload
    def inverse_interval(
        self, y: Data, *, level: float = ..., weights: Series | Scalar | None = ...
    ) -> list[Interval]: ...
    @overload
    def inverse_interval(
        self, y: Scalar, *, level: float = ..., weights: Series | Scalar | None = ...
    ) -> Interval: ...
    def inverse_interval(self, y: Any, *, level: float = 0.95, weights: Any = None) -> Any:
        """Return (low, high): the range of x whose prediction interval holds y (Fieller's).

        It is bounded only if the slope is significant at this level. The weights are those of
        prediction_interval, so after an unweighted fit, a mean of m readings has weight m.
        """
        (readings,), weights = self._with_weights(read_series(y, "y"), weights)
        (intercept, slope), moments = self._invertible(), self._equations.moments
        if self._equations.through_origin:
            x_mean, s_xx, of_mean = Fraction(0), moments.total(X, X), Fraction(0)
        else:
            x_mean, s_xx, of_mean = moments.mean(X), moments.around_means(X, X), 1 / moments.weight
        # At u = x - x̄, a reading d above the line's centre is on the edge of the interval where
        # (d - slope·u)² = t²σ²·(1/w + 1/Σw + u²/s_xx). That is a·u² - 2·slope·d·u + c = 0.
        k = self._reach(level) ** 2 * self._noise_variance()
        a, y_mean = slope**2 - k / s_xx, intercept + slope * x_mean
        if a <= 0:
            raise UndefinedError(
                "the interval has no ends because the slope is not significant at this level; "
                "lower the level, or add points"
            )
        intervals = []
        for reading, w in zip(readings, weights):
            d = Fraction(reading) - y_mean
            c = d**2 - k * (1 / Fraction(w) + of_mean)
            middle = slope * d / a
            x, square = x_mean + middle, middle**2 - c / a
            intervals.append((plus_root(x, -1, square), plus_root(x, 1, square)))
        return intervals if is_series(y) else intervals[0]

    def _invertible(self) -> list[Fraction]:
        """Return the exact intercept and slope."""
        if self._estimates[1] == 0:
            raise UndefinedError("x is undefined because the line is flat: y tells nothing of it")
        return self._estimates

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
        table = read(x, "x", dicts=True)
        table = table.lined_up("the fit", self._equations.labels, same_names=True)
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
