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
from typing import Any

from ._exact import Scaled, integers, too_large
from ._inputs import ONE_COLUMN, check_series, missing_advice, read_together
from ._labels import check_columns
from ._sample import blocks
from ._solve import Equations
from ._tables import Table
from ._values import checked, is_series, option


class Points:
    """New values of x, checked against the fit, and a positive weight for each."""

    def __init__(self, model: str, equations: Equations, x: Any, weights: Any = None) -> None:
        self._equations = equations
        several = model == "multiple"
        self._model = _plane if several else _polynomial
        if not (several or is_series(x)):
            x = checked([x], lambda _: "x", "pass a number")
        series = weights if is_series(weights) else None
        tables = read_together({"x": x}, series, dicts=["x"] if several else [])
        if not several:
            check_series(tables[0], ONE_COLUMN)
        _check_against_fit(tables[0], equations, len(equations.sums) - 2 if several else 1)
        self._columns = tables[0].numbers(missing_advice(tables))
        if series is None:
            weight = option(
                1 if weights is None else weights, "weights", "positive", lambda w: w > 0
            )
            self.weights = [weight] * tables[0].shape[0]
        else:
            (self.weights,) = tables[1].numbers(missing_advice(tables))
            if (least := min(self.weights, default=1)) <= 0:
                raise ValueError(
                    f"weights[{self.weights.index(least)}] must be positive, not {least}"
                )

    def predictions(self, estimates: list[Fraction]) -> list[float]:
        """Return each ŷ, rounded once."""
        coefficients = integers(estimates)
        return [y_hat for block in self._blocks() for y_hat in self._values(coefficients, block)]

    def standard_errors(self, variance: Fraction) -> list[float]:
        """Return the standard error of each ŷ, given the variance σ² of the noise.

        A fit is a sum of uncorrelated parts, one for what the earlier columns leave of each column:
        for a line, 1 and x - x̄. Their variances add up: σ²/n + σ²·(x - x̄)² / Σ(x - x̄)².
        """
        if variance == 0:
            return [0.0] * len(self.weights)
        # No standard error is below σ·|xⱼ| / √Σxⱼ², so this scale keeps 60 bits of every one.
        widest = max(row[-1] for row in self._equations.sums[:-1])
        scale = isqrt(int(widest / variance) + 1) << 70
        parts = []
        for leftover, squares in self._equations.solution.leftovers:
            top, bottom = (variance * scale**2 / squares).as_integer_ratio()
            sizes = [isqrt(b * b * top // bottom) for b in leftover]  # of b·σ / √squares
            parts.append(([size if b > 0 else -size for size, b in zip(sizes, leftover)], scale))
        errors: list[float] = []
        for block in self._blocks():
            errors += map(hypot, *(self._values(part, block) for part in parts))
        return errors

    def _blocks(self) -> Iterator[list[Scaled]]:
        named = {f"x{j}": column for j, column in enumerate(self._columns)}
        return (list(block.values()) for block in blocks(named))

    def _values(self, coefficients: Scaled, block: list[Scaled]) -> list[float]:
        numerators, denominator = coefficients
        values, scale = self._model(numerators, block)
        try:
            return list(map(truediv, values, repeat(denominator * scale)))
        except OverflowError:
            raise too_large() from None


def _check_against_fit(x: Table, equations: Equations, width: int) -> None:
    check_columns("x", x.source, x.labels, "the fit", equations.labels, same_names=equations.named)
    if x.shape != (0,) and len(x.columns) != width:
        way_out = "pass just the fitted columns" if len(x.shape) == 2 else "pass one row as [x]"
        raise ValueError(
            f"x has shape {x.shape}, but the fit needs rows of {width} values; {way_out}"
        )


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
