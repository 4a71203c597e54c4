# SPDX-License-Identifier: MIT
"""Arithmetic that loses nothing, and the one rounding at its end.

Every finite number is an integer over some scale, and Python's integers have no size limit. Sums
of scaled integers are therefore exact, and many times quicker than sums of Fractions.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from fractions import Fraction
from math import floor, frexp, inf, isqrt, lcm
from typing import Any, TypeAlias

# A formula reads the same for all three. A sum is a float where that is accurate enough.
Number: TypeAlias = float | int | Fraction
# Some numbers as integers, and the scale that they must be divided by.
Scaled: TypeAlias = tuple[Sequence[int], int]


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


def add_fractions(terms: Iterable[Fraction]) -> Fraction:
    """Return the sum of terms that are never negative: exactly, or else to 360 digits."""
    tops: defaultdict[int, int] = defaultdict(int)
    for term in terms:
        tops[term.denominator] += term.numerator
    scale = 1
    for bottom in tops:
        scale = lcm(scale, bottom)
        if scale.bit_length() > 12_000:  # 1/2 + 1/3 + 1/5 + … gains digits with every term
            scale = 1 << (max(tops).bit_length() + 1200)
            break
    return Fraction(sum(top * scale // bottom for bottom, top in tops.items()), scale)


def ratio(a: Number, b: Number) -> Number:
    """Return a / b: a float if a is one and nothing is lost but a rounding, or else exactly."""
    if type(a) is float and (type(b) is float or (type(b) is int and b < 2**53)):
        quotient = a / b
        if quotient < inf:
            return quotient
    (a_top, a_bottom), (b_top, b_bottom) = a.as_integer_ratio(), b.as_integer_ratio()
    return Fraction(a_top * b_bottom, a_bottom * b_top)


def rounded(value: Number) -> float:
    """Return the nearest float, which is never inf."""
    try:
        if abs(result := float(value)) < inf:
            return result
    except OverflowError:
        pass
    raise too_large()


def root(a: Number, b: Number = 1) -> float:
    """Return the float nearest to √(a / b), which math.sqrt often misses."""
    (a_top, a_bottom), (b_top, b_bottom) = a.as_integer_ratio(), b.as_integer_ratio()
    top, bottom = a_top * b_bottom, a_bottom * b_top
    shift = max(0, (bottom.bit_length() - top.bit_length()) // 2 + 60)  # for a root of 60 bits
    top <<= 2 * shift
    whole = isqrt(top // bottom)
    if whole * whole * bottom != top:
        whole |= 1  # an odd last bit, so that the division cannot take it for a tie
    try:
        return whole / (1 << shift)
    except OverflowError:
        raise too_large() from None


def too_large() -> OverflowError:
    return OverflowError("the answer is too large for a float (1.8e308); rescale the data")
