# SPDX-License-Identifier: MIT
"""Least squares: the line, polynomial or plane whose squared error is the smallest possible.

Every fit takes two options. With weights, it minimises Σ w·(y - ŷ)². With through_origin=True,
the intercept is held at 0.

A fit with no answer, such as the slope over a constant x, raises UndefinedError.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any, Self, overload

from ._exact import divide, root_of_ratio
from ._exceptions import UndefinedError
from ._fitting import solve_multiple, solve_polynomial
from ._inputs import Data, Scalar, Series, observations, whole_number
from ._predict import predict_multiple, predict_polynomial
from ._solve import Solution
from ._tables import column_labels
from ._text import equation, figure, table


def fit_line(
    x: Data, y: Data, *, weights: Series | None = None, through_origin: bool = False
) -> Line:
    """Return the best-fit line, ŷ = slope·x + intercept.

        slope     = Σ(x - x̄)(y - ȳ) / Σ(x - x̄)²
        intercept = ȳ - slope·x̄

    The slope is how much x and y vary together, over how much x varies. The intercept then puts
    the line through the point of the means, (x̄, ȳ).

    >>> slope, intercept = fit_line([1, 2, 3], [3, 6, 7])  # 4/2, and 16/3 - 2·2
    >>> slope, intercept == 4 / 3
    (2.0, True)
    """
    _, (predictor,), response, w = observations(x, y, weights)
    # The two formulas are the normal equations of fit_multiple, solved for one predictor.
    return Line(solve_polynomial(predictor, response, 1, w, through_origin))


def fit_polynomial(
    x: Data, y: Data, degree: int, *, weights: Series | None = None, through_origin: bool = False
) -> PolynomialFit:
    """Return the best-fit polynomial, of degree at most 20.

        ŷ = intercept + b₁·x + b₂·x² + …

    This is a fit with several predictors, which happen to be the powers of x.

    >>> fit_polynomial([0, 1, 2, 3], [1, 2, 5, 10], 2)  # y = 1 + x²
    PolynomialFit(intercept=1.0, coefficients=(0.0, 1.0))
    """
    degree = whole_number(degree, "degree")
    _, (predictor,), response, w = observations(x, y, weights)
    return PolynomialFit(solve_polynomial(predictor, response, degree, w, through_origin))


def fit_multiple(
    x: Data, y: Data, *, weights: Series | None = None, through_origin: bool = False
) -> MultipleFit:
    """Return the best fit to a table x of up to 50 predictors, with one row for each observation.

        ŷ = intercept + b₁·x₁ + b₂·x₂ + …

    The squared error is smallest where the errors are uncorrelated with every predictor. With X
    for the table and a column of ones, that gives the normal equations: XᵀX·b = Xᵀy.

    >>> fit_multiple([[0, 0], [1, 0], [0, 1], [1, 1]], [1, 3, 4, 6])
    MultipleFit(intercept=1.0, coefficients=(2.0, 3.0))
    """
    grid, predictors, response, w = observations(x, y, weights, several=True)
    labels = column_labels(x)
    solution = solve_multiple(predictors, response, w, through_origin, grid.dtypes, labels)
    return MultipleFit(solution, labels)


class Fit:
    """What the results of all the fits have in common. print() shows the whole summary.

    A fit is immutable. Its pickle is for transport between equal versions of regmetrics.
    """

    __slots__ = ("_estimates", "_labels", "_solution")

    def __init__(self, solution: Solution, labels: tuple[Any, ...] = ()) -> None:
        self._solution = solution
        self._labels = labels
        self._estimates = tuple([divide(top, solution.denominator) for top in solution.numerators])

    @property
    def intercept(self) -> float:
        """The prediction where every predictor is 0."""
        return self._estimates[0]

    @property
    def coefficients(self) -> tuple[float, ...]:
        """The estimates other than the intercept: for x, x², …, or in column order."""
        return self._estimates[1:]

    @property
    def r_squared(self) -> float:
        """1 - Σ(y - ŷ)² / Σ(y - ȳ)², through the origin too. It is undefined for a constant y."""
        fit = self._solution
        if fit.error_of_mean == 0:
            raise UndefinedError("R² is undefined because y is constant; use residual_stderr")
        return divide(fit.error_of_mean - fit.error_of_model, fit.error_of_mean)

    @property
    def residual_stderr(self) -> float:
        """√(Σ(y - ŷ)² / (n - p)) for p fitted parameters: the rmse of the fit with ddof=p."""
        fit = self._solution
        return root_of_ratio(fit.error_of_model * fit.n, fit.total_weight * self._n_minus_p())

    @property
    def intercept_stderr(self) -> float:
        """The standard error of the intercept: how much it would vary from sample to sample."""
        return 0.0 if self._solution.through_origin else self._stderr(0)

    @property
    def coefficient_stderrs(self) -> tuple[float, ...]:
        """The standard errors of the coefficients, in the same order."""
        return tuple(map(self._stderr, range(1, len(self._estimates))))

    def _stderr(self, j: int) -> float:
        """Return √(Σ(y - ŷ)² / (n - p) · (XᵀX)⁻¹ⱼⱼ). For a slope, that entry is 1 / Σ(x - x̄)²."""
        fit = self._solution
        return root_of_ratio(
            fit.error_of_model * fit.inverse_diagonal[j],
            self._n_minus_p() * fit.inverse_denominator,
        )

    def _n_minus_p(self) -> int:
        n, p = self._solution.n, len(self._estimates) - self._solution.through_origin
        if n == p:
            raise UndefinedError(
                f"standard errors are undefined with as many parameters as points ({n}); "
                "pass more points"
            )
        return n - p

    def _terms(self) -> Sequence[str]:
        return ["x" if k == 1 else f"x^{k}" for k in range(1, len(self._estimates))]

    def __str__(self) -> str:
        terms = list(zip(self._terms(), self.coefficients))
        rows = [
            ("", "estimate", "std. error"),
            ("intercept", f"{self.intercept:.6g}", figure(lambda: self.intercept_stderr)),
            *((x, f"{b:.6g}", figure(self._stderr, j)) for j, (x, b) in enumerate(terms, 1)),
        ]
        return (
            f"{equation(None if self._solution.through_origin else self.intercept, terms)}\n"
            f"{table(rows)}\n"
            f"R² = {figure(lambda: self.r_squared)}, n = {self._solution.n}, "
            f"residual std. error = {figure(lambda: self.residual_stderr)}"
        )

    def __repr__(self) -> str:
        name = type(self).__name__
        return f"{name}(intercept={self.intercept}, coefficients={self.coefficients})"

    def _key(self) -> tuple[object, ...]:
        fit = self._solution
        errors = [Fraction(e, fit.total_weight) for e in (fit.error_of_model, fit.error_of_mean)]
        return type(self), self._estimates, self._labels, fit.n, fit.through_origin, *errors

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Fit) and self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())

    def __reduce__(self) -> tuple[type[Self], tuple[Solution, tuple[Any, ...]]]:
        return type(self), (self._solution, self._labels)


class PolynomialFit(Fit):
    """The result of fit_polynomial."""

    __slots__ = ()

    @overload
    def predict(self, x: Data) -> list[float]: ...
    @overload
    def predict(self, x: Scalar) -> float: ...
    def predict(self, x: Data | Scalar) -> list[float] | float:
        """Return ŷ: a float for a number, and a list for a series.

        >>> line = fit_line([1, 2, 3], [3, 5, 7])
        >>> line.predict(10), line.predict([0, 0.5])
        (21.0, [1.0, 2.0])
        """
        return predict_polynomial(self._solution, x)


class Line(PolynomialFit):
    """The result of fit_line. It unpacks as slope, intercept."""

    __slots__ = ()

    @property
    def slope(self) -> float:
        """The change in ŷ when x grows by 1."""
        return self._estimates[1]

    @property
    def slope_stderr(self) -> float:
        """The standard error of the slope."""
        return self._stderr(1)

    def __iter__(self) -> Iterator[float]:
        return iter((self.slope, self.intercept))

    def __repr__(self) -> str:
        return f"Line(slope={self.slope}, intercept={self.intercept})"


class MultipleFit(Fit):
    """The result of fit_multiple."""

    __slots__ = ()

    def predict(self, x: Data) -> list[float]:
        """Return a list with ŷ for each row of a table.

        >>> fit_multiple([[0, 0], [1, 0], [0, 1]], [1, 3, 4]).predict([[10, 100]])
        [321.0]
        """
        return predict_multiple(self._solution, x, self._labels)

    def _terms(self) -> Sequence[str]:
        labels = self._labels or range(len(self.coefficients))
        return [label if isinstance(label, str) else f"x[{label}]" for label in labels]
