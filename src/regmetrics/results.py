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
from typing import Any, overload

from ._base import Column, Interval, UndefinedError
from ._figures import or_none
from ._fitting import printing, storage
from ._fitting.f_test import FTest, of_all_terms, of_extra_terms
from ._fitting.influence import Influence, influence_of
from ._fitting.points import predictions, predictions_at, standard_errors
from ._fitting.solve import Equations
from ._fitting.unrounded import UnroundedFit
from ._inputs import Data, Predictors, Scalar, Series
from ._reading.labels import THE_FIT, are_names
from ._reading.new_points import fitted_columns, read_series, require_width, with_weights
from ._reading.tables import Table, read
from ._reading.values import flag, is_series
from ._sums.moments import X, Y
from ._sums.rounding import fine_root, root, rounded
from .core import unexplained


class Fit:
    """What the results of all the fits have in common. print() shows a summary.

    A fit is immutable. To store one, use as_dict and load_fit.
    """

    __slots__ = ("_equations", "_fit", "_rounded")
    # For storage: the model's name, and its single figures.
    _model: str
    _figure_names: tuple[str, ...] = (
        *("n", "degrees_of_freedom", "r_squared", "adjusted_r_squared", "residual_stderr"),
        *("intercept", "intercept_stderr", "intercept_pvalue", "chi_squared"),
    )

    def __init__(self, equations: Equations, estimates: list[Fraction]) -> None:
        self._equations, self._fit = equations, UnroundedFit(equations, estimates)
        self._rounded = tuple(map(rounded, estimates))  # the intercept comes first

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
        return self._fit.degrees_of_freedom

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
        return rounded(1 - unexplained(self._fit.squared_error, variation, name="y"))

    @property
    def adjusted_r_squared(self) -> float:
        """1 - (1 - R²)(n - 1) / degrees_of_freedom."""
        noise, variation = self._fit.residual_variance(), self._equations.moments.around_means(Y, Y)
        return rounded(1 - unexplained(noise, variation / (self.n - 1), name="y"))

    @property
    def residual_stderr(self) -> float:
        """√(Σ(y - ŷ)² / (n - p)) for p fitted parameters: the rmse of the fit with ddof=p."""
        mean_weight = self._equations.moments.weight / self.n
        return root(self._fit.residual_variance(), mean_weight)

    @property
    def chi_squared(self) -> float:
        """Σ w·(y - ŷ)². If the model and the known errors are right, it is near n - p."""
        if not self._equations.known_errors:
            raise UndefinedError(
                "chi_squared is undefined because the errors are not known; "
                "fit with weights of 1 / sigma**2 and known_errors=True"
            )
        return rounded(self._fit.squared_error)

    @property
    def intercept_stderr(self) -> float:
        """The standard error of the intercept: how much it would vary from sample to sample."""
        return self._fit.stderr(0)

    @property
    def coefficient_stderrs(self) -> tuple[float, ...]:
        """The standard errors of the coefficients, in the same order."""
        return tuple(map(self._fit.stderr, range(1, len(self._fit.estimates))))

    @property
    def intercept_pvalue(self) -> float:
        """The chance of an intercept this far from 0, either way, if the true one were 0."""
        return self._fit.pvalue(0)

    @property
    def coefficient_pvalues(self) -> tuple[float, ...]:
        """The two-sided p-values of the coefficients, in the same order."""
        return tuple(map(self._fit.pvalue, range(1, len(self._fit.estimates))))

    def intercept_interval(self, *, level: float = 0.95) -> Interval:
        """Return (low, high): a range that holds the true intercept in that share of samples.

        It assumes independent errors, which a time series seldom has.
        """
        return _around(self.intercept, rounded(self._fit.reach(level)) * self.intercept_stderr)

    def coefficient_intervals(self, *, level: float = 0.95) -> tuple[Interval, ...]:
        """Return (low, high) for each coefficient, in order. They assume independent errors."""
        t = rounded(self._fit.reach(level))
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
        y_hat = predictions_at(self._fit.estimates, self._read(x))
        return y_hat if is_series(x) else y_hat[0]

    @overload
    def confidence_interval(self, x: Predictors, *, level: float = ...) -> list[Interval]: ...
    @overload
    def confidence_interval(self, x: Scalar, *, level: float = ...) -> Interval: ...
    def confidence_interval(self, x: Any, *, level: float = 0.95) -> Any:
        """Return (low, high) for the mean of y at x, or a list of them, as predict does.

        It assumes independent errors, which a time series seldom has.
        """
        t = rounded(self._fit.reach(level))
        columns, _ = with_weights(self._read(x))
        y_hat = predictions(self._fit.estimates, columns)
        of_fit = standard_errors(self._equations, self._fit.noise(), columns)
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

        The observation's own noise adds to the uncertainty of the fit. It assumes independent
        errors, which a time series seldom has.

        After a weighted fit, pass the new points' weights, or one for all of them, on the scale of
        the fit's: a mean of m readings that would each have had weight w has weight m·w. After an
        unweighted fit, w is 1.
        """
        t = rounded(self._fit.reach(level))
        columns, weights = self._with_weights(self._read(x), weights)
        y_hat, variance = predictions(self._fit.estimates, columns), self._fit.noise()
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
        return influence_of(self._fit, fitted_columns(self._read(x), y, weights))

    def f_test(self, smaller: Fit | None = None, *, nested: bool = False) -> FTest:
        """Return (statistic, pvalue): do the terms that a smaller fit lacks do better than chance?

        The smaller fit must be of the same data, with some of this fit's terms. Without one, all
        the coefficients are tested: against the mean line, or through the origin, against 0.

        >>> from regmetrics import fit_line, fit_multiple, fit_polynomial
        >>> x, y = range(5), [1, 1, 4, 8, 17]
        >>> statistic, pvalue = fit_polynomial(x, y, 2).f_test(fit_line(x, y))
        >>> statistic, round(pvalue, 3)
        (56.40625, 0.017)

        A smaller fit that seems to have a term of its own is refused. That check can miss one, so
        it is for you to be sure that the fits are nested. If smaller's terms are combinations of
        this fit's, skip the check with nested=True, as in this test of a line's lack of fit:

        >>> x, y = [1, 1, 2, 2, 3, 3], [1, 3, 2, 5, 4, 8]
        >>> mean_of_each_level = fit_multiple([[value == 2, value == 3] for value in x], y)
        >>> mean_of_each_level.f_test(fit_line(x, y), nested=True).statistic == 2 / 29
        True
        """
        nested = flag(nested, "nested")
        if smaller is None:
            return of_all_terms(self._fit)
        if not isinstance(smaller, Fit):
            raise TypeError(f"smaller must be a least-squares fit, not {type(smaller).__name__}")
        return of_extra_terms(self._fit, smaller._fit, nested=nested)

    def as_dict(self) -> dict[str, Any]:
        """Return the fit, ready for strict JSON. load_fit reads it back.

        The figures are under the names of their attributes, with None for any that is undefined or
        too large for a float. "version" is 2, and "model" is "line", "polynomial" or "multiple".

        "exact" holds "n", "weighted", "through_origin", "known_errors", the "labels" of x's
        columns, whether they are "named", and "sums": for the columns 1, x₁, …, xₚ, y, row i has
        Σ w·(column i)·(column j) for each j ≤ i, as a hexadecimal "numerator/denominator".
        """
        return storage.pack(self._model, self._figures(), self._equations)

    def _figures(self) -> dict[str, Any]:
        others = range(1, len(self._rounded))
        return {
            "names": list(self.names),
            **{name: or_none(getattr, self, name) for name in self._figure_names},
            "coefficients": list(self.coefficients),
            "coefficient_stderrs": [or_none(self._fit.stderr, j) for j in others],
            "coefficient_pvalues": [or_none(self._fit.pvalue, j) for j in others],
        }

    def _with_weights(self, table: Table, weights: Any) -> tuple[list[Column], Column]:
        if weights is None and self._equations.weighted:
            raise ValueError(
                "the fit was weighted, so pass weights= for the new points too, on the same scale: "
                "a mean of m readings that would each have had weight w has weight m*w"
            )
        return with_weights(table, weights)

    def _read(self, x: Any) -> Table:
        """Return new values of x, checked against the fit."""
        raise NotImplementedError

    def _default_names(self) -> list[str]:
        """Return what to print for the columns of x, if they have no names."""
        raise NotImplementedError

    def __str__(self) -> str:
        scores = {
            "R^2": lambda: self.r_squared,
            "adjusted R^2": lambda: self.adjusted_r_squared,
            "residual std. error": lambda: self.residual_stderr,
        }
        return printing.summary(self._fit, self.names or self._default_names(), scores)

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
    _model = "polynomial"

    def _read(self, x: Any) -> Table:
        return read_series(x, "x", self._equations.labels)

    def _default_names(self) -> list[str]:
        return ["x"]


class Line(PolynomialFit):
    """The result of fit_line. It unpacks as slope, intercept."""

    __slots__ = ()
    _model = "line"
    _figure_names = (*Fit._figure_names, "slope", "slope_stderr", "slope_pvalue")

    @property
    def slope(self) -> float:
        """The change in ŷ when x grows by 1."""
        return self._rounded[1]

    @property
    def slope_stderr(self) -> float:
        """The standard error of the slope."""
        return self._fit.stderr(1)

    @property
    def slope_pvalue(self) -> float:
        """The chance of a slope this far from 0, either way, if the true one were 0."""
        return self._fit.pvalue(1)

    def slope_interval(self, *, level: float = 0.95) -> Interval:
        """Return (low, high): a range that holds the true slope in that share of samples.

        It assumes independent errors, which a time series seldom has.
        """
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
        x = predictions_at([-intercept / slope, 1 / slope], read_series(y, "y"))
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

        It is not the symmetric approximation that calibration standards print, and it is bounded
        only if the slope is significant at this level. Like prediction_interval, it assumes
        independent errors, and a mean of m readings of weight w each has weight m·w.

        For where the line itself reaches y, as for the x-intercept in standard addition, pass a
        huge weight such as 1e300, which leaves out a reading's own noise.
        """
        readings, weights = self._with_weights(read_series(y, "y"), weights)
        (intercept, slope), moments = self._invertible(), self._equations.moments
        if self._equations.through_origin:
            x_mean, s_xx, of_mean = Fraction(0), moments.total(X, X), Fraction(0)
        else:
            x_mean, s_xx, of_mean = moments.mean(X), moments.around_means(X, X), 1 / moments.weight
        # At u = x - x̄, a reading d above the line's centre is on the edge of the interval where
        # (d - slope·u)² = k·(1/w + 1/Σw + u²/s_xx), for k = t²σ². With a = slope² - k/s_xx,
        #     x = x̄ + slope·d/a ± √(k·d²/s_xx + k·a/Σw + k·a/w) / a
        k = self._fit.reach(level) ** 2 * self._fit.noise()
        a, y_mean = slope**2 - k / s_xx, intercept + slope * x_mean
        if a <= 0:
            raise UndefinedError(
                "the interval has no ends because the slope is not significant at this level; "
                "lower the level, or add points"
            )
        # The centre, and the root of the first term, are straight lines in the reading.
        centres = predictions([x_mean - slope * y_mean / a, slope / a], readings)
        rate = fine_root(k / s_xx) / a
        firsts = predictions([-rate * y_mean, rate], readings)
        k_over_a = k / a
        second, thirds = root(k_over_a * of_mean), {w: root(k_over_a, w) for w in set(weights)}
        intervals = [
            _around(centre, hypot(first, second, thirds[w]))
            for centre, first, w in zip(centres, firsts, weights)
        ]
        return intervals if is_series(y) else intervals[0]

    def _invertible(self) -> list[Fraction]:
        """Return the exact intercept and slope."""
        if self._fit.estimates[1] == 0:
            raise UndefinedError("x is undefined because the line is flat: y tells nothing of it")
        return self._fit.estimates

    def __iter__(self) -> Iterator[float]:
        return iter((self.slope, self.intercept))

    def __repr__(self) -> str:
        return f"Line(slope={self.slope}, intercept={self.intercept})"


class MultipleFit(Fit):
    """The result of fit_multiple."""

    __slots__ = ()
    _model = "multiple"

    def _read(self, x: Any) -> Table:
        table = read(x, "x", dicts=True)
        table = table.lined_up(THE_FIT, self._equations.labels, same_names=True)
        require_width(table, len(self.coefficients))
        return table

    def _default_names(self) -> list[str]:
        return list(map(str, range(len(self.coefficients))))


def load_fit(saved: Mapping[str, Any]) -> Fit:
    """Return the fit that as_dict saved, exactly as it was. Nothing in the dict is evaluated.

    Its exact sums define it. A figure beside them may be absent, or rounded to six digits or six
    decimal places, and other keys are ignored. A figure that disagrees raises ValueError, as does
    a later format. Every earlier format loads.

    >>> from regmetrics import fit_line
    >>> load_fit(fit_line([1, 2, 3], [3, 5, 7]).as_dict())
    Line(slope=2.0, intercept=1.0)
    """
    kinds = {kind._model: kind for kind in (Line, PolynomialFit, MultipleFit)}
    with storage.opened(saved) as latest:
        equations = storage.unpack(latest["model"], latest["exact"])
        fit = kinds[latest["model"]](equations, equations.solution.estimates)
        storage.check_figures(latest, fit._figures())
    return fit


def _around(centre: float, reach: float) -> Interval:
    return rounded(centre - reach), rounded(centre + reach)
