# SPDX-License-Identifier: MIT
"""A fit at new points.

slope * x + intercept loses most of its digits when x is a timestamp, since both terms are huge and
their sum is not. In integers, nothing is lost when they cancel.
"""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import repeat
from math import hypot, isqrt, lcm
from operator import add, mul, truediv

from .._base import Column
from .._reading.arguments import numbers, together
from .._reading.tables import Table
from .._speed.predictions import of_arrays
from .._sums.integers import Scaled, blocks, integers
from .._sums.rounding import too_large
from .solve import Equations


def predictions_at(estimates: list[Fraction], x: Table) -> list[float]:
    """Return each ŷ, for a table that is not checked yet."""
    given = together([x])
    return of_arrays(estimates, x, predictions) or predictions(estimates, numbers(given)[0])


def predictions(estimates: list[Fraction], x: list[Column]) -> list[float]:
    """Return each ŷ, rounded once."""
    coefficients = integers(estimates)
    return [y_hat for block in blocks(x) for y_hat in _rounded(coefficients, block)]


def errors_and_predictions(estimates: list[Fraction], x: list[Column], y: Column) -> list[Column]:
    """Return each e and each ŷ, rounded once. From a rounded ŷ, a tiny e would lose its digits."""
    numerators, denominator = integers(estimates)
    e: list[float] = []
    y_hat: list[float] = []
    for *block, (true, y_scale) in blocks([*x, y]):
        values, scale = _model(numerators, block)
        predicted, scale = list(values), scale * denominator
        differences = (a * scale - b * y_scale for a, b in zip(true, predicted))
        e += _divided(differences, scale * y_scale)
        y_hat += _divided(predicted, scale)
    return [e, y_hat]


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


def _rounded(coefficients: Scaled, block: list[Scaled]) -> list[float]:
    numerators, denominator = coefficients
    values, scale = _model(numerators, block)
    return _divided(values, denominator * scale)


def _divided(values: Iterable[int], scale: int) -> list[float]:
    try:
        return list(map(truediv, values, repeat(scale)))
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
