# SPDX-License-Identifier: MIT
"""The nearest float to b₀ + b₁·x₁ + b₂·x₂ + …, from an array's own arithmetic.

Each column of a block is scaled to below 2**23, and so are the coefficients, on one common unit.
The products of their whole parts add up exactly, to `high`. What is left, `low`, is two sums of p
products below 2**22 each, so its roundings come to less than p·(p + 4)·2**-30 units. If both ends
of that range give the same float, it is the answer. The few other rows go the plain way.

So do those that overflow, or whose answer is too tiny to have 53 bits. Any earlier underflow is far
below the bound.
"""

import sys
from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction
from typing import Any, TypeAlias

from .._base import Column
from .._reading.tables import Table
from .cells import arrays_of, cut
from .unchecked import quiet

Plain: TypeAlias = Callable[[list[Fraction], list[Column]], list[float]]

_BITS = 23  # 128 products of 46 bits add up within 53
_ROWS = 32_768
_FEW = 400  # up to this many cells, the plain way is quicker
_TWO = Fraction(2)


def of_arrays(estimates: list[Fraction], x: Table, plain: Plain) -> list[float] | None:
    """Return what plain(estimates, columns of x) would. Polynomials and bad values decline."""
    width = len(x.columns)
    if len(estimates) != width + 1 or x.shape[0] * width <= _FEW or not (arrays := arrays_of([x])):
        return None
    numpy, found = sys.modules["numpy"], []
    with suppress(ArithmeticError), quiet():
        for block in zip(*(cut([column], _ROWS) for column in arrays[0])):
            terms = numpy.array([numpy.ones(len(block[0])), *block])
            y_hat, is_doubtful = _nearest(estimates, terms)
            y_hat[is_doubtful] = plain(estimates, [part[is_doubtful].tolist() for part in block])
            found += y_hat.tolist()
        return found
    return None


def _nearest(estimates: list[Fraction], terms: Any) -> tuple[Any, Any]:
    """Return each ŷ, and whether it is in doubt. This uses up `terms`."""
    numpy, p = sys.modules["numpy"], len(terms)
    largest = numpy.maximum(terms.max(axis=1), -terms.min(axis=1))
    if not numpy.isfinite(largest).all():
        raise ArithmeticError
    shifts = _BITS - numpy.frexp(largest)[1]
    terms *= numpy.ldexp(1.0, shifts)[:, None]
    b = [estimate / _TWO**shift for estimate, shift in zip(estimates, shifts.tolist())]
    top = max(map(abs, b))
    exponent = top.numerator.bit_length() - top.denominator.bit_length() + 1 - _BITS  # of the unit
    b = [value / _TWO**exponent for value in b]
    b_whole, b_rest = numpy.array([(round(v), v - round(v)) for v in b], float).T

    low, whole = b_rest @ terms, numpy.rint(terms)
    terms -= whole
    low += b_whole @ terms
    high, doubt = b_whole @ whole, p * (p + 4) * 2.0**-30
    least, most = high + (low - doubt), high + (low + doubt)
    y_hat = numpy.ldexp(least, exponent)
    size = abs(y_hat)
    return y_hat, (least != most) | (size <= sys.float_info.min) | (size > sys.float_info.max)
