# SPDX-License-Identifier: MIT
"""The normal equations, XᵀWX·b = XᵀWy, solved in integers.

Textbooks warn against these equations because they magnify rounding errors. Here there are none.

The method is the sweep operator. Sweeping a column regresses all the others on it, just as
slope = Sxy / Sxx does. Once every predictor is swept, y's row holds the coefficients and the
squared error, and the diagonal holds that of (XᵀWX)⁻¹, for the standard errors. Every entry is
kept multiplied by the determinant so far, which makes each division come out even (Bareiss).
"""

from collections.abc import Sequence
from math import isqrt
from typing import NamedTuple

from ._products import Products


class Solution(NamedTuple):
    """A fit before rounding. Its tuples start with the intercept, which is 0 through the origin."""

    n: int
    through_origin: bool
    numerators: tuple[int, ...]  # of the estimates
    denominator: int
    # From here on, all the weights are multiplied by one number that makes the sums whole.
    error_of_model: int  # Σ w·(y - ŷ)²
    error_of_mean: int  # Σ w·(y - ȳ)²
    total_weight: int  # Σw
    inverse_diagonal: tuple[int, ...]  # of (XᵀWX)⁻¹
    inverse_denominator: int


class DependentError(Exception):
    """The predictor at `index`, counted from 0, is a combination of the columns before it."""

    def __init__(self, index: int, exactly: bool) -> None:
        self.index = index
        self.exactly = exactly


class TooCoarseError(Exception):
    """The products are not exact, and this fit needs them to be."""


def solve(
    products: Products, n: int, through_origin: bool, precisions: Sequence[int | None] = ()
) -> Solution:
    """Solve the equations. `precisions` gives the bits of each predictor that may be rounded."""
    sums, scales = products.sums, products.scales
    first = 1 if through_origin else 0  # through the origin, the column of ones is not swept
    swept = range(first, len(sums) - 1)
    # The size of each column's rounding, times 2**53.
    noise = {i: isqrt(sums[i][i]) << (53 - bits) for i, bits in enumerate(precisions, 1) if bits}

    m, determinant = [row[:] for row in sums], 1
    for k in swept:
        pivot = m[k][k]
        if pivot <= 0 or (noise and _is_noise(m[k], k, determinant, noise)):
            raise DependentError(k - 1, pivot <= 0) if products.exact else TooCoarseError
        column = m[k] + [row[k] for row in m[k + 1 :]]
        for i in range(first, len(m)):
            if i != k:
                row, factor = m[i], column[i]
                # Of the rows already swept, only the diagonal is ever needed again.
                for j in range(i if i < k else first, i + 1):
                    if j != k:
                        row[j] = (pivot * row[j] - factor * column[j]) // determinant
        m[k][k], determinant = -determinant, pivot

    if not (products.exact or _is_accurate(sums, m, determinant, swept)):
        raise TooCoarseError
    weight, y_sum, y_squares = sums[0][0], sums[-1][0], sums[-1][-1]
    denominator = determinant * scales[-1]
    return Solution(
        n,
        bool(first),
        numerators=(0,) * first + tuple([m[-1][j] * scales[j] for j in swept]),
        denominator=denominator,
        error_of_model=m[-1][-1] * weight,
        error_of_mean=(weight * y_squares - y_sum**2) * determinant,
        total_weight=weight // scales[0] ** 2 * weight * denominator * scales[-1],
        inverse_diagonal=(0,) * first + tuple([-m[j][j] * scales[j] ** 2 for j in swept]),
        inverse_denominator=denominator**2 * weight,
    )


def _is_noise(row: Sequence[int], k: int, determinant: int, noise: dict[int, int]) -> bool:
    """Tell whether what the earlier columns leave of column k is within 16 roundings of 0."""
    rounding = sum(abs(determinant if i == k else row[i]) * noise[i] for i in noise if i <= k)
    return (row[k] * determinant) << 106 <= (16 * rounding) ** 2


def _is_accurate(sums: list[list[int]], m: list[list[int]], determinant: int, swept: range) -> bool:
    """Tell whether sums that are good to 102 bits leave every figure good to 57.

    Their error grows by at most `condition`, and is then a share of Σy². So the squared errors and
    the estimates must not be more than 45 bits below that.
    """
    weight, y_sum, y_squares = sums[0][0], sums[-1][0], sums[-1][-1]
    inflation = max([-m[j][j] * sums[j][j] for j in swept]) // determinant + 1
    condition = 4 * len(swept) ** 2 * inflation
    error = condition * y_squares * determinant
    return (
        m[-1][-1] << 45 >= error
        and (weight * y_squares - y_sum**2) << 45 >= 4 * weight * y_squares
        and all(m[-1][j] ** 2 << 90 >= -m[j][j] * condition * error for j in swept)
    )
