# SPDX-License-Identifier: MIT
"""Arithmetic that loses nothing, and the one rounding at its end.

Every finite number is an integer over some scale, and Python's integers have no size limit. Sums
of scaled integers are therefore exact, and many times quicker than sums of Fractions.
"""

from collections.abc import Sequence
from fractions import Fraction
from itertools import repeat
from math import floor, frexp, inf, isqrt, lcm, sqrt
from operator import mul, sub
from typing import TypeAlias

from ._columns import Block

# A sum is a float where that is accurate enough, and exact otherwise.
Number: TypeAlias = float | int | Fraction

# Between these, a sum of floats has lost nothing that matters to underflow or overflow.
TINY, HUGE = 1e-280, 1e280

TOO_LARGE = "the answer is too large for a float, whose limit is 1.8e308; rescale the data"


def integers(block: Block) -> tuple[Sequence[int], int]:
    """Return integers, and the scale that they must be divided by to give the block's values."""
    values = block.operands()
    if block.kind is int:
        return values, 1
    if block.kind is float:
        least = min(values)
        if least <= 0:
            least = min(filter(None, map(abs, values)), default=1.0)
        # No float has a bit below the 53rd of the smallest one.
        shift = max(0, 53 - frexp(least)[1])
        try:
            factor = 2.0**shift
            return [floor(value * factor) for value in values], 1 << shift
        except OverflowError:  # the values span more than a float's exponent can
            values = list(map(float, values))
    ratios = [value.as_integer_ratio() for value in values]
    scale = lcm(*{denominator for _, denominator in ratios})
    return [numerator * (scale // denominator) for numerator, denominator in ratios], scale


def on_one_scale(p: Block, q: Block) -> tuple[Sequence[int], Sequence[int], int]:
    """Return two blocks as integers over the same scale."""
    (a, a_scale), (b, b_scale) = integers(p), integers(q)
    scale = lcm(a_scale, b_scale)
    if scale != a_scale:
        a = list(map(mul, a, repeat(scale // a_scale)))
    if scale != b_scale:
        b = list(map(mul, b, repeat(scale // b_scale)))
    return a, b, scale


def integer_errors(p: Block, q: Block) -> tuple[list[int], int]:
    """Return p - q as integers, and their scale."""
    a, b, scale = on_one_scale(p, q)
    return list(map(sub, a, b)), scale


def weighted_sum(terms: Sequence[int], scale: int, w: Block | None) -> Fraction:
    """Return Σ w·term / scale."""
    if w is None:
        return Fraction(sum(terms), scale)
    weights, weight_scale = integers(w)
    return Fraction(sum(map(mul, weights, terms)), scale * weight_scale)


def ratio(a: Number, b: Number) -> Number:
    """Return a / b: a float if both are floats and the quotient fits one, and exact otherwise."""
    if type(a) is float and type(b) is float and (quotient := a / b) < inf:
        return quotient
    return Fraction(a) / Fraction(b)


def rounded(value: Number) -> float:
    """Return the nearest float."""
    try:
        return float(value)
    except OverflowError:
        raise OverflowError(TOO_LARGE) from None


def divide(a: Number, b: Number) -> float:
    """Return the float nearest to a / b."""
    try:
        return float(a / b if type(b) is int else Fraction(a) / Fraction(b))
    except OverflowError:
        raise OverflowError(TOO_LARGE) from None


def root_of_ratio(a: Number, b: Number) -> float:
    """Return √(a / b). It is the nearest float unless a is a float already."""
    if type(a) is float and type(b) is int:
        # √(49 / 10000) is 0.06999999999999999, but √(49 · 10000) / 10000 is 0.07.
        root = sqrt(a * b)
        return root / b if (root * 1024).is_integer() else sqrt(a / b)
    (top, under_top), (bottom, under_bottom) = a.as_integer_ratio(), b.as_integer_ratio()
    top, bottom = top * under_bottom, bottom * under_top
    shift = max(0, (bottom.bit_length() - top.bit_length()) // 2 + 60)
    top <<= 2 * shift
    whole = isqrt(top // bottom)
    # An inexact root gets an odd last bit, so that the division cannot take it for a tie.
    return divide(whole | (whole * whole * bottom != top), 1 << shift)
