# SPDX-License-Identifier: MIT
"""Exact totals of some columns and of their products, under the names that a textbook uses."""

from fractions import Fraction

from .._base import Number

# Columns are numbered: a column of ones, then the predictors or the predictions, and y last.
ONE, X, Y_HAT, Y = 0, 1, 1, -1


class Moments(tuple[tuple[Fraction, ...], ...]):
    """Row a holds Σ w·a·b for each column b up to a. Without weights, w is 1."""

    __slots__ = ()

    @property
    def weight(self) -> Fraction:
        """Σw, which is n without weights."""
        return self[ONE][ONE]

    def total(self, a: int, b: int) -> Fraction:
        """Return Σ w·a·b."""
        a, b = a % len(self), b % len(self)
        return self[a][b] if b <= a else self[b][a]

    def mean(self, a: int) -> Fraction:
        """Return ā = Σ w·a / Σw."""
        return self[a][ONE] / self.weight

    def around_means(self, a: int, b: int) -> Fraction:
        """Return Σ w·(a - ā)(b - b̄). In floats this form would cancel, but these are Fractions."""
        return self.total(a, b) - self.mean(a) * self[b][ONE]


def variation_of(weight: Fraction, total: Fraction, squares: Fraction) -> Fraction:
    """Return Σ w·(y - ȳ)², from Σw, Σ w·y and Σ w·y²."""
    return Moments([(weight,), (total, squares)]).around_means(Y, Y)


def squares_of(weight: Fraction, total: Fraction, variation: Number) -> Fraction:
    """Return Σ w·y², from Σw, Σ w·y and Σ w·(y - ȳ)²."""
    centre = total / weight
    if type(variation) is float:  # it is around a float, and thirds and sevenths would pile up
        centre = Fraction(float(centre))
    return Fraction(variation) + centre * (2 * total - weight * centre)
