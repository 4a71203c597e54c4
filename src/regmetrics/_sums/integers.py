# SPDX-License-Identifier: MIT
"""Sums that lose nothing.

Every finite number is an integer over some scale, and Python's integers have no size limit. Sums
of scaled integers are therefore exact, and many times quicker than sums of Fractions.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import repeat
from math import floor, frexp, lcm
from operator import mul
from typing import Any, TypeAlias

from .._base import Column, Columns
from .moments import ONE

Scaled: TypeAlias = tuple[Sequence[int], int]  # integers, and what they must be divided by
Product: TypeAlias = tuple[int, ...]  # columns to multiply, by their numbers: (X, X) is x²

BLOCK = 4096  # rows at a time, which keeps memory flat and in the processor's cache
_ZERO = Fraction()


def integers(values: Sequence[Any]) -> Scaled:
    """Return floats, ints or Fractions as integers over one scale: [0.5, 2] is [1, 4] over 2."""
    if type(values[0]) is int:
        return values, 1
    if type(values[0]) is float:
        least = min(values)
        if least <= 0:
            least = min(filter(None, map(abs, values)), default=1.0)
        shift = max(0, 53 - frexp(least)[1])  # no float has a bit below the 53rd of the least
        try:
            factor = 2.0**shift
            return [floor(value * factor) for value in values], 1 << shift
        except OverflowError:  # the values span more than a float's exponent can
            pass
    ratios = [value.as_integer_ratio() for value in values]
    scale = lcm(*{bottom for _, bottom in ratios})
    return [top * (scale // bottom) for top, bottom in ratios], scale


def on_one_scale(columns: Sequence[Column]) -> tuple[list[list[int]], int]:
    """Return whole columns as integers, and the one scale that they are all over."""
    scaled = list(map(integers, columns))
    common = lcm(*(scale for _, scale in scaled))
    return [list(map(mul, values, repeat(common // scale))) for values, scale in scaled], common


def blocks(columns: Sequence[Column]) -> Iterator[list[Scaled]]:
    """Yield columns as integers, some rows at a time."""
    has_fractions = any(c and type(c[0]) is Fraction for c in columns)
    step = 64 if has_fractions else BLOCK  # a common denominator can grow with every value
    for i in range(0, max(map(len, columns), default=0), step):
        yield [integers(column[i : i + step]) for column in columns]


def add_quotients(terms: Iterable[tuple[int, int]]) -> Fraction:
    """Return the sum of each top / bottom, none negative: exactly, or else to 360 digits."""
    tops: defaultdict[int, int] = defaultdict(int)
    for top, bottom in terms:
        tops[bottom] += top
    scale = 1
    for bottom in tops:
        scale = lcm(scale, bottom)
        if scale.bit_length() > 12_000:  # 1/2 + 1/3 + 1/5 + … gains digits with every term
            scale = 1 << (max(tops).bit_length() + 1200)
            break
    return Fraction(sum(top * scale // bottom for bottom, top in tops.items()), scale)


def add_products(columns: Columns, wanted: Sequence[Product]) -> list[Fraction]:
    """Return the weighted total of each product of columns."""
    numbered = [columns.weights or [], *columns.values]  # the weights stand where the ones would
    if columns.weights:
        wanted = [(ONE, *product) for product in wanted]
    totals: dict[Product, Fraction] = dict.fromkeys(filter(None, wanted), _ZERO)
    used = list({j for product in totals for j in product})
    for block in blocks([numbered[j] for j in used]):
        known: dict[Product, Scaled] = {(j,): scaled for j, scaled in zip(used, block)}
        for product, so_far in totals.items():
            values, scale = known[product[-1:]]
            terms: Iterable[int] = values
            if len(product) > 1:
                others, other_scale = _multiplied(product[:-1], known)
                terms, scale = map(mul, values, others), scale * other_scale
            total = Fraction(sum(terms), scale)
            totals[product] = so_far + total if so_far else total
    totals[()] = Fraction(len(columns.y))  # a 1 for each row
    return [totals[product] for product in wanted]


def _multiplied(product: Product, known: dict[Product, Scaled]) -> Scaled:
    """Return a product for each row of a block, and keep it, to be used again."""
    if product not in known:
        (a, a_scale), (b, b_scale) = _multiplied(product[:-1], known), known[product[-1:]]
        known[product] = list(map(mul, a, b)), a_scale * b_scale
    return known[product]
