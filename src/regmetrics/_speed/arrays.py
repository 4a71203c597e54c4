# SPDX-License-Identifier: MIT
"""Arrays: a term made of operators works on a whole block, with the array's own arithmetic."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cached_property
from math import fsum, isfinite, nan, sqrt
from operator import mul
from typing import Any

from .._base import Columns, Number
from .._reading.arguments import Arguments
from .._reading.tables import Table
from .._sums.integers import Product
from .._sums.moments import Y
from .._sums.sample import Sample, Term, is_safe
from . import slices
from .cells import arrays_of, cut, holds_floats, in_one_order
from .unchecked import is_near_mean, quiet

ARRAY_BLOCK = 65_536


def of_metric(given: Arguments, check: Callable[[], Columns]) -> Sample | None:
    """Return a sample of the cells of y, of ŷ if it is given, and of any weights."""
    tables = given.tables if given.weights is None else [*given.tables, given.weights]
    if not (arrays := arrays_of(tables)):
        return None
    kind = _FloatArrays if any(map(holds_floats, arrays)) else _IntArrays
    weights = None if given.weights is None else [arrays.pop()[0]]
    (y, *y_hat), weights = in_one_order(arrays, weights)
    data = kind(check, y, y_hat=y_hat[0] if y_hat else None, weights=weights)
    return data if is_safe(data.total_weight) else None


def of_fit(given: Arguments, check: Callable[[], Columns]) -> Sample | None:
    """Return a sample of each column of x, and of y. Weighted fits go by lists."""
    if given.weights is not None or not (arrays := arrays_of(given.tables)):
        return None
    x, y = arrays
    return _FloatArrays(check, list(y), x=[[column] for column in x])


def columns_for(metric: Callable[..., Any], table: Table) -> Sequence[Any]:
    """Leave a table's columns as arrays for one of our own metrics. Any other gets lists."""
    package = __name__.rsplit(".", 2)[0]
    is_ours = str(getattr(metric, "__module__", "")).startswith(f"{package}.")
    return table.columns if is_ours else table.lists()


class _Arrays(Sample):
    """A nan or an inf spreads to every sum, which then declines, so that the check can name it."""

    def __init__(
        self,
        check: Callable[[], Columns],
        y: Any,
        *,
        y_hat: Any = None,
        x: Sequence[Any] = (),
        weights: Any = None,
    ) -> None:
        """As in Columns, but each is a sequence of arrays, which are pooled into one column."""
        self.y, self.y_hat, self.w = y, y_hat, weights
        self.tables = [*x, y] if y_hat is None else [y_hat, y]
        width, n = len(y), len(y[0])
        super().__init__(check, n, n * width, predictors=len(self.tables) - 1)
        if weights is not None:
            with quiet():
                self.weighted, least = True, weights[0].min()
                self.n = n if least > 0 else int((weights[0] > 0).sum())
                self.total_weight = self._add(_cut(self.w), None) if least >= 0 else nan

    def _add(self, terms: Iterator[Any], weights: Any) -> Number:
        """Return the weighted sum of terms that are never negative, or nan."""
        raise NotImplementedError

    def sum(self, term: Term) -> Number:
        total = self._sum_against(self.y_hat, term)
        return super().sum(term) if total is None else total

    def sum_against(self, guess: float, term: Term) -> Number:
        total = self._sum_against(float(guess), term)
        return super().sum_against(guess, term) if total is None else total

    def _sum_against(self, y_hat: Any, term: Term) -> Number | None:
        # A term that is not made of operators raises one of these.
        with suppress(TypeError, ValueError, OverflowError), quiet():
            total = self._add(map(term, _cut(self.y), _cut(y_hat)), self.w)
            if is_safe(total, self.total_weight):
                return total
            if total == 0 and all((a == b).all() for a, b in zip(_cut(self.y), _cut(y_hat))):
                return total
        return None

    def largest(self, term: Term) -> Number:
        with quiet():
            terms = map(term, _cut(self.y), _cut(self.y_hat))
            if self.weighted:
                terms = map(mul, terms, (w > 0 for w in _cut(self.w)))
            tops = [float(block.max()) for block in terms]
        return max(tops) if all(map(isfinite, tops)) else super().largest(term)

    def middle(self, term: Term) -> tuple[Number, Number]:
        """A partition puts one term in its sorted place, and the smaller ones before it."""
        with quiet():
            terms = sys.modules["numpy"].concatenate([*map(term, _cut(self.y), _cut(self.y_hat))])
            half, odd = divmod(len(terms), 2)
            terms.partition(half)
            if isfinite(terms.max()):
                return float(terms[: half + odd].max()), float(terms[half])
        return super().middle(term)

    def products(self, wanted: Sequence[Product]) -> list[Fraction]:
        """The slices give the total of one table or of two, and weights count as one of them."""
        w = [self.predictors + 1] if self.weighted else []
        places = [sorted(w + [self.predictors if j == Y else j - 1 for j in p]) for p in wanted]
        if (most := max(map(len, places))) <= 2:
            with suppress(ArithmeticError), quiet():
                totals = self._products if most == 2 else slices.totals(self.tables)
                return [totals[tuple(p)] if p else Fraction(self.total_weight) for p in places]
        return super().products(wanted)

    def most_bits(self) -> float:
        with suppress(ArithmeticError), quiet():
            return max(total.numerator.bit_length() for total in self._products.values()) / 2
        return super().most_bits()

    @cached_property
    def _products(self) -> dict[Product, Fraction]:
        return slices.products([*self.tables, self.w] if self.weighted else self.tables)


class _IntArrays(_Arrays):
    def of_floats(self) -> bool:
        return False

    def _add(self, terms: Iterator[Any], weights: Any) -> Number:
        """Whole numbers are exact below 2**53, where no quotient is rounded to a whole number."""
        total = 0
        each = _cut(1.0 if weights is None else weights)
        for block, w in zip(terms, each):
            part = float(block.sum() if weights is None else (block * w).sum())
            if not (part < 2**53 and (sys.modules["numpy"].rint(block) == block).all()):
                return nan
            total += int(part)
        return total


class _FloatArrays(_Arrays):
    def of_floats(self) -> bool:
        return True

    def _add(self, terms: Iterator[Any], weights: Any) -> Number:
        """A term costs up to 3u and adding them 4u; with weights, 4u and 2u, and 2u for Σw.

        A fold adds one half of a block to the other, which costs 1u and halves the work left.
        Adding a large number and taking it away leaves multiples of one unit, which add exactly.
        What is left is below that unit, 2**-34 of the largest term or less, so it costs nothing.
        """
        parts = []
        for block in _weighted(terms, weights):
            for _ in range(1 if self.weighted else 3):
                half, odd = divmod(len(block), 2)
                block = block if odd else block[:half] + block[half:]
            if not (largest := float(block.max())) < 1e280:
                return nan
            large = 4.0 * len(block) * largest
            leading = block + large
            leading -= large
            parts += [float(leading.sum()), float((block - leading).sum())]
        return fsum(parts)

    def variation(self) -> Number:
        """Plain sums of a block miss the mean by at most ARRAY_BLOCK·u of the mean of |y|."""
        with quiet():
            sums = [float(block.sum()) for block in _weighted(_cut(self.y), self.w)]
        centre = sum(sums) / float(self.total_weight)
        if isfinite(centre) and type(around := self.squares_around(centre)) is float:
            variance = around / self.total_weight
            miss = (ARRAY_BLOCK + len(sums) + 3) * 2**-53 * (abs(centre) + sqrt(variance))
            if is_near_mean(miss, variance):
                return around
        return super().variation()


def _cut(columns: Any) -> Iterator[Any]:
    return cut(columns, ARRAY_BLOCK)


def _weighted(blocks: Iterator[Any], weights: Any) -> Iterator[Any]:
    return blocks if weights is None else map(mul, blocks, _cut(weights))
