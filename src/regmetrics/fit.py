# SPDX-License-Identifier: MIT
"""Least squares: the line, polynomial or plane whose squared error is the smallest possible.

With weights, a fit minimises Σ w·(y - ŷ)². With through_origin=True, the intercept is held at 0.

Weights are relative, so the size of the noise is estimated from the residuals. known_errors=True
says instead that each weight is exactly 1/σ², for its point's standard error σ.

A fit with no answer, such as the slope over a constant x, raises UndefinedError.

A large model is refused, as too slow, if its values need very many digits: at degree 20 or with 50
predictors, if the columns span more than about 35 orders of magnitude, or reach 1e50. Smaller
models allow more, and a line allows anything.
"""

from __future__ import annotations

from fractions import Fraction
from typing import NamedTuple

from ._base import UndefinedError
from ._fitting.cost import MAX_DEGREE, MAX_PREDICTORS, check_limit
from ._fitting.dependence import check_columns, check_powers
from ._fitting.solve import equations_of
from ._inputs import Data, Predictors, Series, observations
from ._reading.values import flag, positive, whole_number
from ._sums.moments import X, Y
from ._sums.rounding import plus_root, root, rounded
from .results import Line, MultipleFit, PolynomialFit

__all__ = [
    "OrthogonalLine",
    "correlation",
    "fit_line",
    "fit_multiple",
    "fit_orthogonal",
    "fit_polynomial",
]


def fit_line(
    x: Data,
    y: Data,
    *,
    weights: Series | None = None,
    through_origin: bool = False,
    known_errors: bool = False,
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
    data, labels = observations(x, y, weights)
    equations = equations_of(data, labels, through_origin=through_origin, known_errors=known_errors)
    moments = equations.moments  # exact sums, so every value below is a Fraction
    if through_origin:  # the line turns about (0, 0) instead
        x_mean = y_mean = Fraction(0)
        s_xy, s_xx = moments.total(X, Y), moments.total(X, X)
    else:
        x_mean, y_mean = moments.mean(X), moments.mean(Y)
        s_xy, s_xx = moments.around_means(X, Y), moments.around_means(X, X)
    if s_xx == 0:
        cause = "is all zero; pass a nonzero x" if through_origin else "is constant; vary it"
        raise UndefinedError(f"the slope is undefined because x {cause}")
    slope = s_xy / s_xx
    intercept = y_mean - slope * x_mean
    return Line(equations, [intercept, slope])


def fit_polynomial(
    x: Data,
    y: Data,
    degree: int,
    *,
    weights: Series | None = None,
    through_origin: bool = False,
    known_errors: bool = False,
) -> PolynomialFit:
    """Return the best-fit polynomial, of degree at most 20.

        ŷ = intercept + b₁·x + b₂·x² + …

    This is a fit with several predictors, which happen to be the powers of x.

    >>> fit_polynomial([0, 1, 2, 3], [1, 2, 5, 10], 2)  # y = 1 + x²
    PolynomialFit(intercept=1.0, coefficients=(0.0, 1.0))

    Over timestamps, dates or years, the terms are huge and their sum is not, so in floats the
    coefficients cancel to a wrong ŷ. Use predict, or fit on x less its first value. The equation
    that print() shows is about a centre, in powers of x - c, wherever those of x would cancel.
    """
    degree = whole_number(degree, "degree")
    check_limit("degree", degree, MAX_DEGREE)
    if degree == 0 and flag(through_origin, "through_origin"):
        raise UndefinedError("degree 0 through the origin has nothing to fit; raise the degree")
    data, labels = observations(x, y, weights)
    equations = equations_of(
        data, labels, degree=degree, through_origin=through_origin, known_errors=known_errors
    )
    check_powers(data, equations, degree)
    return PolynomialFit(equations, equations.solution.estimates)


def fit_multiple(
    x: Predictors,
    y: Data,
    *,
    weights: Series | None = None,
    through_origin: bool = False,
    known_errors: bool = False,
) -> MultipleFit:
    """Return the best fit to a table x of up to 50 predictors, with one row for each observation.

        ŷ = intercept + b₁·x₁ + b₂·x₂ + …

    The squared error is smallest where the errors are uncorrelated with every predictor. With X
    for the table and a column of ones, that gives the normal equations: XᵀX·b = Xᵀy.

    x may also be a dict of columns. A column that is a combination of the others, even if only up
    to float64 or float32 rounding, as Fahrenheit is of Celsius, has no coefficient of its own, and
    raises UndefinedError. Those that were rounded more coarsely, or went through a CSV file, show
    up as huge standard errors instead.

    >>> fit_multiple([[0, 0], [1, 0], [0, 1], [1, 1]], [1, 3, 4, 6])
    MultipleFit(intercept=1.0, coefficients=(2.0, 3.0))
    """
    data, labels = observations(x, y, weights, several=True)
    check_limit("the number of columns of x", data.predictors, MAX_PREDICTORS)
    equations = equations_of(data, labels, through_origin=through_origin, known_errors=known_errors)
    check_columns(data, equations)
    return MultipleFit(equations, equations.solution.estimates)


class OrthogonalLine(NamedTuple):
    """The result of fit_orthogonal."""

    slope: float
    intercept: float


def fit_orthogonal(
    x: Data, y: Data, *, variance_ratio: float = 1, weights: Series | None = None
) -> OrthogonalLine:
    """Return the line through two noisy measurements: total least squares, or Deming regression.

        slope = m ± √(m² + δ), with the sign of s_xy, for m = (s_yy - δ·s_xx) / (2·s_xy)

    δ is variance_ratio: the variance of y's errors over that of x's. At 1, the line minimises the
    squared distances to the points, measured at right angles. It passes through (x̄, ȳ). Both
    numbers are right to 2e-15, relatively.

    >>> fit_orthogonal([0, 1, 2, 3], [1, 3, 2, 4])  # s_xx = s_yy, so m = 0
    OrthogonalLine(slope=1.0, intercept=1.0)
    """
    delta = Fraction(positive(variance_ratio, "variance_ratio"))
    data, _ = observations(x, y, weights)
    moments = data.moments()
    x_mean, y_mean = moments.mean(X), moments.mean(Y)
    s_xx, s_yy = moments.around_means(X, X), moments.around_means(Y, Y)
    s_xy = moments.around_means(X, Y)
    if s_xy == 0:
        if s_yy < delta * s_xx:
            return OrthogonalLine(0.0, rounded(y_mean))
        if s_yy > delta * s_xx:
            raise UndefinedError(
                "the slope is undefined because the line is vertical; swap x and y"
            )
        raise UndefinedError("the slope is undefined because the data have no direction")
    m = (s_yy - delta * s_xx) / (2 * s_xy)
    sign = 1 if s_xy > 0 else -1
    slope = plus_root(m, sign, m**2 + delta)  # m + sign·√(m² + δ)
    intercept = plus_root(y_mean - m * x_mean, -sign * x_mean, m**2 + delta)  # ȳ - slope·x̄
    return OrthogonalLine(slope, intercept)


def correlation(x: Data, y: Data, *, weights: Series | None = None) -> float:
    """Return Pearson's r, from -1 to 1. Its square is the R² of the best-fit line.

        r = Σ(x - x̄)(y - ȳ) / √(Σ(x - x̄)² · Σ(y - ȳ)²)

    >>> correlation([0, 1, 2, 3], [1, 3, 2, 4])  # 4 / √(5·5)
    0.8
    """
    data, _ = observations(x, y, weights)
    moments = data.moments()
    s_xx, s_yy = moments.around_means(X, X), moments.around_means(Y, Y)
    s_xy = moments.around_means(X, Y)
    if s_xx == 0 or s_yy == 0:
        raise UndefinedError(f"r is undefined because {'y' if s_xx else 'x'} is constant; vary it")
    size = root(s_xy**2, s_xx * s_yy)
    return -size if s_xy < 0 else size
