# SPDX-License-Identifier: MIT
"""Plain and weighted totals, whose terms may cancel.

Where terms cancel, a small error in each is a large one in the total. math.fsum makes no error
until its final rounding, and repeating it on what is left makes none at all. Weighted terms are
products, which are rounded: their total is kept only if a bound on the error allows it.
"""

from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import chain
from math import fsum, hypot, isfinite
from typing import Any

from ._columns import Block, Column, Weights, aligned, suit_floats
from ._dot import DOT_ERROR, IS_WIDE, dot_operands, two_part_dot
from ._exact import HUGE, TINY, Number, integer_errors, integers, weighted_sum
from ._exceptions import UndefinedError


def count(y: Column, weights: Weights | None) -> int:
    """Return n, the number of observations. A weight of zero removes one."""
    return y.size // y.width if weights is None else weights.count


def total_weight(y: Column, weights: Weights | None) -> int | Fraction:
    """Return Σw over all cells, where no weights means a weight of 1 each."""
    if weights is None:
        return y.size
    if weights.total is None:
        weights.total = Fraction(sum_of_values(weights, None))
    return weights.total * y.width


def degrees_of_freedom(y: Column, weights: Weights | None, ddof: int) -> int | Fraction:
    """Return n - ddof for each column, in units of the average weight."""
    if ddof == 0:
        return y.size if weights is None else total_weight(y, weights)
    n = count(y, weights)
    if n <= ddof:
        raise UndefinedError(f"ddof is {ddof}, but n is only {n}; lower ddof or pass more data")
    if weights is None:
        return (n - ddof) * y.width
    return total_weight(y, weights) * Fraction(n - ddof, n)


def sum_of_values(y: Column, weights: Weights | None) -> Number:
    """Return Σ w·y, such that dividing by total_weight gives a constant series back."""
    if weights is not None:
        if (constant := constant_value(y, weights)) is not None:
            return constant * total_weight(y, weights)
        return _close_total([y], weights) or exact_total(y, weights)
    if y.kind is not float:
        return exact_total(y, None)
    try:
        total = fsum(chain.from_iterable(b.values for b in y.blocks()) if y.odd else y.values)
    except OverflowError:
        return exact_total(y, None)
    first = float(y.values[0])
    # fsum([0.1] * 3) / 3 is not 0.1. The unrounded product is as close, and divides evenly.
    return Fraction(first) * y.size if total == first * y.size else total


def sum_of_errors(y: Column, y_hat: Column, weights: Weights | None) -> Fraction:
    """Return Σ w·(y - ŷ)."""
    close = _close_total([y, y_hat], weights) if weights and IS_WIDE else None
    return close or exact_total_error(y, y_hat, weights)


def exact_total(y: Column, weights: Weights | None) -> Fraction:
    """Return Σ w·y with no error at all."""
    return sum((_exact_total(p, w) for (p,), w in aligned([y], weights)), Fraction())


def exact_weight(y: Column, weights: Weights | None) -> Fraction:
    """Return Σw with no error at all."""
    return Fraction(y.size) if weights is None else exact_total(weights, None)


def exact_total_error(y: Column, y_hat: Column, weights: Weights | None) -> Fraction:
    """Return Σ w·(y - ŷ) with no error at all."""
    if weights is None:
        return exact_total(y, None) - exact_total(y_hat, None)
    parts = (weighted_sum(*integer_errors(p, q), w) for (p, q), w in aligned([y, y_hat], weights))
    return sum(parts, Fraction())


def _exact_total(p: Block, w: Block | None) -> Fraction:
    if w is None and p.kind is float:
        terms = list(p.values)
        # Any first guess will do. Each round takes away what fsum finds to be left.
        with suppress(OverflowError):
            if isfinite(guess := float(sum(terms, 0.0))):
                terms.append(-guess)
                while left := fsum(terms):
                    terms.append(-left)
                return -sum(map(Fraction, terms[len(p.values) :]), Fraction())
    return weighted_sum(*integers(p), w)


def _close_total(columns: Sequence[Column], weights: Weights) -> Fraction | None:
    """Return Σ w·(first column - second column, if any), or None if too much of it cancels."""
    total, bound = Fraction(), 0.0
    for blocks, w in aligned(columns, weights):
        assert w is not None
        ws = dot_operands(w) if suit_floats(w, *blocks) else []
        weight_norm = hypot(*ws)
        for sign, block in zip((1, -1), blocks):
            values = dot_operands(block) if ws else []
            size = weight_norm * hypot(*values)
            if TINY < size < HUGE:
                total += sign * sum(map(Fraction, two_part_dot(ws, values)))
                bound += size
            else:
                total += sign * _exact_total(block, w)
    return total if Fraction(bound) * Fraction(DOT_ERROR / 6e-16) <= abs(total) else None


def constant_value(y: Column, weights: Weights | None) -> Fraction | None:
    """Return the one value of a constant series, and None for any other series."""
    seen: set[Any] = set()
    for (p,), _ in aligned([y], weights):
        read = float if p.kind is float else Fraction
        if read(p.values[0]) != read(p.values[-1]):
            return None
        seen.update(map(float, p.values) if p.kind is float else p.values)
        if len(seen) > 1:
            return None
    return Fraction(seen.pop())
