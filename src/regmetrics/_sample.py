# SPDX-License-Identifier: MIT
"""Checked data, and the two kinds of sum that every formula is built from.

`sum` adds terms that are never negative. Nothing cancels, so floats lose only a few roundings.
`totals` adds values and their products. Those can cancel, so nothing is rounded at all.
"""

from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from functools import cache
from math import fsum, inf
from operator import mul
from typing import Any, TypeAlias

from ._exact import Number, Scaled, add_fractions, integers
from ._values import Column

Term: TypeAlias = Callable[[Any, Any], Any]  # of one y and its prediction; 0 if they are equal
Factors: TypeAlias = tuple[str, ...]  # the names of columns to multiply
Sums: TypeAlias = tuple[tuple[Fraction, ...], ...]

BLOCK = 4096  # rows at a time, which keeps memory flat and in the processor's cache
_ZERO = Fraction()


class Sample:
    """Named columns of equal length, and positive weights or none.

    A table is pooled: `width` of its columns, one after another, make one column here.
    `place(name, i)` is how the user would write a position, such as "y_true[3]".
    """

    def __init__(
        self,
        columns: dict[str, Column],
        weights: Column | None = None,
        width: int = 1,
        place: Callable[[str, int], str] = "{}[{}]".format,
    ) -> None:
        self.columns, self.weights, self.place = columns, weights, place
        size = len(columns["y"])
        self.n = size // width
        self.kind = type(columns["y"][0]) if size else int
        self.total_weight: Number = size
        if weights:
            total = _add_floats(weights) if type(weights[0]) is float else inf
            self.total_weight = total if total < inf else self.totals("1")[0]

    def against(self, guess: float) -> "Sample":
        """Return the sample in which every prediction is the same guess."""
        y = self.columns["y"]
        return Sample({"y": y, "y_hat": [self.kind(guess)] * len(y)}, self.weights)

    def sum(self, term: Term) -> Number:
        """Return Σ w·term(y, ŷ), for a term that is never negative."""
        y, y_hat = self.columns.values()
        terms = map(term, y, y_hat)
        if self.weights:
            terms = map(mul, self.weights, terms)
        if self.kind is float:
            total = _add_floats(terms)
            if is_safe(total, self.total_weight) or (total == 0 and y == y_hat):
                return total
        elif self.kind is int and type(term(1, 1)) is int:  # a term that divides gives floats
            whole: int = sum(terms)
            return whole
        exact = self._exact_terms(term)
        return add_fractions(
            map(mul, map(Fraction, self.weights), exact) if self.weights else exact
        )

    def each(self, term: Term) -> list[Number]:
        """Return every term(y, ŷ). Those that floats cannot hold come exactly."""
        terms = list(map(term, *self.columns.values()))
        if self.kind is float and not -inf < sum(terms) < inf:
            return list(self._exact_terms(term))
        return terms

    def largest(self, term: Term) -> Number:
        """Return the largest term(y, ŷ)."""
        largest: Number = max(map(term, *self.columns.values()))
        return largest if largest < inf else max(self._exact_terms(term))

    def _exact_terms(self, term: Term) -> Iterator[Fraction]:
        columns: Iterable[Iterable[Any]] = self.columns.values()
        if self.kind is not Fraction:
            columns = [map(Fraction, column) for column in columns]
        return (t if type(t) is Fraction else Fraction(t) for t in map(term, *columns))

    def totals(self, *products: str) -> list[Fraction]:
        """Return exact weighted totals: "1" for Σw, "y" for Σ w·y, "x*y" for Σ w·x·y, and so on."""
        wanted = [factors_of(product, "w" if self.weights else "1") for product in products]
        totals: dict[Factors, Fraction] = dict.fromkeys(filter(None, wanted), _ZERO)
        for block in self.blocks({name for factors in totals for name in factors}):
            known: dict[Factors, Scaled] = {(name,): scaled for name, scaled in block.items()}
            for factors, so_far in totals.items():
                total = _total(factors, known)
                totals[factors] = so_far + total if so_far else total
        totals[()] = Fraction(len(self.columns["y"]))  # a 1 for each row
        return [totals[factors] for factors in wanted]

    def products(self, *terms: str) -> Sums:
        """Return the totals of each term times itself and those before it, as a triangle."""
        rows = [[f"{a}*{b}" for b in terms[: i + 1]] for i, a in enumerate(terms)]
        totals = iter(self.totals(*[product for row in rows for product in row]))
        return tuple([tuple([next(totals) for _ in row]) for row in rows])

    def blocks(self, names: Iterable[str]) -> Iterator[dict[str, Scaled]]:
        """Yield the named columns as integers, some rows at a time. The weights are named "w"."""
        columns = {**self.columns, "w": self.weights or []}
        return blocks({name: columns[name] for name in names})


def blocks(columns: dict[str, Column]) -> Iterator[dict[str, Scaled]]:
    """Yield columns as integers, some rows at a time."""
    has_fractions = any(c and type(c[0]) is Fraction for c in columns.values())
    step = 64 if has_fractions else BLOCK  # a common denominator can grow with every value
    for i in range(0, max(map(len, columns.values()), default=0), step):
        yield {name: integers(column[i : i + step]) for name, column in columns.items()}


def is_safe(total: Number, weight: Number = 1) -> bool:
    """Tell whether a sum of floats is too large to miss what underflowed, and did not overflow."""
    return 1e-280 < total < 1e280 and weight < total * 1e280


def _add_floats(terms: Iterable[float]) -> float:
    try:
        return fsum(terms)
    except OverflowError:
        return inf


@cache
def factors_of(product: str, weight: str) -> Factors:
    """Return ("w", "x", "y") for the product "y*x" and the weight "w". A "1" is no factor."""
    return tuple(sorted(name for name in [weight, *product.split("*")] if name != "1"))


def _total(factors: Factors, known: dict[Factors, Scaled]) -> Fraction:
    """Return the total of a product over one block. Partial products are kept, to be used again."""
    values, scale = known[factors[-1:]]
    if len(factors) == 1:
        return Fraction(sum(values), scale)
    others, other_scale = _product(factors[:-1], known)
    return Fraction(sum(map(mul, values, others)), scale * other_scale)


def _product(factors: Factors, known: dict[Factors, Scaled]) -> Scaled:
    if factors not in known:
        (a, a_scale), (b, b_scale) = _product(factors[:-1], known), known[factors[-1:]]
        known[factors] = list(map(mul, a, b)), a_scale * b_scale
    return known[factors]
