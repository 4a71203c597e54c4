# SPDX-License-Identifier: MIT
"""The normal equations, XᵀWX·b = XᵀWy, solved in integers.

Textbooks warn against these equations because they magnify rounding errors. Here there are none.
"""

from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property
from math import lcm
from typing import NamedTuple

from .._base import Labels
from .._reading.values import flag
from .._sums.moments import Moments
from .._sums.sample import Sample
from .cost import check_cost, estimate_cost


class Solution(NamedTuple):
    """A fit before rounding. Its lists start with the intercept, which is 0 through the origin."""

    estimates: list[Fraction]
    inverse_diagonal: list[Fraction]  # of (XᵀWX)⁻¹
    # What the earlier columns leave of each one: whole coefficients, and its sum of squares.
    leftovers: list[tuple[list[int], Fraction]]


class _Facts(NamedTuple):
    moments: Moments  # of 1, x₁, …, xₚ, y
    n: int
    weighted: bool
    through_origin: bool
    known_errors: bool
    labels: Labels  # of the columns of x


class Equations(_Facts):
    """All that a fit keeps of its data."""

    @property
    def fitted(self) -> range:
        """The columns that get an estimate. Through the origin, the column of ones does not."""
        return range(1 if self.through_origin else 0, len(self.moments) - 1)

    @cached_property
    def solution(self) -> Solution:
        return _solve(self.moments, self.fitted)

    def term_names(self, columns: Sequence[str]) -> list[str]:
        """Return what each coefficient multiplies, given a name for each column of x."""
        powers = range(1, (len(self.moments) - 2) // len(columns) + 1)
        return [x if k == 1 else f"{x}^{k}" for x in columns for k in powers]


class DependentError(Exception):
    """A predictor, counted from 0, adds nothing to the others. The text gives the way out."""

    def __init__(self, column: int, how: str) -> None:
        super().__init__(how)
        self.column = column


def equations_of(
    data: Sample, labels: Labels, *, degree: int = 1, through_origin: bool, known_errors: bool
) -> Equations:
    """Return the equations that fit y to the predictors, or to their powers up to the degree."""
    through_origin = flag(through_origin, "through_origin")
    known_errors = flag(known_errors, "known_errors")
    if known_errors and not data.weighted:
        raise ValueError("known_errors=True needs weights=, with 1 / sigma**2 for each point")
    if data.predictors * degree > 1:
        estimate_cost(data, degree)
    flags = data.weighted, through_origin, known_errors
    return Equations(data.moments(degree), data.n, *flags, labels)


def _solve(moments: Moments, fitted: range) -> Solution:
    """Sweep each column in turn. Then y's row holds the estimates, and the rest the inverse."""
    m, scales, weight_scale = _whole_numbers(moments)
    if len(m) > 3:  # saved equations have had no estimate; the half allows for a low one
        check_cost(len(m) - 1, sum(row[-1].bit_length() for row in m) // 2)
    determinant, leftovers = 1, []
    for k in fitted:
        pivot = m[k][k]  # the squares of what the earlier columns leave of this one
        if pivot <= 0:
            raise DependentError(k - 1, "exactly; leave it out")
        leftover = [-m[k][j] * scales[j] if j in fitted else 0 for j in range(k)]
        squares = Fraction(pivot * determinant, weight_scale)
        leftovers.append(([*leftover, determinant * scales[k]], squares))
        determinant = _sweep(m, k, determinant, fitted.start)

    estimates = [Fraction(m[-1][j] * scales[j], determinant * scales[-1]) for j in fitted]
    diagonal = [Fraction(-m[j][j] * scales[j] ** 2 * weight_scale, determinant) for j in fitted]
    held_at_zero = [Fraction(0)] * fitted.start
    return Solution(held_at_zero + estimates, held_at_zero + diagonal, leftovers)


def _sweep(m: list[list[int]], k: int, determinant: int, first: int) -> int:
    """Regress the other columns on column k, as slope = s_xy / s_xx does; return the determinant.

    Every entry is kept multiplied by the determinant so far, which makes each division come out
    even (Bareiss). Of the rows already swept, a solution needs only the diagonal entries.
    """
    pivot, column = m[k][k], m[k] + [row[k] for row in m[k + 1 :]]
    for i in range(first, len(m)):
        for j in range(first if i > k else i, i + 1):
            if i != k and j != k:
                m[i][j] = (pivot * m[i][j] - column[i] * column[j]) // determinant
    m[k][k] = -determinant
    return pivot


def _whole_numbers(moments: Moments) -> tuple[list[list[int]], list[int], int]:
    """Return the sums as integers, and what each column and the weights were multiplied by."""
    weight_scale = moments.weight.denominator
    whole: list[list[int]] = []
    scales: list[int] = []
    for *others, own in moments:
        row = [total * (weight_scale * scale) for total, scale in zip(others, scales)]
        scale = lcm(*(total.denominator for total in row))
        scale *= (own * (weight_scale * scale**2)).denominator
        row.append(own * (weight_scale * scale))
        whole.append([total.numerator * scale // total.denominator for total in row])
        scales.append(scale)
    return whole, scales, weight_scale
