# SPDX-License-Identifier: MIT
"""Arrays: a term made of operators works on a whole block, with the array's own arithmetic."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import repeat
from math import fsum, isfinite, nan, sqrt
from operator import mul
from typing import Any

from .._reading.arguments import Columns
from .._reading.labels import check_rows
from .._reading.values import Number
from .._sums.integers import Product, integers
from .._sums.moments import Y_HAT, Y
from .._sums.sample import Sample, Term, is_safe
from .unchecked import Unchecked, is_near_mean, quiet

SHORT_ARRAY = 128  # up to this many points, an array is quicker as a list
ARRAY_BLOCK = 65_536


def unchecked(y: Any, y_hat: Any, weights: Any, check: Callable[[], Columns]) -> Sample | None:
    """Return a sample of long NumPy arrays, if some hold floats and floats can hold the rest."""
    numpy, pandas = sys.modules.get("numpy"), sys.modules.get("pandas")  # if the caller uses them
    given = [y, y_hat] if weights is None else [y, y_hat, weights]
    are_series = [pandas and type(s) is pandas.Series and s.dtype.kind in "biuf" for s in given]
    arrays = [s.values if is_series else s for s, is_series in zip(given, are_series)]
    for array in arrays:
        is_plain = numpy and type(array) is numpy.ndarray and array.ndim == 1
        if not (is_plain and len(array) == len(arrays[0]) > SHORT_ARRAY and _fits_floats(array)):
            return None
    try:
        check_rows({str(i): series for i, series in enumerate(given)})
    except ValueError:  # the check will say it again, with the arguments' names
        return None
    data = _Arrays(check, *arrays)
    return data if any(a.dtype.kind == "f" for a in arrays) and is_safe(data.total_weight) else None


def _fits_floats(array: Any) -> bool:
    if array.dtype.kind in "iub":
        return int(array.min()) > -(2**53) and int(array.max()) < 2**53
    return array.dtype.char in "efd"  # float16, float32 or float64


class _Arrays(Unchecked):
    """A nan or an inf spreads to every sum, which then declines, so that the check can name it."""

    def __init__(self, check: Callable[[], Columns], y: Any, y_hat: Any, w: Any = None) -> None:
        super().__init__(check, len(y))
        self.y, self.y_hat, self.w = y, y_hat, w
        if w is not None:
            with quiet():
                least = w.min()
                self.n = self.n if least > 0 else int((w > 0).sum())
                self.total_weight = _add(_cut(w), folds=1) if least >= 0 else nan

    def of_floats(self) -> bool:
        return True

    def against(self, guess: float) -> Sample:
        plain = super().against
        other = _Arrays(lambda: plain(guess).columns(), self.y, float(guess))
        other.w, other.n, other.total_weight = self.w, self.n, self.total_weight
        return other

    def sum(self, term: Term) -> Number:
        """A term costs up to 3u and adding them 4u; with weights, 4u and 2u, and 2u for Σw."""
        # A term that is not made of operators raises one of these.
        with suppress(TypeError, ValueError, OverflowError), quiet():
            terms = self._weighted(map(term, _cut(self.y), _cut(self.y_hat)))
            total = _add(terms, folds=3 if self.w is None else 1)
            if is_safe(total, self.total_weight) or (total == 0 and self._is_perfect()):
                return total
        return super().sum(term)

    def largest(self, term: Term) -> Number:
        with quiet():
            terms = map(term, _cut(self.y), _cut(self.y_hat))
            if self.w is not None:
                terms = map(mul, terms, (w > 0 for w in _cut(self.w)))
            tops = [float(block.max()) for block in terms]
        return max(tops) if all(map(isfinite, tops)) else super().largest(term)

    def products(self, wanted: Sequence[Product]) -> list[Fraction]:
        columns, weights = {Y: self.y, Y_HAT: self.y_hat}, [] if self.w is None else [self.w]
        arrays = [weights + [columns[j] for j in product] for product in wanted]
        if max(map(len, arrays)) <= 2:
            with suppress(ArithmeticError), quiet(under="raise"):
                return [_total(factors) if factors else Fraction(self.n) for factors in arrays]
        return super().products(wanted)

    def variation(self) -> Number:
        """Plain sums of a block miss the mean by at most ARRAY_BLOCK·u of the mean of |y|."""
        with quiet():
            sums = [float(block.sum()) for block in self._weighted(_cut(self.y))]
        centre = sum(sums) / float(self.total_weight)
        if isfinite(centre) and type(around := self.squares_around(centre)) is float:
            variance = around / self.total_weight
            miss = (ARRAY_BLOCK + len(sums) + 3) * 2**-53 * (abs(centre) + sqrt(variance))
            if is_near_mean(miss, variance):
                return around
        return super().variation()

    def _weighted(self, blocks: Iterator[Any]) -> Iterator[Any]:
        return blocks if self.w is None else map(mul, blocks, _cut(self.w))

    def _is_perfect(self) -> bool:
        return all((y == y_hat).all() for y, y_hat in zip(_cut(self.y), _cut(self.y_hat)))


def _cut(array: Any) -> Iterator[Any]:
    """Yield blocks of float64, which may be the caller's own memory, or repeat a constant."""
    if type(array) is float:
        return repeat(array)
    starts = range(0, len(array), ARRAY_BLOCK)
    return (array[i : i + ARRAY_BLOCK].astype(float, copy=False) for i in starts)


def _split(block: Any, largest: float) -> tuple[float, Any]:
    """Return the exact sum of the leading bits of each value, and the array of what is left.

    Adding a large number and taking it away leaves multiples of one unit, which add exactly. What
    is left is below that unit, which is 2**-34 of the largest value or less.
    """
    large = 4.0 * len(block) * largest
    leading = block + large
    leading -= large
    return float(leading.sum()), block - leading


def _add(blocks: Iterator[Any], folds: int) -> float:
    """Return the sum of terms that are never negative, within (folds + 1)·u, or nan.

    A fold adds one half of a block to the other, which halves the work that is left.
    """
    parts = []
    for block in blocks:
        for _ in range(folds):
            half, odd = divmod(len(block), 2)
            block = block if odd else block[:half] + block[half:]
        if not (largest := float(block.max())) < 1e280:
            return nan
        leading, left = _split(block, largest)
        parts += [leading, float(left.sum())]
    return fsum(parts)


def _total(factors: list[Any]) -> Fraction:
    """Return the exact total of one array, or of the product of two, or raise ArithmeticError."""
    parts = [0.0]
    for a, *b in zip(*map(_cut, factors)):
        for block in [p * q for p in _halves(a) for q in _halves(*b)] if b else [a]:
            while largest := max(float(block.max()), -float(block.min())):
                if not largest < 1e280:
                    raise OverflowError
                leading, block = _split(block, largest)
                parts.append(leading)
    whole, scale = integers(parts)
    return Fraction(sum(whole), scale)


def _halves(block: Any) -> tuple[Any, Any]:
    """Return each value as a sum of two with 26 bits each, whose products are exact (Veltkamp)."""
    spread = block * (2.0**27 + 1)
    upper = spread - (spread - block)
    return upper, block - upper
