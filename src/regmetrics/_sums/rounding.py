# SPDX-License-Identifier: MIT
"""The one rounding at the end of a formula, and divisions that lose nothing before it."""

from fractions import Fraction
from math import inf, isqrt

from .._base import Number


def ratio(a: Number, b: Number) -> Number:
    """Return a / b: a float if a is one and nothing is lost but a rounding, or else exactly."""
    if type(a) is float and (type(b) is float or (type(b) is int and b < 2**53)):
        result = a / b
        if result < inf:
            return result
    (a_top, a_bottom), (b_top, b_bottom) = a.as_integer_ratio(), b.as_integer_ratio()
    return Fraction(a_top * b_bottom, a_bottom * b_top)


def share(part: Number, whole: Number, *, of_floats: bool = False) -> Number:
    """Return part / whole. If sums of floats put it within their own error of 1, it is 1."""
    result = ratio(part, whole)
    is_rough = of_floats or float in (type(part), type(whole))
    return 1 if is_rough and -(2**-50) <= result - 1 <= 2**-50 else result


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


def fine_root(c: Fraction) -> Fraction:
    """Return √c to 80 bits, at any size, for use in further arithmetic."""
    return Fraction(isqrt(c.numerator * c.denominator << 160), c.denominator << 80)


def plus_root(a: Fraction, b: Fraction | int, c: Fraction) -> float:
    """Return a + b·√c, in whichever of two forms does not cancel."""
    root_c = fine_root(c)
    return rounded(a + b * root_c if a * b >= 0 else (a**2 - b**2 * c) / (a - b * root_c))


def too_large() -> OverflowError:
    return OverflowError("the answer is too large for a float (1.8e308); rescale the data")
