# SPDX-License-Identifier: MIT
"""Checked data, and the two kinds of sum that every formula is built from.

`sum` adds terms that are never negative. Nothing cancels, so floats lose only a few roundings.
`totals` and `moments` add values and their products. Those can cancel, so nothing is rounded.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import islice
from math import fsum, inf
from operator import mul
from typing import Any, TypeAlias

from .._base import Columns, Number
from .integers import Product, add_products, add_quotients
from .moments import ONE, Moments, Y

Term: TypeAlias = Callable[[Any, Any], Any]  # of one y and its prediction; 0 if they are equal


class Sample:
    """The sums over some columns. n counts the rows, and total_weight is Σw over all the cells."""

    def __init__(
        self,
        read_columns: Callable[[], Columns],
        n: int,
        total_weight: Number,
        *,
        predictors: int = 1,
        weighted: bool = False,
    ) -> None:
        self._read_columns, self.n, self.total_weight = read_columns, n, total_weight
        self.predictors, self.weighted = predictors, weighted
        self._columns: Columns | None = None

    def columns(self) -> Columns:
        """Return the checked data. A kind of sample that has no need of it never reads it."""
        if self._columns is None:
            self._columns = self._read_columns()
        return self._columns

    def of_floats(self) -> bool:
        return type(self.columns().y[0]) is float

    def sum(self, term: Term) -> Number:
        """Return Σ w·term(y, ŷ), for a term that is never negative."""
        columns = self.columns()
        y, y_hat, weights = columns.y, columns.y_hat, columns.weights
        terms = map(term, y, y_hat)
        if weights:
            terms = map(mul, weights, terms)
        if type(y[0]) is float:
            total = _add_floats(terms)
            if is_safe(total, self.total_weight) or (total == 0 and y == y_hat):
                return total
        elif type(y[0]) is int:
            with suppress(OverflowError):
                if type(whole := sum(terms)) is int:  # a term that divides has been rounded
                    return whole
        exact = self._exact_terms(term)
        if weights:
            exact = map(mul, map(Fraction, weights), exact)
        return add_quotients(map(Fraction.as_integer_ratio, exact))

    def sum_against(self, guess: float, term: Term) -> Number:
        """Return that sum as if every prediction were the same guess."""
        y, weights = self.columns().y, self.columns().weights
        return sample_of(Columns(y, y_hat=[type(y[0])(guess)] * len(y), weights=weights)).sum(term)

    def variation(self) -> Number:
        """Return Σ w·(y - ȳ)². Floats take it around the rounded mean, where that is as good."""
        if self.of_floats():
            weight, total = self.totals(ONE, Y)
            centre = float(total / weight)
            around = self.squares_around(centre)
            excess = weight * (Fraction(centre) - total / weight) ** 2
            if excess * 2**53 <= around:  # as it is unless y varies only past its eighth digit
                return around
        return self.moments(degree=0).around_means(Y, Y)

    def squares_around(self, centre: float) -> Number:
        return self.sum_against(centre, lambda y, centre: (y - centre) ** 2)

    def each(self, term: Term) -> list[Number]:
        """Return every term(y, ŷ). Those that floats cannot hold come exactly."""
        terms = list(map(term, self.columns().y, self.columns().y_hat))
        if type(terms[0]) is float and not -inf < sum(terms) < inf:
            return list(self._exact_terms(term))
        return terms

    def middle(self, term: Term) -> tuple[Number, Number]:
        """Return the two terms in the middle by size. With an odd count, they are the same one."""
        terms = sorted(self.each(term))
        return terms[(len(terms) - 1) // 2], terms[len(terms) // 2]

    def largest(self, term: Term) -> Number:
        """Return the largest term(y, ŷ)."""
        largest: Number = max(map(term, self.columns().y, self.columns().y_hat))
        return largest if largest < inf else max(self._exact_terms(term))

    def _exact_terms(self, term: Term) -> Iterator[Fraction]:
        columns: list[Iterable[Any]] = [self.columns().y, self.columns().y_hat]
        if type(self.columns().y[0]) is not Fraction:
            columns = [map(Fraction, column) for column in columns]
        return (t if type(t) is Fraction else Fraction(t) for t in map(term, *columns))

    def totals(self, *columns: int) -> list[Fraction]:
        """Return Σ w·a, exactly, for each column a. For ONE, that is Σw."""
        return self.products([() if a == ONE else (a,) for a in columns])

    def moments(self, degree: int = 1) -> Moments:
        """Return the moments of ones, of each predictor's powers up to the degree, and of y."""
        powers = [(x,) * k for x in range(1, self.predictors + 1) for k in range(1, degree + 1)]
        terms = [(), *powers, (Y,)]
        totals = iter(self.products([b + a for i, a in enumerate(terms) for b in terms[: i + 1]]))
        return Moments([tuple(islice(totals, i + 1)) for i in range(len(terms))])

    def products(self, wanted: Sequence[Product]) -> list[Fraction]:
        """Return the exact weighted total of each product of columns."""
        return add_products(self.columns(), wanted)

    def most_bits(self) -> float:
        """Return a quick bound on the length of any column's values as integers."""
        are_floats = all(type(column[0]) is float for column in self.columns().values)
        return 1024 + 1074 + 53 if are_floats else inf


def sample_of(columns: Columns) -> Sample:
    """Return the sample of columns that are already checked."""
    weights, cells = columns.weights, len(columns.y)
    total: Number = cells
    if weights:
        total = _add_floats(weights) if type(weights[0]) is float else inf
        if total == inf:
            (total,) = add_products(columns, [()])
    n, predictors = cells // columns.width, len(columns.values) - 1
    return Sample(lambda: columns, n, total, predictors=predictors, weighted=bool(weights))


def is_safe(total: Number, weight: Number = 1) -> bool:
    """Tell whether a sum of floats is too large to miss what underflowed, and did not overflow."""
    return 1e-280 < total < 1e280 and weight < total * 1e280


def _add_floats(terms: Iterable[float]) -> float:
    try:
        return fsum(terms)
    except OverflowError:
        return inf
