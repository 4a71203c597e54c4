# SPDX-License-Identifier: MIT
"""What each point does to a fit. Leaving a point out has a formula, so nothing is fitted again."""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from math import inf
from operator import mul
from typing import Any, NamedTuple, TypeAlias

from .._base import Columns, Number
from .._speed.influence import points_in_floats
from .._sums.rounding import root, rounded
from .._sums.sample import sample_of
from .points import errors_and_predictions, standard_errors
from .solve import Equations
from .unrounded import UnroundedFit

Entry: TypeAlias = float | Any  # or None; typed loosely, so that the lists can go into any metric


class Influence(NamedTuple):
    """One entry for each row, or None where there is no answer.

    At a leverage of 1, the fit needs the point, so the last three are None. A point of weight 0
    has leverage 0, distance 0, no studentized residual, and the fit's own prediction.

    If only the other points fit perfectly, the studentized residual is inf or -inf. It is None if
    they must, having no point to spare; and in a perfect fit, so is the distance. With known
    errors, the noise does not come from the points, so those cases have ordinary answers.

    Every figure has nine digits or more. But points typed on a perfect line, such as 0.2, 0.4, 0.6,
    are off it by their rounding as floats, so their studentized residuals mean nothing: Decimals
    show the fit as perfect.

    >>> from regmetrics import fit_line
    >>> x, y = [1, 2, 3, 4, 5], [2, 4, 6, 80, 10]
    >>> odd = fit_line(x, y).influence(x, y)
    >>> odd.held_out_prediction[3], odd.studentized_residual[3]
    (8.0, inf)
    """

    leverage: list[float]
    """How far the point's own y pulls its prediction, from 0 to 1."""
    studentized_residual: list[Entry]
    """Its error, in standard errors of the fit made without it: statsmodels' external one.
    Beyond ±3 or so, it is odd."""
    cooks_distance: list[Entry]
    """How much the fit moves without it. Near 1 or above, the point sways the fit."""
    held_out_prediction: list[Entry]
    """What the fit made without it predicts for it."""


def influence_of(fit: UnroundedFit, columns: Columns) -> Influence:
    """Return what leaving out each point would do to a fit."""
    degree = (len(fit.estimates) - 1) // len(columns.x)
    _check_same_data(fit.equations, columns, degree)
    in_floats = partial(_rounded_points, fit, columns)
    quick = points_in_floats(columns, fit.squared_error, in_floats)  # only for speed
    rows = zip(*columns.x, columns.y, columns.weights or [1] * len(columns.y))
    points = (quick.get(i) or _exact_point(fit, row, degree) for i, row in enumerate(rows))
    entries = [_of_point(fit, *point) for point in points]
    return Influence(*map(list, zip(*entries)))


def _of_point(
    fit: UnroundedFit, e: Number, y_hat: Number, h: Number, w: Number, squared_error: Number
) -> tuple[Entry, ...]:
    """Return the entries of a point with error e, leverage h and weight w, in Influence's order."""
    if w == 0:
        return 0.0, None, 0.0, rounded(y_hat)
    if h == 1:
        return 1.0, None, None, None
    leverage, held_out = rounded(h), rounded(y_hat - h * e / (1 - h))
    saving = w * e**2 / (1 - h)  # by which the squared error would fall

    noise = _noise(fit, squared_error, fit.degrees_of_freedom)
    if not noise:
        return leverage, None, None, held_out
    distance = rounded(saving / (fit.parameters * noise) * h / (1 - h))

    noise_without = _noise(fit, squared_error - saving, fit.degrees_of_freedom - 1)
    if noise_without is None:
        return leverage, None, distance, held_out
    size = root(saving, noise_without) if noise_without else inf  # √(saving / noise_without)
    studentized = -size if e < 0 else size
    return leverage, studentized, distance, held_out


def _noise(fit: UnroundedFit, squared_error: Number, degrees_of_freedom: int) -> Number | None:
    """Return σ² for the fit with or without a point, or None if it has no point to spare."""
    if fit.equations.known_errors:
        return 1
    return squared_error / degrees_of_freedom if degrees_of_freedom else None


def _exact_point(fit: UnroundedFit, row: Sequence[Any], degree: int) -> tuple[Fraction, ...]:
    """Return e, ŷ, h, w and the squared error."""
    *x, y, w = map(Fraction, row)
    terms = [Fraction(1), *(value**k for value in x for k in range(1, degree + 1))]
    y_hat = _dot(fit.estimates, terms)
    return y - y_hat, y_hat, w * _leverage(fit.equations, terms), w, fit.squared_error


def _rounded_points(fit: UnroundedFit, columns: Columns) -> list[list[float]]:
    """Return every e, every ŷ, and every ŷ's standard error at σ² = 1."""
    x = list(columns.x)
    stderrs = standard_errors(fit.equations, Fraction(1), x)
    return [*errors_and_predictions(fit.estimates, x, columns.y), stderrs]


def _leverage(equations: Equations, terms: list[Fraction]) -> Fraction:
    """Return xᵀ(XᵀWX)⁻¹x, the leverage at weight 1. For a line, it is 1/n + (x - x̄)² / Σ(x - x̄)².

    As there, it has one part for what the earlier columns leave of each column.
    """
    parts = (_dot(left, terms) ** 2 / squares for left, squares in equations.solution.leftovers)
    return sum(parts, Fraction())


def _dot(coefficients: Sequence[Fraction | int], terms: list[Fraction]) -> Fraction:
    return sum(map(mul, terms, coefficients), Fraction())


def _check_same_data(fit: Equations, columns: Columns, degree: int) -> None:
    """Refuse any data but the fit's own. Its rows may be in any order, and have weight 0."""
    data, zeros = sample_of(columns), (columns.weights or []).count(0)
    if (data.n - zeros, data.moments(degree)) != (fit.n, fit.moments):
        if fit.weighted and columns.weights is None:
            raise ValueError("the fit was weighted, so pass the same weights= here")
        raise ValueError("this is not the data that was fitted; pass the same x, y and weights")
