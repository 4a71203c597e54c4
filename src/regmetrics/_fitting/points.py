# SPDX-License-Identifier: MIT
"""A fit at new points.

slope * x + intercept loses most of its digits when x is a timestamp, since both terms are huge and
their sum is not. In integers, nothing is lost when they cancel.
"""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import repeat
from math import hypot, isqrt, lcm
from operator import add, mul, truediv
from typing import TypeAlias

from .._reading.arguments import Columns
from .._reading.values import Column
from .._sums.integers import Scaled, blocks, integers
from .._sums.rounding import too_large
from .solve import Equations

# What stands for 1; and over that, y, ŷ, the leverage and the share of the squared error, which a
# perfect fit has none of. Last, the weight, on a scale of its own.
Point: TypeAlias = tuple[int, int, int, int, int | None, int]


def predictions(estimates: list[Fraction], x: list[Column]) -> list[float]:
    """Return each ŷ, rounded once."""
    coefficients = integers(estimates)
    return [y_hat for block in blocks(x) for y_hat in _rounded(coefficients, block)]


def standard_errors(equations: Equations, variance: Fraction, x: list[Column]) -> list[float]:
    """Return the standard error of each ŷ, given the variance σ² of the noise.

    A fit is a sum of uncorrelated parts, one for what the earlier columns leave of each column:
    for a line, 1 and x - x̄. Their variances add up: σ²/n + σ²·(x - x̄)² / Σ(x - x̄)².
    """
    if variance == 0:
        return [0.0] * len(x[0])
    # No standard error is below σ·|xⱼ| / √Σxⱼ², so this scale keeps 60 bits of every one.
    widest = max(equations.moments.total(j, j) for j in equations.fitted)
    scale = isqrt(int(widest / variance) + 1) << 70
    parts = []
    for leftover, squares in equations.solution.leftovers:
        top, bottom = (variance * scale**2 / squares).as_integer_ratio()
        sizes = [isqrt(b * b * top // bottom) for b in leftover]  # of b·σ / √squares
        parts.append(([size if b > 0 else -size for size, b in zip(sizes, leftover)], scale))
    errors: list[float] = []
    for block in blocks(x):
        errors += map(hypot, *(_rounded(part, block) for part in parts))
    return errors


def fitted_points(
    equations: Equations, estimates: list[Fraction], error: Fraction, columns: Columns
) -> Iterator[Point]:
    """Yield each row of the fitted data, exactly. Its leverage is w · xᵀ(XᵀWX)⁻¹x."""
    inverse, determinant = equations.inverse()
    b, b_scale = integers(estimates)
    each_term = [[int(i == j) for i in range(len(b))] for j in range(len(b))]
    weights = columns.weights or [1] * len(columns.y)
    for *x, (y, y_scale), (w, w_scale) in blocks([*columns.values, weights]):
        y_hat, x_scale = _model(b, x)
        parts = [
            map(mul, _model(term, x)[0], _model(row, x)[0]) for term, row in zip(each_term, inverse)
        ]
        leverages = map(mul, w, map(sum, zip(*parts)))
        h_scale, e_scale = determinant * x_scale**2 * w_scale, lcm(y_scale, b_scale * x_scale)
        d_scale = e_scale**2 * w_scale * (error.numerator or 1)
        to_y, to_y_hat = e_scale // y_scale, e_scale // (b_scale * x_scale)
        one = lcm(h_scale, d_scale)
        to_e, to_h, to_d = one // e_scale, one // h_scale, one // d_scale * error.denominator
        for true, predicted, h, weight in zip(y, y_hat, leverages, w):
            true, predicted = true * to_y, predicted * to_y_hat
            d = weight * (true - predicted) ** 2 * to_d if error else None
            yield one, true * to_e, predicted * to_e, h * to_h, d, weight


def _rounded(coefficients: Scaled, block: list[Scaled]) -> list[float]:
    numerators, denominator = coefficients
    values, scale = _model(numerators, block)
    try:
        return list(map(truediv, values, repeat(denominator * scale)))
    except OverflowError:
        raise too_large() from None


def _model(coefficients: Sequence[int], block: list[Scaled]) -> tuple[Iterable[int], int]:
    """Return a model's values as integers, and their scale. One column stands for its powers."""
    return (_polynomial if len(block) == 1 else _plane)(coefficients, block)


def _polynomial(coefficients: Sequence[int], block: list[Scaled]) -> tuple[Iterable[int], int]:
    """Return b₀ + x·(b₁ + x·(b₂ + …)) as integers, and their scale."""
    ((x, scale),) = block
    *lower, highest = coefficients
    values: Iterable[int] = repeat(highest, len(x))
    for k, b in enumerate(reversed(lower), 1):
        values = map(add, map(mul, values, x), repeat(b * scale**k))
    return values, scale ** len(lower)


def _plane(coefficients: Sequence[int], block: list[Scaled]) -> tuple[Iterable[int], int]:
    """Return b₀ + b₁·x₁ + b₂·x₂ + … as integers, and their scale."""
    common = lcm(*(scale for _, scale in block))
    values: Iterable[int] = repeat(coefficients[0] * common, len(block[0][0]))
    for b, (x, scale) in zip(coefficients[1:], block):
        values = map(add, values, map(mul, x, repeat(b * (common // scale))))
    return values, common
